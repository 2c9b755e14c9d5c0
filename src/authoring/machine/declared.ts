// The types by which `loadMachine` learns a file's paths and needs from what `bitstate types` wrote.
import type { AnyContext } from '../../machine/types.ts'
import type { Bindings } from '../bindings/bindings.ts'
import type { FileSource } from '../files/decode.ts'

/** The tables of the bindings in which a file may need names. `values` are constants, or components of one array. */
export const NEEDS = [
  'actions',
  'guards',
  'delays',
  'weights',
  'scores',
  'updates',
  'trees',
  'machines',
  'components',
  'functions',
  'values',
  'events',
] as const

export type Declared = {
  readonly paths: string
  readonly context: object
  /** Set if it uses other files. */
  readonly files?: true
} & { readonly [Table in (typeof NEEDS)[number]]?: string }

export type Undeclared = { readonly paths: string; readonly context: AnyContext }

declare const DECLARED: unique symbol

/** A machine file's text or bytes, with what `bitstate types` found in it. */
export type MachineFile<D extends Declared = Undeclared> = FileSource & { readonly [DECLARED]?: D }

type Named<D, Key> = Key extends keyof D ? D[Key] & string : never
/** These names in one table of the bindings `B`, each with that table's own type so that hooks need no annotations. */
type Entries<B, Table extends keyof B, Names extends string> = {
  readonly [Name in Names]: NonNullable<B[Table]>[string & keyof NonNullable<B[Table]>]
}
type Has<B, Table extends string, Names extends string> = [Names] extends [never]
  ? unknown
  : { readonly [_ in Table]: Entries<B, Table & keyof B, Names> }
type HasAll<B, D, Table extends string> = Has<B, Table, Named<D, Table>>
type HasEvents<Wanted, Given> = [Wanted] extends [never]
  ? unknown
  : {
      readonly events: [Exclude<Wanted, Given>] extends [never]
        ? unknown
        : { mustList: Exclude<Wanted, Given> }
    }

/** An action may be given as a reaction, a score as a weight, and a bare name as a component. */
export type RequiredNames<B, D, Reactions, Weights, Components, Events> = Has<
  B,
  'actions',
  Exclude<Named<D, 'actions'>, Reactions>
> &
  Has<B, 'scores', Exclude<Named<D, 'scores'>, Weights>> &
  Has<B, 'constants', Exclude<Named<D, 'values'>, Components>> &
  HasAll<B, D, 'guards'> &
  HasAll<B, D, 'delays'> &
  HasAll<B, D, 'weights'> &
  HasAll<B, D, 'updates'> &
  HasAll<B, D, 'trees'> &
  HasAll<B, D, 'machines'> &
  HasAll<B, D, 'components'> &
  HasAll<B, D, 'functions'> &
  HasEvents<Named<D, 'events'>, Events> &
  (D extends { readonly files: true } ? Required<Pick<Bindings, 'files'>> : unknown)

/** Lets the compiler infer the names that those three tables have. */
export interface Listing<B, Reactions extends string, Weights extends string, Components extends string> {
  readonly reactions?: Entries<B, 'reactions' & keyof B, Reactions>
  readonly weights?: Entries<B, 'weights' & keyof B, Weights>
  readonly components?: Entries<B, 'components' & keyof B, Components>
}

export type IfNeedsNothing<D, Then> =
  unknown extends RequiredNames<Bindings, D, never, never, never, never> ? Then : never
