// The compile-time checks of a config. They mirror its shape, and ask nothing of what is spelt right.
import type { EventDefinition } from '../../events/define.ts'
import type { StateConfig, TransitionConfig } from '../types.ts'

type StatesOf<C> = C extends { readonly states?: infer S } ? NonNullable<S> : never

/** The dotted paths below a state; any string if its states are not known when compiling. */
export type PathsOf<C> = unknown extends C
  ? string
  : C extends { readonly states?: infer S }
    ? string extends keyof NonNullable<S>
      ? string
      : {
          [Key in keyof NonNullable<S> & string]: Key | `${Key}.${PathsOf<NonNullable<S>[Key]>}`
        }[keyof NonNullable<S> & string]
    : never

/** No name has this type, so the error falls on the misspelt name and shows the valid ones. */
interface MustBeOneOf<Valid> {
  readonly valid: Valid
}

type OneOf<Given, Valid> = string extends Given
  ? unknown
  : Given extends Valid | undefined
    ? unknown
    : MustBeOneOf<Valid>

type CheckedTargets<T, Valid> = T extends string
  ? OneOf<T, Valid>
  : T extends readonly unknown[]
    ? { readonly [I in keyof T]: CheckedTargets<T[I], Valid> }
    : T extends object
      ? {
          readonly [Key in keyof T]: Key extends 'target'
            ? CheckedTargets<T[Key], Valid>
            : Key extends keyof TransitionConfig
              ? unknown
              : MustBeOneOf<keyof TransitionConfig>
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
                : (
                      string extends Event
                        ? '*'
                        : number extends Event
                          ? '*'
                          : `${Event & (string | number)}`
                    ) extends EventKey<E>
                  ? CheckedTargets<C[Key][Event], Targets<C, Siblings>>
                  : MustBeOneOf<E['name']>
            }
          : Key extends keyof StateConfig
            ? unknown
            : MustBeOneOf<keyof StateConfig>
}
