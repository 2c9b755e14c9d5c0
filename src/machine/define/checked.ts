// The compile-time checks of a config. They mirror its shape, and ask nothing of what is spelt right.
import type { EventDefinition } from '../../events/define.ts'
import type { MachineConfig, StateConfig, TransitionConfig } from '../types.ts'
import type { PathsOf } from './inferred.ts'

type StatesOf<C> = C extends { readonly states?: infer S } ? NonNullable<S> : never

/** No name has this type, so the error falls on the misspelt name and shows the valid ones. */
interface MustBeOneOf<Valid> {
  readonly valid: Valid
}

/** The same for a key. The compiler can only refuse the value under it, so the type's name says what is wrong. */
export interface MisspeltKey<Key, Valid> {
  readonly misspeltKey: Key
  readonly valid: Valid
}

export type OneOf<Given, Valid> = string extends Given
  ? unknown
  : Given extends Valid | undefined
    ? unknown
    : MustBeOneOf<Valid>

type EachOneOf<T, Valid> = T extends readonly unknown[]
  ? { readonly [I in keyof T]: OneOf<T[I], Valid> }
  : OneOf<T, Valid>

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
              : MisspeltKey<Key, keyof TransitionConfig>
        }
      : T

type Targets<C, Siblings extends string> = Siblings | `.${PathsOf<C>}` | `#${string}` | '$previous'

type EventKey<E extends EventDefinition> = E['name'] | '*' | `${string}.*` | `xstate.${string}`

type CheckedOn<On, E extends EventDefinition, Valid> = {
  readonly [Event in keyof On]: (
    string extends Event
      ? '*'
      : number extends Event
        ? '*'
        : `${Event & (string | number)}`
  ) extends EventKey<E>
    ? CheckedTargets<On[Event], Valid>
    : MisspeltKey<Event, E['name']>
}

type CheckedState<C, E extends EventDefinition, Siblings extends string, Keys> = {
  readonly [Key in keyof C]: Key extends 'initial'
    ? C extends { readonly type: 'final' }
      ? unknown
      : OneOf<C[Key], keyof StatesOf<C>>
    : Key extends 'states'
      ? string extends keyof NonNullable<C[Key]>
        ? unknown
        : C extends { readonly type: 'final' }
          ? unknown
          : {
              readonly [Child in keyof C[Key]]: CheckedState<C[Key][Child], E, PathsOf<C>, keyof StateConfig>
            }
      : Key extends 'always' | 'onDone' | 'onFailure' | 'target'
        ? CheckedTargets<C[Key], Targets<C, Siblings>>
        : Key extends 'on'
          ? CheckedOn<C[Key], E, Targets<C, Siblings>>
          : Key extends 'after'
            ? { readonly [Delay in keyof C[Key]]: CheckedTargets<C[Key][Delay], Targets<C, Siblings>> }
            : Key extends 'defer'
              ? EachOneOf<C[Key], EventKey<E>>
              : Key extends Keys
                ? unknown
                : MisspeltKey<Key, Keys>
}

export type Checked<C, E extends EventDefinition> = CheckedState<C, E, never, keyof MachineConfig>
