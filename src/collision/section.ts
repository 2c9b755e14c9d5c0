import {
  CONTACT_INTEGERS,
  type Contacts,
  OTHER,
  OTHER_LAYER,
  PROBE,
  PROBE_LAYER,
  pairKey,
} from '../../components/collider-contacts.ts'
import {
  BOUNCE,
  type Colliders,
  ENTITY,
  FLAGS,
  HALF_X,
  HALF_Y,
  HEIGHT,
  INTEGERS,
  IS_PROBE,
  IS_SENSOR,
  NUMBERS,
  RADIUS,
  SAVED_NUMBERS,
  X,
  Y,
  Z,
} from '../../components/colliders.ts'
import type { Restoring, Saved } from '../../components/saved.ts'
import { BitstateError, isRecord } from '../world/error.ts'

/** Rows as in components/: colliders by ascending entity, and contacts in order with 0 for a removed party. */
type Rows = { integers: Int32Array; numbers: Float64Array; contacts: Int32Array }

export function saveCollision(colliders: Colliders, contacts: Contacts): Rows | null {
  const { count } = colliders
  if (count === 0 && contacts.count === 0) return null
  const eids = new Int32Array(count)
  for (let row = 0; row < count; row++) eids[row] = colliders.integers[row * INTEGERS + ENTITY]
  eids.sort()
  const integers = new Int32Array(count * INTEGERS)
  const numbers = new Float64Array(count * SAVED_NUMBERS)
  for (let i = 0; i < count; i++) {
    const row = colliders.rowOf(eids[i])
    for (let k = 0; k < INTEGERS; k++) integers[i * INTEGERS + k] = colliders.integers[row * INTEGERS + k]
    for (let k = 0; k < SAVED_NUMBERS; k++)
      numbers[i * SAVED_NUMBERS + k] = colliders.numbers[row * NUMBERS + k]
  }
  const pairs = contacts.integers.slice(0, contacts.count * CONTACT_INTEGERS)
  for (let at = 0; at < pairs.length; at += CONTACT_INTEGERS) {
    pairs[at + PROBE] = contacts.survivor(pairs[at + PROBE])
    pairs[at + OTHER] = contacts.survivor(pairs[at + OTHER])
  }
  return { integers, numbers, contacts: pairs }
}

function isCollider({ integers, numbers }: Rows, i: number): boolean {
  const at = i * SAVED_NUMBERS
  const halfX = numbers[at + HALF_X]
  const halfY = numbers[at + HALF_Y]
  const radius = numbers[at + RADIUS]
  return (
    Number.isFinite(numbers[at + X] + numbers[at + Y] + numbers[at + Z] + halfX + halfY + radius) &&
    (radius > 0 ? halfX === 0 && halfY === 0 : radius === 0 && halfX > 0 && halfY > 0) &&
    numbers[at + HEIGHT] > 0 &&
    numbers[at + BOUNCE] >= 0 &&
    numbers[at + BOUNCE] < Infinity &&
    (integers[i * INTEGERS + FLAGS] & ~(IS_PROBE | IS_SENSOR)) === 0
  )
}

function check(saved: Saved, restoring: Restoring): Rows {
  const damaged = (what: string) => new BitstateError(`The save's collision part is damaged: ${what}.`)
  const { integers, numbers, contacts }: Record<string, unknown> = isRecord(saved) ? saved : {}
  if (
    !(integers instanceof Int32Array && numbers instanceof Float64Array && contacts instanceof Int32Array)
  ) {
    throw damaged('a column is missing')
  }
  const rows = { integers, numbers, contacts }
  const count = Math.floor(integers.length / INTEGERS)
  if (
    integers.length % INTEGERS ||
    numbers.length !== count * SAVED_NUMBERS ||
    contacts.length % CONTACT_INTEGERS
  ) {
    throw damaged('its columns have the wrong lengths')
  }
  for (let i = 0, last = 0; i < count; i++) {
    const eid = integers[i * INTEGERS + ENTITY]
    if (eid <= last || !restoring.isAlive(eid) || !isCollider(rows, i))
      throw damaged(`the collider of entity ${eid}`)
    last = eid
  }
  for (let at = 0, lastKey = 0; at < contacts.length; at += CONTACT_INTEGERS) {
    const probe = contacts[at + PROBE]
    const other = contacts[at + OTHER]
    const areKnown = (probe === 0 || restoring.isAlive(probe)) && (other === 0 || restoring.isAlive(other))
    const isWhole = probe !== 0 && other !== 0
    if (!areKnown || (isWhole && (probe === other || pairKey(probe, other) <= lastKey))) {
      throw damaged(`the contact of entities ${probe} and ${other}`)
    }
    if (isWhole) lastKey = pairKey(probe, other)
  }
  return rows
}

function fill(colliders: Colliders, contacts: Contacts, { integers, numbers, contacts: pairs }: Rows): void {
  for (let i = 0; i * INTEGERS < integers.length; i++) {
    const row = colliders.add(
      integers[i * INTEGERS + ENTITY],
      (integers[i * INTEGERS + FLAGS] & IS_PROBE) !== 0,
    )
    for (let k = 0; k < INTEGERS; k++) colliders.integers[row * INTEGERS + k] = integers[i * INTEGERS + k]
    for (let k = 0; k < SAVED_NUMBERS; k++)
      colliders.numbers[row * NUMBERS + k] = numbers[i * SAVED_NUMBERS + k]
  }
  for (let at = 0; at < pairs.length; at += CONTACT_INTEGERS) {
    contacts.add(pairs[at + PROBE], pairs[at + OTHER], pairs[at + PROBE_LAYER], pairs[at + OTHER_LAYER])
  }
}

export function loadCollision(
  colliders: Colliders,
  contacts: Contacts,
  saved: Saved,
  restoring: Restoring,
): () => void {
  const rows = saved === null ? null : check(saved, restoring)
  return () => {
    colliders.clear()
    contacts.clear()
    if (rows) fill(colliders, contacts, rows)
  }
}
