import type { World } from 'bitecs'
import type { EventDefinition, EventOf } from '../events/define.ts'

/** A function type whose parameters a hook may narrow, to its own event or params. */
type Narrowable<Arguments extends unknown[], Result> = { call(...args: Arguments): Result }['call']
type OneOrMore<T> = T | readonly T[]

/** What hooks get where there is no event, and for a timer or a state that is done. */
export type EngineEvent = {
  readonly type: 'bitstate.tick' | `xstate.${string}`
  readonly from: number
  readonly data: Record<never, never>
}
type AnyEventOf<E extends EventDefinition> = string extends E['name'] ? EventOf : EventOf<E> | EngineEvent

/** Runs on entry, on exit or in a transition. */
export type Action<W = World, Event = EventOf> = Narrowable<[W, eid: number, Event, params: unknown], void>
/** Decides whether a transition may be taken. One that throws counts as false. */
export type Guard<W = World, Event = EventOf> = Narrowable<[W, eid: number, Event, params: unknown], boolean>
/** Gives a weight, or a delay in milliseconds. */
type Amount<W, Event> = Narrowable<[W, eid: number, Event], number>

type Reference<Hook> = Hook | string | { readonly type: string; readonly params?: unknown }

/** One candidate for an event. */
export interface TransitionConfig<W = World, Event = EventOf> {
  /** A sibling's path, `.child`, `#id` or `$previous`; several for several regions. None stays put. */
  readonly target?: OneOrMore<string>
  readonly guard?: Reference<Guard<W, Event>>
  readonly actions?: OneOrMore<Reference<Action<W, Event>>>
  /** Exits and enters the source even if the target is itself or inside it. */
  readonly reenter?: boolean
  /** Its share of the draw among the candidates whose guards pass. A string names one of `weights`. */
  readonly weight?: number | string | Amount<W, Event>
  readonly description?: string
  readonly meta?: unknown
}

type Transitions<W, Event> = OneOrMore<string | TransitionConfig<W, Event>> | undefined
type Wildcard = '*' | `${string}.*`

type On<W, E extends EventDefinition> = string extends E['name']
  ? { readonly [event: string]: Transitions<W, EventOf> }
  : { readonly [Each in E as Each['name']]?: Transitions<W, EventOf<Each>> } & {
      readonly [wildcard in Wildcard]?: Transitions<W, AnyEventOf<E>>
    }

/** One state of a machine, in the shape of XState v5. */
export interface StateConfig<W = World, E extends EventDefinition = EventDefinition> {
  readonly id?: string
  readonly type?: 'atomic' | 'compound' | 'parallel' | 'final' | 'history'
  readonly initial?: string
  readonly states?: { readonly [key: string]: StateConfig<W, E> }
  readonly history?: 'shallow' | 'deep' | boolean
  /** Of a history state: where it leads while it has nothing to recall. */
  readonly target?: OneOrMore<string>
  readonly on?: On<W, E>
  /** Checked after every event, and once a tick after the updates. */
  readonly always?: Transitions<W, AnyEventOf<E>>
  /** Keys are milliseconds since entry, or names in `delays`. */
  readonly after?: { readonly [delay: string | number]: Transitions<W, AnyEventOf<E>> }
  /** Taken when a final child is entered, every region is done, or the state's tree succeeds. */
  readonly onDone?: Transitions<W, AnyEventOf<E>>
  /** A behaviour tree from `defineTree`, started on entry and aborted on exit. */
  readonly tree?: { readonly id: string }
  /** Taken when the state's tree fails. */
  readonly onFailure?: Transitions<W, AnyEventOf<E>>
  readonly entry?: OneOrMore<Reference<Action<W, AnyEventOf<E>>>>
  readonly exit?: OneOrMore<Reference<Action<W, AnyEventOf<E>>>>
  /** Runs once a tick for each entity in the state. A string names one of `actions`. */
  readonly update?: string | Narrowable<[W, eid: number], void>
  /** Runs once a tick with all of them, ascending. The array is valid only during the call. */
  readonly updateAll?: Narrowable<[W, eids: Uint32Array], void>
  /** bitecs components that the entity has exactly while it is in the state. */
  readonly components?: readonly object[]
  readonly description?: string
  readonly meta?: unknown
  readonly tags?: OneOrMore<string>
  readonly version?: string | number
}

/** The root state. Its `id` is unique in a world, and orders the machines of one entity. */
export interface MachineConfig<W = World, E extends EventDefinition = EventDefinition>
  extends StateConfig<W, E> {
  readonly id: string
}

/** What the names in a config refer to. */
export interface Implementations<
  W = World,
  Events extends readonly EventDefinition[] = readonly EventDefinition[],
> {
  readonly actions?: { readonly [name: string]: Action<W, AnyEventOf<Events[number]>> }
  readonly guards?: { readonly [name: string]: Guard<W, AnyEventOf<Events[number]>> }
  /** Milliseconds. A function is called on each entry. */
  readonly delays?: { readonly [name: string]: number | Amount<W, AnyEventOf<Events[number]>> }
  readonly weights?: { readonly [name: string]: number | Amount<W, AnyEventOf<Events[number]>> }
  /** Once listed, any other key of `on` is a mistake, and hooks get typed events. */
  readonly events?: Events
}

/** A compiled machine, for any number of worlds. It is also a bitecs component. */
export interface Machine<Path extends string = string> {
  readonly id: string
  /** The definition as it was given. */
  readonly config: MachineConfig
  /** The path of each state below the root, in document order. */
  readonly paths: readonly Path[]
  /** The events that it lists or raises. */
  readonly events: readonly EventDefinition[]
}
