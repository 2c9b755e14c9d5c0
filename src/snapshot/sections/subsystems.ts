// The optional subsystems, such as collision and trees. Each saves itself; components/subsystem.ts says how.
import type { Restoring, Saved } from '../../../components/saved.ts'
import type { Simulation } from '../../../components/simulation.ts'
import { subsystemNamed, subsystemsOf } from '../../world/subsystems.ts'
import { namedIn, refuse } from '../codec/checks.ts'

export function saveSubsystems(sim: Simulation): unknown {
  return subsystemsOf(sim)
    .map((subsystem) => [subsystem.name, subsystem.save?.() ?? null])
    .filter(([, saved]) => saved !== null)
}

export function loadSubsystems(sim: Simulation, value: unknown, restoring: Restoring): (() => void)[] {
  const saved = namedIn(value, 'its parts')
  if (restoring.definitions.length > 0) subsystemNamed(sim, 'trees')
  for (const name of saved.keys()) {
    if (subsystemNamed(sim, name)?.load) continue
    const setUp = `add${name.charAt(0).toUpperCase()}${name.slice(1)}`
    const remedy = name === 'trees' ? 'List the trees in { trees }' : `Call ${setUp} first`
    refuse(`the snapshot has a part "${name}", which this world has not. ${remedy}`)
  }
  return subsystemsOf(sim).flatMap(
    (subsystem) => subsystem.load?.((saved.get(subsystem.name)?.[1] ?? null) as Saved, restoring) ?? [],
  )
}
