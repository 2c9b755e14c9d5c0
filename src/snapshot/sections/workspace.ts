import type { Simulation } from '../../../components/simulation.ts'
import type { Subsystem } from '../../../components/subsystem.ts'
import { Spare, spareWords } from '../../collections/spare.ts'
import { subsystemOf } from '../../world/simulation.ts'
import { DecodeCache } from '../codec/decoder.ts'
import { Encoder } from '../codec/encoder.ts'

export class MachineSpares {
  readonly holders = spareWords()
  readonly running = spareWords()
  readonly waiting = spareWords()
  readonly eids = spareWords()
  readonly rows = spareWords()
}

/** What a world keeps from one save or restore to make the next quicker. No result depends on it. */
class Workspace implements Subsystem {
  readonly encoder = new Encoder()
  readonly cache = new DecodeCache()

  readonly generations = spareWords()
  readonly holders = spareWords()
  readonly records = spareWords()
  readonly entries = spareWords()
  readonly handles = new Spare<Float64Array>(new Float64Array(0))
  private readonly machines = new Map<string, MachineSpares>()

  sparesOf(machineId: string): MachineSpares {
    let spares = this.machines.get(machineId)
    if (spares === undefined) {
      spares = new MachineSpares()
      this.machines.set(machineId, spares)
    }
    return spares
  }

  forget(): void {}
}

export const workspaceOf = (sim: Simulation): Workspace => subsystemOf(sim, Workspace)
