import type { World } from 'bitecs'
import type { Simulation } from '../../components/simulation.ts'
import { areEqual, idsWithout, listIds } from '../collections/id-bits.ts'
import { register } from '../machine/run/register.ts'
import { type Runtime, runtimeOf } from '../machine/run/runtime.ts'
import type { Machine } from '../machine/types.ts'
import { listedTags, matchTags } from '../migration/tags.ts'
import { checkOwnIndex, forgetHierarchies, holdersOf, maxIdOf } from '../world/bitecs-storage.ts'
import { endCall, idleSimulation, report } from '../world/calls.ts'
import { Changes } from '../world/changes.ts'
import { BitstateError, isRecord, shown } from '../world/error.ts'
import { refuse } from './codec/checks.ts'
import { type Loaded, load } from './load.ts'
import { matchEntities, stampEntities } from './sections/entities.ts'
import { workspaceOf } from './sections/workspace.ts'

/** The settings of `restore`. */
export interface RestoreOptions {
  /** Those that the save needs and the world has not registered. Listing one that it has registered does no harm. */
  machines?: readonly Machine[]
  /** Made by `defineTree`. Those in the states of a machine need no listing. */
  trees?: readonly object[]
  /**
   * Removes every live entity and revives the saved ones, so that observers hear of them all. For a save from
   * another world or page, whose entities can share an id and a generation with unrelated ones here.
   */
  reviveAll?: boolean
}

/** How often a restore undoes what observers did about it, before it gives up. */
const MAX_ROUNDS = 16

/**
 * Puts back all that `snapshot` saved, with the same ids, into the same world or a freshly prepared one. It runs
 * no hooks; bitecs observers fire. Entities that lived through it keep their untracked components, and revived
 * ones have none. If it refuses the bytes, the world is untouched.
 */
export function restore(world: World, bytes: Uint8Array, options: RestoreOptions = {}): void {
  const sim = idleSimulation(world, 'restore')
  checkOwnIndex(world, 'restore')
  if (!isRecord(options as unknown))
    refuse(`options must be an object such as { machines }, but got ${shown(options)}`)
  const { machines = [], trees = [], reviveAll = false, ...rest } = options
  for (const key in rest) refuse(`${shown(key)} is not an option. Use machines, trees or reviveAll`)
  if (!Array.isArray(machines) || !Array.isArray(trees)) refuse('machines and trees must be arrays')
  if (typeof reviveAll !== 'boolean') refuse(`reviveAll must be true or false, but got ${shown(reviveAll)}`)
  const loaded = load(sim, bytes, machines, trees)
  sim.busy++
  try {
    putBack(sim, loaded, reviveAll)
    sim.tracer?.restored(bytes)
  } finally {
    endCall(sim)
  }
}

/**
 * Observers hear of a change once the values and states are back, and may write, send or spawn in answer. So the
 * work is repeated until a round changes no entity or component, and the mail and streams come last.
 */
function putBack(sim: Simulation, loaded: Loaded, reviveAll: boolean): void {
  const rt = runtimeOf(sim)
  for (const machine of loaded.newMachines) register(rt, machine, 'restore')
  const changes = new Changes(sim, 'restore')
  const tagsBefore = listedTags(rt)
  let lastId = loaded.entities.maxId
  let settled = false
  let allAreStrangers = reviveAll
  sim.tick = loaded.tick
  for (let round = 0; round < MAX_ROUNDS && !settled; round++) {
    const count = changes.count
    lastId = Math.max(lastId, maxIdOf(sim.world))
    if (matchEntities(changes, loaded.entities, allAreStrangers)) allAreStrangers = false
    writeValues(rt, loaded, lastId)
    matchComponents(changes, loaded)
    matchTags(rt, changes, tagsBefore, loaded.holders)
    settled = changes.count === count
  }
  if (!settled) writeValues(rt, loaded, lastId)
  if (changes.count > 0) forgetHierarchies(sim.world)
  stampEntities(sim, loaded.entities)
  loaded.mail.write(rt)
  for (const store of rt.stores) store.waiting.clear()
  for (const step of loaded.steps) step()
  for (const store of rt.stores) loaded.machines.get(store.chart.id)?.resume(rt, store)
  if (!settled) giveUp(sim, loaded)
}

function writeValues(rt: Runtime, { components, links, machines }: Loaded, lastId: number): void {
  for (const component of components) component.write(lastId)
  links.write()
  rt.clearRows()
  for (const store of rt.stores) machines.get(store.chart.id)?.write(rt, store)
}

function matchComponents(changes: Changes, { holders, links, entities }: Loaded): void {
  const spare = workspaceOf(changes.sim).holders
  for (const { component, ids: wanted } of holders) {
    const now = holdersOf(changes.sim.world, component, entities.maxId, spare)
    if (areEqual(now, wanted)) continue
    changes.setComponent(idsWithout(now, wanted), component, false)
    changes.setComponent(idsWithout(wanted, now), component, true)
  }
  links.match(changes)
}

function giveUp(sim: Simulation, { entities }: Loaded): void {
  for (const eid of listIds(entities.alive)) {
    if (sim.roster?.has(eid)) continue
    sim.generations[eid]++
    for (const part of sim.subsystems) part.forget(eid)
  }
  const message =
    'restore: an observer keeps undoing it, so the world differs from the snapshot. An observer must not take ' +
    'away what was just added, or bring back what was just removed.'
  report(sim, new BitstateError(message))
}
