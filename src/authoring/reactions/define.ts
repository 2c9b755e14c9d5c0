import type { World } from 'bitecs'
import type { EventDefinition, EventOf } from '../../events/define.ts'
import { refusalOf } from '../../machine/define/functions.ts'
import { BitstateError, isRecord, listed, shown } from '../../world/error.ts'
import { checkOptions } from '../../world/options.ts'

/** What `run` gets for each kind of parameter. */
interface Values {
  number: number
  boolean: boolean
  string: string
  /** 0 if the entity is gone. */
  entity: number
  /** Any of the four above. */
  value: number | boolean | string
  event: EventDefinition
  /** The fields of the reaction's `event` parameter. */
  data: Record<string, number | boolean | string>
  /** The world's tracked component of that name. Null for a stand-in. */
  tag: object | null
  circle: { readonly x: number; readonly y: number; readonly radius: number }
  /** Writes to the field that the file named. */
  field: (world: World, eid: number, event: EventOf, value: number | boolean | string) => void
}

/** What a designer gives for a parameter, and so which control an editor shows. */
export type ParamKind = keyof Values
const KINDS = ['number', 'boolean', 'string', 'entity', 'value', 'event', 'data', 'tag', 'field', 'circle']

const PARAM_KEYS = ['kind', 'description', 'default', 'optional', 'min', 'options']

interface ParamConfig {
  readonly kind: ParamKind
  readonly description?: string
  /** Written as in a file, so `'self'` serves for an entity. */
  readonly default?: number | boolean | string
  /** Lets a file leave out a parameter that has no default. `run` then gets undefined. */
  readonly optional?: boolean
  /** The least that a number written in the file may be. */
  readonly min?: number
  /** The only texts that a string may be. */
  readonly options?: readonly string[]
}

type ValueOf<P> = P extends ParamKind
  ? Values[P]
  : P extends ParamConfig
    ?
        | (P extends { options: readonly (infer Option)[] } ? Option : Values[P['kind']])
        | (P extends { optional: true } ? undefined : never)
    : never

/** One parameter of a reaction, as an editor needs it. */
export interface ReactionParam extends Omit<ParamConfig, 'optional'> {
  readonly name: string
  readonly description: string
  readonly required: boolean
}

/** A ready-made action that a file can use by name. */
export interface Reaction<W = World> {
  readonly description: string
  readonly params: readonly ReactionParam[]
  run(world: W, eid: number, params: Record<string, unknown>, event: EventOf): void
}

/**
 * Makes a reaction for `bindings.reactions`. Its parameters are checked when a file loads, and worked out before
 * each `run`. The `params` object is used again, so it is valid only during the call.
 */
export function defineReaction<
  const P extends Record<string, ParamKind | ParamConfig> = Record<never, never>,
  W extends World = World,
>(config: {
  readonly description?: string
  readonly params?: P
  readonly run: (
    world: W,
    eid: number,
    params: { readonly [Name in keyof P]: ValueOf<P[Name]> },
    event: EventOf,
  ) => void
}): Reaction<W> {
  if (!isRecord(config) || typeof config.run !== 'function') {
    throw new BitstateError(
      'defineReaction needs an object with a function: { params, run(world, eid, params) }.',
    )
  }
  checkOptions('defineReaction', config, ['description', 'params', 'run'])
  const refusal = refusalOf(config.run)
  if (refusal !== null) throw new BitstateError(`defineReaction: ${refusal}`)
  if (!isRecord(config.params ?? {}))
    throw new BitstateError(
      `defineReaction: params must be an object of kinds by name, but is ${shown(config.params)}.`,
    )
  const params = Object.entries<ParamKind | ParamConfig>(config.params ?? {}).map(([name, given]) => {
    const full: ParamConfig = typeof given === 'string' ? { kind: given } : given
    checkOptions(`defineReaction, parameter "${name}"`, full, PARAM_KEYS)
    const { optional, ...param } = full
    if (!KINDS.includes(param.kind)) {
      throw new BitstateError(
        `defineReaction: "${name}" has the kind ${shown(param.kind)}. Use one of ${listed(KINDS)}.`,
      )
    }
    const required = !optional && param.default === undefined && param.kind !== 'data'
    return { name, description: '', ...param, required }
  })
  const count = (wanted: ParamKind) => params.filter(({ kind }) => kind === wanted).length
  if (count('data') > 0 && count('event') !== 1) {
    throw new BitstateError(
      'defineReaction: a parameter of the kind "data" needs exactly one of the kind "event".',
    )
  }
  return Object.freeze({
    description: config.description ?? '',
    params,
    run: config.run as Reaction<W>['run'],
  })
}
