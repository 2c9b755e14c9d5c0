// Where a file has its guards, actions and expressions.
import {
  dataOf,
  itemsOf,
  keysOf,
  type Outline,
  own,
  type Transition,
  textOf,
} from '../../authoring/edit/outline.ts'
import { guardsIn } from '../../authoring/edit/references.ts'
import { type Bindings, listReactions, type ReactionParam } from '../../authoring/index.ts'
import type { Place } from '../../machine/define/problems.ts'
import { isRecord } from '../../world/error.ts'

/** A value of the file. */
export interface Item {
  readonly item: unknown
  readonly place: Place
}

/** Parameters whose bare text is a name or just text. That of any other is an expression. */
const LITERAL_KINDS = ['string', 'event', 'tag']

/** The name or the expression of a guard, an action, a weight or a score. */
export const nameOf = (hook: unknown): string => textOf(isRecord(hook) ? (hook.expr ?? hook.type) : hook)

const itemsAt = (owners: readonly Pick<Transition, 'config' | 'place'>[], ...keys: string[]): Item[] =>
  owners.flatMap(({ config, place }) => keys.flatMap((key) => itemsOf(config[key], [...place, key])))

export const ofStates = ({ states }: Outline, ...keys: string[]) => itemsAt(states, ...keys)
export const ofTransitions = ({ transitions }: Outline, ...keys: string[]) => itemsAt(transitions, ...keys)

export const actionsOf = (outline: Outline): Item[] => [
  ...ofStates(outline, 'entry', 'exit', 'update'),
  ...ofTransitions(outline, 'actions'),
]

/** Those inside `and`, `or` and `not` too. */
export const guardsOf = (outline: Outline): Item[] =>
  ofTransitions(outline, 'guard').flatMap(({ item, place }) => guardsIn(item, place))

const entriesOf = ({ item, place }: Item): Item[] =>
  keysOf(item).map((key) => ({ item: own(item, key), place: [...place, key] }))

/** An argument of a reaction. `event` is the event that the reaction names, if any. */
export interface Argument extends Item {
  readonly kind: ReactionParam['kind']
  readonly event: unknown
}

export function argumentsOf(outline: Outline, bindings: Bindings): Argument[] {
  const reactions = new Map(listReactions(bindings).map(({ name, params }) => [name, params]))
  return actionsOf(outline).flatMap(({ item, place }) => {
    const { type, params: given } = dataOf(item)
    const params = reactions.get(textOf(type)) ?? []
    const event = own(given, params.find(({ kind }) => kind === 'event')?.name ?? '')
    return params.map(({ name, kind }) => ({
      item: own(given, name),
      place: [...place, 'params', name],
      kind,
      event,
    }))
  })
}

/** An event's fields and their kinds, as the file declares them or else as the host does. */
export function fieldsOf({ root }: Outline, bindings: Bindings, event: string) {
  const declared = own(root.config.events, event)
  return isRecord(declared) ? declared : dataOf(bindings.events?.find(({ name }) => name === event)?.fields)
}

/** The text of each expression in the file. */
export function expressionsOf(outline: Outline, bindings: Bindings): { text: string; place: Place }[] {
  const read = (isBare: boolean) => (each: Item) => {
    const { item, place } = each
    const { expr } = dataOf(item)
    if (typeof expr === 'string') return [{ text: expr, place: [...place, 'expr'] }]
    return isBare && typeof item === 'string' ? [{ text: item, place }] : []
  }
  const inArgument = (argument: Argument) => {
    if (!isRecord(argument.item) || typeof argument.item.expr === 'string')
      return read(!LITERAL_KINDS.includes(argument.kind))(argument)
    const fields = argument.kind === 'data' ? fieldsOf(outline, bindings, textOf(argument.event)) : {}
    return entriesOf(argument).flatMap((field) =>
      read(own(fields, String(field.place.at(-1))) !== 'string')(field),
    )
  }
  return [
    ...entriesOf({ item: outline.root.config.delays, place: ['delays'] }).flatMap(read(true)),
    ...[
      ...actionsOf(outline),
      ...guardsOf(outline),
      ...ofTransitions(outline, 'weight', 'score'),
      ...ofStates(outline, 'params').flatMap(entriesOf),
    ].flatMap(read(false)),
    ...argumentsOf(outline, bindings).flatMap(inArgument),
  ]
}
