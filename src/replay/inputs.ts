// What a host does to a world between ticks, as plain data.
import type { World } from 'bitecs'
import { defineEvent, type EventDefinition, type Fields } from '../events/define.ts'
import { type AnyOptions, cancel, publish, send } from '../events/send.ts'
import { isCount } from '../snapshot/codec/checks.ts'
import { type RestoreOptions, restore } from '../snapshot/restore.ts'
import { isRecord } from '../world/error.ts'

type Posted = readonly [
  name: string,
  fields: Fields,
  data: object,
  from: number,
  delay: number,
  priority: number,
]

/** `tick` is the last tick that had run. */
export type Input =
  | readonly [tick: number, kind: 'send', eid: number, posted: Posted]
  | readonly [tick: number, kind: 'publish', posted: Posted]
  | readonly [tick: number, kind: 'cancel', handle: number]
  | readonly [tick: number, kind: 'capture', snapshot: Uint8Array]

/** A copy of what a call that has succeeded was given. */
export function postedOf({ name, fields }: EventDefinition, options: AnyOptions = {}): Posted {
  const { data, from = 0, delay = 0, priority = 0 } = options
  const values = Object.keys(fields).map((field) => [field, (data as Record<string, unknown>)[field]])
  return [name, fields, Object.fromEntries(values), from, delay, priority]
}

const isPosted = (value: unknown): boolean =>
  Array.isArray(value) && typeof value[0] === 'string' && isRecord(value[1]) && isRecord(value[2])

/** Checks the shape only. The calls that replay an input check its values. */
export function isInput(value: unknown): value is Input {
  if (!Array.isArray(value) || !isCount(value[0])) return false
  const [, kind, first, second] = value
  if (kind === 'send') return isCount(first) && isPosted(second)
  if (kind === 'publish') return isPosted(first)
  return kind === 'cancel' ? Number.isSafeInteger(first) : kind === 'capture' && first instanceof Uint8Array
}

/** Does recorded inputs again. */
export class Player {
  private readonly world: World
  private readonly definitions: RestoreOptions
  private readonly events = new Map<string, EventDefinition>()

  constructor(world: World, definitions: RestoreOptions) {
    this.world = world
    this.definitions = definitions
  }

  /** The world must be on the recording's own run, so that its entities live through this. */
  restore(snapshot: Uint8Array): void {
    restore(this.world, snapshot, { ...this.definitions, reviveAll: false })
  }

  play(input: Input): void {
    if (input[1] === 'capture') this.restore(input[2])
    else if (input[1] === 'cancel') cancel(this.world, input[2])
    else {
      const [name, fields, data, from, delay, priority] = input[1] === 'send' ? input[3] : input[2]
      const event = this.events.get(name) ?? defineEvent(name, fields)
      this.events.set(name, event)
      const options = { data: data as Record<string, number>, from, delay, priority }
      if (input[1] === 'send') send(this.world, input[2], event, options)
      else publish(this.world, event, options)
    }
  }
}
