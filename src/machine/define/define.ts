import type { World } from 'bitecs'
import { type EventDefinition, isEventDefinition, signatureOf } from '../../events/define.ts'
import { BitstateError, isRecord, shown } from '../../world/error.ts'
import { Chart, ROOT } from '../compile/chart.ts'
import { compile } from '../compile/compile.ts'
import { CHART } from '../compile/machine.ts'
import type { Implementations, Machine, MachineConfig } from '../types.ts'
import { readBehaviour } from './behaviour.ts'
import type { Checked, PathsOf } from './checked.ts'
import type { Reading } from './hooks.ts'
import { DefinitionError, itemsOf, Problems } from './problems.ts'
import { readStates } from './states.ts'
import { readHistory } from './targets.ts'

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
