import type { Channel } from '../events/channel.ts'
import type { Frame } from '../machine/run/frame.ts'
import type { Cause, Caused, Origin, Unfinished } from './cause.ts'
import { Choices } from './choices.ts'
import type { Decliner, GuardCheck, PublishedEntry, Reading, TraceMessage, TransitionEntry } from './entry.ts'
import type { Envelope } from './message.ts'

/**
 * One level of what the engine is in the middle of: the delivery of an event, a step of a machine, or a pass of
 * a tree. The bottom one is none of these. They are used again, so an entity that is not traced makes no garbage.
 */
export class Span implements Envelope {
  kind: 'none' | 'delivery' | 'step' | 'pass' = 'none'
  /** What was noted while choosing a transition for the event, and an `always`. */
  readonly eventChoices = new Choices()
  readonly alwaysChoices = new Choices()
  /** The entry last made directly inside this span, for the entity in hand. */
  last: Caused | null = null
  /** What each weight or score of the list in hand has read, by its place. */
  readonly amountReadings: (readonly Reading[] | undefined)[] = []
  /** What the hook that is running has read so far. */
  private readings: Reading[] | undefined = undefined

  // A delivery.
  channel: Channel
  payload = 0
  how: TraceMessage['how'] = 'send'
  receiver = 0
  receiverGeneration = 0
  origin: Origin | null = null
  /** Read from the payload when first needed. */
  message: TraceMessage | null = null
  published: Unfinished<PublishedEntry> | null = null
  /** The members of its chain that have passed it on; null if it has no chain. */
  declined: readonly Decliner[] | null = null

  // A step: an entry for each of the frame's transitions, unless nobody wants them.
  frame: Frame | null = null
  readonly entries: Unfinished<TransitionEntry>[] = []

  // A pass, and the state that runs the tree.
  entity = 0
  tree = ''
  machine = ''
  path = ''
  /** The node whose hooks run next, if it is running. */
  node: string | null = null
  /** What is cutting the tree short from outside, if anything. */
  interruption: Cause | null = null
  /** All draws and scores since a node last started. The next to start repeats them, as they explain it too. */
  readonly startChoices = new Choices()
  /** The latest answer of each condition and guard, by its node's path. */
  readonly checks = new Map<string, { readonly holds: boolean; readonly check: GuardCheck }>()

  constructor(channel: Channel) {
    this.channel = channel
  }

  open(kind: Span['kind']): this {
    this.kind = kind
    this.last = this.message = this.published = this.declined = null
    this.readings = undefined
    if (this.amountReadings.length > 0) this.amountReadings.length = 0
    if (this.checks.size > 0) this.checks.clear()
    this.eventChoices.clear()
    this.alwaysChoices.clear()
    this.startChoices.clear()
    if (this.entries.length > 0) this.entries.length = 0
    return this
  }

  addReading(reading: Reading): void {
    this.readings ??= []
    this.readings.push(reading)
  }

  /** Call it when a hook returns. */
  takeReadings(): readonly Reading[] | undefined {
    const { readings } = this
    this.readings = undefined
    return readings
  }
}
