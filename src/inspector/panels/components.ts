import { getRelationTargets, hasComponent, isRelation, type Relation } from 'bitecs'
import { isId } from '../../snapshot/host/shape.ts'
import { trackedOf } from '../../snapshot/host/tracked.ts'
import { type Child, html } from '../dom/elements.ts'
import { valueText } from '../dom/format.ts'
import type { Session } from '../session/session.ts'
import { entityLink } from './shared.ts'

const MAX_TARGETS = 20
const MAX_DEPTH = 4

/** Whether it holds a value for each entity id, and not fields by name. */
function isColumn(part: object): boolean {
  if (Symbol.iterator in part) return true
  for (const key in part) return isId(key)
  return false
}

function valueIn(column: object, eid: number): unknown {
  if (column instanceof Map) return column.get(eid)
  return column instanceof Set ? column.has(eid) : (column as unknown[])[eid]
}

/** The entity's value in each column of a component, by dotted name. */
function fieldsOf(part: unknown, eid: number, path: readonly string[] = []): HTMLElement[] {
  if (typeof part !== 'object' || part === null) return []
  if (isColumn(part)) {
    const name = path.length > 0 && html('i', {}, `${path.join('.')} `)
    return [html('span', { class: 'field' }, name, valueText(valueIn(part, eid)))]
  }
  if (path.length === MAX_DEPTH) return []
  return Object.entries(part).flatMap(([key, inner]) => fieldsOf(inner, eid, [...path, key]))
}

/** A row for each tracked component that the entity has. */
export function componentRows(session: Session, eid: number): Child[][] {
  const { world, sim } = session
  return [...trackedOf(sim)].flatMap(([name, component]) => {
    if (isRelation(component)) {
      const targets = getRelationTargets(world, eid, component as Relation<unknown>)
      const links = targets.filter((target) => typeof target === 'number').slice(0, MAX_TARGETS)
      const cells = links.map((target) => html('span', { class: 'field' }, entityLink(session, target)))
      return links.length === 0 ? [] : [[name, html('span', {}, ...cells)]]
    }
    if (!hasComponent(world, eid, component)) return []
    const fields = fieldsOf(component, eid)
    return [[name, html('span', {}, ...fields, fields.length === 0 && html('i', {}, 'tag'))]]
  })
}
