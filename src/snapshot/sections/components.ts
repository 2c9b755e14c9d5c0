// The components that the host tracks: who has each, and its fields.

import { listIds, NOBODY } from '../../collections/id-bits.ts'
import { holdersOf } from '../../world/bitecs-storage.ts'
import { idsIn, namedIn } from '../codec/checks.ts'
import { loadFields } from '../host/load-fields.ts'
import { hashEntities, hashField, isMoreThanColumn, saveFields } from '../host/save-fields.ts'
import { type Field, isHostArray } from '../host/shape.ts'
import { trackingOf } from '../host/tracked.ts'
import { matchNames } from './names.ts'
import type { Digest, Section } from './section.ts'

export const components: Section = {
  name: 'components',

  save({ sim, maxId, values }) {
    const tracking = trackingOf(sim)
    return tracking.components.map(({ name, component, holders }) => [
      name,
      holdersOf(sim.world, component, maxId, holders),
      saveFields(tracking.shapeOf(component, name, 'snapshot'), values),
    ])
  },

  /** Only members' values count in a component's own part, which recordings of every version hold. */
  digest(digest) {
    const { sim, call, maxId, values } = digest
    const tracking = trackingOf(sim)
    for (const { name, component } of tracking.components) {
      const eids = listIds(holdersOf(sim.world, component, maxId))
      const { declared, extra } = tracking.shapeOf(component, name, call).fields(call)
      digest.add(`component ${name}`, (hash) => {
        hash.words(eids)
        for (const { value, label } of declared)
          if (isHostArray(value)) hashEntities(value, label, eids, hash, values)
        return eids.length > 0
      })
      digestFields(digest, name, declared, NOBODY)
      digestFields(digest, name, extra, eids)
    }
  },

  load(value, loading) {
    const { sim, entities, plan, holders } = loading
    const tracking = trackingOf(sim)
    const saved = matchNames(loading, 'component', namedIn(value, 'its components'), tracking.components)
    const writes: (() => void)[] = []
    for (const { name, component } of tracking.components) {
      const item = saved.get(name)
      const subject = `component "${name}"`
      const members = item ? idsIn(item[1], entities.alive, subject) : NOBODY
      holders.set(component, members)
      if (item === undefined) continue
      const shape = tracking.shapeOf(component, name, 'restore')
      const steps = plan.fieldSteps('fields', item[0] as string)
      writes.push(
        loadFields({ shape, name, subject, steps, users: () => listIds(members) }, item[2], loading),
      )
    }
    return {
      write() {
        for (const write of writes) write()
      },
    }
  },
}

/** A part for each field that holds more than a value an entity, and else for these entities' values in it. */
export function digestFields(digest: Digest, name: string, fields: readonly Field[], eids: Int32Array): void {
  const { maxId, values, isThorough } = digest
  for (const field of fields) {
    const { path, value, label } = field
    const isWhole = isThorough || isMoreThanColumn(field, maxId)
    if (!isWhole && eids.length === 0) continue
    const part = `field ${[name, ...path].join('.')}`
    if (isWhole || !isHostArray(value)) digest.add(part, (hash) => hashField(field, hash, values))
    else digest.add(part, (hash) => hashEntities(value, label, eids, hash.words(eids), values))
  }
}
