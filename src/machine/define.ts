import type { World } from 'bitecs'
import { type EventDefinition, isEventDefinition, signatureOf } from '../events/define.ts'
import { BitstateError, isRecord, shown } from '../world/error.ts'
import { Chart, ROOT } from './chart.ts'
import type { Checked, PathsOf } from './checked.ts'
import { compileHandlers } from './handlers.ts'
import { layOut } from './layout.ts'
import { CHART } from './machine.ts'
import { forcedTransition, planAhead } from './plan.ts'
import { DefinitionError, itemsOf, Problems } from './problems.ts'
import { readBehaviour } from './read-behaviour.ts'
import type { Reading } from './read-hooks.ts'
import { readStates } from './read-states.ts'
import { readHistory } from './read-targets.ts'
import type { Implementations, Machine, MachineConfig } from './types.ts'

/** Checks a whole definition and compiles it. Throws one error that gives the path of each mistake. */
export function defineMachine<
  const C,
  W extends World = World,
  Events extends readonly EventDefinition[] = readonly EventDefinition[],
>(
  config: C & MachineConfig<W, Events[number]> & NoInfer<Checked<C, Events[number]>>,
  implementations?: Implementations<W, Events>,
): Machine<PathsOf<C>>
export function defineMachine(config: unknown, implementations: unknown = {}): Machine {
  if (!isRecord(config) || !isRecord(implementations)) {
    throw new BitstateError(
      `defineMachine takes a config and then its implementations, both objects, but got ${shown(config)} and ` +
        `${shown(implementations)}.`,
    )
  }
  const chart = new Chart(typeof config.id === 'string' ? config.id : '')
  const problems = new Problems()
  const reading = readImplementations(chart, implementations, problems)
  for (const source of readStates(chart, config, problems) ?? []) {
    if (source.state.kind === 'history')
      readHistory(chart, source.state, source.config, source.place, problems)
    else readBehaviour(reading, source)
  }
  if (problems.found.length > 0) {
    throw new DefinitionError(chart.id === '' ? 'The machine' : `Machine "${chart.id}"`, problems.found)
  }
  compile(chart)
  const machine: Machine = {
    id: chart.id,
    config: config as unknown as MachineConfig,
    paths: chart.states.slice(ROOT + 1).map(({ path }) => path),
    events: [...chart.events.values()],
  }
  return Object.freeze(Object.defineProperty(machine, CHART, { value: chart }))
}

function readImplementations(chart: Chart, given: Record<string, unknown>, problems: Problems): Reading {
  const at = ['implementations']
  const instead = { actors: 'Give each actor an entity of its own' }
  problems.keys(at, given, ['actions', 'guards', 'delays', 'weights', 'events'], instead)
  const table = (kind: string) => {
    const named = given[kind] ?? {}
    if (!isRecord(named)) {
      problems.expected([...at, kind], 'an object of functions by name', named)
      return {}
    }
    for (const [name, hook] of kind === 'actions' || kind === 'guards' ? Object.entries(named) : []) {
      if (typeof hook !== 'function') problems.expected([...at, kind, name], 'a function', hook)
    }
    return named
  }
  for (const [event, place] of itemsOf(given.events, [...at, 'events'])) {
    if (!isEventDefinition(event)) problems.expected(place, 'an event made by defineEvent', event)
    else if (signatureOf((chart.events.get(event.name) ?? event).fields) !== signatureOf(event.fields)) {
      problems.add(place, `"${event.name}" is listed twice, with different fields.`)
    } else chart.events.set(event.name, event)
  }
  const named = {
    actions: table('actions'),
    guards: table('guards'),
    delays: table('delays'),
    weights: table('weights'),
  }
  return { chart, problems, named, listed: given.events === undefined ? null : [...chart.events.keys()] }
}

function compile(chart: Chart): void {
  layOut(chart)
  const states = chart.states.slice(ROOT)
  for (const state of states) {
    for (const transition of [...state.on.values(), state.always].flat()) planAhead(chart, transition)
    for (const key of state.on.keys()) append(chart.listening, key, state)
    for (const component of state.components) append(chart.tagged, component, state)
    if (state.update !== null || state.updateAll !== null) chart.updating.push(state)
  }
  const polling = states.filter(({ always }) => always.length > 0)
  chart.always = compileHandlers(chart, polling, ({ always }) => [always])
  chart.start = forcedTransition(chart, chart.root, chart.root.outside)
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key)
  if (list) list.push(item)
  else lists.set(key, [item])
}
