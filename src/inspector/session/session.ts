import type { World } from 'bitecs'
import type { Simulation } from '../../../components/simulation.ts'
import { type Runtime, runtimeOf } from '../../machine/run/runtime.ts'
import { recorderOf, startTrace } from '../../trace/control.ts'
import type { TraceEntry } from '../../trace/entry.ts'
import type { Log } from '../../trace/log.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { BitstateError } from '../../world/error.ts'
import { simulationOf } from '../../world/simulation.ts'
import type { Breakpoint, InspectorOptions } from './options.ts'
import { Probe, type ProbeOwner } from './probe.ts'

/** In a world with more entities than this, only the selected one is traced and nothing is kept for rewinding. */
export const SMALL_WORLD = 5000
const TRACE_ENTRIES = 30_000

export type Tab = 'Machines' | 'Entity' | 'Why' | 'Messages' | 'Control' | 'Systems'

/** The first breakpoint that a tick met. */
export interface Hit {
  readonly breakpoint: Breakpoint
  readonly eid: number
  readonly tick: number
  /** No entry of the trace about it has a lower id. */
  readonly firstId: number
}

/** What all the panels of one inspector share. */
export class Session implements ProbeOwner {
  readonly world: World
  readonly sim: Simulation
  readonly rt: Runtime
  readonly log: Log
  readonly probe: Probe
  readonly options: InspectorOptions
  tab: Tab = 'Machines'
  hit: Hit | null = null
  hidden = false
  breakpoints: readonly Breakpoint[] = []
  /** The entries that the viewer has clicked through; "why" begins at the last. */
  trail: TraceEntry[] = []
  /** The machine or tree that a panel has asked the diagram to show. */
  diagram = ''
  /** Whether the viewer wants a large world traced in full. */
  traceAll = false
  /** Draws the inspector again. Never call it inside a tick. */
  redraw = (): void => {}

  private readonly recorder: Recorder
  private eid = 0
  private generation = 0
  /** The count of `startTrace` calls after the inspector's own last one, and what that one traced. */
  private ownStart = -1
  private ownScope = ''

  constructor(world: World, options: InspectorOptions) {
    this.world = world
    this.options = options
    this.sim = simulationOf(world)
    this.rt = runtimeOf(this.sim)
    this.recorder = recorderOf(world)
    this.log = this.recorder.log
    if (this.recorder.watcher !== null) {
      throw new BitstateError('mountInspector: this world already has an inspector. Call its remove() first.')
    }
    this.probe = new Probe(this.sim, this, options.loop)
    this.recorder.watcher = this.probe
    this.breakpoints = structuredClone(options.breakpoints ?? [])
    this.setHidden(options.hidden ?? false)
    this.keepTracing()
    this.recorder.attachIfNeeded()
  }

  /** 0 once the chosen entity is gone, whoever has its id. */
  get selected(): number {
    return this.lives(this.eid, this.generation) ? this.eid : 0
  }

  get isSmall(): boolean {
    return (this.sim.roster?.size ?? 0) <= SMALL_WORLD
  }

  get hostTraces(): boolean {
    return this.log.ring.capacity > 0 && this.log.starts !== this.ownStart
  }

  lives(eid: number, generation: number): boolean {
    return this.sim.roster?.has(eid) === true && generation === this.log.generationOf(eid)
  }

  nameOf(eid: number, generation = this.log.generationOf(eid)): string {
    if (!this.lives(eid, generation)) return `entity ${eid} (gone)`
    return String(this.options.nameOf?.(this.world, eid) ?? `entity ${eid}`)
  }

  select(eid: number): void {
    if (eid === this.selected && eid === this.eid) return
    this.eid = this.sim.roster?.has(eid) ? eid : 0
    this.generation = this.log.generationOf(eid)
    this.trail = []
    this.keepTracing()
  }

  /** Selects for the viewer, and tells the game. */
  choose(eid: number): void {
    this.select(eid)
    this.options.onSelect?.(this.selected)
    this.redraw()
  }

  setBreakpoints(breakpoints: readonly Breakpoint[]): void {
    this.breakpoints = breakpoints
    this.probe.breakpoints = this.hidden ? [] : breakpoints
  }

  /** Nobody could end a pause of the inspector's own while it is off the page. */
  setHidden(hidden: boolean): void {
    this.hidden = hidden
    this.setBreakpoints(this.breakpoints)
    if (hidden && this.options.loop === undefined) this.probe.loop.paused = false
  }

  open(tab: Tab): void {
    this.tab = tab
    this.redraw()
  }

  /** Shows why this entry happened, and selects its entity if that still lives. */
  ask(entry: TraceEntry, trail: readonly TraceEntry[] = []): void {
    if (this.lives(entry.entity, entry.generation)) this.choose(entry.entity)
    this.trail = [...trail, entry]
    this.open('Why')
  }

  onBreak(breakpoint: Breakpoint, eid: number): void {
    if (this.hit?.tick === this.sim.tick) return
    this.hit = { breakpoint, eid, tick: this.sim.tick, firstId: this.log.nextId }
    this.keepTracing()
  }

  onRestore(): void {
    this.hit = null
  }

  /** Fits the inspector's own trace to the world's size. A trace that the game started is left as it is. */
  keepTracing(): void {
    if (this.hostTraces) return
    const few = [this.selected, this.hit?.eid ?? 0].filter((eid) => this.sim.roster?.has(eid))
    const entities = this.isSmall || this.traceAll ? undefined : few
    const scope = entities?.map((eid) => `${eid}.${this.log.generationOf(eid)}`).join() ?? 'all'
    if (scope === this.ownScope && this.log.ring.capacity > 0) return
    startTrace(this.world, { entities, capacity: TRACE_ENTRIES })
    this.ownStart = this.log.starts
    this.ownScope = scope
  }

  end(): void {
    this.recorder.watcher = null
    if (!this.hostTraces) this.log.ring.resize(0)
    this.recorder.attachIfNeeded()
  }
}

/** One tab's contents. Only the one on show is drawn. */
export interface Panel {
  readonly element: HTMLElement
  draw(): void
  /** Stops whatever it measures. */
  hide?(): void
}
