// Walks a file's value and gives the config for `defineMachine`. Both have the same shape, so a place in one is
// a place in the other. What has the wrong shape is passed on for `defineMachine` to report.
import type { Problems } from '../../machine/define/problems.ts'
import { isRecord } from '../../world/error.ts'
import { inside } from '../expressions/read.ts'
import type { EventShape } from '../expressions/scope.ts'
import { HEADER_KEYS } from '../files/format.ts'
import type { ReactionSite } from '../reactions/read.ts'
import { type Bindings, tablesOf } from './bindings.ts'
import { Events, NO_FIELDS } from './events.ts'
import { Hooks } from './hooks.ts'
import { byKey, oneOrMore, type Visit, withKeys } from './walk.ts'

/** Top-level keys that a file has and a config does not. */
export const FILE_KEYS = [...HEADER_KEYS, 'events', 'delays']

type Bind = Visit<ReactionSite>

const hearing =
  (event: EventShape | null, bind: Bind): Bind =>
  (site, value) =>
    bind({ ...site, scope: { ...site.scope, event } }, value)

export function bindMachine(file: Record<string, unknown>, bindings: Bindings, problems: Problems) {
  const tables = tablesOf(bindings)
  const hooks = new Hooks(tables)
  const events = new Events(file.events ?? undefined, bindings, problems)
  const action: Bind = (site, value) => hooks.action(site, value)
  const actions = oneOrMore(action)
  const transitions = oneOrMore<ReactionSite>(
    withKeys({
      guard: (site, value) => hooks.guard(site, value),
      weight: (site, value) => hooks.weight(site, value),
      actions,
    }),
  )
  const timer = (key: string): Bind =>
    hearing(NO_FIELDS, (site, value) => {
      hooks.delay(site, key)
      return transitions(site, value)
    })
  const state: Bind = withKeys({
    // In YAML, `idle:` with nothing after it is an empty state.
    states: byKey(() => (site, value) => state(site, value ?? {})),
    on: byKey((key) => hearing(events.shapeOf(key), transitions)),
    after: byKey(timer),
    always: transitions,
    onDone: hearing(NO_FIELDS, transitions),
    onFailure: hearing(NO_FIELDS, transitions),
    entry: actions,
    exit: actions,
    update: hearing(null, action),
    updateAll: (site, name) => hooks.updateAll(site, name),
    tree: (site, name) => hooks.tree(site, name),
    components: oneOrMore((site, name) => hooks.component(site, name)),
  })

  const { components, functions, constants } = tables
  const scope = {
    components,
    functions,
    constants,
    standIns: bindings.standIns === true,
    event: events.shapeOf('*'),
  }
  const root: ReactionSite = {
    scope,
    problems,
    place: [],
    findEvent: (name, { place }) => events.find(name, place),
  }
  if (!isRecord(file.delays ?? {})) {
    problems.expected(['delays'], 'milliseconds or an expression for each name', file.delays)
  }
  for (const [name, delay] of Object.entries(isRecord(file.delays) ? file.delays : {})) {
    const amount = hooks.amount(inside(root, 'delays', name), delay)
    const valid = typeof amount !== 'number' || (amount >= 0 && Number.isFinite(amount))
    if (!valid) problems.expected(['delays', name], '0 or more milliseconds', amount)
    hooks.delays.set(name, valid ? amount : 0)
  }
  const config = state(
    root,
    Object.fromEntries(Object.entries(file).filter(([key]) => !FILE_KEYS.includes(key))),
  )
  const implementations = {
    actions: Object.fromEntries(hooks.actions),
    guards: Object.fromEntries(hooks.guards),
    delays: Object.fromEntries(hooks.delays),
    events: events.listed,
  }
  return { config, implementations, doubts: hooks.doubts }
}
