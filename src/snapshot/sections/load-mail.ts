// Checking saved mail and queueing it again; mail.ts says what the columns hold.

import {
  clearQueue,
  forEachRecord,
  openRun,
  RUN_NUMBERS,
  writeRecord,
} from '../../../components/event-queue/contents.ts'
import { CHAIN_END, FROM } from '../../../components/event-queue/payloads.ts'
import { NEXT_RUN, TIMER } from '../../../components/event-queue/queue.ts'
import { hasId, type Ids, noIds } from '../../collections/id-bits.ts'
import { EVERYONE, type EventBus } from '../../events/bus.ts'
import type { Channel } from '../../events/channel.ts'
import { type FieldKind, type Fields, signatureOf } from '../../events/define.ts'
import type { State, Timer } from '../../machine/compile/chart.ts'
import type { Runtime } from '../../machine/run/runtime.ts'
import type { Store } from '../../machine/run/store.ts'
import { timerChannel } from '../../machine/run/timers.ts'
import { isRecord } from '../../world/error.ts'
import { countIn, damaged, doublesIn, isCount, listIn, refuse, textIn, wordsIn } from '../codec/checks.ts'
import type { Entities } from './entities.ts'
import type { LoadedMachine } from './load-machine.ts'
import { workspaceOf } from './workspace.ts'

const WHAT = 'its mail'
const FIELD_KINDS: readonly unknown[] = ['number', 'boolean', 'string', 'entity']

interface EventKind {
  readonly name: string
  readonly fields: Fields
  /** The kinds of the fields, in order of their names. */
  readonly order: readonly FieldKind[]
}

interface TimerKind {
  readonly machine: string
  readonly state: State
  readonly timer: Timer
  /** The entities in the state whose timer has yet to be found. */
  readonly unclaimed: Ids
}

/** Null for a timer that the machine's new definition does not have. */
type Kind = EventKind | TimerKind | null

/** The fields of each event that the save or a machine new to the world names. They must agree. */
export class Signatures {
  private readonly bus: EventBus
  private readonly seen = new Map<string, Fields>()

  constructor(bus: EventBus) {
    this.bus = bus
  }

  check(name: string, fields: Fields): void {
    this.bus.checkFields(name, fields)
    const other = this.seen.get(name)
    if (other !== undefined && signatureOf(other) !== signatureOf(fields)) {
      refuse(`event "${name}" has two sets of fields: ${signatureOf(other)} and ${signatureOf(fields)}`)
    }
    this.seen.set(name, fields)
  }
}

function readEvent([name, fields]: readonly unknown[], signatures: Signatures): EventKind {
  if (!isRecord(fields) || !Object.values(fields).every((kind) => FIELD_KINDS.includes(kind))) damaged(WHAT)
  const declared = fields as Fields
  signatures.check(textIn(name, WHAT), declared)
  const order = Object.keys(declared).sort()
  return { name: name as string, fields: declared, order: order.map((field) => declared[field]) }
}

function readTimer(
  saved: readonly unknown[],
  machines: ReadonlyMap<string, LoadedMachine>,
  maxId: number,
): Kind {
  const [machine, path, key] = saved.map((part) => textIn(part, WHAT))
  const loaded = machines.get(machine) ?? damaged(WHAT)
  const { chart, migrated } = loaded
  const state = chart.byPath.get(path)
  const timer = state?.timers.find((timer) => timer.key === key)
  if (state === undefined || timer === undefined) return migrated ? null : damaged(WHAT)
  return { machine, state, timer, unclaimed: unfinishedIn(state, loaded, maxId) }
}

function unfinishedIn(
  { lane, index, last }: State,
  { chart, eids, rows }: LoadedMachine,
  maxId: number,
): Ids {
  const ids = noIds(maxId)
  const { firstTimerCell: width, finishedCell } = chart
  for (let i = 0, at = 0; i < eids.length; i++, at += width) {
    const deepest = rows[at + lane]
    // The sign bit tells whether it is outside the state: a branch on that would be mispredicted.
    const isInside = ~((deepest - index) | (last - deepest)) >>> 31
    if (finishedCell < 0 || rows[at + finishedCell] === 0) ids[eids[i] >>> 5] |= isInside << eids[i]
  }
  return ids
}

export class LoadedMail {
  private readonly deadLetters: number
  private readonly nextHandle: number
  private readonly kinds: Kind[]
  private readonly runs: Float64Array
  private readonly entries: Int32Array
  private readonly handles: Float64Array
  private readonly numbers: Float64Array
  private readonly texts: readonly unknown[]
  /** How much of the last two has been read. */
  private number = 0
  private text = 0

  constructor(
    value: unknown,
    entities: Entities,
    machines: ReadonlyMap<string, LoadedMachine>,
    signatures: Signatures,
  ) {
    const saved = listIn(value, WHAT)
    this.deadLetters = countIn(saved[0], WHAT)
    this.nextHandle = countIn(saved[1], WHAT)
    const timers = new Set<Timer>()
    this.kinds = listIn(saved[2], WHAT).map((item) => {
      const parts = listIn(item, WHAT)
      const kind =
        parts.length === 3 ? readTimer(parts, machines, entities.maxId) : readEvent(parts, signatures)
      if (kind && 'timer' in kind && timers.size === timers.add(kind.timer).size) damaged(WHAT)
      return kind
    })
    this.runs = doublesIn(saved[3], WHAT)
    this.entries = wordsIn(saved[4], WHAT)
    this.handles = doublesIn(saved[5], WHAT)
    this.numbers = doublesIn(saved[6], WHAT)
    this.texts = listIn(saved[7], WHAT)
    this.checkOrder()
    this.checkEntries(entities.alive)
  }

