// Reading what a state does. A state with `use` is read in layers: its own config, then the used machine's root.
import type { World } from 'bitecs'
import { isRecord } from '../../world/error.ts'
import { ACTIVITY, type Activity } from '../compile/activity.ts'
import type { Chart, State } from '../compile/chart.ts'
import { stateInGuard } from './built-ins.ts'
import { namesOf } from './definitions.ts'
import { checkFunction } from './functions.ts'
import { hookOf, readActions, readAmount, readHook } from './hooks.ts'
import type { Names } from './implementations.ts'
import { paramsWithin } from './params.ts'
import { itemsOf, type Place, type Problems } from './problems.ts'
import type { Source } from './states.ts'
import { type Reading, readTransitions } from './transitions.ts'

/** What a state can have only one of. */
const SINGLE_KEYS = ['update', 'updateAll', 'every', 'tree']

export function readBehaviour(chart: Chart, names: Names, source: Source, problems: Problems): void {
  const { state } = source
  const layers: Source[] = []
  for (let layer: Source | null = source; layer !== null; layer = layer.inner) layers.push(layer)
  for (const key of SINGLE_KEYS) {
    const [outer, inner] = layers.filter(({ config }) => config[key] !== undefined)
    if (inner === undefined) continue
    const message = `the root of machine "${inner.use?.machine.id}" has its own ${key}. Put this one on a parent state.`
    problems.add([...outer.place, key], message)
  }
  if (source.config.onFailure !== undefined && layers.every(({ config }) => config.tree === undefined)) {
    problems.add([...source.place, 'onFailure'], 'only a state with a tree can fail.')
  }
  for (const layer of layers) {
    const { use } = layer
    const reading: Reading = {
      ...(use === null ? names : namesOf(use.machine)),
      chart,
      problems,
      use,
      events: chart.events,
      params: use?.params,
      stateIn: (params, place) => stateInGuard(chart, use, params, place, problems),
    }
    readLayer(reading, layer)
  }
  if (state.tree !== null) runTreeIn(state, state.tree)
}

function readLayer(reading: Reading, source: Source): void {
  const { state, config, place } = source
  const at = (key: string) => [...place, key]
  state.entry = [...state.entry, ...readActions(reading, config.entry, at('entry'))]
  state.exit = [...readActions(reading, config.exit, at('exit')), ...state.exit]
  if (config.update !== undefined) state.update = readHook(reading, 'action', config.update, at('update'))
  if (config.updateAll !== undefined) readUpdateAll(reading, state, config.updateAll, at('updateAll'))
  if (config.every !== undefined) state.every = readAmount(reading, 'delay', config.every, at('every'))
  if (typeof config.resume === 'boolean') state.resumes ||= config.resume
  else if (config.resume !== undefined)
    reading.problems.expected(at('resume'), 'true or false', config.resume)
  if (config.tree !== undefined) readTree(reading, source)
  for (const [item, where] of itemsOf(config.components, at('components'))) {
    readComponent(reading, state, item, where)
  }
  readTransitions(reading, source)
}

function readUpdateAll({ problems, params }: Reading, state: State, updateAll: unknown, place: Place): void {
  if (typeof updateAll !== 'function') {
    problems.expected(place, 'a function', updateAll)
    return
  }
  checkFunction(problems, updateAll, place)
  // The runtime passes `state.params`, which on a state with `use` are meant for the used machine alone.
  state.updateAll =
    params === state.params
      ? (updateAll as State['updateAll'])
      : (world, eids) => updateAll(world, eids, params)
}

/** bitecs takes any object with a `component` for the result of `set(component, data)`. */
function readComponent({ problems }: Reading, state: State, item: unknown, place: Place): void {
  const isWrapper = isRecord(item) && 'component' in item
  const component = isWrapper ? item.component : item
  if (Object(component) !== component) problems.expected(place, 'a bitecs component', component)
  else if (isWrapper && Object.keys(item).sort().join() !== 'component,data') {
    problems.add(
      place,
      'bitecs cannot add a component that has a field called "component". Rename the field.',
    )
  } else {
    state.components = [...state.components, component as object]
    state.additions = [...state.additions, item as object]
  }
}

function readTree({ chart, problems, params }: Reading, { state, config, place }: Source): void {
  const activity = (config.tree as { [ACTIVITY]?: Activity } | null)?.[ACTIVITY]
  if (activity === undefined) {
    problems.expected([...place, 'tree'], 'a tree made by defineTree', config.tree)
    return
  }
  const host = { machine: chart.id, path: state.path, params: paramsWithin(params, config.params) }
  state.tree = { definition: config.tree as object, activity, host }
  chart.hosting.push(state)
}

function runTreeIn(state: State, { activity, host }: NonNullable<State['tree']>): void {
  const hook = (run: Activity['start']) =>
    hookOf((world: World, eid: number) => run.call(activity, world, eid, host), '')
  state.entry = [...state.entry, hook(activity.start)]
  state.exit = [hook(activity.abort), ...state.exit]
}
