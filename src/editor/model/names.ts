// What the forms offer in their lists.
import { keysOf, type Outline } from '../../authoring/edit/outline.ts'
import { type Bindings, type FileEdit, listReactions } from '../../authoring/index.ts'
import { isRecord } from '../../world/error.ts'
import { put } from './edits.ts'
import { actionsOf, expressionsOf, guardsOf, type Item, ofStates, ofTransitions } from './hooks.ts'
import { isPath, otherFiles } from './used-files.ts'

const BUILT_IN_GUARDS = ['stateIn', 'and', 'or', 'not']

const sorted = (names: unknown[]) => [...new Set(names.filter((name) => typeof name === 'string'))].sort()
const isName = (text: string) => Number.isNaN(Number(text))

export const isWildcard = (event: string) => event === '*' || event.endsWith('.*')

/** The host's names. With stand-ins there is no host, so they are those that the file uses. */
export function namesIn(outline: Outline, bindings: Bindings) {
  const { config } = outline.root
  const reactions = listReactions(bindings)
  const usedIn = (items: Item[]) => items.map(({ item }) => (isRecord(item) ? item.type : item))
  const table = (given: unknown, items: Item[]) => sorted(bindings.standIns ? usedIn(items) : keysOf(given))
  const keysUsed = (kind: string) =>
    outline.transitions.flatMap(({ trigger }) => (trigger.kind === kind ? trigger.key : []))
  const components = Object.entries(bindings.components ?? {})
  const timed = [...keysUsed('after'), ...usedIn(ofStates(outline, 'every'))]
  const readLikeFields = () =>
    expressionsOf(outline, bindings).flatMap(
      ({ text }) => text.match(/(?<![\w.'"])[A-Z]\w*\.[A-Za-z]\w*/g) ?? [],
    )
  return {
    reactions,
    actions: table(bindings.actions, actionsOf(outline)).filter(
      (name) => !reactions.some((reaction) => reaction.name === name),
    ),
    guards: table(bindings.guards, guardsOf(outline)).filter(
      (name) => !bindings.standIns || !BUILT_IN_GUARDS.includes(name),
    ),
    weights: table(bindings.weights, ofTransitions(outline, 'weight')),
    scores: table({ ...bindings.weights, ...bindings.scores }, ofTransitions(outline, 'score')),
    updates: table(bindings.updates, ofStates(outline, 'updateAll')),
    trees: table(bindings.trees, ofStates(outline, 'tree')),
    machines: table(bindings.machines, ofStates(outline, 'use')).filter((name) => !isPath(name)),
    files: otherFiles(bindings),
    delays: sorted([
      ...(bindings.standIns ? timed : keysOf(bindings.delays)),
      ...keysOf(config.delays),
    ]).filter(isName),
    events: sorted([
      ...keysOf(config.events),
      ...keysUsed('on'),
      ...usedIn(ofStates(outline, 'defer')),
      ...(bindings.events ?? []).map(({ name }) => name),
    ]),
    context: keysOf(config.context).map((field) => `context.${field}`),
    fields: bindings.standIns
      ? sorted(readLikeFields())
      : components.flatMap(([name, columns]) => Object.keys(columns).map((field) => `${name}.${field}`)),
    tags: components.flatMap(([name, columns]) => (Object.keys(columns).length === 0 ? name : [])),
  }
}

export type Names = ReturnType<typeof namesIn>

/** What to list under `events` for an event that the file does not describe. */
export const declarationOf = ({ events }: Bindings, event: string) =>
  events?.some(({ name }) => name === event) ? 'host' : {}

/** A file that lists its events must list them all, so this adds one that it lacks. */
export function declare(outline: Outline, bindings: Bindings, event: string): FileEdit[] {
  const { events } = outline.root.config
  if (!isRecord(events) || Object.hasOwn(events, event) || isWildcard(event)) return []
  return [put(['events', event], declarationOf(bindings, event))]
}
