import { Prefab, type World } from 'bitecs'
import { idleSimulation } from '../world/calls.ts'
import { checkOwnIndex, holdersOf, maxIdOf } from './bitecs.ts'
import { saveComponent } from './components.ts'
import { saveEntities } from './entities.ts'
import { SNAPSHOT, writeFile } from './file.ts'
import { machinesInUse, saveMachine } from './machines.ts'
import { saveMail } from './mail.ts'
import { saveStreams } from './random-streams.ts'
import { saveRelation } from './relations.ts'
import { saveSubsystems } from './sections/subsystems.ts'
import { trackingOf } from './tracked.ts'
import { workspaceOf } from './workspace.ts'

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
  const bytes = writeFile(SNAPSHOT, contents, workspaceOf(sim).writer)
  sim.tracer?.saved(bytes)
  return bytes
}
