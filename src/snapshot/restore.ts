import type { World } from 'bitecs'
import { areEqual, idsWithout, isEmpty, listIds } from '../collections/id-bits.ts'
import { type EventDefinition, isEventDefinition } from '../events/define.ts'
import { ACTIVITY } from '../machine/compile/activity.ts'
import type { Machine } from '../machine/types.ts'
import { checkMigrate, type Migrate } from '../migration/migrate.ts'
import { checkOwnIndex, holdersOf, maxIdOf } from '../world/bitecs-storage.ts'
import { endCall, idleSimulation, report } from '../world/calls.ts'
import { Changes } from '../world/changes.ts'
import { BitstateError, shown } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { replayingOf } from '../world/replaying.ts'
import { refuse } from './codec/checks.ts'
import { load } from './load.ts'
import { ownSavesOf } from './own-saves.ts'
import { matchEntities } from './sections/entities.ts'
import type { Loading, Steps } from './sections/section.ts'
import { workspaceOf } from './sections/workspace.ts'

/** The settings of `restore`. */
export interface RestoreOptions {
  /** Those that the save needs and the world has not registered. Listing one that it has registered does no harm. */
  machines?: readonly Machine[]
  /** Made by `defineTree`. Those in the states of a machine need no listing. */
  trees?: readonly object[]
  /** This game's events, where the program defines several of one name and no machine lists them. */
  events?: readonly EventDefinition[]
  /** What has changed in the game since the save: one patch, or several in order. */
  migrate?: Migrate | readonly Migrate[]
  /**
   * Whether the save starts another game: every live entity is removed and the saved ones revived, so that observers
   * hear of them all, and no tick counts as replayed. By default that is so unless this world made the save.
   */
  reviveAll?: boolean
}

const OPTIONS = ['machines', 'trees', 'events', 'migrate', 'reviveAll']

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
  checkOptions('restore', options, OPTIONS)
  const { migrate, reviveAll } = options
  if (reviveAll !== undefined && typeof reviveAll !== 'boolean')
    refuse(`reviveAll must be true or false, but got ${shown(reviveAll)}`)
  const patches = migrate === undefined ? [] : checkMigrate('restore', migrate)
  // From here on, since the functions of `migrate` must not save or step the world either.
  sim.busy++
  try {
    const [loading, steps] = load(sim, bytes, listedIn(options), patches)
    const saves = ownSavesOf(sim)
    const isKnown = loading.writing.isOwn || saves.isAdopted(bytes)
    const isAnotherGame = reviveAll ?? !isKnown
    if (isAnotherGame && !isKnown) saves.adopt(bytes)
    replayingOf(sim).noteRestore(loading.tick, isAnotherGame)
    putBack(loading, steps, isAnotherGame)
    sim.tracer?.restored(bytes, isAnotherGame)
  } finally {
    endCall(sim)
  }
}

function listedIn({ machines = [], trees = [], events = [] }: RestoreOptions): Loading['listed'] {
  if (![machines, trees, events].every(Array.isArray)) refuse('machines, trees and events must be arrays')
  for (const tree of trees) {
    if (!(ACTIVITY in Object(tree))) refuse(`trees must be made by defineTree, but one is ${shown(tree)}`)
  }
  for (const event of events) {
    if (!isEventDefinition(event)) refuse(`events must be made by defineEvent, but one is ${shown(event)}`)
  }
  return { machines, trees, events }
}

/**
 * Observers hear of a change once the values and states are back, and may write, send or spawn in answer. So the
 * work is repeated until a round changes no entity or component, and the mail and streams come last.
 */
function putBack(loading: Loading, steps: readonly Steps[], reviveAll: boolean): void {
  const { sim, entities, writing } = loading
  const changes = new Changes(sim, 'restore')
  const write = () => {
    writing.values.restart()
    for (const step of steps) step.write?.()
  }
  for (const step of steps) step.begin?.()
  let settled = false
  let allAreStrangers = reviveAll
  sim.tick = loading.tick
  for (let round = 0; round < MAX_ROUNDS && !settled; round++) {
    const count = changes.count
    writing.lastId = Math.max(writing.lastId, maxIdOf(sim.world))
    if (matchEntities(changes, entities, allAreStrangers)) allAreStrangers = false
    write()
    matchHolders(changes, loading)
    for (const step of steps) step.match?.(changes)
    settled = changes.count === count
  }
  if (!settled) write()
  for (const step of steps) step.finish?.(changes)
  for (const step of steps) step.resume?.()
  if (!settled) giveUp(loading)
}

function matchHolders(changes: Changes, { sim, holders, entities }: Loading): void {
  const spare = workspaceOf(sim).holders
  for (const [component, wanted] of holders) {
    const now = holdersOf(sim.world, component, entities.maxId, spare)
    if (wanted.length === 0 ? isEmpty(now) : areEqual(now, wanted)) continue
    changes.setComponent(idsWithout(now, wanted), component, false)
    changes.setComponent(idsWithout(wanted, now), component, true)
  }
}

function giveUp({ sim, entities }: Loading): void {
  for (const eid of listIds(entities.alive)) {
    if (sim.roster?.has(eid)) continue
    sim.generations[eid]++
    for (const subsystem of sim.subsystems) subsystem.forget(eid)
  }
  const message =
    'restore: an observer keeps undoing it, so the world differs from the snapshot. An observer must not take ' +
    'away what was just added, or bring back what was just removed.'
  report(sim, new BitstateError(message))
}
