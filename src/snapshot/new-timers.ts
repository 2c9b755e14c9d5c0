import { TIMER } from '../../components/event-queue/queue.ts'
import type { State, Timer } from '../machine/compile/chart.ts'
import { startTimer, timerChannel } from '../machine/run/enter-exit.ts'
import { type Frame, TRANSITION } from '../machine/run/frame.ts'
import type { Runtime } from '../machine/run/runtime.ts'
import type { Store } from '../machine/run/store.ts'
import { generationOf } from '../world/simulation.ts'
import { ticksIn } from '../world/time.ts'

/** Puts one machine of an entity in mid-transition. The caller ends that with `rt.depth--`. */
export function openFrame(rt: Runtime, store: Store, eid: number): Frame {
  const frame = rt.open(TRANSITION, eid)
  frame.serial = store.chart.serial
  frame.abandoned = false
  return frame
}

/** Starts a timer that a new definition gave to an active state. A fixed delay counts from the state's entry. */
export function startLateTimer(rt: Runtime, frame: Frame, store: Store, state: State, timer: Timer): void {
  const { sim, bus } = rt
  const { eid } = frame
  const at = eid * store.stride
  if (frame.abandoned || !store.isActive(eid, state) || store.isFinished(eid)) return
  if (store.rows[at + timer.cell] !== 0) return
  if (typeof timer.delay !== 'number') startTimer(rt, frame, store, state, timer, bus.channels[0].bare)
  else {
    const left = ticksIn(sim, timer.delay) - ((sim.tick - store.rows[at + state.sinceCell]) >>> 0)
    const channel = timerChannel(rt, store, state, timer)
    store.rows[at + timer.cell] = bus.enqueue(
      channel,
      eid,
      generationOf(sim, eid),
      TIMER,
      Math.max(left, 0),
      0,
    )
  }
}
