import type { State, Timer } from '../machine/compile/chart.ts'
import type { Frame } from '../machine/run/frame.ts'
import type { Store } from '../machine/run/store.ts'
import { runTimer, startPeriod, startTimer } from '../machine/run/timers.ts'
import { ticksIn } from '../world/time.ts'

/** The entity's time in that many of the world's latest ticks. Its clock keeps no rate from before its last change. */
function ownTicksIn({ clocks, eid, sim }: Frame, ticks: number): number {
  const clock = clocks.of(eid)
  if (clock === undefined) return ticks
  const scaled = Math.min(ticks, sim.tick - clock.tick)
  return ticks - scaled + scaled * clock.scale
}

/** Starts a timer that a new definition gave to an active state. A fixed delay counts from the state's entry. */
export function startLateTimer(frame: Frame, store: Store, state: State, timer: Timer): void {
  const { sim, eid, row } = frame
  if (frame.abandoned || !store.isActive(eid, state) || store.isFinished(eid)) return
  if (store.cells[row + timer.cell] !== 0) return
  if (typeof timer.delay !== 'number') startTimer(frame, store, state, timer, frame.bus.noEvent)
  else {
    const left = ticksIn(sim, timer.delay) - ownTicksIn(frame, (sim.tick - store.enteredAt(eid, state)) >>> 0)
    runTimer(frame, store, state, timer, Math.max(left, 0))
  }
}

/** Asks for the period of an active state whose `every` has become a function. */
export function startLatePeriod(frame: Frame, store: Store, state: State): void {
  if (!frame.abandoned && store.isActive(frame.eid, state))
    startPeriod(frame, store, state, frame.bus.noEvent)
}
