// What the forms offer in their lists.
import { type Bindings, type FileEdit, listReactions } from 'bitstate/authoring'
import { put } from './edits.ts'
import { type Data, dataOf, isData, keysOf, listOf, type Outline, own } from './outline.ts'

const sorted = (names: unknown[]) => [...new Set(names.filter((name) => typeof name === 'string'))].sort()
const nameOf = (hook: unknown) => (isData(hook) ? hook.type : hook)

/** What reads like `Health.value`, anywhere in these hooks. */
const fieldsIn = (hooks: unknown) =>
  sorted(JSON.stringify(hooks).match(/(?<![\w.#])[A-Z]\w*\.[A-Za-z]\w*/g) ?? [])

export const isWildcard = (event: string) => event === '*' || event.endsWith('.*')

/** The host's names. With stand-ins there is no host, so they are those that the file uses. */
export function namesIn({ root, states, transitions }: Outline, bindings: Bindings) {
  const reactions = listReactions(bindings)
  const table = (given: unknown, used: unknown[]) =>
    sorted(bindings.standIns ? used.map(nameOf) : keysOf(given))
  const keysUsed = (kind: string) =>
    transitions.flatMap(({ trigger }) => (trigger.kind === kind ? trigger.key : []))
  const ofTransitions = (key: string) => transitions.flatMap(({ config }) => listOf(config[key]))
  const ofStates = (...keys: string[]) =>
    states.flatMap(({ config }) => keys.flatMap((key) => listOf(config[key])))
  const components = Object.entries(bindings.components ?? {})
  const actions = table(bindings.actions, [
    ...ofStates('entry', 'exit', 'update'),
    ...ofTransitions('actions'),
  ])
  return {
    reactions,
    actions: actions.filter((name) => !reactions.some((reaction) => reaction.name === name)),
    guards: table(bindings.guards, ofTransitions('guard')).filter((name) => name !== 'stateIn'),
    weights: table(bindings.weights, ofTransitions('weight')),
    updates: table(bindings.updates, ofStates('updateAll')),
    trees: table(bindings.trees, ofStates('tree')),
    delays: sorted([...table(bindings.delays, keysUsed('after')), ...keysOf(root.config.delays)]).filter(
      (name) => Number.isNaN(Number(name)),
    ),
    events: sorted([
      ...keysOf(root.config.events),
      ...keysUsed('on'),
      ...(bindings.events ?? []).map(({ name }) => name),
    ]),
    fields: bindings.standIns
      ? fieldsIn([
          root.config.delays,
          ofStates('entry', 'exit', 'update'),
          ['guard', 'weight', 'actions'].map(ofTransitions),
        ])
      : components.flatMap(([name, columns]) => Object.keys(columns).map((field) => `${name}.${field}`)),
    tags: components.flatMap(([name, columns]) => (Object.keys(columns).length === 0 ? name : [])),
  }
}

export type Names = ReturnType<typeof namesIn>

/** An event's fields and their kinds, as the file declares them or else as the host does. */
export function fieldsOf({ root }: Outline, bindings: Bindings, event: string): Data {
  const declared = own(root.config.events, event)
  return isData(declared) ? declared : dataOf(bindings.events?.find(({ name }) => name === event)?.fields)
}

/** A file that lists its events must list them all, so this adds one that it lacks. */
export function declare(outline: Outline, bindings: Bindings, event: string): FileEdit[] {
  const { events } = outline.root.config
  if (!isData(events) || Object.hasOwn(events, event) || isWildcard(event)) return []
  return [put(['events', event], fieldsOf(outline, bindings, event))]
}
