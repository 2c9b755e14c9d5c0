// The compile-time checks of a config. Each replaces a misspelt name's type with the valid names.
import type { EventDefinition } from '../events/define.ts'

type StatesOf<C> = C extends { readonly states?: infer S } ? NonNullable<S> : never

/** The dotted paths below a state; any string if its states are not known when compiling. */
export type PathsOf<C> = C extends { readonly states?: infer S }
  ? string extends keyof NonNullable<S>
    ? string
    : {
        [Key in keyof NonNullable<S> & string]: Key | `${Key}.${PathsOf<NonNullable<S>[Key]>}`
      }[keyof NonNullable<S> & string]
  : never

type OneOf<Given, Valid> = string extends Given ? Given : Given extends Valid ? Given : Valid

type CheckedTargets<T, Valid> = T extends string
  ? OneOf<T, Valid>
  : T extends readonly unknown[]
    ? { readonly [I in keyof T]: CheckedTargets<T[I], Valid> }
    : T extends object
      ? {
          readonly [Key in keyof T]: Key extends 'target'
            ? CheckedTargets<T[Key], Valid>
            : Key extends 'guard' | 'actions' | 'reenter' | 'weight' | 'description' | 'meta'
              ? unknown
              : never
        }
      : T

type Targets<C, Siblings extends string> = Siblings | `.${PathsOf<C>}` | `#${string}` | '$previous'

type EventKey<E extends EventDefinition> = E['name'] | '*' | `${string}.*` | `xstate.${string}`

export type Checked<C, E extends EventDefinition, Siblings extends string = never> = {
  readonly [Key in keyof C]: Key extends 'initial'
    ? OneOf<C[Key], keyof StatesOf<C>>
    : Key extends 'states'
      ? string extends keyof NonNullable<C[Key]>
        ? unknown
        : { readonly [Child in keyof C[Key]]: Checked<C[Key][Child], E, PathsOf<C>> }
      : Key extends 'always' | 'onDone' | 'onFailure' | 'target'
        ? CheckedTargets<C[Key], Targets<C, Siblings>>
        : Key extends 'on' | 'after'
          ? {
              readonly [Event in keyof C[Key]]: Key extends 'after'
                ? CheckedTargets<C[Key][Event], Targets<C, Siblings>>
                : `${Event & (string | number)}` extends EventKey<E>
                  ? CheckedTargets<C[Key][Event], Targets<C, Siblings>>
                  : never
            }
          : unknown
}
