// The contents of saved events, in the queue or deferred. For each: its sender, its fields in order of their
// names, and the length and members of its chain. Whoever is dead is written as 0.
import { CHAIN_AT, CHAIN_END, FROM } from '../../../components/event-queue/payloads.ts'
import type { Simulation } from '../../../components/simulation.ts'
import { hasId } from '../../collections/id-bits.ts'
import type { Channel } from '../../events/channel.ts'
import type { FieldKind, Fields } from '../../events/define.ts'
import { isRecord } from '../../world/error.ts'
import { isAlive } from '../../world/simulation.ts'
import { countIn, damaged, doublesIn, listIn, textIn } from '../codec/checks.ts'
import type { Entities } from './section.ts'

export class EventWriter {
  readonly numbers: number[] = []
  readonly texts: string[] = []
  private readonly sim: Simulation

  constructor(sim: Simulation) {
    this.sim = sim
  }

  write(channel: Channel, payload: number): void {
    const { sim, numbers } = this
    if (payload === 0) {
      numbers.push(0, 0)
      return
    }
    const { payloads } = channel
    const from = payloads.numbers
    const at = payload * payloads.stride
    const survivor = (cell: number) => (isAlive(sim, from[cell], from[cell + 1] | 0) ? from[cell] : 0)
    numbers.push(survivor(at + FROM))
    for (const { kind, offset } of channel.fields) {
      if (kind === 'string') this.texts.push(payloads.texts[payload * payloads.textStride + offset])
      else numbers.push(kind === 'entity' ? survivor(at + offset) : from[at + offset])
    }
    const start = numbers.push(0)
    const chain = from[at + CHAIN_END] === 0 ? null : payloads.chains.get(payload)
    for (let i = from[at + CHAIN_AT]; chain && i < from[at + CHAIN_END]; i += 2) {
      if (isAlive(sim, chain[i], chain[i + 1])) numbers.push(chain[i])
    }
    numbers[start - 1] = numbers.length - start
  }
}

const WHAT = 'its mail'
const FIELD_KINDS: readonly unknown[] = ['number', 'boolean', 'string', 'entity']

export interface EventKind {
  readonly name: string
  readonly fields: Fields
  /** The names of the fields in order, and their kinds. */
  readonly names: readonly string[]
  readonly order: readonly FieldKind[]
}

export function eventKindOf(name: string, fields: Fields): EventKind {
  const names = Object.keys(fields).sort()
  return { name, fields, names, order: names.map((field) => fields[field]) }
}

export function eventKindIn([name, fields]: readonly unknown[]): EventKind {
  if (!isRecord(fields) || !Object.values(fields).every((kind) => FIELD_KINDS.includes(kind))) damaged(WHAT)
  return eventKindOf(textIn(name, WHAT), fields as Fields)
}

/** Reads the events in the order in which they were written: once to check them, and again to put them back. */
export class EventReader {
  readonly numbers: Float64Array
  readonly texts: readonly unknown[]
  /** How much of each has been read. */
  number = 0
  text = 0
  private readonly entities: Entities

  constructor(numbers: unknown, texts: unknown, entities: Entities) {
    this.numbers = doublesIn(numbers, WHAT)
    this.texts = listIn(texts, WHAT)
    this.entities = entities
  }

  isEntity(eid: unknown): boolean {
    return eid === 0 || (((eid as number) | 0) === eid && hasId(this.entities.alive, eid as number))
  }

  check({ order }: EventKind): void {
    const { numbers } = this
    this.checkEntity()
    for (const field of order) {
      if (field === 'string') textIn(this.texts[this.text++], WHAT)
      else if (field === 'entity') this.checkEntity()
      else this.number++
    }
    const members = countIn(numbers[this.number++], WHAT)
    for (let i = 0; i < members; i++) this.checkEntity()
  }

  /** Checks that all has been read, and goes back to the start. */
  rewind(): void {
    if (this.number !== this.numbers.length || this.text !== this.texts.length) damaged(WHAT)
    this.number = this.text = 0
  }

  /** The next event as a payload of its channel. The saved entities must be back. An empty one is 0 unless `isOwn`. */
  take(generations: Uint32Array, { payloads, fields }: Channel, isOwn: boolean): number {
    const saved = this.numbers
    if (!isOwn && fields.length === 0 && saved[this.number] === 0 && saved[this.number + 1] === 0) {
      this.number += 2
      return 0
    }
    const payload = payloads.take()
    const { numbers } = payloads
    const at = payload * payloads.stride
    const writeEntity = (into: Float64Array | number[], to: number) => {
      const eid = saved[this.number++] | 0
      into[to] = eid
      into[to + 1] = eid === 0 ? 0 : generations[eid] | 0
    }
    writeEntity(numbers, at + FROM)
    for (const { kind, offset } of fields) {
      if (kind === 'string')
        payloads.texts[payload * payloads.textStride + offset] = this.texts[this.text++] as string
      else if (kind === 'entity') writeEntity(numbers, at + offset)
      else numbers[at + offset] = saved[this.number++]
    }
    const words = 2 * saved[this.number++]
    if (words > 0) {
      const chain: number[] = []
      for (let i = 0; i < words; i += 2) writeEntity(chain, i)
      payloads.chains.set(payload, chain)
      numbers[at + CHAIN_END] = words
    }
    return payload
  }

  private checkEntity(): void {
    if (!this.isEntity(this.numbers[this.number++])) damaged(WHAT)
  }
}
