// Reads a whole save and checks it against the world. Nothing here changes the simulation.
import { Prefab } from 'bitecs'
import type { Restoring } from '../../components/saved.ts'
import type { Simulation } from '../../components/simulation.ts'
import { hasId, type Ids } from '../collections/id-bits.ts'
import { ACTIVITY } from '../machine/compile/activity.ts'
import { chartOf } from '../machine/compile/machine.ts'
import { runtimeOf } from '../machine/run/runtime.ts'
import type { Machine } from '../machine/types.ts'
import { shown } from '../world/error.ts'
import { countIn, damaged, idsIn, listIn, namedIn, refuse } from './codec/checks.ts'
import { readFile, SNAPSHOT } from './codec/file.ts'
import { trackingOf } from './host/tracked.ts'
import { type LoadedComponent, loadComponent } from './sections/components.ts'
import { type Entities, loadEntities } from './sections/entities.ts'
import { LoadedMachine } from './sections/load-machine.ts'
import { LoadedMail, Signatures } from './sections/load-mail.ts'
import { machinesOf } from './sections/machines.ts'
import { loadStreams } from './sections/random-streams.ts'
import { Links } from './sections/relations.ts'
import { loadSubsystems } from './sections/subsystems.ts'
import { workspaceOf } from './sections/workspace.ts'

export interface Loaded {
  readonly tick: number
  readonly entities: Entities
  /** Who has each component that the save decides, in the order in which to add them. */
  readonly holders: readonly { readonly component: object; readonly ids: Ids }[]
  readonly components: readonly LoadedComponent[]
  readonly links: Links
  readonly machines: ReadonlyMap<string, LoadedMachine>
  /** The listed machines and saved ones that the world has yet to register. */
  readonly newMachines: readonly Machine[]
  readonly mail: LoadedMail
  /** The steps that put back the random streams and the optional parts. */
  readonly steps: readonly (() => void)[]
}

const NOBODY = new Int32Array(0)

function refuseUntracked(
  saved: Map<string, unknown>,
  tracked: readonly { name: string }[],
  noun: string,
): void {
  for (const name of saved.keys()) {
    if (tracked.some((other) => other.name === name)) continue
    refuse(
      `the snapshot has the ${noun} "${name}", which this world does not track. Call trackComponents first`,
    )
  }
}

/** The machines that the world knows and those listed, by id. */
function gatherMachines(sim: Simulation, listed: readonly Machine[]): ReadonlyMap<string, Machine> {
  if (listed.length === 0) return machinesOf(sim)
  const rt = runtimeOf(sim)
  const machines = new Map(machinesOf(sim))
  for (const machine of listed) {
    if (rt.storeFor(chartOf(machine, 'restore'))) continue
    if ((machines.get(machine.id) ?? machine) !== machine) {
      refuse(`there are two machines with the id "${machine.id}". To change a definition, call reloadMachine`)
    }
    machines.set(machine.id, machine)
  }
  return machines
}

export function load(
  sim: Simulation,
  bytes: Uint8Array,
  listed: readonly Machine[],
  trees: readonly object[],
): Loaded {
  const workspace = workspaceOf(sim)
  const saved = listIn(readFile(SNAPSHOT, bytes, 'restore', workspace.cache), 'its contents')
  const [tickRate, savedTick, savedEntities, prefabs, savedComponents, savedRelations, savedMachines] = saved
  if (typeof tickRate !== 'number') damaged('its clock')
  if (tickRate !== sim.tickRate) {
    refuse(
      `the snapshot has a tickRate of ${tickRate}, and this world of ${sim.tickRate}. Give addSimulation the same`,
    )
  }
  const tick = countIn(savedTick, 'its clock')
  const entities = loadEntities(savedEntities)
  const { alive } = entities
  // First, because bitecs keeps an entity out of queries only from when it is a prefab.
  const holders = [{ component: Prefab as object, ids: idsIn(prefabs, alive, 'its prefabs') }]

  const tracking = trackingOf(sim)
  const componentsByName = namedIn(savedComponents, 'its components')
  refuseUntracked(componentsByName, tracking.components, 'component')
  const components: LoadedComponent[] = []
  for (const tracked of tracking.components) {
    const item = componentsByName.get(tracked.name)
    const loaded = item && loadComponent(tracked, item, entities)
    holders.push({ component: tracked.component, ids: loaded?.members ?? NOBODY })
    if (loaded) components.push(loaded)
  }
  const relationsByName = namedIn(savedRelations, 'its relations')
  refuseUntracked(relationsByName, tracking.relations, 'relation')
  const links = new Links(alive, entities.maxId)
  for (const { name, relation } of tracking.relations) links.load(name, relation, relationsByName.get(name))

  const rt = runtimeOf(sim)
  const known = gatherMachines(sim, listed)
  const machines = new Map<string, LoadedMachine>()
  for (const [id, item] of namedIn(savedMachines, 'its machines')) {
    const machine =
      known.get(id) ??
      refuse(
        `the snapshot has the machine "${id}", which this world has not registered. List it in { machines }`,
      )
    machines.set(id, new LoadedMachine(machine, item, alive, tick, workspace.sparesOf(id).eids))
  }
  const signatures = new Signatures(rt.bus)
  const newMachines: Machine[] = []
  for (const tree of trees) {
    if (!(ACTIVITY in Object(tree))) refuse(`trees must be made by defineTree, but one is ${shown(tree)}`)
  }
  const definitions = [...trees]
  for (const machine of known.values()) {
    const { id } = machine
    holders.push({ component: machine, ids: machines.get(id)?.holders ?? NOBODY })
    for (const { tree } of chartOf(machine, 'restore').hosting) if (tree) definitions.push(tree.definition)
    if (rt.storeNamed(id) || !(listed.includes(machine) || machines.get(id)?.runs)) continue
    newMachines.push(machine)
    for (const { name, fields } of machine.events) signatures.check(name, fields)
  }

  const mail = new LoadedMail(saved[7], entities, machines, signatures)
  const restoring: Restoring = {
    format: SNAPSHOT.version,
    isAlive: (eid) => (eid | 0) === eid && hasId(alive, eid),
    definitions,
    renamed: {
      machine: (id) => id,
      state: (_, path) => path,
      tree: (id) => id,
      node: (_, path) => path,
      field: (component, field) => [component, field],
    },
    needs: refuse,
  }
  const steps = [loadStreams(sim, saved[8]), ...loadSubsystems(sim, saved[9], restoring)]
  return { tick, entities, holders, components, links, machines, newMachines, mail, steps }
}
