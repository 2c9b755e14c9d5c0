import { isRecord, shown } from '../../world/error.ts'
import { BETWEEN, type Chart, ROOT, State, type StateKind } from '../compile/chart.ts'
import { isMachine } from '../compile/machine.ts'
import type { Machine } from '../types.ts'
import { checkParams } from './functions.ts'
import { paramsWithin } from './params.ts'
import type { Place, Problems } from './problems.ts'

const MAX_STATES = 4096
const MAX_DEPTH = 32

const DATA_KEYS = ['id', 'type', 'description', 'meta', 'tags', 'version']
const HISTORY_KEYS = ['history', 'target', ...DATA_KEYS]
const STATE_KEYS = [
  ...['initial', 'states', 'on', 'always', 'after', 'onDone', 'entry', 'exit', 'update', 'updateAll'],
  ...['components', 'tree', 'onFailure', 'defer', 'resume', 'every', 'use', 'params', ...DATA_KEYS],
]
/** XState's `types` only serves its compiler, so it is ignored. */
const ROOT_KEYS = [...STATE_KEYS, 'context', 'types']
const KINDS = ['atomic', 'compound', 'parallel', 'final', 'history']
const INSTEAD = {
  invoke: 'Start the work in entry, stop it in exit, and send an event when it is done',
  output: 'Write the result to context or a component in entry',
  onEntry: 'Use entry',
  onExit: 'Use exit',
}

type Config = Record<string, unknown>

/** One use of a machine inside the chart. */
export interface Use {
  readonly machine: Machine
  /** The state that stands for its root. */
  readonly root: State
  readonly params: unknown
}

/** A state with the part of the config that it came from. */
export interface Source {
  readonly state: State
  readonly config: Config
  readonly place: Place
  /** The used machine that the config belongs to, if any. */
  readonly use: Use | null
  /** If the config has `use`: the root of that machine, which is the same state. */
  readonly inner: Source | null
}

/** Builds the chart's tree of states. Returns null if it is past the limits, and so not worth reading on. */
export function readStates(chart: Chart, root: Config, problems: Problems): Source[] | null {
  const sources: Source[] = []
  const outside = new State(BETWEEN, '', null)
  chart.states.push(outside, outside)

  function read(config: Config, key: string, parent: State | null, place: Place, use: Use | null): boolean {
    const state = new State(chart.states.length, key, parent)
    if (state.index - ROOT > MAX_STATES || state.depth > MAX_DEPTH) {
      const limit = state.depth > MAX_DEPTH ? `nest ${MAX_DEPTH} deep` : `have ${MAX_STATES} states`
      problems.add(place, `a machine may ${limit} at most. Split it into several.`)
      return false
    }
    chart.states.push(state)
    chart.byPath.set(state.path, state)
    const source = sourceOf(state, config, place, use, problems)
    sources.push(source)
    let body = source
    while (body.inner !== null) body = body.inner
    state.config = config
    state.borrowed = use !== null
    state.used = source.inner?.use?.machine ?? null
    state.params = body.use?.params
    readId(chart, state, use === null ? config.id : undefined, place, problems)
    const children = childrenOf(body, problems)
    state.kind = kindOf(body.config, children.length > 0, body.place, problems)
    if (parent !== null) (state.kind === 'history' ? parent.histories : parent.children).push(state)
    else if (state.kind === 'history') problems.add(place, 'the root cannot be a history state.')
    checkKeys(source, problems)
    for (const [childKey, child] of children) {
      const childPlace = [...body.place, 'states', childKey]
      checkName(childKey, childPlace, problems)
      if (!isRecord(child)) problems.expected(childPlace, 'a state such as {}', child)
      if (!read(isRecord(child) ? child : {}, childKey, state, childPlace, body.use)) return false
    }
    state.last = chart.states.length - 1
    readInitial(body, problems)
    return true
  }

  return read(root, '', null, [], null) ? sources : null
}

