import type { Simulation } from '../../../components/simulation.ts'
import type { Channel } from '../../events/channel.ts'
import type { Plan } from '../../machine/compile/chart.ts'
import type { Store } from '../../machine/run/store.ts'
import type { Watcher } from '../../trace/watcher.ts'
import type { Stopwatch, TransitionRates } from './meters.ts'
import type { Breakpoint, InspectorLoop } from './options.ts'

/** Hears what moves the world through time. */
export interface HistoryListener {
  /** A tick is about to begin. */
  ticking(): void
  saved(bytes: Uint8Array): void
  restored(bytes: Uint8Array, isAnotherGame: boolean): void
}

/** What the probe needs of the inspector. These are called inside a tick. */
export interface ProbeOwner {
  readonly selected: number
  onBreak(breakpoint: Breakpoint, eid: number): void
  onRestore(): void
}

/** The inspector's end of the engine's trace points. It measures only what a panel has asked for. */
export class Probe implements Watcher {
  readonly loop: InspectorLoop
  breakpoints: readonly Breakpoint[] = []
  history: HistoryListener | null = null
  rates: TransitionRates | null = null
  stopwatch: Stopwatch | null = null
  /** Set while the inspector seeks: those ticks are neither measured nor broken on. */
  replaying = false

  private readonly sim: Simulation
  private readonly owner: ProbeOwner
  private asked = false
  private tickedUnasked = false
  private readonly ownLoop = {
    paused: false,
    stepsOwed: 0,
    step() {
      this.stepsOwed++
    },
  }

  constructor(sim: Simulation, owner: ProbeOwner, loop: InspectorLoop | undefined) {
    this.sim = sim
    this.owner = owner
    this.loop = loop ?? this.ownLoop
  }

  /** A host that lends its loop does its own pausing. */
  get paused(): boolean {
    return this.ownLoop.paused
  }

  /** Whether the game has ticked in a pause without asking, so that it needs to be told how. */
  get ignored(): boolean {
    return this.ownLoop.paused && this.tickedUnasked
  }

  mayTick(): boolean {
    const loop = this.ownLoop
    this.asked = true
    if (!loop.paused) loop.stepsOwed = 0
    else if (loop.stepsOwed === 0) return false
    else loop.stepsOwed--
    return true
  }

  systemBegan(name: string): void {
    if (this.replaying) return
    if (name === 'ClockSystem') {
      this.history?.ticking()
      this.rates?.age(1 / this.sim.tickRate)
      this.tickedUnasked = this.ownLoop.paused && !this.asked
      this.asked = false
    }
    this.stopwatch?.begin(name)
  }

  systemEnded(): void {
    this.stopwatch?.end()
  }

  delivering({ name, local }: Channel, receiver: number): void {
    for (let i = 0; i < this.breakpoints.length; i++) {
      const breakpoint = this.breakpoints[i]
      if (breakpoint.machine === null && breakpoint.name === name && local === null)
        this.hit(breakpoint, receiver)
    }
  }

  taking(eid: number, store: Store, plan: Plan): void {
    if (this.rates?.store === store && !this.replaying) this.rates.count(plan.transition)
    for (let i = 0; i < this.breakpoints.length; i++) {
      const breakpoint = this.breakpoints[i]
      if (breakpoint.machine === store.chart.id && enters(plan, breakpoint.name)) this.hit(breakpoint, eid)
    }
  }

  saved(bytes: Uint8Array): void {
    this.history?.saved(bytes)
  }

  restored(bytes: Uint8Array, isAnotherGame: boolean): void {
    this.history?.restored(bytes, isAnotherGame)
    this.owner.onRestore()
  }

  /** A published event has no one receiver, and counts for whoever is selected. */
  private hit(breakpoint: Breakpoint, eid: number): void {
    if (this.replaying || (breakpoint.selectedOnly && eid !== 0 && eid !== this.owner.selected)) return
    this.loop.paused = true
    this.owner.onBreak(breakpoint, eid)
  }
}

function enters({ entries }: Plan, path: string): boolean {
  for (const state of entries) if (state.path === path) return true
  return false
}
