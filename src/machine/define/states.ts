import { isRecord, shown } from '../../world/error.ts'
import { BETWEEN, type Chart, ROOT, State, type StateKind } from '../compile/chart.ts'
import type { Place, Problems } from './problems.ts'

const MAX_STATES = 4096
const MAX_DEPTH = 32
const DATA_KEYS = ['id', 'type', 'description', 'meta', 'tags', 'version']
const HISTORY_KEYS = ['history', 'target', ...DATA_KEYS]
const STATE_KEYS = [
  ...['initial', 'states', 'on', 'always', 'after', 'onDone', 'entry', 'exit'],
  ...['update', 'updateAll', 'components', 'tree', 'onFailure', ...DATA_KEYS],
]
const KINDS = ['atomic', 'compound', 'parallel', 'final', 'history']
const INSTEAD = {
  context: 'Keep data in bitecs components',
  invoke: 'Start the work in entry, stop it in exit, and send an event when it is done',
  output: 'Write the result to a component in entry',
  types: 'List the events in the second argument of defineMachine',
  onEntry: 'Use entry',
  onExit: 'Use exit',
}

/** A state with the part of the config that it came from. */
export interface Source {
  readonly state: State
  readonly config: Record<string, unknown>
  readonly place: Place
}

/** Builds the chart's tree of states. Returns null if it is past the limits, and so not worth reading on. */
export function readStates(chart: Chart, root: Record<string, unknown>, problems: Problems): Source[] | null {
  const sources: Source[] = []
  const outside = new State(BETWEEN, '', null)
  chart.states.push(outside, outside)

  function read(config: Record<string, unknown>, key: string, parent: State | null, place: Place): boolean {
    const state = new State(chart.states.length, key, parent)
    if (state.index - ROOT > MAX_STATES || state.depth > MAX_DEPTH) {
      const limit = state.depth > MAX_DEPTH ? `nest ${MAX_DEPTH} deep` : `have ${MAX_STATES} states`
      problems.add(place, `a machine may ${limit} at most. Split it into several.`)
      return false
    }
    chart.states.push(state)
    chart.byPath.set(state.path, state)
    sources.push({ state, config, place })
    readId(chart, state, config.id, place, problems)
    if (config.states !== undefined && !isRecord(config.states)) {
      problems.expected([...place, 'states'], 'an object of states by name', config.states)
    }
    const children = isRecord(config.states) ? Object.entries(config.states) : []
    state.kind = kindOf(config, children.length > 0, place, problems)
    if (parent !== null) (state.kind === 'history' ? parent.histories : parent.children).push(state)
    else if (state.kind === 'history') problems.add(place, 'the root cannot be a history state.')
    problems.keys(place, config, state.kind === 'history' ? HISTORY_KEYS : STATE_KEYS, INSTEAD)
    for (const [childKey, child] of children) {
      const childPlace = [...place, 'states', childKey]
      checkKey(childKey, childPlace, problems)
      if (!isRecord(child)) problems.expected(childPlace, 'a state such as {}', child)
      if (!read(isRecord(child) ? child : {}, childKey, state, childPlace)) return false
    }
    state.last = chart.states.length - 1
    readInitial(state, config.initial, [...place, 'initial'], problems)
    return true
  }

  return read(root, '', null, []) ? sources : null
}

function checkKey(key: string, place: Place, problems: Problems): void {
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
  if (!named && (id !== undefined || state.parent === null)) problems.expected([...place, 'id'], 'a name', id)
  state.id = named ? id : `${chart.id}.${state.path}`
  const other = chart.byId.get(state.id)
  if (other)
    problems.add([...place, 'id'], `${shown(state.id)} is already the id of "${other.path || chart.id}".`)
  else chart.byId.set(state.id, state)
}

function kindOf(
  config: Record<string, unknown>,
  nested: boolean,
  place: Place,
  problems: Problems,
): StateKind {
  const { type, history } = config
  if (type !== undefined && !KINDS.includes(type as string)) {
    problems.unknown([...place, 'type'], 'type', String(type), KINDS)
  }
  if (type === 'history' || (type === undefined && history !== undefined && !nested)) return 'history'
  if (!nested) return type === 'final' ? 'final' : 'atomic'
  if (type === 'final' || type === 'atomic')
    problems.add([...place, 'states'], `a state of type ${type} has no states.`)
  return type === 'parallel' ? 'parallel' : 'compound'
}

function readInitial(state: State, initial: unknown, place: Place, problems: Problems): void {
  const keys = state.children.map(({ key }) => key)
  if (state.kind === 'history') return
  if (state.histories.length > 0 && keys.length === 0) problems.add(place, 'it has only history states.')
  else if (state.kind === 'parallel') {
    if (initial !== undefined) problems.add(place, 'a parallel state enters all its regions. Remove initial.')
  } else if (typeof initial === 'string') {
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
