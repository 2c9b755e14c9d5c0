import type { World } from 'bitecs'
import { Clock } from '../../../components/clocks.ts'
import { NEXT_ROW } from '../../../components/machine-state.ts'
import { BitstateError, shown } from '../../world/error.ts'
import { notAnEntity, requireEntity, simulationOf } from '../../world/simulation.ts'
import { clocksOf } from '../../world/time-scale.ts'
import { type Runtime, runtimeOf } from './runtime.ts'
import { arm, FROZEN, ticksLeft, timerChannel } from './timers.ts'

/**
 * Makes the entity's `after` timers, tree waits and cooldowns run at that rate, those already running too. 1 is
 * normal, and 0 freezes them. Mail and updates keep the world's time.
 */
export function setTimeScale(world: World, eid: number, scale: number): void {
  const sim = simulationOf(world)
  requireEntity(sim, eid, 'setTimeScale')
  if (typeof scale !== 'number' || !(scale >= 0 && scale < Number.POSITIVE_INFINITY)) {
    throw new BitstateError(
      `setTimeScale: the scale must be a finite number from 0 up, but is ${shown(scale)}.`,
    )
  }
  const clocks = clocksOf(sim)
  const before = clocks.of(eid)?.scale ?? 1
  if (scale === before) return
  const rt = runtimeOf(sim)
  const timers = runningTimers(rt, eid)
  const clock = clocks.of(eid) ?? new Clock(sim.tick)
  if (clocks.of(eid) === undefined) {
    clocks.byEntity.set(eid, clock)
    for (const { channel, left } of timers) clock.setDeadline(channel.index, sim.tick + left)
  }
  clock.setScale(sim.tick, scale + 0)
  // Haste may bring several to one tick, where they still go off in order. One that is due already stays so.
  for (const { cell, channel, isDue } of timers.sort((a, b) => a.left - b.left)) {
    if (isDue) continue
    if (rt.state.cells[cell] !== FROZEN) rt.bus.queue.remove(rt.state.cells[cell])
    rt.state.cells[cell] = arm(rt.bus, clock, channel, eid)
  }
  for (const subsystem of sim.subsystems) subsystem.timeScaled?.(eid)
  sim.tracer?.timeScaled(eid, before, scale)
}

/** The entity's time scale, which is 1 until it is set, and for a removed entity. */
export function getTimeScale(world: World, eid: number): number {
  if (!Number.isInteger(eid)) notAnEntity(eid, 'getTimeScale')
  return clocksOf(simulationOf(world)).of(eid)?.scale ?? 1
}

/** By machine id, then document order. */
function runningTimers(rt: Runtime, eid: number) {
  const { bus, state, sim } = rt
  const clock = clocksOf(sim).of(eid)
  const running = []
  for (let row = state.firstRowOf(eid); row !== 0; row = state.cells[row + NEXT_ROW]) {
    const store = rt.storeOfRow(row)
    for (const active of store.activeStates(eid)) {
      for (const timer of active.timers) {
        const cell = row + timer.cell
        const record = state.cells[cell]
        if (record === 0) continue
        const channel = timerChannel(bus, store, active, timer)
        const isDue = record !== FROZEN && bus.queue.dueOf(record) <= sim.tick
        running.push({ cell, channel, isDue, left: ticksLeft(bus, clock, channel, record) })
      }
    }
  }
  return running
}
