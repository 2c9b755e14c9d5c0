import type { Part, Simulation } from '../../components/simulation.ts'
import { partOf } from '../world/simulation.ts'
import { Recollection } from './reader.ts'
import { Writer } from './writer.ts'

/** What a world keeps from one save or restore to make the next quicker. No result depends on it. */
class Workspace implements Part {
  readonly writer = new Writer()
  readonly past = new Recollection()

  forget(): void {}
}

export const workspaceOf = (sim: Simulation): Workspace => partOf(sim, Workspace)
