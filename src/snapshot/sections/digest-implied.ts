import type { Subsystem } from '../../../components/subsystem.ts'
import { addId, type Ids, idsWithout, isEmpty, listIds, NOBODY, noIds } from '../../collections/id-bits.ts'
import { runtimeOf } from '../../machine/run/runtime.ts'
import { listedTags } from '../../migration/tags.ts'
import { holdersOf } from '../../world/bitecs-storage.ts'
import { subsystemsOf } from '../../world/subsystems.ts'
import { isHostArray } from '../host/shape.ts'
import { trackingOf } from '../host/tracked.ts'
import { digestFields } from './components.ts'
import { machinesOf, nameOf, type Place, placesOf } from './places.ts'
import type { Digest } from './section.ts'

/** The values that a subsystem uses, but for those that a tracked component's own part holds. */
export function digestSubsystems(digest: Digest): void {
  const { sim, maxId } = digest
  const tracking = trackingOf(sim)
  for (const [component, places] of placesOf(sim, [])) {
    const name = nameOf(places[0])
    const users = noIds(maxId)
    for (const subsystem of subsystemsOf(sim)) {
      if (places.some(([owner]) => owner === subsystem.name)) addUsers(users, subsystem, digest)
    }
    const members = holdersOf(sim.world, component, maxId)
    if (tracking.isTracked(component)) {
      const { declared } = tracking.shapeOf(component, name, digest.call).fields(digest.call)
      // A wall has no velocity, and adds nothing.
      const others = listIds(idsWithout(users, members)).filter((eid) =>
        declared.some(({ value }) => isHostArray(value) && value[eid]),
      )
      if (others.length > 0) digestFields(digest, name, declared, others)
    } else {
      digestUsers(digest, component, name, users)
      digest.add(`component ${name}`, (hash) => hash.words(listIds(members)) && !isEmpty(members))
    }
  }
}

/** Those that the subsystem names, or else those that have any of its components. */
function addUsers(users: Ids, subsystem: Subsystem, { sim, maxId }: Digest): void {
  const named = subsystem.hostEntities?.()
  for (const eid of named ?? []) addId(users, eid)
  for (const component of named ? [] : Object.values(subsystem.hostComponents?.() ?? {})) {
    if (component) for (const eid of listIds(holdersOf(sim.world, component, maxId))) addId(users, eid)
  }
}

/** Only the machines in use name a component, and only the entities in its states count. */
export function digestStates(digest: Digest): void {
  const { sim, maxId } = digest
  const tracking = trackingOf(sim)
  const hasValues = ([component, [place]]: [object, Place[]]) => {
    if (tracking.isTracked(component)) return false
    const { declared, extra } = tracking.shapeOf(component, nameOf(place), digest.call).fields(digest.call)
    return declared.length + extra.length > 0
  }
  if (![...placesOf(sim, machinesOf(sim), false)].some(hasValues)) return
  const used = machinesOf(sim).filter((machine) => !isEmpty(holdersOf(sim.world, machine, maxId)))
  const listed = listedTags(runtimeOf(sim))
  const named = [...placesOf(sim, used, false)]
    .filter(hasValues)
    .map(([component, places]) => [places.map(nameOf).sort()[0], component] as const)
  for (const [name, component] of named.sort(([a], [b]) => (a < b ? -1 : 1)))
    digestUsers(digest, component, name, listed.get(component) ?? NOBODY)
}

function digestUsers(digest: Digest, component: object, name: string, users: Ids): void {
  const { sim, call } = digest
  const { declared, extra } = trackingOf(sim).shapeOf(component, name, call).fields(call)
  const fields = [...declared, ...extra].sort((a, b) => (a.name < b.name ? -1 : 1))
  digestFields(digest, name, fields, listIds(users))
}
