// Walks a file's value and gives the config for `defineMachine`. Both have the same shape, so a place in one is
// a place in the other. What has the wrong shape is passed on for `defineMachine` to report.
import { readContext } from '../../machine/define/context.ts'
import { Problems } from '../../machine/define/problems.ts'
import { isRecord } from '../../world/error.ts'
import { createBinder, hearing } from '../bindings/binder.ts'
import type { Bindings } from '../bindings/bindings.ts'
import { NO_FIELDS } from '../bindings/events.ts'
import type { EventShape } from '../expressions/environment.ts'
import { inside, isExpression } from '../expressions/site.ts'
import { HEADER_KEYS } from '../files/format.ts'
import type { ReactionSite } from '../reactions/compile.ts'
import { entitiesInContext, entitiesInEvents } from './entity-fields.ts'
import { bindUses, type UsedFiles } from './used.ts'
import { byKey, type Mapper, oneOrMore, withKeys } from './walk.ts'

/** Top-level keys that a file has and a config does not. */
export const FILE_KEYS = [...HEADER_KEYS, 'events', 'delays']

type Bind = Mapper<ReactionSite>

const onEvent =
  (event: EventShape | null, bind: Bind): Bind =>
  (site, value) =>
    bind(hearing(site, event), value)

export function bindMachine(
  file: Record<string, unknown>,
  bindings: Bindings,
  files: UsedFiles,
  problems: Problems,
) {
  const { tables, events, hooks, root } = createBinder(file, bindings, problems)
  const { env } = root
  // `defineMachine` reports what is wrong with the context.
  for (const field of readContext(file.context, new Problems())) env.context.fields.set(field.name, field)
  const used = bindUses(file, root, tables.machines, files)
  const action: Bind = (site, value) => hooks.action(site, value)
  const actions = oneOrMore(action)
  const transitions = oneOrMore<ReactionSite>(
    withKeys({
      guard: (site, value) => hooks.guard(site, value),
      weight: (site, value) => hooks.weight(site, value),
      score: (site, value) => hooks.score(site, value),
      actions,
    }),
  )
  const timer = (key: string): Bind =>
    onEvent(NO_FIELDS, (site, value) => {
      hooks.delay(site, key)
      return transitions(site, value)
    })
  const state: Bind = (site, value) => {
    if (!isRecord(value)) return value
    // The states under a final one are never entered, so their names need no bindings.
    const { states, ...rest } = value
    const bound = keys(site, value.type === 'final' && isRecord(states) ? rest : value) as object
    return used.has(value) ? { ...bound, use: used.get(value) } : bound
  }
  const keys: Bind = withKeys({
    // In YAML, `idle:` with nothing after it is an empty state.
    states: byKey(() => (site, value) => state(site, value ?? {})),
    on: byKey((key) => onEvent(events.shapeOf(key), transitions)),
    after: byKey(timer),
    always: transitions,
    onDone: onEvent(NO_FIELDS, transitions),
    onFailure: onEvent(NO_FIELDS, transitions),
    entry: actions,
    exit: actions,
    update: onEvent(null, action),
    updateAll: (site, name) => hooks.updateAll(site, name),
    every(site, delay) {
      if (isExpression(delay)) return hooks.amount(site, delay)
      if (typeof delay === 'string') hooks.delay(site, delay)
      return delay
    },
    params: (site, params) => hooks.params(site, params),
    tree: (site, name) => hooks.tree(site, name),
    components: oneOrMore((site, name) => hooks.component(site, name)),
  })

  if (!isRecord(file.delays ?? {})) {
    problems.expected(['delays'], 'milliseconds or an expression for each name', file.delays)
  }
  for (const [name, delay] of Object.entries(isRecord(file.delays) ? file.delays : {})) {
    const amount = hooks.amount(inside(root, 'delays', name), delay)
    const valid = typeof amount !== 'number' || (amount >= 0 && Number.isFinite(amount))
    if (!valid) problems.expected(['delays', name], '0 or more milliseconds', amount)
    hooks.delays.set(name, valid ? amount : 0)
  }
  const bound = Object.entries(state(root, file) as object)
  const config = Object.fromEntries(bound.filter(([key]) => !FILE_KEYS.includes(key)))
  problems.found.push(...entitiesInContext(env))
  const implementations = {
    actions: Object.fromEntries(hooks.actions),
    guards: Object.fromEntries(hooks.guards),
    delays: Object.fromEntries(hooks.delays),
    weights: Object.fromEntries(hooks.weights),
    scores: Object.fromEntries(hooks.scores),
    events: events.listed,
  }
  const warnings = [...hooks.warnings, ...entitiesInEvents(env, events.listed)]
  return { config, implementations, warnings, usage: env.usage }
}
