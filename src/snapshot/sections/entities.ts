// Which ids are alive, which entity holds each, and the order in which the free ones will be issued.

import { addEntity, Prefab, removeEntity } from 'bitecs'
import type { Simulation } from '../../../components/simulation.ts'
import type { Subsystem } from '../../../components/subsystem.ts'
import { grown } from '../../collections/columns.ts'
import { addId, hasId, type Ids, idsWithout, listIds, noIds } from '../../collections/id-bits.ts'
import { freeIdsOf, holdersOf, maxIdOf, queueIds } from '../../world/bitecs-storage.ts'
import type { Changes } from '../../world/changes.ts'
import { subsystemOf } from '../../world/simulation.ts'
import { damaged, idsIn, listIn, wordsIn } from '../codec/checks.ts'
import type { Hash } from '../codec/hash.ts'
import { unlink } from './links.ts'
import type { Entities, Section } from './section.ts'
import { workspaceOf } from './workspace.ts'

/** A restore gives entities their saved generations back. This keeps a newcomer from getting a generation twice. */
class Lineage implements Subsystem {
  private readonly sim: Simulation
  /** For each id, an even number above every generation that it has had in an abandoned future. */
  ceiling = new Uint32Array(0)

  constructor(sim: Simulation) {
    this.sim = sim
  }

  forget(eid: number): void {
    if (eid < this.ceiling.length)
      this.sim.generations[eid] = Math.max(this.sim.generations[eid], this.ceiling[eid])
  }
}

function aliveBut(free: Int32Array, maxId: number): Ids {
  const alive = noIds(maxId).fill(-1)
  alive[alive.length - 1] = -1 >>> (31 - (maxId & 31))
  alive[0] &= ~1
  for (let i = 0; i < free.length; i++) alive[free[i] >>> 5] &= ~(1 << free[i])
  return alive
}

function saveEntities(sim: Simulation): unknown {
  const free = freeIdsOf(sim.world)
  const saved = workspaceOf(sim).generations.take(maxIdOf(sim.world) + 1)
  // Only a removal within this column changes a generation.
  sim.generations = grown(sim.generations, saved.length)
  const { generations } = sim
  for (let eid = 1; eid < saved.length; eid++) saved[eid] = generations[eid] | 1
  for (let i = 0; i < free.length; i++) saved[free[i]] = 0
  const { removals } = sim
  let end = Math.min(removals.length, saved.length)
  while (end > 0 && removals[end - 1] === 0) end--
  return [saved, free, new Int32Array(removals.buffer, 0, end)]
}

/** Free ids that would be issued in the order of new ones count as never issued. */
function digestEntities(sim: Simulation, hash: Hash): void {
  const free = freeIdsOf(sim.world)
  let maxId = maxIdOf(sim.world)
  let count = free.length
  for (; count > 0 && free[count - 1] === maxId; count--) maxId--
  hash.word(maxId).words(free.subarray(0, count))
}

export function entitiesIn(value: unknown): Entities {
  const what = 'its entities'
  const [saved, free, removals] = [0, 1, 2].map((i) => wordsIn(listIn(value, what)[i], what))
  const maxId = saved.length - 1
  if (maxId < 0) damaged(what)
  const seen = noIds(maxId)
  for (let i = 0; i < free.length; i++) {
    const eid = free[i]
    if (eid < 1 || eid > maxId || saved[eid] !== 0 || hasId(seen, eid)) damaged(what)
    addId(seen, eid)
  }
  let living = 0
  for (let eid = 1; eid <= maxId; eid++) living += saved[eid] & 1
  if (living + free.length !== maxId) damaged(what)
  return { maxId, alive: aliveBut(free, maxId), free, generations: saved, removals }
}

const aliveNow = (sim: Simulation): Ids => aliveBut(freeIdsOf(sim.world), maxIdOf(sim.world))

/** The live entities that are not in the save, though another may have had the id. */
function strangersIn(sim: Simulation, { generations: saved }: Entities, allAreStrangers: boolean): Ids {
  const alive = aliveNow(sim)
  const maxId = maxIdOf(sim.world)
  sim.generations = grown(sim.generations, Math.max(maxId + 1, saved.length))
  if (allAreStrangers) return alive
  const strangers = noIds(maxId)
  const { generations } = sim
  for (let eid = 1; eid <= maxId; eid++) {
    if ((eid >= saved.length || (generations[eid] | 1) !== saved[eid]) && hasId(alive, eid))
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
  const { alive, free, generations: saved } = entities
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
  if (revived.length > 0 && lineage.ceiling.length < saved.length) {
    const ceiling = new Uint32Array(sim.generations.length)
    ceiling.set(lineage.ceiling)
    lineage.ceiling = ceiling
  }
  for (const eid of revived) {
    lineage.ceiling[eid] = Math.max(lineage.ceiling[eid], sim.generations[eid])
    sim.generations[eid] = saved[eid]
    changes.make(() => addEntity(world))
  }
  return true
}

export const entities: Section = {
  name: 'entities',
  save: ({ sim }) => saveEntities(sim),

  digest({ sim, maxId, add }) {
    add('entities', (hash) => digestEntities(sim, hash.value(listIds(holdersOf(sim.world, Prefab, maxId)))))
  },

  load: (_, { sim, entities: { generations: saved, removals } }) => ({
    write() {
      sim.removals = grown(sim.removals, removals.length)
      sim.removals.fill(0, removals.length).set(removals)
    },
    /** Marks every saved entity as registered, which mail and timers rely on. */
    finish() {
      const { generations } = sim
      for (let eid = 1; eid < saved.length; eid++) generations[eid] |= saved[eid] & 1
    },
  }),
}

/** It comes before other components, because bitecs keeps an entity out of queries only from when it is a prefab. */
export const prefabs: Section = {
  name: 'prefabs',
  save: ({ sim, maxId }) => holdersOf(sim.world, Prefab, maxId),

  load(saved, { holders, entities }) {
    holders.set(Prefab, idsIn(saved, entities.alive, 'its prefabs'))
    return {}
  },
}
