// The `after` timers of states. A running one is an entry of the queue, whose record is kept in the row.
import type { Clock } from '../../../components/clocks.ts'
import { TIMER } from '../../../components/event-queue/queue.ts'
import type { Simulation } from '../../../components/simulation.ts'
import { type EventBus, TOO_MUCH_MAIL } from '../../events/bus.ts'
import type { Channel, OpenEvent } from '../../events/channel.ts'
import { shown } from '../../world/error.ts'
import { replayingOf } from '../../world/replaying.ts'
import { isDuration, ticksIn } from '../../world/time.ts'
import type { Hook, State, Timer } from '../compile/chart.ts'
import { labelled, reportProblem, reportThrow } from './errors.ts'
import type { Frame } from './frame.ts'
import type { Store } from './store.ts'

/** In a timer's cell: it is running, but the entity's time stands still, so it is not in the queue. */
export const FROZEN = -1

export function timerChannel(bus: EventBus, store: Store, state: State, timer: Timer): Channel {
  store.timerChannels[timer.index] ??= bus.local(timer.event, {
    machine: store.chart.id,
    kind: 'after',
    path: state.path,
    delay: timer.key,
  })
  return store.timerChannels[timer.index] as Channel
}

/** A delay in whole ticks; -1 if its hook failed, or abandoned the frame. */
export function ticksOf(
  frame: Frame,
  store: Store,
  state: State,
  delay: number | Hook,
  event: OpenEvent,
): number {
  const { sim, eid } = frame
  if (typeof delay === 'number') return ticksIn(sim, delay)
  try {
    const ms = delay.run(frame.world, eid, event, delay.params)
    if (frame.abandoned) return -1
    if (isDuration(ms)) return ticksIn(sim, ms)
    const problem = `${labelled('the delay', delay.name)} must be 0 or more milliseconds, but is ${shown(ms)}.`
    reportProblem(sim, [store, state, eid, event], problem)
  } catch (cause) {
    reportThrow(sim, labelled('The delay', delay.name), [store, state, eid, event], cause)
  }
  return -1
}

export function startTimer(frame: Frame, store: Store, state: State, timer: Timer, event: OpenEvent): void {
  if (timer.leftCell >= 0) writeLeft(store.cells, frame.row, timer, AFRESH)
  const ticks = ticksOf(frame, store, state, timer.delay, event)
  if (ticks >= 0) runTimer(frame, store, state, timer, ticks)
}

/** Keeps the period that the function in a state's `every` gives. If that fails, the entity has every tick. */
export function startPeriod(frame: Frame, store: Store, state: State, event: OpenEvent): void {
  const ticks = ticksOf(frame, store, state, state.every ?? 0, event)
  if (ticks >= 0) store.cells[frame.row + state.everyCell] = Math.min(ticks, 0x7fffffff)
}

/** Sets a timer that is not running to go off after that many of the entity's ticks, and never within this tick. */
export function runTimer(frame: Frame, store: Store, state: State, timer: Timer, ticks: number): void {
  const { bus, eid } = frame
  if (!bus.hasRoom) {
    reportProblem(frame.sim, [store, state, eid, bus.noEvent], `its timer cannot start. ${TOO_MUCH_MAIL}`)
    return
  }
  const channel = timerChannel(bus, store, state, timer)
  const clock = frame.clocks.of(eid)
  clock?.setDeadline(channel.index, clock.timeAt(frame.sim.tick) + ticks)
  const record =
    clock === undefined
      ? bus.enqueue(channel, eid, 0, TIMER, ticks || ticksOfZero(frame.sim), 0)
      : arm(bus, clock, channel, eid)
  frame.state.cells[frame.row + timer.cell] = record
}

/** In the game that a recording of version 1 holds, a timer of 0 ms went off at the queue's next run. */
const ticksOfZero = (sim: Simulation): number => (replayingOf(sim).playsVersion1 ? 0 : 1)

/** Queues a timer for its deadline on the entity's clock. Returns what its cell is to hold. */
export function arm(bus: EventBus, clock: Clock, channel: Channel, eid: number): number {
  const ticks = clock.tickAt(clock.deadlineOf(channel.index)) - bus.sim.tick
  if (clock.scale === 0 || ticks === Number.POSITIVE_INFINITY) return FROZEN
  return bus.enqueue(channel, eid, 0, TIMER, Math.max(ticks, 1), 0)
}

/** What a running timer has left, in the entity's ticks. `record` is what its cell holds. */
export function ticksLeft(
  { queue, sim }: EventBus,
  clock: Clock | undefined,
  channel: Channel,
  record: number,
): number {
  const left =
    clock === undefined
      ? queue.dueOf(record) - sim.tick
      : clock.deadlineOf(channel.index) - clock.timeAt(sim.tick)
  return Math.max(left, 0)
}

// The two cells from a timer's `leftCell` hold one double: one of these, or 1 more than the ticks that it had left.
const AFRESH = 0
const SPENT = -1
const double = new Float64Array(1)
const halves = new Int32Array(double.buffer)

function writeLeft(cells: Int32Array, row: number, { leftCell }: Timer, value: number): void {
  double[0] = value
  cells[row + leftCell] = halves[0]
  cells[row + leftCell + 1] = halves[1]
}

export function readLeft(cells: Int32Array, row: number, { leftCell }: Timer): number {
  halves[0] = cells[row + leftCell]
  halves[1] = cells[row + leftCell + 1]
  return double[0]
}

/**
 * Notes how a state that resumes left its timers. One that has gone off stays spent, unless it is what ended the
 * state: a return would then wait there for ever.
 */
export function noteTimeLeft(frame: Frame, store: Store, state: State, event: OpenEvent): void {
  const { bus, row } = frame
  for (const timer of state.timers) {
    const record = store.cells[row + timer.cell]
    let value = event.type === timer.event ? AFRESH : SPENT
    if (record !== 0)
      value = 1 + ticksLeft(bus, frame.clocks.of(frame.eid), timerChannel(bus, store, state, timer), record)
    writeLeft(store.cells, row, timer, value)
  }
}

export function resumeTimer(frame: Frame, store: Store, state: State, timer: Timer, event: OpenEvent): void {
  const value = readLeft(store.cells, frame.row, timer)
  writeLeft(store.cells, frame.row, timer, AFRESH)
  if (value === AFRESH) startTimer(frame, store, state, timer, event)
  else if (value !== SPENT) {
    frame.sim.tracer?.timerResumed(state.path, timer.key, value - 1)
    runTimer(frame, store, state, timer, value - 1)
  }
}

export function stopAllTimers(bus: EventBus, { chart, cells }: Store, row: number): void {
  for (let cell = chart.firstTimerCell; cell < chart.timersEnd; cell++) stopTimer(bus, cells, row + cell)
}

export function stopTimer({ queue }: EventBus, cells: Int32Array, cell: number): void {
  if (cells[cell] > 0) queue.remove(cells[cell])
  cells[cell] = 0
}
