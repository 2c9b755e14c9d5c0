// Reading what a state listens for: its transitions, timers and deferred events.
import { isRecord } from '../../world/error.ts'
import { type Chart, doneEventOf, failureEventOf, type State, Transition } from '../compile/chart.ts'
import { matches } from '../compile/handlers.ts'
import { type HookReading, readActions, readAmount, readHook } from './hooks.ts'
import { itemsOf, type Place } from './problems.ts'
import type { Source, Use } from './states.ts'
import { findById, readTargets } from './targets.ts'

export interface Reading extends HookReading {
  readonly chart: Chart
  /** Null for what the machine's own config says. */
  readonly use: Use | null
}

const TRANSITION_KEYS = ['target', 'guard', 'actions', 'reenter', 'weight', 'score', 'description', 'meta']
const INSTEAD = {
  cond: 'Use guard',
  in: "Use the guard { type: 'stateIn', params: { state } }",
  internal: 'Use reenter',
}

export function readTransitions(reading: Reading, { state, config, place }: Source): void {
  const { problems } = reading
  const at = (...keys: string[]) => [...place, ...keys]
  const entries = (key: string) => {
    const value = config[key]
    if (value !== undefined && !isRecord(value)) problems.expected(at(key), 'an object', value)
    return isRecord(value) ? Object.entries(value) : []
  }
  const listen = (event: string, transitions: unknown, where: Place) => {
    const added = readCandidates(reading, state, event, transitions ?? {}, where)
    const all = joined(reading, state.on.get(event) ?? [], added, where)
    if (all.length > 0) state.on.set(event, all)
  }
  for (const [key, transitions] of entries('on')) {
    checkEventKey(reading, key, at('on', key))
    listen(eventInChart(reading, key), transitions, at('on', key))
  }
  if (config.onDone !== undefined) listen(doneEventOf(state), config.onDone, at('onDone'))
  if (config.onFailure !== undefined) listen(failureEventOf(state), config.onFailure, at('onFailure'))
  const outerTimers = state.timers.map(({ event }) => event)
  for (const [key, transitions] of entries('after')) {
    listen(readTimer(reading, state, key, outerTimers, at('after', key)), transitions, at('after', key))
  }
  const always = readCandidates(reading, state, '', config.always, at('always'))
  state.always = joined(reading, state.always, always, at('always'))
  for (const [key, where] of itemsOf(config.defer, at('defer'))) readDeferred(reading, state, key, where)
}

const wayOf = ({ weight, score }: Transition) =>
  weight !== null ? 'weight' : score !== null ? 'score' : 'order'

/** One state's candidates for one event, from two places. A used machine's are asked first. */
function joined({ problems, use }: Reading, known: Transition[], added: Transition[], place: Place) {
  const all = use?.root === added[0]?.source ? [...added, ...known] : [...known, ...added]
  const way = all.map(wayOf).find((each) => each !== 'order')
  if (known.length > 0 && added.length > 0 && way !== undefined) {
    problems.add(
      place,
      `the state has other candidates for this too, and some are chosen by ${way}. Put those on a parent state.`,
    )
  }
  return all
}

function checkEventKey({ problems, listed }: Reading, key: string, place: Place): void {
  if (key === '') problems.add(place, 'an event needs a name. For a transition without one, use always.')
  else if (
    listed &&
    key !== '*' &&
    !key.startsWith('xstate.') &&
    !listed.some((name) => matches(key, name))
  ) {
    problems.unknown(place, 'listed event', key, listed)
  }
}

/** The engine's events end in a state's id, and a used machine's states have other ids in the chart. */
function eventInChart({ chart, use }: Reading, key: string): string {
  const [, kind, id] = /^(xstate\.(?:done\.state|error\.state|after\.[^.]+))\.(.+)$/s.exec(key) ?? []
  const state = use !== null && id !== undefined ? findById(chart, `#${id}`, use) : undefined
  return state === undefined ? key : `${kind}.${state.id}`
}

function readDeferred(reading: Reading, state: State, key: unknown, place: Place): void {
  if (typeof key !== 'string' || key === '') reading.problems.expected(place, "an event's name", key)
  else if (key.startsWith('xstate.') || key === 'bitstate.tick') {
    reading.problems.add(place, "only the game's own events can be deferred.")
  } else {
    checkEventKey(reading, key, place)
    if (!state.defers.includes(key)) state.defers = [...state.defers, key]
  }
}

/** Returns the name of the timer's event. `outer` has those of the state that uses this machine. */
function readTimer(reading: Reading, state: State, written: string, outer: string[], place: Place): string {
  const { chart, problems, named, use } = reading
  const isNumber = written.trim() !== '' && !Number.isNaN(Number(written))
  const isKnown = isNumber || Object.hasOwn(named.delays, written)
  if (!isKnown) problems.unknown(place, 'delay', written, Object.keys(named.delays))
  const delay = isKnown ? readAmount(reading, 'delay', isNumber ? Number(written) : written, place) : 0
  const eventOf = (key: string) => `xstate.after.${Number.isNaN(Number(key)) ? key : Number(key)}.${state.id}`
  let key = written
  while (outer.includes(eventOf(key))) key = `${key} of ${use?.machine.id}`
  const timer = { key, event: eventOf(key), delay, index: chart.timers.length, cell: -1, leftCell: -1 }
  chart.timers.push(timer)
  state.timers.push(timer)
  return timer.event
}

function readCandidates(reading: Reading, source: State, event: string, config: unknown, at: Place) {
  const transitions = itemsOf(config, at).map(([item, place]) =>
    readTransition(reading, source, event, item, place),
  )
  const used = (['weight', 'score'] as const).filter((key) => transitions.some((each) => each[key] !== null))
  if (used.length > 1) {
    reading.problems.add(at, 'candidates are drawn by weight or chosen by score, but not both.')
  } else if (used.length > 0 && transitions.some((each) => each[used[0]] === null)) {
    reading.problems.add(at, `if one candidate has a ${used[0]}, all must.`)
  }
  return transitions
}

function readTransition(reading: Reading, source: State, event: string, item: unknown, place: Place) {
  const { chart, problems, use } = reading
  const transition = new Transition(source, event)
  transition.borrowed = use !== null
  if (typeof item !== 'string' && !isRecord(item)) {
    problems.expected(place, 'a target, or an object such as { target, guard, actions }', item)
    return transition
  }
  const config: Source['config'] = typeof item === 'string' ? { target: item } : item
  const { target, guard, actions, reenter = false, weight, score } = config
  const at = (key: string) => (typeof item === 'string' ? place : [...place, key])
  problems.keys(place, config, TRANSITION_KEYS, INSTEAD)
  if (![target].flat().includes('$previous')) {
    transition.targets = readTargets(chart, source, use, target === '' ? [] : target, at('target'), problems)
  } else if ([target].flat().length > 1) problems.add(at('target'), '$previous must be the only target.')
  else if (source.parent?.kind !== 'compound') {
    const what = source.parent ? 'a region' : 'the root'
    problems.add(at('target'), `${what} has no $previous, as it is never entered from a sibling.`)
  } else transition.toPrevious = source.returns = source.parent.childReturns = true
  if (guard !== undefined) transition.guard = readHook(reading, 'guard', guard, at('guard'))
  transition.actions = readActions(reading, actions, at('actions'))
  if (typeof reenter === 'boolean') transition.reenter = reenter
  else problems.expected(at('reenter'), 'true or false', reenter)
  if (weight !== undefined) transition.weight = readAmount(reading, 'weight', weight, at('weight'))
  if (score !== undefined) transition.score = readAmount(reading, 'score', score, at('score'))
  return transition
}
