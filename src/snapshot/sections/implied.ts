// The host's components that the engine was handed without their being tracked: the `components` of states, and
// the arrays of subsystems such as movement. Having no name, each is saved with the places that hold it.
import type { Simulation } from '../../../components/simulation.ts'
import type { Subsystem } from '../../../components/subsystem.ts'
import { hasId, type Ids, listIds, NOBODY } from '../../collections/id-bits.ts'
import { runtimeOf } from '../../machine/run/runtime.ts'
import type { Machine } from '../../machine/types.ts'
import { type Exceptions, exceptionsTo, listedTags } from '../../migration/tags.ts'
import { holdersOf } from '../../world/bitecs-storage.ts'
import { BitstateError } from '../../world/error.ts'
import { subsystemOf } from '../../world/simulation.ts'
import { damaged, idsIn, listIn, textIn, wordsIn } from '../codec/checks.ts'
import { Capture } from '../host/capture.ts'
import { loadFields } from '../host/load-fields.ts'
import { saveFields } from '../host/save-fields.ts'
import { trackingOf } from '../host/tracked.ts'
import { digestStates, digestSubsystems } from './digest-implied.ts'
import { machinesOf, nameOf, type Place, placesOf } from './places.ts'
import type { Loading, Section } from './section.ts'

const WHAT = 'the components of its states'

/** Made by a world's first save or restore. */
class Implied implements Subsystem {
  /** The first values of the components that machines have listed since. */
  readonly captures = new Map<object, Capture>()
  private places: [object, Place[]][] = []
  /** What those were found from. Each of its parts is replaced or grows when it changes. */
  private basis: readonly unknown[] = []
  private readonly sim: Simulation

  constructor(sim: Simulation) {
    this.sim = sim
  }

  /** The components that are not tracked, each with its places. */
  untracked(): readonly [object, Place[]][] {
    const { sim } = this
    const tracking = trackingOf(sim)
    const basis = [
      runtimeOf(sim).stores,
      sim.subsystems.length,
      tracking.components,
      tracking.constants.listed.size,
    ]
    if (basis.some((part, i) => part !== this.basis[i])) {
      this.basis = basis
      this.places = [...placesOf(sim, machinesOf(sim))].filter(
        ([component]) => !tracking.isTracked(component),
      )
    }
    return this.places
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
    const rt = runtimeOf(sim)
    const saved = []
    let listed: Map<object, Ids> | undefined
    for (const [component, places] of subsystemOf(sim, Implied).untracked()) {
      const isOfState = places[0].length === 3
      if (isOfState) listed ??= listedTags(rt)
      const members = isOfState
        ? exceptionsTo(rt, component, listed?.get(component))
        : holdersOf(sim.world, component, maxId)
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
    const items = listIn(value ?? [], WHAT)
    const lacksTracked = tracking.components.some(({ component }) => holders.get(component) === NOBODY)
    if (items.length === 0 && !lacksTracked && subsystemOf(sim, Implied).untracked().length === 0) return {}
    const unclaimed = placesOf(sim, loading.known.values())
    // A state's component that is tracked here, but was not in the saved game, goes to whoever is in the state.
    for (const [component, places] of unclaimed) {
      if (holders.get(component) === NOBODY && (places[0].length === 3 || value === undefined))
        holders.delete(component)
    }
    const writes: (() => void)[] = []
    const held = holdersByKey(unclaimed)
    const heldAt = (place: Place) =>
      held.get(keyOf(place))?.filter(([component]) => unclaimed.has(component)) ?? []
    for (const item of items) {
      const [savedPlaces, members, fields] = listIn(item, WHAT)
      const places = listIn(savedPlaces, WHAT).map(placeIn)
      const component = findComponent(loading, heldAt, places, textIn(listIn(fields, WHAT)[0], WHAT))
      if (component === undefined) continue
      unclaimed.delete(component)
      const name = nameOf(places[0])
      if (Array.isArray(members)) loading.exceptions.set(component, exceptionsIn(members, entities.alive))
      else holders.set(component, idsIn(members, entities.alive, WHAT))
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
        : subsystemOf(sim, Implied).captures.get(component)
      if (capture) writes.push(capture.load(tracking.shapeOf(component, nameOf(place), 'restore'), loading))
    }
    return {
      write() {
        for (const write of writes) write()
      },
    }
  },
}

function exceptionsIn(saved: readonly unknown[], alive: Ids): Exceptions {
  const [given, taken] = [0, 1].map((i) => wordsIn(saved[i], WHAT))
  return [given, taken].every((eids) => eids.every((eid) => hasId(alive, eid)))
    ? [given, taken]
    : damaged(WHAT)
}

function placeIn(value: unknown): Place {
  const [owner, key, index] = listIn(value, WHAT)
  if (index !== undefined && typeof index !== 'number') damaged(WHAT)
  return [textIn(owner, WHAT), textIn(key, WHAT), index]
}

const keyOf = ([owner, key, index]: Place): string => `${index === undefined}/${owner}/${key}`

/** By state or option, the components that it holds, each with its place. */
function holdersByKey(places: ReadonlyMap<object, readonly Place[]>): Map<string, [object, Place][]> {
  const held = new Map<string, [object, Place][]>()
  for (const [component, own] of places) {
    for (const place of own) held.set(keyOf(place), [...(held.get(keyOf(place)) ?? []), [component, place]])
  }
  return held
}

/** Of the components that a saved place holds now, the one with the same fields or, failing that, like ones. */
function findComponent(
  { sim, plan }: Loading,
  heldAt: (place: Place) => readonly [object, Place][],
  saved: readonly Place[],
  signature: string,
): object | undefined {
  let likely: object | undefined
  for (const [owner, key, index] of saved) {
    const place: Place =
      index === undefined ? [owner, key] : [plan.machine(owner) ?? '', plan.state(owner, key), index]
    // The one at the same index comes first.
    for (const [component, held] of heldAt(place).toSorted(
      (a, b) => Number(b[1][2] === index) - Number(a[1][2] === index),
    )) {
      const now = trackingOf(sim).shapeOf(component, nameOf(held), 'restore').signature
      if (now === signature || index === undefined) return component
      const overlaps = now.split(', ').some((name) => signature.split(', ').includes(name))
      if (signature !== '' && now !== '' && (overlaps || held[2] === index)) likely ??= component
    }
  }
  return likely
}