  private checkOrder(): void {
    const { runs, handles, nextHandle } = this
    let i = 0
    if (nextHandle === 0 || runs.length % RUN_NUMBERS !== 0) damaged(WHAT)
    for (let at = 0; at < runs.length; at += RUN_NUMBERS) {
      const due = runs[at]
      const priority = runs[at + 1]
      const end = i + runs[at + 2]
      const follows = at === 0 || (due - runs[at - RUN_NUMBERS] || runs[at + 1 - RUN_NUMBERS] - priority) > 0
      const isKey = Number.isInteger(due) && due >= NEXT_RUN && Number.isSafeInteger(priority)
      if (!follows || !isKey || !isCount(runs[at + 2]) || end > handles.length) damaged(WHAT)
      for (let last = 0; i < end; last = handles[i++]) {
        if (!(handles[i] > last && handles[i] < nextHandle && Number.isInteger(handles[i]))) damaged(WHAT)
      }
    }
    if (i !== handles.length || this.entries.length !== 2 * i) damaged(WHAT)
  }

  private checkEntries(alive: Ids): void {
    const { entries, kinds, numbers } = this
    const unclaimed = kinds.map((kind) => (kind && 'timer' in kind ? kind.unclaimed : null))
    const checkEntity = (eid: number) =>
      eid === 0 || ((eid | 0) === eid && hasId(alive, eid)) || damaged(WHAT)
    for (let at = 0; at < entries.length; at += 2) {
      const target = entries[at + 1]
      if (entries[at] >>> 0 >= kinds.length) damaged(WHAT)
      const waiting = unclaimed[entries[at]]
      if (waiting !== null) {
        if (!hasId(waiting, target)) damaged(`the timers of entity ${target}`)
        waiting[target >>> 5] &= ~(1 << target)
        continue
      }
      const kind = kinds[entries[at]] as EventKind | null
      if (kind === null) continue
      if (target !== EVERYONE) checkEntity(target)
      checkEntity(numbers[this.number++])
      for (const field of kind.order) {
        if (field === 'string') textIn(this.texts[this.text++], WHAT)
        else if (field === 'entity') checkEntity(numbers[this.number++])
        else this.number++
      }
      const members = countIn(numbers[this.number++], WHAT)
      for (let i = 0; i < members; i++) checkEntity(numbers[this.number++])
    }
    if (this.number !== numbers.length || this.text !== this.texts.length) damaged(WHAT)
  }

  /** Replaces all that is pending. The rows must be back, with empty timer cells. */
  write(rt: Runtime): void {
    const { bus } = rt
    const { queue } = bus
    const { kinds, runs, entries, handles } = this
    empty(bus)
    const stores = kinds.map((kind) =>
      kind && 'timer' in kind ? (rt.storeNamed(kind.machine) as Store) : null,
    )
    const cells = kinds.map((kind) => (kind && 'timer' in kind ? kind.timer.cell : -1))
    const channels = kinds.map((kind, i) => {
      if (kind === null || !('timer' in kind)) return kind && bus.named(kind.name, kind.fields)
      const store = stores[i] as Store
      return timerChannel(bus, store, kind.state, kind.timer)
    })
    this.number = this.text = 0
    const records = workspaceOf(bus.sim).records.take(handles.length)
    for (let run = 0, start = 0; run < runs.length; start += runs[run + 2], run += RUN_NUMBERS) {
      this.pushRun(bus, channels, run, start, records)
    }
    linkTimers(stores, cells, entries, records)
    queue.nextHandle = this.nextHandle
    bus.deadLetters = this.deadLetters
  }

  private pushRun(
    bus: EventBus,
    channels: (Channel | null)[],
    run: number,
    start: number,
    records: Int32Array,
  ) {
    const { runs, entries, handles } = this
    const { queue } = bus
    const { generations } = bus.sim
    const count = runs[run + 2] | 0
    if (count === 0) return
    const first = openRun(queue, runs[run], runs[run + 1], handles[start], count)
    for (let i = start | 0, record = first; record < first + count; i++, record++) {
      const channel = channels[entries[2 * i]]
      if (channel === null) {
        queue.remove(record)
        continue
      }
      const target = entries[2 * i + 1]
      const payload = channel.local === null ? this.writePayload(generations, channel) : TIMER
      writeRecord(
        queue,
        record,
        channel.index,
        target,
        target > 0 && payload !== TIMER ? generations[target] | 0 : 0,
        payload,
        handles[i],
      )
      records[i] = record
    }
  }

  private writePayload(generations: Uint32Array, { payloads, fields }: Channel): number {
    const saved = this.numbers
    if (fields.length === 0 && saved[this.number] === 0 && saved[this.number + 1] === 0) {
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
}

/** A loop of its own, so that the processor can overlap these scattered writes. */
function linkTimers(
  stores: (Store | null)[],
  cells: number[],
  entries: Int32Array,
  records: Int32Array,
): void {
  for (let i = 0; i < records.length; i++) {
    const store = stores[entries[2 * i]]
    if (store !== null) store.cells[store.rowOf(entries[2 * i + 1]) + cells[entries[2 * i]]] = records[i]
  }
}

function empty({ queue, channels }: EventBus): void {
  forEachRecord(queue, (record) => {
    const payload = queue.payloadOf(record)
    if (payload > 0) channels[queue.channelOf(record)].payloads.release(payload)
  })
  clearQueue(queue)
}
