// Resolving the names in one tree's config. A subtree from another definition has a scope of its own.
import { isEventDefinition, signatureOf } from '../events/define.ts'
import { Chart, type Hook } from '../machine/compile/chart.ts'
import { raiseAction } from '../machine/define/built-ins.ts'
import { hookOf, nameOf } from '../machine/define/hooks.ts'
import { itemsOf, type Place, type Problems } from '../machine/define/problems.ts'
import { isRecord, shown } from '../world/error.ts'
import { isDuration } from '../world/time.ts'
import { isTree, type Program } from './program.ts'

const TABLES = ['actions', 'guards', 'delays', 'weights', 'trees'] as const

export interface Scope {
  readonly program: Program
  readonly problems: Problems
  readonly named: Record<(typeof TABLES)[number], Record<string, unknown>>
  readonly subtrees: Record<string, unknown>
  /** The names of the listed events, or null if the tree lists none. */
  readonly listed: readonly string[] | null
}

export function readScope(
  program: Program,
  problems: Problems,
  subtrees: unknown,
  given: Record<string, unknown>,
): Scope {
  const at = ['implementations']
  problems.keys(at, given, [...TABLES, 'events'])
  const table = (value: unknown, place: Place) => {
    if (value !== undefined && !isRecord(value))
      problems.expected(place, 'an object of entries by name', value)
    return isRecord(value) ? value : {}
  }
  const named = Object.fromEntries(TABLES.map((kind) => [kind, table(given[kind], [...at, kind])]))
  for (const kind of ['actions', 'guards']) {
    for (const [name, hook] of Object.entries(named[kind])) {
      if (typeof hook !== 'function') problems.expected([...at, kind, name], 'a function', hook)
    }
  }
  for (const [name, tree] of Object.entries(named.trees)) {
    if (!isTree(tree)) problems.expected([...at, 'trees', name], 'a tree made by defineTree', tree)
  }
  const listed = itemsOf(given.events, [...at, 'events']).map(([event, place]) =>
    addEvent(program, problems, event, place),
  )
  return {
    program,
    problems,
    named: named as Scope['named'],
    subtrees: table(subtrees, ['subtrees']),
    listed: given.events === undefined ? null : listed,
  }
}

function addEvent({ events }: Program, problems: Problems, event: unknown, place: Place): string {
  if (!isEventDefinition(event)) {
    problems.expected(place, 'an event made by defineEvent', event)
    return ''
  }
  if (signatureOf((events.get(event.name) ?? event).fields) !== signatureOf(event.fields)) {
    problems.add(place, `"${event.name}" is used twice, with different fields.`)
  } else events.set(event.name, event)
  return event.name
}

export function readEvent({ program, problems, listed }: Scope, event: unknown, place: Place): string {
  if (isEventDefinition(event)) return addEvent(program, problems, event, place)
  if (typeof event !== 'string' || event === '')
    problems.expected(place, "an event or an event's name", event)
  else if (/^(.*\.)?\*$|^xstate\.|^bitstate\.tick$/s.test(event)) {
    problems.add(place, `a tree waits for one event of the game's own, not for ${shown(event)}.`)
  } else if (listed && !listed.includes(event)) problems.unknown(place, 'listed event', event, listed)
  return typeof event === 'string' ? event : ''
}

export function readHook(scope: Scope, kind: 'action' | 'guard', config: unknown, place: Place): Hook | null {
  const { problems } = scope
  if (typeof config === 'function') return hookOf(config, nameOf(config, place))
  const { type, params } = isRecord(config) ? config : { type: config, params: undefined }
  if (typeof type !== 'string') {
    problems.expected(place, 'a function, a name or { type, params }', config)
    return null
  }
  if (isRecord(config)) problems.keys(place, config, ['type', 'params'])
  const named = scope.named[`${kind}s`]
  if (Object.hasOwn(named, type)) return hookOf(named[type], type, params)
  if (kind === 'action' && type === 'raise') return readRaise(scope, params, [...place, 'params'])
  problems.unknown(place, kind, type, Object.keys(named))
  return null
}

/** The machines' built-in action, which notes its event in a chart. */
function readRaise({ program, problems, listed }: Scope, params: unknown, place: Place): Hook {
  const chart = new Chart(program.id)
  for (const [name, event] of program.events) chart.events.set(name, event)
  const raise = raiseAction(chart, isRecord(params) ? params : {}, place, problems, listed)
  for (const event of chart.events.values()) addEvent(program, problems, event, place)
  const run: Hook['run'] = (world, eid, event) => void raise?.(world, eid, event, params)
  return hookOf(run, 'raise', params)
}

/** Such as "100" or "2s". */
export const looksLikeNumber = (value: unknown): boolean => typeof value === 'string' && /^[\d.-]/.test(value)

export function readAmount(scope: Scope, kind: 'delay' | 'weight', config: unknown, place: Place) {
  const named = scope.named[`${kind}s`]
  if (typeof config === 'string' && !Object.hasOwn(named, config)) {
    const number = `a number${kind === 'delay' ? ' of milliseconds' : ''}, with no quotes or unit`
    if (looksLikeNumber(config)) scope.problems.expected(place, number, config)
    else scope.problems.unknown(place, kind, config, Object.keys(named))
    return 0
  }
  const amount = typeof config === 'string' ? named[config] : config
  if (typeof amount === 'function') {
    return hookOf(amount, typeof config === 'string' ? config : nameOf(amount, place))
  }
  if (isDuration(amount)) return amount
  scope.problems.expected(place, kind === 'delay' ? '0 or more milliseconds' : 'a weight from 0 up', amount)
  return 0
}
