import type { World } from 'bitecs'
import type { EventDefinition, EventOf } from '../events/define.ts'

/** A function type whose parameters a hook may narrow, to its own event or params. */
type Narrowable<Arguments extends unknown[], Result> = { call(...args: Arguments): Result }['call']
type OneOrMore<T> = T | readonly T[]

/** The context of a machine whose fields are not known when compiling. */
export type AnyContext = Record<string, unknown>

/** What hooks get where there is no event, and for a timer or a state that is done. */
export type EngineEvent = {
  readonly type: 'bitstate.tick' | `xstate.${string}`
  readonly from: number
  readonly data: Record<never, never>
}
type AnyEventOf<E extends EventDefinition> = string extends E['name'] ? EventOf : EventOf<E> | EngineEvent

type Call<W, Event> = [world: W, eid: number, event: Event, params: unknown]
type With<Event, Context> = [Context] extends [never] ? Event : Event & { readonly context: Context }

/** Runs on entry, on exit, in a transition or as an update. */
export type Action<W = World, Event = EventOf, Context = never> = Narrowable<
  Call<W, With<Event, Context>>,
  void
>
/** Decides whether a transition may be taken. One that throws counts as false. */
export type Guard<W = World, Event = EventOf, Context = never> = Narrowable<
  Call<W, With<Event, Context>>,
  boolean
>

/** Admits a hook whose event is annotated. Its overloads keep it out of the typing of those that are not. */
export type Annotated<W, Event, Result> = {
  call(...args: Call<NoInfer<W>, Event>): Result
  call<_>(...args: Call<NoInfer<W>, Event>): Result
}['call']

/** Any function of a config. One annotated with `EventOf<typeof Hit>`, which names no context, fits too. */
export type HookOf<W, Event, Context, Result> =
  Narrowable<Call<W, Event & { readonly context: Context }>, Result> | Annotated<W, Event, Result>

/** `params` are passed on as they are. XState's function of context and event is not called. */
export type Reference<Hook> = Hook | string | { readonly type: string; readonly params?: unknown }

/** A guard, or the built-in `and`, `or` or `not` of others. */
export type GuardReference<Hook> =
  | Reference<Hook>
  | { readonly type: 'and' | 'or'; readonly params: { readonly guards: readonly GuardReference<Hook>[] } }
  | { readonly type: 'not'; readonly params: { readonly guard: GuardReference<Hook> } }

/** A weight, a score or milliseconds. */
export type Amount<W, Event, Context> = number | HookOf<W, Event, Context, number>
type Actions<W, Event, Context> = OneOrMore<Reference<HookOf<W, Event, Context, void>>>

/** One candidate for an event. */
export interface TransitionConfig<W = World, Event = EventOf, Context = AnyContext> {
  /** A sibling's path, `.child`, `#id` or `$previous`; several for several regions. None stays put. */
  readonly target?: OneOrMore<string>
  readonly guard?: GuardReference<HookOf<W, Event, Context, boolean>>
  readonly actions?: Actions<W, Event, Context>
  /** Exits and enters the source even if the target is itself or inside it. */
  readonly reenter?: boolean
  /** Its share of the draw among the candidates whose guards pass. A string names one of `weights`. */
  readonly weight?: string | Amount<W, Event, Context>
  /** The highest among the candidates whose guards pass wins. A string names one of `scores` or `weights`. */
  readonly score?: string | Amount<W, Event, Context>
  readonly description?: string
  readonly meta?: unknown
}

type Transitions<W, Event, Context> = OneOrMore<string | TransitionConfig<W, Event, Context>> | undefined
type Wildcard = '*' | `${string}.*` | `xstate.${string}`

type On<W, E extends EventDefinition, Context> = string extends E['name']
  ? { readonly [event: string]: Transitions<W, EventOf, Context> }
  : { readonly [Each in E as Each['name']]?: Transitions<W, EventOf<Each>, Context> } & {
      readonly [wildcard in Wildcard]?: Transitions<W, AnyEventOf<E>, Context>
    }

/** One state of a machine, in the shape of XState v5. `E` is the events that it names. */
export type StateConfig<
  W = World,
  E extends EventDefinition = EventDefinition,
  Context = AnyContext,
> = StateShape<W, E, Context>['state']

