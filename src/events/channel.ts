import type { World } from 'bitecs'
import { HEADER, Payloads } from '../../components/event-queue/payloads.ts'
import type { EventOf, FieldKind, Fields } from './define.ts'

/** The context of a machine that has none. */
export const NO_CONTEXT = Object.freeze({})
export const NO_FRAME = { context: NO_CONTEXT }

/** The machines' runtime keeps its innermost frame here, which knows the machine and entity whose hook is running. */
export interface HookScope {
  frame: { readonly context: object }
}

/** The object behind an `EventOf`. It is filled again for each delivery. */
export interface OpenEvent {
  type: string
  from: number
  data: Record<string, number | boolean | string>
  readonly context?: object
}

class HookEvent implements OpenEvent {
  type: string
  from = 0
  data: OpenEvent['data']
  readonly #scope: HookScope

  constructor(type: string, data: OpenEvent['data'], scope: HookScope) {
    this.type = type
    this.data = data
    this.#scope = scope
  }

  /** It is looked up when it is read, so it costs other hooks nothing. */
  get context(): object {
    return this.#scope.frame.context
  }
}

export interface Field {
  readonly name: string
  readonly kind: FieldKind
  /** Its place among a payload's numbers, or among its texts if it is a string. */
  readonly offset: number
}

/** What makes an event private to one machine. It holds names only, so it outlives a change of definition. */
export interface Local {
  readonly machine: string
  readonly kind: 'after' | 'done' | 'failure' | 'goTo'
  /** The path of the state that waits, is done, has failed, or is the target. */
  readonly path: string
  /** The key in `after`; otherwise empty. */
  readonly delay: string
}

export type Listener = (world: World, event: EventOf) => void

/** One type of event in one world. */
export class Channel {
  readonly index: number
  readonly name: string
  readonly declared: Fields
  /** Sorted by name. */
  readonly fields: readonly Field[]
  readonly hasFields: boolean
  readonly local: Local | null
  readonly payloads: Payloads
  /** The event for payload 0. */
  readonly bare: OpenEvent
  /** One event for each delivery that can be open at once; the first `opened` are in use. */
  readonly events: OpenEvent[] = []
  opened = 0
  /** The machines that it has to reach, which their runtime works out on first use. */
  route: object | null = null
  /** Replaced, never changed, so a delivery keeps the listeners that it began with. */
  subscribers: readonly { readonly listener: Listener }[] = []
  private readonly scope: HookScope

  constructor(index: number, name: string, declared: Fields, local: Local | null, scope: HookScope) {
    this.scope = scope
    this.index = index
    this.name = name
    this.declared = declared
    this.local = local
    let numbers = HEADER
    let texts = 0
    this.fields = Object.keys(declared)
      .sort()
      .map((field) => {
        const kind = declared[field]
        const offset = kind === 'string' ? texts++ : numbers
        if (kind !== 'string') numbers += kind === 'entity' ? 2 : 1
        return { name: field, kind, offset }
      })
    this.hasFields = this.fields.length > 0
    this.payloads = new Payloads(numbers, texts)
    this.bare = this.newEvent()
  }

  newEvent(): OpenEvent {
    return new HookEvent(this.name, Object.fromEntries(this.fields.map(({ name }) => [name, 0])), this.scope)
  }
}
