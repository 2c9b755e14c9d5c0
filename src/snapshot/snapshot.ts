import { Prefab, type World } from 'bitecs'
import { checkOwnIndex, holdersOf, maxIdOf } from '../world/bitecs-storage.ts'
import { idleSimulation } from '../world/calls.ts'
import { SNAPSHOT, writeFile } from './codec/file.ts'
import { trackingOf } from './host/tracked.ts'
import { saveComponent } from './sections/components.ts'
import { saveEntities } from './sections/entities.ts'
import { machinesInUse, saveMachine } from './sections/machines.ts'
import { saveMail } from './sections/mail.ts'
import { saveStreams } from './sections/random-streams.ts'
import { saveRelation } from './sections/relations.ts'
import { saveSubsystems } from './sections/subsystems.ts'
import { workspaceOf } from './sections/workspace.ts'

/**
 * The whole simulation as versioned bytes: entities and the order of free ids, tracked components, states,
 * history, timers, mail, random streams, contacts, trees and the clock. Take it between systems.
 */
export function snapshot(world: World): Uint8Array<ArrayBuffer> {
  const sim = idleSimulation(world, 'snapshot')
  checkOwnIndex(world, 'snapshot')
  const { components, relations } = trackingOf(sim)
  const contents = [
    sim.tickRate,
    sim.tick,
    saveEntities(sim),
    holdersOf(world, Prefab, maxIdOf(world)),
    components.map((tracked) => saveComponent(world, tracked)),
    relations.map(({ name, relation }) => saveRelation(world, name, relation)),
    machinesInUse(sim).map(saveMachine),
    saveMail(sim),
    saveStreams(sim),
    saveSubsystems(sim),
  ]
  const bytes = writeFile(SNAPSHOT, contents, workspaceOf(sim).encoder)
  sim.tracer?.saved(bytes)
  return bytes
}
