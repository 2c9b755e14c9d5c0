import { addComponent, hasComponent, removeComponent } from 'bitecs'
import type { Simulation } from '../../components/simulation.ts'
import { type Ids, listIds } from '../collections/id-bits.ts'
import { componentsOf, setPair } from './bitecs-storage.ts'
import { report, wrapped } from './calls.ts'

/** Changes to a world that bitecs's observers hear of. One that throws is reported, and stops nothing. */
export class Changes {
  readonly sim: Simulation
  count = 0
  private readonly call: string

  constructor(sim: Simulation, call: string) {
    this.sim = sim
    this.call = call
  }

  make(change: () => void): void {
    this.count++
    try {
      change()
    } catch (cause) {
      report(this.sim, wrapped(`An observer during ${this.call}`, cause))
    }
  }

  /** Skips an entity that an observer has removed. */
  setComponent(eids: Ids, component: object, present: boolean): void {
    const world = this.sim.world
    for (const eid of listIds(eids)) {
      const components = componentsOf(world, eid)
      if (components === undefined) continue
      this.make(() =>
        present ? addComponent(world, eid, component) : removeComponent(world, eid, component),
      )
      // bitecs updates this set after the observers, so not at all if one throws.
      if (hasComponent(world, eid, component)) components.add(component)
      else components.delete(component)
    }
  }

  setPair(eid: number, pair: object, present: boolean): void {
    const world = this.sim.world
    if (componentsOf(world, eid)?.has(pair) === !present) this.make(() => setPair(world, eid, pair, present))
  }
}
