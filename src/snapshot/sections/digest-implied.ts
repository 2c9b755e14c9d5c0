import type { Subsystem } from '../../../components/subsystem.ts'
import { addId, type Ids, idsWithout, isEmpty, listIds, noIds } from '../../collections/id-bits.ts'
import { runtimeOf } from '../../machine/run/runtime.ts'
import { exceptionsTo, listedTags } from '../../migration/tags.ts'
import { holdersOf } from '../../world/bitecs-storage.ts'
import { subsystemsOf } from '../../world/subsystems.ts'
import { isHostArray } from '../host/shape.ts'
import { trackingOf } from '../host/tracked.ts'
import { digestFields } from './components.ts'
import { nameOf, placesOf } from './places.ts'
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

/** Only the machines in use name a component. A tag that only follows its states adds nothing. */
export function digestStates(digest: Digest): void {
  const { sim, maxId } = digest
  const rt = runtimeOf(sim)
  const tracking = trackingOf(sim)
  const used = rt.stores
    .filter(({ chart, machine }) => chart.tagged.size > 0 && !isEmpty(holdersOf(sim.world, machine, maxId)))
    .map(({ machine }) => machine)
  const named = [...placesOf(sim, used, false)]
    .filter(([component]) => !tracking.isTracked(component))
    .map(([component, places]) => [places.map(nameOf).sort()[0], component] as const)
  if (named.length === 0) return
  const listed = listedTags(rt)
  for (const [name, component] of named.sort(([a], [b]) => (a < b ? -1 : 1))) {
    const exceptions = exceptionsTo(rt, component, listed.get(component))
    if (exceptions.some(({ length }) => length > 0))
      digest.add(`component ${name}`, (hash) => hash.value(exceptions))
    digestUsers(digest, component, name, holdersOf(sim.world, component, maxId))
  }
}

function digestUsers(digest: Digest, component: object, name: string, users: Ids): void {
  const { sim, call } = digest
  const { declared, extra } = trackingOf(sim).shapeOf(component, name, call).fields(call)
  const fields = [...declared, ...extra].sort((a, b) => (a.name < b.name ? -1 : 1))
  digestFields(digest, name, fields, listIds(users))
}
