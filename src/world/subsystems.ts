import type { Simulation } from '../../components/simulation.ts'
import type { Subsystem } from '../../components/subsystem.ts'
import { subsystemOf } from './simulation.ts'

export type NamedSubsystem = Subsystem & { readonly name: string }

/** The world's subsystems that have a name, in order of those. */
export const subsystemsOf = (sim: Simulation): NamedSubsystem[] =>
  sim.subsystems
    .filter((subsystem): subsystem is NamedSubsystem => subsystem.name !== undefined)
    .sort((a, b) => (a.name < b.name ? -1 : 1))

const declared = new Map<string, new (sim: Simulation) => Subsystem>()

/** Lets a restore make this subsystem when a save names it. It is for those that the host does not set up. */
export function declareSubsystem(name: string, Kind: new (sim: Simulation) => Subsystem): void {
  declared.set(name, Kind)
}

/** The world's subsystem of that name, which is made now if it has been declared. */
export function subsystemNamed(sim: Simulation, name: string): Subsystem | undefined {
  const Kind = declared.get(name)
  return Kind ? subsystemOf(sim, Kind) : sim.subsystems.find((subsystem) => subsystem.name === name)
}