function sourceOf(state: State, config: Config, place: Place, use: Use | null, problems: Problems): Source {
  const machine = config.use
  const params = paramsWithin(use?.params, config.params)
  if (!isMachine(machine)) {
    if (machine !== undefined)
      problems.expected([...place, 'use'], 'a machine made by defineMachine', machine)
    return { state, config, place, use, inner: null }
  }
  for (const key of ['states', 'initial', 'type'].filter((key) => config[key] !== undefined)) {
    problems.add(
      [...place, key],
      `a state with use takes its ${key} from machine "${machine.id}". Remove this.`,
    )
  }
  const root = machine.config as unknown as Config
  const inner = sourceOf(state, root, [...place, 'use'], { machine, root: state, params }, problems)
  return { state, config, place, use, inner }
}

/** XState never enters the states under a final one, so they are left out. */
function childrenOf({ config: { states, type }, place }: Source, problems: Problems): [string, unknown][] {
  if (states !== undefined && !isRecord(states)) {
    problems.expected([...place, 'states'], 'an object of states by name', states)
  }
  return isRecord(states) && type !== 'final' ? Object.entries(states) : []
}

function checkKeys({ state, config, place }: Source, problems: Problems): void {
  const { context, ...rest } = config
  const valid = state.kind === 'history' ? HISTORY_KEYS : state.parent === null ? ROOT_KEYS : STATE_KEYS
  if (context !== undefined && state.parent !== null) {
    problems.add([...place, 'context'], 'only the root has a context. Move these fields there.')
  }
  problems.keys(place, rest, valid, INSTEAD)
  if (config.params === undefined || state.kind === 'history') return
  if (config.use === undefined && config.tree === undefined) {
    problems.add(
      [...place, 'params'],
      'params are for the machine in use or for the tree, and this has neither.',
    )
  } else checkParams(problems, config.params, [...place, 'params'])
}

function checkName(key: string, place: Place, problems: Problems): void {
  if (/^(0|[1-9]\d*)$/.test(key)) {
    problems.add(place, `JavaScript reorders keys that look like integers. Use a name such as "s${key}".`)
  } else if (key === '' || key.includes('.') || key.startsWith('#') || key === '$previous') {
    problems.add(
      place,
      `${shown(key)} would read as a target. A name is not empty, has no "." and no leading "#".`,
    )
  }
}

function readId(chart: Chart, state: State, id: unknown, place: Place, problems: Problems): void {
  const named = typeof id === 'string' && id !== ''
  if (id === undefined && state.parent === null) {
    problems.add([...place, 'id'], 'this chart has no id. Give it one, such as id: "guard".')
  } else if (!named && id !== undefined) problems.expected([...place, 'id'], 'a name', id)
  state.id = named ? id : `${chart.id}.${state.path}`
  const other = chart.byId.get(state.id)
  if (other)
    problems.add([...place, 'id'], `${shown(state.id)} is already the id of "${other.path || chart.id}".`)
  else chart.byId.set(state.id, state)
}

function kindOf(config: Config, nested: boolean, place: Place, problems: Problems): StateKind {
  const { type, history } = config
  if (type !== undefined && !KINDS.includes(type as string)) {
    problems.unknown([...place, 'type'], 'type', String(type), KINDS)
  }
  if (type === 'history' || (type === undefined && history !== undefined && !nested)) return 'history'
  if (!nested) return type === 'final' ? 'final' : 'atomic'
  if (type === 'atomic') problems.add([...place, 'states'], 'a state of type atomic has no states.')
  return type === 'parallel' ? 'parallel' : 'compound'
}

/** As in XState, a parallel or final state may have an `initial`, which means nothing. */
function readInitial({ state, config, place: at }: Source, problems: Problems): void {
  const { initial, type } = config
  const place = [...at, 'initial']
  const keys = state.children.map(({ key }) => key)
  if (state.kind === 'history') return
  if (state.histories.length > 0 && keys.length === 0) problems.add(place, 'it has only history states.')
  else if (type === 'final' || (type === 'parallel' && keys.includes(initial as string))) return
  else if (typeof initial === 'string') {
    state.initial = [...state.children, ...state.histories].find(({ key }) => key === initial) ?? null
    if (state.initial === null) problems.unknown(place, 'state', initial, keys)
  } else if (initial !== undefined || state.kind === 'compound') {
    problems.expected(
      place,
      `the name of the state to start in, such as ${shown(keys[0] ?? 'idle')}`,
      initial,
    )
  }
}
