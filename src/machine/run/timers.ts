// The `after` timers of states. A running one is an entry of the queue, whose record is kept in the row.
import { TIMER } from '../../../components/event-queue/queue.ts'
import { type EventBus, TOO_MUCH_MAIL } from '../../events/bus.ts'
import type { Channel, OpenEvent } from '../../events/channel.ts'
import { shown } from '../../world/error.ts'
import { isDuration, ticksIn } from '../../world/time.ts'
import type { Hook, State, Timer } from '../compile/chart.ts'
import { labelled, reportProblem, reportThrow } from './errors.ts'
import type { Frame } from './frame.ts'
import type { Store } from './store.ts'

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
  const ticks = ticksOf(frame, store, state, timer.delay, event)
  if (ticks >= 0) runTimer(frame, store, state, timer, ticks)
}

/** Sets a timer that is not running to go off after that many ticks. */
export function runTimer(frame: Frame, store: Store, state: State, timer: Timer, ticks: number): void {
  const { bus, eid } = frame
  if (!bus.hasRoom) {
    reportProblem(frame.sim, [store, state, eid, bus.noEvent], `its timer cannot start. ${TOO_MUCH_MAIL}`)
    return
  }
  const record = bus.enqueue(timerChannel(bus, store, state, timer), eid, 0, TIMER, ticks, 0)
  frame.state.cells[frame.row + timer.cell] = record
}

export function stopTimers({ bus, row, state: { cells } }: Frame, { timers }: State): void {
  for (let i = 0; i < timers.length; i++) stop(bus, cells, row + timers[i].cell)
}

export function stopAllTimers(bus: EventBus, { chart, cells }: Store, row: number): void {
  for (let cell = chart.firstTimerCell; cell < chart.stride; cell++) stop(bus, cells, row + cell)
}

function stop({ queue }: EventBus, cells: Int32Array, cell: number): void {
  if (cells[cell] > 0) queue.remove(cells[cell])
  cells[cell] = 0
}
