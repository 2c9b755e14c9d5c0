// Walks a tree file's value and gives the config for `defineTree`. Both have the same shape, so a place in one is
// a place in the other. What has the wrong shape is passed on for `defineTree` to report.
import type { Hook } from '../../machine/compile/chart.ts'
import { looksLikeNumber } from '../../machine/define/hooks.ts'
import type { Problems } from '../../machine/define/problems.ts'
import { defineTree } from '../../tree/define.ts'
import { CHILD_KEYS, LIST_KINDS } from '../../tree/nodes.ts'
import { isRecord, shown } from '../../world/error.ts'
import { createBinder, hearing } from '../bindings/binder.ts'
import type { Bindings } from '../bindings/bindings.ts'
import { NO_FIELDS } from '../bindings/events.ts'
import { inside, isExpression } from '../expressions/site.ts'
import { HEADER_KEYS } from '../files/format.ts'
import type { Finding } from '../files/problem.ts'
import type { ReactionSite } from '../reactions/compile.ts'

/** Top-level keys that a file has and a config does not. */
const FILE_KEYS = [...HEADER_KEYS, 'events']

const mapValues = (record: object, map: (value: unknown, key: string) => unknown) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]))

/** A reaction or an assignment always succeeds, whatever its function returns. */
function succeeding(run: Hook['run']): Hook['run'] {
  const action: Hook['run'] = (world, eid, event, params) => void run(world, eid, event, params)
  return Object.defineProperty(action, 'name', { value: run.name })
}

export function bindTree(file: Record<string, unknown>, bindings: Bindings, problems: Problems) {
  const { tables, events, hooks, root: top } = createBinder(file, bindings, problems)
  const trees = new Map(tables.trees)
  const subtrees = isRecord(file.subtrees) ? file.subtrees : {}
  const doubts: Finding[] = []

  function subtree({ env, place }: ReactionSite, name: unknown): void {
    if (!env.standIns || typeof name !== 'string' || Object.hasOwn(subtrees, name) || tables.trees.has(name))
      return
    trees.set(name, defineTree({ id: 'standIn', root: { name: 'from the host', action() {} } }))
    const valid = Object.keys(subtrees)
    const message = `this file has no subtree ${shown(name)}, so the host must give it.`
    if (valid.length > 0) doubts.push({ place, message, unknown: { name, valid } })
  }

  function entry(site: ReactionSite, key: string, value: unknown, heard: unknown): unknown {
    if (LIST_KINDS.includes(key) && Array.isArray(value))
      return value.map((child, i) => node(inside(site, i), child))
    if (CHILD_KEYS.includes(key)) return node(site, value)
    if (key === 'weight') return hooks.weight(site, value)
    if (key === 'score') return hooks.score(site, value)
    if (key === 'params') return hooks.params(site, value)
    if (key === 'condition' || key === 'guard' || key === 'until') return hooks.guard(site, value)
    if (key === 'action' || key === 'start' || key === 'abort') {
      const action = hooks.action(site, value)
      return typeof action === 'function' ? succeeding(action as Hook['run']) : action
    }
    if (key === 'when' || key === 'receive') {
      const waiting = hearing(site, events.shapeOf(String(heard)))
      return key === 'when' ? hooks.guard(waiting, value) : hooks.action(waiting, value)
    }
    if (key === 'wait' || key === 'timeout' || key === 'cooldown') {
      if (isExpression(value)) return hooks.amount(site, value)
      if (typeof value === 'string' && !looksLikeNumber(value)) hooks.delay(site, value)
    }
    if (key === 'subtree') subtree(site, value)
    return value
  }

  function node(site: ReactionSite, value: unknown): unknown {
    if (!isRecord(value)) return value
    return mapValues(value, (item, key) => entry(inside(site, key), key, item, value.waitFor))
  }

  // The context is that of whichever machine has the tree in a state, so its fields are checked as they are used.
  top.env.context.open = true
  const root = hearing(top, NO_FIELDS)
  const config = Object.fromEntries(Object.entries(file).filter(([key]) => !FILE_KEYS.includes(key)))
  config.root = node(inside(root, 'root'), file.root)
  if (isRecord(file.subtrees)) {
    config.subtrees = mapValues(subtrees, (value, name) => node(inside(root, 'subtrees', name), value))
  }
  const implementations = {
    actions: mapValues(Object.fromEntries(hooks.actions), (run, name) =>
      tables.actions.has(name) ? run : succeeding(run as Hook['run']),
    ),
    guards: Object.fromEntries(hooks.guards),
    delays: Object.fromEntries(hooks.delays),
    weights: Object.fromEntries(hooks.weights),
    scores: Object.fromEntries(hooks.scores),
    trees: Object.fromEntries(trees),
    events: events.listed,
  }
  return { config, implementations, doubts: [...hooks.warnings, ...doubts] }
}
