// What the compiler works out from a config: its paths, its context, and the world that it needs.
import type { World } from 'bitecs'
import type { AnyContext, Machine, Typed } from '../types.ts'

/** The dotted paths below a state; any string if its states are not known when compiling. */
export type PathsOf<C> = unknown extends C
  ? string
  : C extends { readonly use: Machine<infer Path, unknown, unknown> }
    ? Path
    : C extends { readonly type: 'final' }
      ? never
      : C extends { readonly states?: infer S }
        ? string extends keyof NonNullable<S>
          ? string
          : {
              [Key in keyof NonNullable<S> & string]: Key | `${Key}.${PathsOf<NonNullable<S>[Key]>}`
            }[keyof NonNullable<S> & string]
        : never

type IsUnion<T, All = T> = T extends unknown ? ([All] extends [T] ? false : true) : never

/** A first value stands for its whole type. A union, which only an annotation gives, is kept. */
type Widened<Value> = [Value] extends [null]
  ? unknown
  : true extends IsUnion<Value>
    ? Value extends '$entity'
      ? number
      : Value
    : Value extends number | '$entity'
      ? number
      : Value extends string
        ? string
        : Value extends boolean
          ? boolean
          : Value extends readonly []
            ? unknown[]
            : Value extends readonly unknown[]
              ? number extends Value['length']
                ? Value[number][]
                : { [I in keyof Value]: Widened<Value[I]> }[number][]
              : Value extends object
                ? [keyof Value] extends [never]
                  ? AnyContext
                  : ContextFrom<Value>
                : Value

/** The type of the context that starts with these values. */
export type ContextFrom<FirstValues> = unknown extends FirstValues
  ? AnyContext
  : { -readonly [Key in keyof FirstValues]: Widened<FirstValues[Key]> }

/** The machines or the trees that a config has under this key, at any depth. */
type Parts<C, Key extends string> = unknown extends C
  ? never
  :
      | (C extends { readonly [_ in Key]: infer Part } ? Part : never)
      | (C extends { readonly states: infer S }
          ? string extends keyof S
            ? never
            : { [Child in keyof S]: Parts<S[Child], Key> }[keyof S]
          : never)

type ContextOfAll<Part> = (Part extends Typed<infer X, unknown> ? (all: X) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never

type WorldOfAll<Part> = (Part extends Typed<unknown, infer W> ? (all: W) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never

/** A machine's own fields, and those of the machines that it uses. */
export type ContextOf<C, FirstValues> = unknown extends C
  ? AnyContext
  : ContextFrom<FirstValues> & ContextOfAll<Parts<C, 'use'>>

/** The compiler infers `never` where `despawn` is the only hook with types, and that asks nothing of a world. */
export type Needed<W> = [W] extends [never] ? World : W

/** What its own hooks need of a world, and what its used machines and its trees do. */
export type WorldOf<C, W> = Needed<W> & WorldOfAll<Parts<C, 'use'> | Parts<C, 'tree'>>
