import type { World } from 'bitecs'
import type { Simulation } from '../../components/simulation.ts'
import { grown } from '../collections/columns.ts'
import type { State } from '../machine/compile/chart.ts'
import type { Store } from '../machine/run/store.ts'
import { report, wrapped } from '../world/calls.ts'
import {
  type Caused,
  type Entering,
  enteredAt,
  FINGERPRINT,
  type InTree,
  type Link,
  type Origin,
} from './cause.ts'
import type { Deferrals } from './deferrals.ts'
import type { TraceEntry } from './entry.ts'
import { fingerprintOf } from './fingerprint.ts'
import { Ring } from './ring.ts'

export type TraceListener = (world: World, entry: TraceEntry) => void

/** How the trace stood when a snapshot was taken. */
interface Mark {
  readonly lastId: number
  readonly nextId: number
  readonly fingerprint: number
  readonly generations: Uint32Array
  readonly origins: ReadonlyMap<number, Origin>
  readonly deferrals: Deferrals
}

/** What one world's trace keeps, and for whom. */
export class Log {
  readonly sim: Simulation
  readonly ring = new Ring()
  /** The generation of each entity that is traced; null for all of them. */
  followed: Map<number, number> | null = null
  /** By handle, for pending mail. */
  origins = new Map<number, Origin>()
  deferrals: Deferrals = new Map()
  /** Replaced, never changed, so an entry goes to the listeners that it began with. */
  listeners: readonly { readonly listener: TraceListener }[] = []
  nextId = 1
  /** Set while a published event's entry cannot yet say whether anybody took it. Listeners wait for that. */
  isPublishing = false
  /** Whether any entry has been of that kind. If not, `explain` need not look for them. */
  hasTimeScales = false
  /** Counts the calls of `startTrace`, so that the inspector can tell its own trace from the host's. */
  starts = 0

  /** Removals of each id. The engine's generations would not do: a restore may renumber them. */
  private generations = new Uint32Array(0)
  /** That of the newest entry kept. */
  private fingerprint = 0
  private readonly unheard: TraceEntry[] = []
  private announcing = false
  private readonly marks = new WeakMap<Uint8Array, Mark>()

  constructor(sim: Simulation) {
    this.sim = sim
  }

  generationOf(eid: number): number {
    return eid < this.generations.length ? this.generations[eid] : 0
  }

  /** That of the entity with this id or, while the id is free, of the last one to have it. */
  latestGenerationOf(eid: number): number {
    return this.sim.roster?.has(eid) ? this.generationOf(eid) : Math.max(this.generationOf(eid) - 1, 0)
  }

  forget(eid: number): void {
    this.generations = grown(this.generations, eid + 1)
    this.generations[eid]++
    if (this.deferrals.size > 0) this.deferrals.delete(eid)
  }

  /** Whether anybody has a use for an entry about whoever has this id, or last had it. */
  wants(eid: number): boolean {
    return this.listeners.length > 0 || (this.ring.capacity > 0 && (this.followed?.has(eid) ?? true))
  }

  add(entry: Caused): void {
    if (this.ring.capacity > 0 && this.keeps(entry)) {
      this.fingerprint = entry[FINGERPRINT] = fingerprintOf(this.fingerprint, entry)
      this.ring.push(entry)
    }
    if (this.listeners.length > 0) this.unheard.push(entry)
  }

  /** Hands the new entries to the listeners. What those cause joins the end of the line. */
  announce(): void {
    if (this.announcing || this.isPublishing || this.unheard.length === 0) return
    this.announcing = true
    for (const entry of this.unheard) {
      for (const { listener } of this.listeners) {
        try {
          listener(this.sim.world, entry)
        } catch (cause) {
          report(this.sim, wrapped(`A trace listener, on "${entry.event}" of entity ${entry.entity},`, cause))
        }
      }
    }
    this.unheard.length = 0
    this.announcing = false
  }

  /** Nothing will hear of their ends, so these would otherwise stay for good. */
  dropOrigins(): void {
    this.origins.clear()
    this.deferrals.clear()
    this.isPublishing = false
    if (this.sim.busy === 0) this.unheard.length = 0
  }

  entering(link: Link, store: Store, entity: number, state: State, within: boolean): Entering {
    return {
      find: 'entering',
      link,
      entity,
      generation: this.generationOf(entity),
      machine: store.chart.id,
      before: this.nextId,
      path: state.path,
      within,
      tick: enteredAt(store, entity, state, within),
    }
  }

  inTree(link: Link, entity: number, machine: string, node: string | null): InTree {
    const generation = this.generationOf(entity)
    return { find: 'node', link, entity, generation, machine, before: this.nextId, node }
  }

  mark(bytes: Uint8Array): void {
    const { ring, nextId, fingerprint } = this
    const copies = {
      generations: this.generations.slice(),
      origins: new Map(this.origins),
      deferrals: new Map(this.deferrals),
    }
    this.marks.set(bytes, { lastId: ring.lastId, nextId, fingerprint, ...copies })
  }

  /** Goes back to where the trace stood at that snapshot. Of one that it never saw, it knows nothing. */
  rollBack(bytes: Uint8Array): void {
    const mark = this.marks.get(bytes)
    this.nextId = mark?.nextId ?? this.nextId
    this.fingerprint = mark?.fingerprint ?? this.fingerprint + 1
    this.ring.endAt(mark?.lastId ?? 0, this.fingerprint)
    this.origins = new Map(mark?.origins)
    this.deferrals = new Map(mark?.deferrals)
    if (mark) this.generations = mark.generations.slice()
    else for (const eid of this.followed?.keys() ?? []) this.followed?.set(eid, this.generationOf(eid))
  }

  /** Whether a rollback has taken the entry back, so that its id and those of its causes may mean others. */
  isUndone(entry: TraceEntry): boolean {
    const kept = this.ring.withId(entry.id) ?? (entry as Caused)
    return entry.id >= this.nextId || kept[FINGERPRINT] !== (entry as Caused)[FINGERPRINT]
  }

  private keeps({ kind, entity, generation, message }: TraceEntry): boolean {
    const followed = this.followed
    if (followed === null || followed.get(entity) === generation) return true
    if (kind === 'transition' || kind === 'node' || kind === 'timeScale') return false
    return (
      followed.get(message.sender) === message.senderGeneration || (generation < 0 && followed.has(entity))
    )
  }
}
