import type { Channel } from '../events/channel.ts'
import type { Frame } from '../machine/run/frame.ts'
import type { Cause, Caused } from './cause.ts'
import { Choices } from './choices.ts'
import type { TraceMessage } from './entry.ts'
import type { Origin } from './log.ts'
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

  // A delivery.
  channel: Channel
  payload = 0
  how: TraceMessage['how'] = 'send'
  receiver = 0
  receiverGeneration = 0
  origin: Origin | null = null
  /** Read from the payload when first needed. */
  message: TraceMessage | null = null
  published: Caused | null = null

  // A step: an entry for each of the frame's transitions, unless nobody wants them.
  frame: Frame | null = null
  readonly entries: Caused[] = []

  // A pass, and the state that runs the tree.
  entity = 0
  tree = ''
  machine = ''
  path = ''
  /** The node whose hooks run next, if it is running. */
  node: string | null = null
  /** What is cutting the tree short from outside, if anything. */
  interruption: Cause | null = null

  constructor(channel: Channel) {
    this.channel = channel
  }

  open(kind: Span['kind']): this {
    this.kind = kind
    this.last = this.message = this.published = null
    this.eventChoices.clear()
    this.alwaysChoices.clear()
    if (this.entries.length > 0) this.entries.length = 0
    return this
  }
}
