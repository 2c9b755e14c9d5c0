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
  SAVED_INTEGERS,
  SAVED_NUMBERS,
  SLIDES,
  STICKS,
  STUCK_TO,
  X,
  Y,
  Z,
} from '../../components/colliders.ts'
import {
  CONTACT_INTEGERS,
  type Contacts,
  OTHER,
  OTHER_LAYER,
  PROBE,
  PROBE_LAYER,
  pairKey,
} from '../../components/contacts.ts'
import type { Restoring, Saved } from '../../components/saved.ts'
import { BitstateError, isRecord } from '../world/error.ts'

/**
 * Rows as in components/: colliders by ascending entity, and contacts in order with 0 for a removed party.
 * `stuck` has what each collider is stuck to, and is left out while none is.
 */
type Rows = { integers: Int32Array; numbers: Float64Array; contacts: Int32Array; stuck?: Int32Array }

const VALID_FLAGS = [0, IS_SENSOR, IS_PROBE, IS_PROBE | IS_SENSOR, IS_PROBE | SLIDES, IS_PROBE | STICKS]

export function saveCollision(colliders: Colliders, contacts: Contacts): Saved {
  const { count } = colliders
  if (count === 0 && contacts.count === 0) return null
  const eids = new Int32Array(count)
  for (let row = 0; row < count; row++) eids[row] = colliders.integers[row * INTEGERS + ENTITY]
  eids.sort()
  const integers = new Int32Array(count * SAVED_INTEGERS)
  const numbers = new Float64Array(count * SAVED_NUMBERS)
  let stuck: Int32Array | undefined
  for (let i = 0; i < count; i++) {
    const row = colliders.rowOf(eids[i])
    const holder = colliders.integers[row * INTEGERS + STUCK_TO]
    if (holder !== 0) {
      stuck ??= new Int32Array(count)
      stuck[i] = holder
    }
    for (let k = 0; k < SAVED_INTEGERS; k++)
      integers[i * SAVED_INTEGERS + k] = colliders.integers[row * INTEGERS + k]
    for (let k = 0; k < SAVED_NUMBERS; k++)
      numbers[i * SAVED_NUMBERS + k] = colliders.numbers[row * NUMBERS + k]
  }
  const pairs = contacts.integers.slice(0, contacts.count * CONTACT_INTEGERS)
  for (let at = 0; at < pairs.length; at += CONTACT_INTEGERS) {
    pairs[at + PROBE] = contacts.survivor(pairs[at + PROBE])
    pairs[at + OTHER] = contacts.survivor(pairs[at + OTHER])
  }
  return { integers, numbers, contacts: pairs, ...(stuck && { stuck }) }
}

function isCollider({ integers, numbers, stuck }: Rows, i: number): boolean {
  const at = i * SAVED_NUMBERS
  const halfX = numbers[at + HALF_X]
  const halfY = numbers[at + HALF_Y]
  const radius = numbers[at + RADIUS]
  const flags = integers[i * SAVED_INTEGERS + FLAGS]
  return (
    Number.isFinite(numbers[at + X] + numbers[at + Y] + numbers[at + Z] + halfX + halfY + radius) &&
    (radius > 0 ? halfX === 0 && halfY === 0 : radius === 0 && halfX > 0 && halfY > 0) &&
    numbers[at + HEIGHT] > 0 &&
    numbers[at + BOUNCE] >= 0 &&
    numbers[at + BOUNCE] < Infinity &&
    VALID_FLAGS.includes(flags) &&
    (!stuck?.[i] || (flags & STICKS) !== 0)
  )
}

function check(saved: Saved, restoring: Restoring): Rows {
  const damaged = (what: string) => new BitstateError(`The save's collision part is damaged: ${what}.`)
  const { integers, numbers, contacts, stuck }: Record<string, unknown> = isRecord(saved) ? saved : {}
  if (
    !(integers instanceof Int32Array && numbers instanceof Float64Array && contacts instanceof Int32Array) ||
    !(stuck === undefined || stuck instanceof Int32Array)
  ) {
    throw damaged('a column is missing')
  }
  const rows = { integers, numbers, contacts, stuck }
  const count = Math.floor(integers.length / SAVED_INTEGERS)
  if (
    integers.length % SAVED_INTEGERS ||
    numbers.length !== count * SAVED_NUMBERS ||
    contacts.length % CONTACT_INTEGERS ||
    (stuck && stuck.length !== count)
  ) {
    throw damaged('its columns have the wrong lengths')
  }
  for (let i = 0, last = 0; i < count; i++) {
    const eid = integers[i * SAVED_INTEGERS + ENTITY]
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

function fill(colliders: Colliders, contacts: Contacts, rows: Rows): void {
  const { integers, numbers, contacts: pairs, stuck } = rows
  for (let i = 0; i * SAVED_INTEGERS < integers.length; i++) {
    const row = colliders.add(
      integers[i * SAVED_INTEGERS + ENTITY],
      (integers[i * SAVED_INTEGERS + FLAGS] & IS_PROBE) !== 0,
    )
    colliders.integers[row * INTEGERS + STUCK_TO] = stuck?.[i] ?? 0
    for (let k = 0; k < SAVED_INTEGERS; k++)
      colliders.integers[row * INTEGERS + k] = integers[i * SAVED_INTEGERS + k]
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
