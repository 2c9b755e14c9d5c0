// Where the engine was handed the host's components, other than by `trackComponents`.
import type { Simulation } from '../../../components/simulation.ts'
import { ACTIVITY } from '../../machine/compile/activity.ts'
import { chartOf, isMachine } from '../../machine/compile/machine.ts'
import { runtimeOf } from '../../machine/run/runtime.ts'
import type { Machine } from '../../machine/types.ts'
import { subsystemsOf } from '../../world/subsystems.ts'
import { trackingOf } from '../host/tracked.ts'

/** A subsystem and its option, or a machine, a state and a place in its `components`. */
export type Place = readonly [owner: string, key: string, index?: number]

export const nameOf = ([owner, key, index]: Place): string =>
  `${owner}${key === '' ? '' : '.'}${key}${index === undefined ? '' : `[${index}]`}`

const isDefinition = (component: object): boolean => isMachine(component) || ACTIVITY in component

/** Each component with its places, those in subsystems first. */
export function placesOf(
  sim: Simulation,
  machines: Iterable<Machine>,
  withSubsystems = true,
): Map<object, Place[]> {
  const { listed } = trackingOf(sim).constants
  const places = new Map<object, Place[]>()
  const add = (component: object | undefined, place: Place) => {
    if (component === undefined || listed.has(component) || isDefinition(component)) return
    if (!places.get(component)?.push(place)) places.set(component, [place])
  }
  for (const subsystem of withSubsystems ? subsystemsOf(sim) : []) {
    for (const [key, component] of Object.entries(subsystem.hostComponents?.() ?? {}))
      add(component, [subsystem.name, key])
  }
  for (const machine of machines) {
    for (const [component, states] of chartOf(machine, 'snapshot').tagged) {
      for (const { path, components } of states)
        add(component, [machine.id, path, components.indexOf(component)])
    }
  }
  return places
}

export const machinesOf = (sim: Simulation): Machine[] => runtimeOf(sim).stores.map(({ machine }) => machine)
