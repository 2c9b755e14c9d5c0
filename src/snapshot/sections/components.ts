// A tracked component's members and arrays. Arrays are saved whole, with what removed entities left in them:
// bitecs hands those leftovers to the next entity with the id, and a rollback must hand over the same ones.
import type { World } from 'bitecs'
import { type Ids, listIds } from '../../collections/id-bits.ts'
import { holdersOf, maxIdOf } from '../../world/bitecs-storage.ts'
import { damaged, idsIn, listIn, refuse } from '../codec/checks.ts'
import { type Column, kindOf } from '../codec/column-kinds.ts'
import type { Hash } from '../codec/hash.ts'
import { checkValue, copyOf } from '../host/plain.ts'
import { arrayOf, type HostArray, labelOf, type Tracked } from '../host/tracked.ts'
import type { Entities } from './entities.ts'

/** Up to this many values, copying them all is quicker than making a view of fewer. */
const SHORT_ARRAY = 128

/** The start of an array. Its last value also stands for all that follow, up to the first id never issued. */
function saveArray(tracked: Tracked, field: number, maxId: number): HostArray {
  const array = arrayOf(tracked, field, 'snapshot')
  const { length } = array
  let end = Math.min(length, maxId + 2)
  if (!Array.isArray(array)) {
    if (end === length && end <= SHORT_ARRAY) return array
    const last = array[end - 1]
    while (end > 1 && Object.is(array[end - 2], last)) end--
    return end === length ? array : array.subarray(0, end)
  }
  const values = array.slice(0, end)
  for (let eid = 0; eid < end; eid++) {
    if (typeof values[eid] !== 'number') checkValue(values[eid], labelOf(tracked, field), eid, 'snapshot')
  }
  if (end < maxId + 2) values.push(undefined)
  return values
}

export function saveComponent(world: World, tracked: Tracked): unknown {
  const maxId = maxIdOf(world)
  const arrays = tracked.paths.map((_, field) => saveArray(tracked, field, maxId))
  return [tracked.name, tracked.fields, holdersOf(world, tracked.component, maxId, tracked.holders), arrays]
}

/** Only members' values count. Returns false if there is none. */
export function digestComponent(world: World, tracked: Tracked, hash: Hash): boolean {
  const eids = listIds(holdersOf(world, tracked.component, maxIdOf(world)))
  hash.words(eids)
  for (let field = 0; field < tracked.paths.length; field++) {
    const array = arrayOf(tracked, field, 'checksum')
    for (let i = 0; i < eids.length; i++) {
      const value = array[eids[i]]
      if (typeof value === 'number') hash.number(value)
      else {
        checkValue(value, labelOf(tracked, field), eids[i], 'checksum')
        hash.value(value)
      }
    }
  }
  return eids.length > 0
}

export interface LoadedComponent {
  readonly members: Ids
  /** Writes the arrays, for the ids up to `lastId`. */
  write(lastId: number): void
}

const kindName = (array: HostArray): string => (Array.isArray(array) ? 'Array' : array[Symbol.toStringTag])

/** The host's array for a saved one, which must fit it. */
function targetFor(tracked: Tracked, field: number, saved: unknown, maxId: number, what: string): HostArray {
  const target = arrayOf(tracked, field, 'restore')
  const kind = ArrayBuffer.isView(saved) ? kindOf(saved) : -1
  const source = kind >= 0 ? (saved as Column) : (listIn(saved, what) as unknown[])
  const { length } = source
  if (length > maxId + 2) damaged(what)
  if (kind !== tracked.kinds[field]) {
    refuse(`${labelOf(tracked, field)} was saved as ${kindName(source)}, but here it is ${kindName(target)}`)
  }
  if (kind >= 0 && length > target.length + 1) {
    refuse(`${labelOf(tracked, field)} has room for ${target.length} values, but the snapshot has ${length}`)
  }
  return target
}

export function loadComponent(
  tracked: Tracked,
  saved: readonly unknown[],
  entities: Entities,
): LoadedComponent {
  const what = `component "${tracked.name}"`
  const [, fields, members, arrays] = saved
  if (fields !== tracked.fields) {
    if (typeof fields !== 'string') damaged(what)
    refuse(
      `${what} was saved with the fields ${fields || 'none'}, but here it has ${tracked.fields || 'none'}`,
    )
  }
  const sources = listIn(arrays, what)
  if (sources.length !== tracked.paths.length)
    refuse(`${what} is a tag on one side, and an array on the other`)
  const targets: HostArray[] = []
  for (let field = 0; field < sources.length; field++) {
    targets.push(targetFor(tracked, field, sources[field], entities.maxId, what))
  }
  return {
    members: idsIn(members, entities.alive, what),
    write(lastId) {
      for (let field = 0; field < targets.length; field++) {
        const target = targets[field]
        if (Array.isArray(target)) writeValues(target, sources[field] as unknown[], lastId)
        else writeColumn(target, sources[field] as Column, lastId)
      }
    },
  }
}

function writeColumn(target: Column, source: Column, lastId: number): void {
  const count = source.length
  target.set(count > target.length ? source.subarray(0, target.length) : source)
  if (count > 0 && count <= lastId) target.fill(source[count - 1], count, lastId + 1)
}

function writeValues(target: unknown[], source: readonly unknown[], lastId: number): void {
  const count = Math.max(source.length - 1, 0)
  const rest = source[count]
  for (let eid = 0; eid < count; eid++) {
    const value = source[eid]
    if (typeof value === 'object') target[eid] = copyOf(value, target[eid])
    else if (value !== undefined || target[eid] !== undefined) target[eid] = value
  }
  if (rest === undefined && target.length <= lastId + 1) target.length = count
  else for (let eid = count; eid <= lastId; eid++) target[eid] = copyOf(rest, target[eid])
}
