import type { World } from 'bitecs'
import { checkOwnIndex, maxIdOf } from '../world/bitecs-storage.ts'
import { idleSimulation } from '../world/calls.ts'
import { BitstateError, shown } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { isCount } from './codec/checks.ts'
import { SNAPSHOT, writeFile } from './codec/file.ts'
import { Packer } from './host/pack.ts'
import { trackingOf } from './host/tracked.ts'
import { ownSavesOf } from './own-saves.ts'
import { SECTIONS } from './sections/index.ts'
import { workspaceOf } from './sections/workspace.ts'

/** The settings of `snapshot`. */
export interface SnapshotOptions {
  /** The game's own version, a whole number that `readSnapshot` gives back; 0 by default. */
  version?: number
}

/**
 * The whole simulation as versioned bytes: entities and the order of free ids, tracked components, states,
 * history, timers, mail, random streams, contacts, trees and the clock. Take it between systems.
 */
export function snapshot(world: World, options: SnapshotOptions = {}): Uint8Array<ArrayBuffer> {
  const sim = idleSimulation(world, 'snapshot')
  checkOwnIndex(world, 'snapshot')
  checkOptions('snapshot', options, ['version'])
  const { version = 0 } = options
  if (!isCount(version))
    throw new BitstateError(`snapshot: version must be a whole number from 0 up, but is ${shown(version)}.`)
  const { constants, buffers } = trackingOf(sim)
  const saving = { sim, maxId: maxIdOf(world), values: new Packer('snapshot', constants, buffers) }
  const contents: Record<string, unknown> = { tickRate: sim.tickRate, tick: sim.tick, version }
  for (const section of SECTIONS) contents[section.name] = section.save(saving)
  contents.objects = saving.values.finish()
  const bytes = writeFile(SNAPSHOT, contents, workspaceOf(sim).encoder)
  ownSavesOf(sim).add(bytes)
  sim.tracer?.saved(bytes)
  return bytes
}
