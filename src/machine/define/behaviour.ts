import type { World } from 'bitecs'
import { isRecord, shown } from '../../world/error.ts'
import { isDuration } from '../../world/time.ts'
import { ACTIVITY, type Activity } from '../compile/activity.ts'
import { doneEventOf, failureEventOf, type Hook, type State, Transition } from '../compile/chart.ts'
import { matches } from '../compile/handlers.ts'
import { hookOf, nameOf, type Reading, readActions, readHook } from './hooks.ts'
import { itemsOf, type Place } from './problems.ts'
import type { Source } from './states.ts'
import { readTargets } from './targets.ts'

const TRANSITION_KEYS = ['target', 'guard', 'actions', 'reenter', 'weight', 'description', 'meta']
const INSTEAD = {
  cond: 'Use guard',
  in: "Use the guard { type: 'stateIn', params: { state } }",
  internal: 'Use reenter',
}

/** Reads what a state does: its hooks, components, timers and transitions. */
export function readBehaviour(reading: Reading, { state, config, place }: Source): void {
  const { chart, problems } = reading
  const at = (...keys: string[]) => [...place, ...keys]
  const entries = (key: string) => {
    const value = config[key]
    if (value !== undefined && !isRecord(value)) problems.expected(at(key), 'an object', value)
    return isRecord(value) ? Object.entries(value) : []
  }
  const listen = (event: string, transitions: unknown, where: Place) => {
    const all = [
      ...(state.on.get(event) ?? []),
      ...readTransitions(reading, state, event, transitions ?? {}, where),
    ]
    if (all.length > 0) state.on.set(event, all)
  }

  state.entry = readActions(reading, config.entry, at('entry'))
  state.exit = readActions(reading, config.exit, at('exit'))
  readUpdates(reading, state, config, place)
  if (config.tree !== undefined) readTree(reading, state, config.tree, at('tree'))
  state.components = itemsOf(config.components, at('components')).flatMap(([component, where]) => {
    if (Object(component) === component) return [component as object]
    problems.expected(where, 'a bitecs component', component)
    return []
  })
  state.additions = state.components
  state.config = config
  for (const [event, transitions] of entries('on')) {
    checkEventKey(reading, event, at('on', event))
    listen(event, transitions, at('on', event))
  }
  if (config.onDone !== undefined) listen(doneEventOf(state), config.onDone, at('onDone'))
  if (config.onFailure !== undefined) {
    if (config.tree === undefined) problems.add(at('onFailure'), 'only a state with a tree can fail.')
    listen(failureEventOf(state), config.onFailure, at('onFailure'))
  }
  for (const [key, transitions] of entries('after')) {
    const delay = readDelay(reading, key, at('after', key))
    const event = `xstate.after.${Number.isNaN(Number(key)) ? key : Number(key)}.${state.id}`
    const timer = { key, event, delay, index: chart.timers.length, cell: -1 }
    chart.timers.push(timer)
    state.timers.push(timer)
    listen(event, transitions, at('after', key))
  }
  state.always = readTransitions(reading, state, '', config.always, at('always'))
}

function readUpdates(
  reading: Reading,
  state: State,
  { update, updateAll }: Source['config'],
  place: Place,
): void {
  if (update !== undefined) state.update = readHook(reading, 'action', update, [...place, 'update'])
  if (typeof updateAll === 'function') state.updateAll = updateAll as State['updateAll']
  else if (updateAll !== undefined)
    reading.problems.expected([...place, 'updateAll'], 'a function', updateAll)
}

function readTree({ chart, problems }: Reading, state: State, definition: unknown, place: Place): void {
  const activity = (definition as { [ACTIVITY]?: Activity } | null)?.[ACTIVITY]
  if (activity === undefined) {
    problems.expected(place, 'a tree made by defineTree', definition)
    return
  }
  const host = { machine: chart.id, path: state.path }
  const hook = (run: Activity['start']) =>
    hookOf((world: World, eid: number) => run.call(activity, world, eid, host), '')
  state.tree = { definition: definition as object, activity, host }
  state.entry = [...state.entry, hook(activity.start)]
  state.exit = [hook(activity.abort), ...state.exit]
  chart.hosting.push(state)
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

function readDelay({ problems, named }: Reading, key: string, place: Place): number | Hook {
  const numeric = key.trim() !== '' && !Number.isNaN(Number(key))
  const known = Object.hasOwn(named.delays, key)
  const delay = numeric ? Number(key) : known ? named.delays[key] : undefined
  if (typeof delay === 'function') return hookOf(delay, key)
  if (isDuration(delay)) return delay
  if (numeric || known) problems.expected(place, '0 or more milliseconds', delay)
  else problems.unknown(place, 'delay', key, Object.keys(named.delays))
  return 0
}

function readTransitions(reading: Reading, source: State, event: string, config: unknown, at: Place) {
  const transitions = itemsOf(config, at).map(([item, place]) =>
    readTransition(reading, source, event, item, place),
  )
  const weighted = transitions.filter(({ weight }) => weight !== null).length
  if (weighted > 0 && weighted < transitions.length) {
    reading.problems.add(at, 'if one candidate has a weight, all must.')
  }
  return transitions
}

function readTransition(reading: Reading, source: State, event: string, item: unknown, place: Place) {
  const { chart, problems } = reading
  const transition = new Transition(source, event)
  if (typeof item !== 'string' && !isRecord(item)) {
    problems.expected(place, 'a target, or an object such as { target, guard, actions }', item)
    return transition
  }
  const config: Source['config'] = typeof item === 'string' ? { target: item } : item
  const { target, guard, actions, reenter = false, weight } = config
  const at = (key: string) => (typeof item === 'string' ? place : [...place, key])
  problems.keys(place, config, TRANSITION_KEYS, INSTEAD)

  if (![target].flat().includes('$previous')) {
    transition.targets = readTargets(chart, source, target === '' ? [] : target, at('target'), problems)
  } else if ([target].flat().length > 1) problems.add(at('target'), '$previous must be the only target.')
  else if (source.parent?.kind !== 'compound') {
    const what = source.parent ? 'a region' : 'the root'
    problems.add(at('target'), `${what} has no $previous, as it is never entered from a sibling.`)
  } else transition.toPrevious = source.returns = source.parent.childReturns = true

  if (guard !== undefined) transition.guard = readHook(reading, 'guard', guard, at('guard'))
  transition.actions = readActions(reading, actions, at('actions'))
  if (typeof reenter === 'boolean') transition.reenter = reenter
  else problems.expected(at('reenter'), 'true or false', reenter)
  if (weight !== undefined) transition.weight = readWeight(reading, weight, at('weight'))
  return transition
}

function readWeight({ problems, named }: Reading, given: unknown, place: Place): number | Hook {
  const known = typeof given === 'string' && Object.hasOwn(named.weights, given)
  const weight = known ? named.weights[given] : given
  if (typeof weight === 'function') return hookOf(weight, known ? given : nameOf(weight, place))
  if (typeof weight === 'number' && weight >= 0 && Number.isFinite(weight)) return weight
  if (typeof given === 'string' && !known)
    problems.unknown(place, 'weight', given, Object.keys(named.weights))
  else problems.add(place, `a weight is a number from 0 up, not ${shown(weight)}.`)
  return 0
}
