// Checking saved mail and queueing it again; mail.ts says what the columns hold.

import {
  clearQueue,
  forEachRecord,
  openRun,
  RUN_NUMBERS,
  writeRecord,
} from '../../../components/event-queue/contents.ts'
import { NEXT_RUN, TIMER } from '../../../components/event-queue/queue.ts'
import { hasId, type Ids, noIds } from '../../collections/id-bits.ts'
import { EVERYONE, type EventBus } from '../../events/bus.ts'
import type { Channel } from '../../events/channel.ts'
import type { State, Timer } from '../../machine/compile/chart.ts'
import type { Runtime } from '../../machine/run/runtime.ts'
import type { Store } from '../../machine/run/store.ts'
import { timerChannel } from '../../machine/run/timers.ts'
import { countIn, damaged, doublesIn, isCount, listIn, textIn, wordsIn } from '../codec/checks.ts'
import { type EventKind, EventReader, eventKindIn } from './events.ts'
import type { LoadedMachine } from './load-machine.ts'
import { migrateEvents } from './migrate-events.ts'
import type { Loading } from './section.ts'
import { workspaceOf } from './workspace.ts'

const WHAT = 'its mail'
const NO_CIRCLES = new Float64Array(0)

interface TimerKind {
  readonly machine: string
  readonly state: State
  readonly timer: Timer
  /** The entities in the state whose timer has yet to be found. */
  readonly unclaimed: Ids
  /** If so, an entity may have been sent out of the state, and its timer is then dropped. */
  readonly isMigrated: boolean
}

/** Null for an event that is dropped, and for a timer that its machine no longer has. */
type Kind = EventKind | TimerKind | null

const isTimer = (kind: Kind): kind is TimerKind => kind !== null && 'timer' in kind

/** `claims` holds the entities that wait for each timer, since merged states can lead two saved ones to it. */
function timerKindIn(
  saved: readonly unknown[],
  { machines, entities }: Loading,
  claims: Map<Timer, Ids>,
): Kind {
  const [machine, path, key] = saved.map((part) => textIn(part, WHAT))
  const loaded = machines.has(machine) ? machines.get(machine) : damaged(WHAT)
  if (!loaded) return null
  const { chart, migration } = loaded
  const { state, timer } = loaded.timerOf(path, key) ?? {}
  if (state === undefined || timer === undefined) return migration ? null : damaged(WHAT)
  const unclaimed = claims.get(timer) ?? unfinishedIn(state, loaded, entities.maxId)
  claims.set(timer, unclaimed)
  return { machine: chart.id, state, timer, unclaimed, isMigrated: migration !== null }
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
  /** The last is null, for entries that are dropped. */
  private readonly kinds: Kind[]
  private readonly runs: Float64Array
  private entries: Int32Array
  private readonly handles: Float64Array
  private readonly events: EventReader
  /** By entry, for those published with `near`. */
  private readonly circles = new Map<number, Float64Array>()

  constructor(value: unknown, loading: Loading) {
    const saved = listIn(value, WHAT)
    this.deadLetters = countIn(saved[0], WHAT)
    this.nextHandle = countIn(saved[1], WHAT)
    const claims = new Map<Timer, Ids>()
    const kinds = listIn(saved[2], WHAT).map((item) => {
      const parts = listIn(item, WHAT)
      return parts.length === 3 ? timerKindIn(parts, loading, claims) : eventKindIn(parts)
    })
    this.kinds = [...kinds, null]
    this.runs = doublesIn(saved[3], WHAT)
    this.entries = wordsIn(saved[4], WHAT)
    this.handles = doublesIn(saved[5], WHAT)
    const contents = new EventReader(saved[6], saved[7], loading.entities)
    const circles = doublesIn(saved[8] ?? NO_CIRCLES, WHAT)
    for (let at = 0; at < circles.length; at += 4) {
      const [entry, x, y, radius] = circles.subarray(at, at + 4)
      if (this.entries[2 * entry + 1] !== EVERYONE || !Number.isFinite(x + y) || !(radius >= 0)) damaged(WHAT)
      this.circles.set(entry, circles.subarray(at + 1, at + 4))
    }
    this.checkOrder()
    this.checkEntries(contents)
    const eventKinds = this.kinds.map((kind) => (isTimer(kind) ? null : kind))
    const now = migrateEvents({ kinds: eventKinds, entries: this.entries, contents }, loading)
    for (const [i, kind] of eventKinds.entries()) if (kind !== null) this.kinds[i] = now.kinds[i]
    this.events = now.contents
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

  private checkEntries(events: EventReader): void {
    const { entries, kinds } = this
    const unclaimed = kinds.map((kind) => (isTimer(kind) ? kind.unclaimed : null))
    for (let at = 0; at < entries.length; at += 2) {
      const target = entries[at + 1]
      if (entries[at] >>> 0 >= kinds.length - 1) damaged(WHAT)
      const waiting = unclaimed[entries[at]]
      if (waiting === null) {
        const kind = kinds[entries[at]] as EventKind | null
        if (kind === null) continue
        if (target !== EVERYONE && !events.isEntity(target)) damaged(WHAT)
        events.check(kind)
      } else if (hasId(waiting, target)) waiting[target >>> 5] &= ~(1 << target)
      else if ((kinds[entries[at]] as TimerKind).isMigrated) {
        if (this.entries === entries) this.entries = entries.slice()
        this.entries[at] = kinds.length - 1
      } else damaged(`the timers of entity ${target}`)
    }
    events.rewind()
  }

  /** Replaces all that is pending. The rows must be back, with empty timer cells. */
  write(rt: Runtime): void {
    const { bus } = rt
    const { queue } = bus
    const { kinds, runs, entries, handles } = this
    empty(bus)
    const stores = kinds.map((kind) => (isTimer(kind) ? (rt.storeNamed(kind.machine) as Store) : null))
    const cells = kinds.map((kind) => (isTimer(kind) ? kind.timer.cell : -1))
    const channels = kinds.map((kind, i) => {
      if (!isTimer(kind)) return kind && bus.named(kind.name, kind.fields)
      const store = stores[i] as Store
      return timerChannel(bus, store, kind.state, kind.timer)
    })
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
      const circle = target === EVERYONE ? this.circles.get(i) : undefined
      const payload =
        channel.local === null ? this.events.take(generations, channel, circle !== undefined) : TIMER
      if (circle !== undefined) channel.payloads.setCircle(payload, circle[0], circle[1], circle[2])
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