// Reached by its key, a state is compared by its members and not by its type arguments. So one that names a few
// events fits a machine that lists more.
interface StateShape<W, E extends EventDefinition, Context> {
  state: {
    readonly id?: string
    readonly type?: 'atomic' | 'compound' | 'parallel' | 'final' | 'history'
    readonly initial?: string
    readonly states?: { readonly [key: string]: StateConfig<W, E, Context> }
    /** A machine whose states this one holds, with that machine's own implementations and ids. */
    readonly use?: Machine
    /** Given to each hook of the used machine, or of the tree, that has no params of its own. */
    readonly params?: unknown
    readonly history?: 'shallow' | 'deep' | boolean
    /** Of a history state: where it leads while it has nothing to recall. */
    readonly target?: OneOrMore<string>
    readonly on?: On<W, E, Context>
    /** Events that wait while the state is active, unless it or a state inside it takes them. */
    readonly defer?: OneOrMore<string>
    /** Checked after every event, and once a tick after the updates. */
    readonly always?: Transitions<W, AnyEventOf<E>, Context>
    /** Keys are milliseconds since entry, or names in `delays`. */
    readonly after?: { readonly [delay: string | number]: Transitions<W, AnyEventOf<E>, Context> }
    /** When `$previous` or history returns to the state, its timers go on with the time that they had left. */
    readonly resume?: boolean
    /** Taken when a final child is entered, every region is done, or the state's tree succeeds. */
    readonly onDone?: Transitions<W, AnyEventOf<E>, Context>
    /** A behaviour tree from `defineTree`, started on entry and aborted on exit. */
    readonly tree?: { readonly id: string }
    /** Taken when the state's tree fails. */
    readonly onFailure?: Transitions<W, AnyEventOf<E>, Context>
    readonly entry?: Actions<W, AnyEventOf<E>, Context>
    readonly exit?: Actions<W, AnyEventOf<E>, Context>
    /** An action that runs once a tick for each entity in the state. */
    readonly update?: Reference<HookOf<W, AnyEventOf<E>, Context, void>>
    /** Runs once a tick with all of them, ascending. The array is valid only during the call. */
    readonly updateAll?: Narrowable<[world: W, eids: Uint32Array, params: unknown], void>
    /** Milliseconds between one entity's updates and polls of `always`. A string names one of `delays`. */
    readonly every?: string | Amount<W, AnyEventOf<E>, Context>
    /** bitecs components that the entity has exactly while it is in the state. `set(Component, data)` is one too. */
    readonly components?: readonly object[]
    readonly description?: string
    readonly meta?: unknown
    readonly tags?: OneOrMore<string>
    readonly version?: string | number
  }
}

/** What only the root state has. */
export interface RootConfig<FirstValues> {
  /** Unique in a world. It orders the machines of one entity. */
  readonly id: string
  /** Each entity's own data, with its first values. `'$entity'` declares a field that holds an entity. */
  readonly context?: FirstValues
  /** XState's. It is ignored. */
  readonly types?: unknown
}

/** The root state. */
export type MachineConfig<
  W = World,
  E extends EventDefinition = EventDefinition,
  Context = AnyContext,
> = StateConfig<W, E, Context> &
  RootConfig<{
    readonly [Key in keyof Context]: Context[Key] | (number extends Context[Key] ? '$entity' : never)
  }>

/** The implementations that have names, which `provide` can replace. */
export interface NamedImplementations<W, Event, Context> {
  readonly actions?: { readonly [name: string]: HookOf<W, Event, Context, void> }
  readonly guards?: { readonly [name: string]: HookOf<W, Event, Context, boolean> }
  /** Milliseconds. A function is called on each entry. */
  readonly delays?: { readonly [name: string]: Amount<W, Event, Context> }
  readonly weights?: { readonly [name: string]: Amount<W, Event, Context> }
  readonly scores?: { readonly [name: string]: Amount<W, Event, Context> }
}

/** What the names in a config refer to. */
export interface Implementations<
  W = World,
  Events extends readonly EventDefinition[] = readonly EventDefinition[],
  Context = AnyContext,
> extends NamedImplementations<W, AnyEventOf<Events[number]>, Context> {
  /** Once listed, any other key of `on` is a mistake, and hooks get typed events. */
  readonly events?: Events
}

declare const TYPES: unique symbol

/** Carries, for the compiler alone, a definition's context and the world that its hooks need. */
export interface Typed<Context, W> {
  readonly [TYPES]?: { readonly context: Context; readonly world: W }
}

/** A compiled machine, for any number of worlds. It is also a bitecs component. */
export interface Machine<Path extends string = string, Context = AnyContext, W = World>
  extends Typed<Context, W> {
  readonly id: string
  /** The definition as it was given. */
  readonly config: MachineConfig
  /** The path of each state below the root, in document order, with those of the machines that it uses. */
  readonly paths: readonly Path[]
  /** The events that it, or a machine that it uses, lists or raises. */
  readonly events: readonly EventDefinition[]
}
