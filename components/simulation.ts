import type { World } from 'bitecs'
import type { Subsystem } from './subsystem.ts'
import type { Tracer } from './tracer.ts'

/** What every part of the engine shares about one world. */
export class Simulation {
  readonly world: World
  readonly seed: string
  /** Ticks a second. */
  readonly tickRate: number
  readonly onError: ((error: Error) => void) | undefined
  tick = 0
  /** The ticks that `advance` has yet to run: a fraction, unless a tick threw. Not part of the simulation's state. */
  remainder = 0
  /**
   * A number for each id: odd while its entity is known to be alive, and different for each entity that takes
   * the id. bitecs reuses ids at once, so whatever names an entity for later keeps its generation too.
   */
  generations = new Uint32Array(0)
  /** How often each id has been freed, for references. Unlike a generation, a restore puts it back exactly. */
  removals = new Uint32Array(0)

  readonly subsystems: Subsystem[] = []
  readonly subsystemsByKind = new Map<unknown, Subsystem>()
  /** The three subsystems that every call needs, kept out of the map for speed. */
  bus: Subsystem | null = null
  runtime: Subsystem | null = null
  streams: Subsystem | null = null
  /** Null unless something traces, listens or inspects. */
  tracer: Tracer | null = null

  /** Open systems and calls that may run hooks. Host code that sees this above 0 is inside a hook. */
  busy = 0
  /** Open `step` and `advance` calls. They hold errors back, yet systems may run inside them. */
  holding = 0
  /** The first error of the outermost open call. */
  failure: Error | null = null
  /** Work that bitecs announced at a moment when no hook could run. The next system does it first, or an event
   * for the entity concerned. */
  overdue: ((sim: Simulation, only?: number) => void) | null = null
  /** Registrations that were refused in the middle of a change by bitecs. The next tick tries each once more. */
  readonly unadopted: (() => void)[] = []
  /** Tags that no query has yet heard of, each with the newest entity when it turned up. */
  readonly newTags = new Map<object, number>()
  /** bitecs's own record of this world's entities. `resetWorld` replaces it, which is how we notice. */
  roster: Map<number, unknown> | null = null

  constructor(world: World, seed: string, tickRate: number, onError: Simulation['onError']) {
    this.world = world
    this.seed = seed
    this.tickRate = tickRate
    this.onError = onError
  }
}
