// Which ids are alive, which entity holds each, and the order in which the free ones will be issued.

import { addEntity, removeEntity } from 'bitecs'
import type { Simulation } from '../../../components/simulation.ts'
import type { Subsystem } from '../../../components/subsystem.ts'
import { grown } from '../../collections/columns.ts'
import { addId, hasId, type Ids, idsWithout, listIds, noIds } from '../../collections/id-bits.ts'
import { freeIdsOf, maxIdOf, queueIds } from '../../world/bitecs-storage.ts'
import type { Changes } from '../../world/changes.ts'
import { subsystemOf } from '../../world/simulation.ts'
import { damaged, listIn, wordsIn } from '../codec/checks.ts'
import type { Hash } from '../codec/hash.ts'
import { unlink } from './relations.ts'
import { workspaceOf } from './workspace.ts'

/** A restore gives entities their saved generations back. This keeps a newcomer from getting a stamp twice. */
class Lineage implements Subsystem {
  private readonly sim: Simulation
  /** For each id, an even number above every stamp that it has had in an abandoned future. */
  ceiling = new Uint32Array(0)

  constructor(sim: Simulation) {
    this.sim = sim
  }

  forget(eid: number): void {
    if (eid < this.ceiling.length)
      this.sim.generations[eid] = Math.max(this.sim.generations[eid], this.ceiling[eid])
  }
}

export interface Entities {
  readonly maxId: number
  readonly alive: Ids
  readonly free: Int32Array
  /** By id. Those of free ids are 0. */
  readonly stamps: Int32Array
}

function aliveBut(free: Int32Array, maxId: number): Ids {
  const alive = noIds(maxId).fill(-1)
  alive[alive.length - 1] = -1 >>> (31 - (maxId & 31))
  alive[0] &= ~1
  for (let i = 0; i < free.length; i++) alive[free[i] >>> 5] &= ~(1 << free[i])
  return alive
}

export function saveEntities(sim: Simulation): unknown {
  const free = freeIdsOf(sim.world)
  const stamps = workspaceOf(sim).stamps.take(maxIdOf(sim.world) + 1)
  // Only a removal within this column changes a stamp.
  sim.generations = grown(sim.generations, stamps.length)
  const { generations } = sim
  for (let eid = 1; eid < stamps.length; eid++) stamps[eid] = generations[eid] | 1
  for (let i = 0; i < free.length; i++) stamps[free[i]] = 0
  return [stamps, free]
}

/** Free ids that would be issued in the order of new ones count as never issued. */
export function digestEntities(sim: Simulation, hash: Hash): void {
  const free = freeIdsOf(sim.world)
  let maxId = maxIdOf(sim.world)
  let count = free.length
  for (; count > 0 && free[count - 1] === maxId; count--) maxId--
  hash.word(maxId).words(free.subarray(0, count))
}

export function loadEntities(saved: unknown): Entities {
  const what = 'its entities'
  const [stamps, free] = [0, 1].map((i) => wordsIn(listIn(saved, what)[i], what))
  const maxId = stamps.length - 1
  if (maxId < 0) damaged(what)
  const seen = noIds(maxId)
  for (let i = 0; i < free.length; i++) {
    const eid = free[i]
    if (eid < 1 || eid > maxId || stamps[eid] !== 0 || hasId(seen, eid)) damaged(what)
    addId(seen, eid)
  }
  let living = 0
  for (let eid = 1; eid <= maxId; eid++) living += stamps[eid] & 1
  if (living + free.length !== maxId) damaged(what)
  return { maxId, alive: aliveBut(free, maxId), free, stamps }
}

const aliveNow = (sim: Simulation): Ids => aliveBut(freeIdsOf(sim.world), maxIdOf(sim.world))

/** The live entities that are not in the save, though another may have had the id. */
function strangersIn(sim: Simulation, { stamps }: Entities, allAreStrangers: boolean): Ids {
  const alive = aliveNow(sim)
  const maxId = maxIdOf(sim.world)
  sim.generations = grown(sim.generations, Math.max(maxId + 1, stamps.length))
  if (allAreStrangers) return alive
  const strangers = noIds(maxId)
  const { generations } = sim
  for (let eid = 1; eid <= maxId; eid++) {
    if ((eid >= stamps.length || (generations[eid] | 1) !== stamps[eid]) && hasId(alive, eid))
      addId(strangers, eid)
  }
  return strangers
}

/**
 * Removes and revives entities to match the save, and returns whether it got as far as reviving. If an observer
 * adds or removes one, it must run again.
 */
export function matchEntities(changes: Changes, entities: Entities, allAreStrangers: boolean): boolean {
  const { sim } = changes
  const { world } = sim
  const { alive, free, stamps } = entities
  const lineage = subsystemOf(sim, Lineage)
  const strangers = strangersIn(sim, entities, allAreStrangers)
  const leaving = listIds(strangers)
  if (leaving.length > 0) {
    unlink(changes, strangers)
    for (const eid of leaving) changes.make(() => removeEntity(world, eid))
    if (strangersIn(sim, entities, allAreStrangers).some((word) => word !== 0)) return false
  }
  const revived = listIds(idsWithout(alive, aliveNow(sim)))
  queueIds(world, revived, free)
  if (revived.length > 0 && lineage.ceiling.length < stamps.length) {
    const ceiling = new Uint32Array(sim.generations.length)
    ceiling.set(lineage.ceiling)
    lineage.ceiling = ceiling
  }
  for (const eid of revived) {
    lineage.ceiling[eid] = Math.max(lineage.ceiling[eid], sim.generations[eid])
    sim.generations[eid] = stamps[eid]
    changes.make(() => addEntity(world))
  }
  return true
}

/** Marks every saved entity as registered, which mail and timers rely on. */
export function stampEntities({ generations }: Simulation, { stamps }: Entities): void {
  for (let eid = 1; eid < stamps.length; eid++) generations[eid] |= stamps[eid] & 1
}
