// The host's components that the engine was handed without their being tracked: the `components` of states, and
// the arrays of subsystems such as movement. Having no name, each is saved with the places that hold it.
import type { Simulation } from '../../../components/simulation.ts'
import type { Subsystem } from '../../../components/subsystem.ts'
import { addId, type Ids, idsWithout, isEmpty, listIds, NOBODY, noIds } from '../../collections/id-bits.ts'
import { ACTIVITY } from '../../machine/compile/activity.ts'
import { chartOf, isMachine } from '../../machine/compile/machine.ts'
import { runtimeOf } from '../../machine/run/runtime.ts'
import type { Machine } from '../../machine/types.ts'
import { listedTags } from '../../migration/tags.ts'
import { holdersOf } from '../../world/bitecs-storage.ts'
import { BitstateError } from '../../world/error.ts'
import { subsystemOf } from '../../world/simulation.ts'
import { subsystemsOf } from '../../world/subsystems.ts'
import { damaged, idsIn, listIn, textIn } from '../codec/checks.ts'
import { Capture } from '../host/capture.ts'
import { loadFields } from '../host/load-fields.ts'
import { saveFields } from '../host/save-fields.ts'
import { isHostArray } from '../host/shape.ts'
import { trackingOf } from '../host/tracked.ts'
import { digestFields } from './components.ts'
import type { Digest, Loading, Section } from './section.ts'

const WHAT = 'the components of its states'

/** A subsystem and its option, or a machine, a state and a place in its `components`. */
type Place = readonly [owner: string, key: string, index?: number]

const nameOf = ([owner, key, index]: Place): string =>
  `${owner}${key === '' ? '' : '.'}${key}${index === undefined ? '' : `[${index}]`}`

const isDefinition = (component: object): boolean => isMachine(component) || ACTIVITY in component

/** Each component with its places, those in subsystems first. */
function placesOf(sim: Simulation, machines: Iterable<Machine>, withSubsystems = true): Map<object, Place[]> {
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

const machinesOf = (sim: Simulation): Machine[] => runtimeOf(sim).stores.map(({ machine }) => machine)

/** Made by a world's first save. It keeps the first values of the components that only later machines list. */
class FirstValues implements Subsystem {
  readonly captures = new Map<object, Capture>()
  private readonly sim: Simulation

  constructor(sim: Simulation) {
    this.sim = sim
  }

  registered(machine: object): void {
    const tracking = trackingOf(this.sim)
    for (const [component, [place]] of placesOf(this.sim, [machine as Machine], false)) {
      if (tracking.isTracked(component) || this.captures.has(component)) continue
      try {
        this.captures.set(
          component,
          new Capture(tracking.shapeOf(component, nameOf(place), 'snapshot'), tracking),
        )
      } catch (error) {
        // The next snapshot reports it.
        if (!(error instanceof BitstateError)) throw error
      }
    }
  }

  forget(): void {}
}

export const implied: Section = {
  name: 'implied',

  save({ sim, maxId, values }) {
    const tracking = trackingOf(sim)
    subsystemOf(sim, FirstValues)
    const saved = []
    for (const [component, places] of placesOf(sim, machinesOf(sim))) {
      if (tracking.isTracked(component)) continue
      // Who has a state's component follows from the states.
      const members = places[0].length === 2 ? holdersOf(sim.world, component, maxId) : null
      saved.push([
        places,
        members,
        saveFields(tracking.shapeOf(component, nameOf(places[0]), 'snapshot'), values),
      ])
    }
    return saved
  },

  digest(digest) {
    digestSubsystems(digest)
    digestStates(digest)
  },

  load(value, loading) {
    const { sim, entities, plan, holders, writing } = loading
    const tracking = trackingOf(sim)
    const unclaimed = placesOf(sim, loading.known.values())
    // A state's component that is tracked here, but was not in the saved game, goes to whoever is in the state.
    for (const [component, places] of unclaimed) {
      if (holders.get(component) === NOBODY && (places[0].length === 3 || value === undefined))
        holders.delete(component)
    }
    const writes: (() => void)[] = []
    for (const item of listIn(value ?? [], WHAT)) {
      const [savedPlaces, members, fields] = listIn(item, WHAT)
      const places = listIn(savedPlaces, WHAT).map(placeIn)
      const component = findComponent(loading, unclaimed, places, textIn(listIn(fields, WHAT)[0], WHAT))
      if (component === undefined) continue
      unclaimed.delete(component)
      const name = nameOf(places[0])
      if (members !== null) holders.set(component, idsIn(members, entities.alive, WHAT))
      const owner = {
        shape: tracking.shapeOf(component, name, 'restore'),
        name,
        subject: `component "${name}"`,
        steps: plan.fieldSteps('fields', name),
        users: () => listIds(entities.alive),
      }
      writes.push(loadFields(owner, fields, loading))
    }
    for (const [component, [place]] of writing.isOwn ? unclaimed : []) {
      const capture = tracking.isTracked(component)
        ? undefined
        : subsystemOf(sim, FirstValues).captures.get(component)
      if (capture) writes.push(capture.load(tracking.shapeOf(component, nameOf(place), 'restore'), loading))
    }
    return {
      write() {
        for (const write of writes) write()
      },
    }
  },
}

function placeIn(value: unknown): Place {
  const [owner, key, index] = listIn(value, WHAT)
  if (index !== undefined && typeof index !== 'number') damaged(WHAT)
  return [textIn(owner, WHAT), textIn(key, WHAT), index]
}

/** The component that one of the saved places still holds: by its fields, or else by its place in the list. */
function findComponent(
  { sim, plan }: Loading,
  unclaimed: ReadonlyMap<object, readonly Place[]>,
  saved: readonly Place[],
  signature: string,
): object | undefined {
  const places = saved.map(([owner, key, index]) =>
    index === undefined ? [owner, key] : [plan.machine(owner), plan.state(owner, key), index],
  )
  const fields = signature.split(', ')
  let best: object | undefined
  let most = 0
  for (const [component, held] of unclaimed) {
    for (const [owner, key, index] of held) {
      for (const place of places) {
        if (place[0] !== owner || place[1] !== key || typeof place[2] !== typeof index) continue
        const now = trackingOf(sim).shapeOf(component, nameOf([owner, key, index]), 'restore').signature
        const isAlike =
          index === undefined ||
          (signature !== '' &&
            now !== '' &&
            (place[2] === index || now.split(', ').some((name) => fields.includes(name))))
        const score = (now === signature ? 4 : isAlike ? 2 : 0) + Number(place[2] === index)
        if (score < 2 || score <= most) continue
        best = component
        most = score
      }
    }
  }
  return best
}

/** The values that a subsystem uses, but for those that a tracked component's own part holds. */
function digestSubsystems(digest: Digest): void {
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
function digestStates(digest: Digest): void {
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
