import type { Simulation } from '../../../components/simulation.ts'
import type { Subsystem } from '../../../components/subsystem.ts'
import { chartOf, isMachine } from '../../machine/compile/machine.ts'
import { runtimeOf } from '../../machine/run/runtime.ts'
import type { Machine } from '../../machine/types.ts'
import { countComponents, knownComponents } from '../../world/bitecs-storage.ts'
import { subsystemOf } from '../../world/simulation.ts'
import { refuse } from '../codec/checks.ts'

/** The world's machines. A prefab may have one that the world has never run, which only bitecs knows. */
class Known implements Subsystem {
  private readonly sim: Simulation
  private componentCount = -1
  private running: Machine[] = []
  byId = new Map<string, Machine>()
  /** In order of their ids. */
  sorted: Machine[] = []

  constructor(sim: Simulation) {
    this.sim = sim
  }

  refresh(): this {
    const { world } = this.sim
    const { stores } = runtimeOf(this.sim)
    const isCurrent =
      this.componentCount === countComponents(world) &&
      this.running.length === stores.length &&
      stores.every((store, i) => store.machine === this.running[i])
    if (isCurrent) return this
    this.componentCount = countComponents(world)
    this.running = stores.map((store) => store.machine)
    const machines = [...[...knownComponents(world)].filter(isMachine), ...this.running]
    this.byId = new Map(machines.map((machine) => [machine.id, machine]))
    this.sorted = [...this.byId.values()].sort((a, b) => (a.id < b.id ? -1 : 1))
    return this
  }

  forget(): void {}
}

/** By id: the machines that the world has registered, and those that are only components so far. */
const machinesOf = (sim: Simulation): ReadonlyMap<string, Machine> => subsystemOf(sim, Known).refresh().byId

/** The same in order of their ids. */
export const sortedMachines = (sim: Simulation): readonly Machine[] =>
  subsystemOf(sim, Known).refresh().sorted

/** By id: the world's machines, and those listed. */
export function knownMachines(sim: Simulation, listed: readonly Machine[]): ReadonlyMap<string, Machine> {
  if (listed.length === 0) return machinesOf(sim)
  const known = new Map(machinesOf(sim))
  for (const machine of listed) {
    if (runtimeOf(sim).storeFor(chartOf(machine, 'restore'))) continue
    if ((known.get(machine.id) ?? machine) !== machine) {
      refuse(`there are two machines with the id "${machine.id}". To change a definition, call reloadMachine`)
    }
    known.set(machine.id, machine)
  }
  return known
}
