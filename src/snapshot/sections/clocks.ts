// The clocks of the entities whose time has been scaled, and the deadlines of their running timers.
import { Clock } from '../../../components/clocks.ts'
import { NEXT_ROW } from '../../../components/machine-state.ts'
import type { Simulation } from '../../../components/simulation.ts'
import { hasId } from '../../collections/id-bits.ts'
import type { State, Timer } from '../../machine/compile/chart.ts'
import { type Runtime, runtimeOf } from '../../machine/run/runtime.ts'
import { FROZEN, timerChannel } from '../../machine/run/timers.ts'
import { clocksOf } from '../../world/time-scale.ts'
import { damaged, doublesIn, listIn, textIn } from '../codec/checks.ts'
import type { Loading, Section } from './section.ts'

const WHAT = 'its time scales'
/** A clock is its entity, scale, tick and time. A timer is its entity, kind, deadline, and 1 if it is frozen. */
const NUMBERS = 4

/** By machine id and then path, so that the order of regions does not count. */
function* runningTimers(rt: Runtime, eid: number) {
  const { cells } = rt.state
  for (let row = rt.state.firstRowOf(eid); row !== 0; row = cells[row + NEXT_ROW]) {
    const store = rt.storeOfRow(row)
    for (const state of store.activeStates(eid).sort((a, b) => (a.path < b.path ? -1 : 1))) {
      for (const timer of state.timers.filter(({ cell }) => cells[row + cell] !== 0)) {
        const channel = timerChannel(rt.bus, store, state, timer).index
        yield { id: store.chart.id, state, timer, channel, record: cells[row + timer.cell] }
      }
    }
  }
}

/** The clocks, each kind of timer as its machine, state and key, and the timers. */
function gather(sim: Simulation): unknown {
  const { byEntity } = clocksOf(sim)
  if (byEntity.size === 0) return null
  const rt = runtimeOf(sim)
  const [clocks, timers]: number[][] = [[], []]
  const kinds: string[][] = []
  const places = new Map<Timer, number>()
  for (const eid of Int32Array.from(byEntity.keys()).sort()) {
    const clock = byEntity.get(eid) as Clock
    clocks.push(eid, clock.scale, clock.tick, clock.time)
    for (const { id, state, timer, channel, record } of runningTimers(rt, eid)) {
      if (!places.has(timer)) places.set(timer, kinds.push([id, state.path, timer.key]) - 1)
      timers.push(eid, places.get(timer) as number, clock.deadlineOf(channel), Number(record === FROZEN))
    }
  }
  return [Float64Array.from(clocks), kinds, Float64Array.from(timers)]
}

function numbersIn(saved: unknown, { entities }: Loading): Float64Array {
  const numbers = doublesIn(saved, WHAT)
  const isRight = (value: number, at: number) =>
    at % NUMBERS === 0
      ? (value | 0) === value && hasId(entities.alive, value)
      : value >= 0 && value < Number.POSITIVE_INFINITY
  return numbers.length % NUMBERS === 0 && numbers.every(isRight) ? numbers : damaged(WHAT)
}

function kindIn(saved: unknown, { machines }: Loading): { id: string; state: State; timer: Timer } | null {
  const [machine, path, key] = [0, 1, 2].map((i) => textIn(listIn(saved, WHAT)[i], WHAT))
  const loaded = machines.get(machine)
  const found = loaded?.timerOf(path, key)
  return loaded && found ? { id: loaded.chart.id, ...found } : null
}

export const clocks: Section = {
  name: 'clocks',
  save: ({ sim }) => gather(sim),

  digest({ sim, add }) {
    const saved = gather(sim)
    if (saved !== null) add('time scales', (hash) => hash.value(saved))
  },

  load(value, loading) {
    const { sim } = loading
    const { byEntity } = clocksOf(sim)
    if (value === null || value === undefined) return { finish: () => byEntity.size > 0 && byEntity.clear() }
    const saved = listIn(value, WHAT)
    const [numbers, timers] = [saved[0], saved[2]].map((item) => numbersIn(item, loading))
    if (numbers.some((tick, at) => at % NUMBERS === 2 && !Number.isSafeInteger(tick))) damaged(WHAT)
    const kinds = listIn(saved[1], WHAT).map((item) => kindIn(item, loading))
    return {
      /** After the mail, which holds the timers that are not frozen. */
      finish() {
        const rt = runtimeOf(sim)
        byEntity.clear()
        for (let at = 0; at < numbers.length; at += NUMBERS) {
          const [eid, scale, tick, time] = numbers.subarray(at, at + NUMBERS)
          const clock = Object.assign(new Clock(tick), { scale, time })
          byEntity.set(eid, clock)
          // Every running timer needs a deadline, whatever the file lists.
          for (const { channel } of runningTimers(rt, eid)) clock.setDeadline(channel, time)
        }
        for (let at = 0; at < timers.length; at += NUMBERS) {
          const [eid, place, deadline, isFrozen] = timers.subarray(at, at + NUMBERS)
          const kind = kinds[place]
          const store = kind && rt.storeNamed(kind.id)
          if (!kind || !store?.isActive(eid, kind.state) || store.isFinished(eid)) continue
          byEntity.get(eid)?.setDeadline(timerChannel(rt.bus, store, kind.state, kind.timer).index, deadline)
          if (isFrozen) store.cells[store.rowOf(eid) + kind.timer.cell] ||= FROZEN
        }
      },
    }
  },
}
