import * as layout from '../../components/colliders.ts'
import { CONTACT_INTEGERS, type Contacts, OTHER, PROBE } from '../../components/contacts.ts'
import type { Description } from '../../components/subsystem.ts'

const { BOUNCE, FLAGS, HALF_X, HALF_Y, HEIGHT, INTEGERS, LAYER, MASK, NUMBERS, RADIUS } = layout
const { IS_PROBE, IS_SENSOR, SLIDES, STICKS, STUCK_TO, X, Y, Z } = layout

const rounded = (value: number) => Number(value.toPrecision(6))

function kindOf(flags: number): string {
  if (!(flags & IS_PROBE)) return flags & IS_SENSOR ? 'sensor' : 'solid'
  if (flags & IS_SENSOR) return 'sensor probe'
  return `probe that ${flags & SLIDES ? 'slides' : flags & STICKS ? 'sticks' : 'stops'}`
}

/** The inspector's tables of an entity's collider and of its open contacts. */
export function describeCollider(
  colliders: layout.Colliders,
  contacts: Contacts,
  eid: number,
): Description[] {
  const row = colliders.rowOf(eid)
  if (row < 0) return []
  const number = (field: number) => colliders.numbers[row * NUMBERS + field]
  const integer = (field: number, of = row) => colliders.integers[of * INTEGERS + field]
  const hasHeight = number(HEIGHT) < Infinity
  const outline =
    number(RADIUS) > 0
      ? `circle of radius ${rounded(number(RADIUS))}`
      : `box of ${rounded(2 * number(HALF_X))} × ${rounded(2 * number(HALF_Y))}`
  const rows: { label: string; value: string | number }[] = [
    { label: 'kind', value: kindOf(integer(FLAGS)) },
    { label: 'shape', value: hasHeight ? `${outline}, ${rounded(number(HEIGHT))} high` : outline },
    { label: 'at', value: (hasHeight ? [X, Y, Z] : [X, Y]).map((axis) => rounded(number(axis))).join(', ') },
    { label: 'layer', value: integer(LAYER) >>> 0 },
  ]
  if (integer(FLAGS) & IS_PROBE)
    rows.push({ label: 'mask', value: integer(MASK) === -1 ? 'all' : integer(MASK) >>> 0 })
  if (colliders.isSolid(row)) rows.push({ label: 'bounce', value: number(BOUNCE) })

  const touched = []
  for (let at = 0; at < contacts.count * CONTACT_INTEGERS; at += CONTACT_INTEGERS) {
    const probe = contacts.survivor(contacts.integers[at + PROBE])
    const other = contacts.survivor(contacts.integers[at + OTHER])
    const entity = probe === eid ? other : other === eid ? probe : 0
    const theirs = colliders.rowOf(entity)
    if (theirs < 0) continue
    const label = integer(STUCK_TO) === entity ? 'stuck to' : kindOf(integer(FLAGS, theirs))
    touched.push({ label, entity })
  }
  return [
    { title: 'Collider', rows },
    { title: 'Contacts', rows: touched.length > 0 ? touched : [{ label: 'touching', value: 'nothing' }] },
  ]
}
