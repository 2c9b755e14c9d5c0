// The depths that bitecs caches for `Hierarchy` queries. They go stale when a parent gets a parent, so a run that
// worked them out afresh would differ. They stay out of the checksum, because a view's query changes them too.
import type { World } from 'bitecs'
import { grown } from '../../collections/columns.ts'
import { contextOf } from '../../world/bitecs.ts'
import type { AnyRelation } from '../../world/bitecs-storage.ts'
import { countIn, damaged, listIn, wordsIn } from '../codec/checks.ts'

/** As a signed word. */
const NO_DEPTH = -1

/** As much of a set as bitecs's hierarchies use. The last member takes the place of one that is removed. */
class EntityList {
  private ids = new Uint32Array(0)
  private readonly places = new Map<number, number>()

  constructor(eids: Int32Array) {
    for (const eid of eids) this.add(eid)
  }

  get dense(): Uint32Array {
    return this.ids.subarray(0, this.places.size)
  }

  add(eid: number): void {
    const { size } = this.places
    if (this.places.has(eid)) return
    this.ids = grown(this.ids, size + 1)
    this.ids[size] = eid
    this.places.set(eid, size)
  }

  remove(eid: number): void {
    const place = this.places.get(eid)
    if (place === undefined) return
    this.ids[place] = this.ids[this.places.size - 1]
    this.places.set(this.ids[place], place).delete(eid)
  }

  reset(): void {
    this.places.clear()
  }
}

/** Null until something has asked for the relation's depths. */
export function saveHierarchy(world: World, relation: AnyRelation): unknown {
  const data = contextOf(world).hierarchyData.get(relation)
  if (data === undefined) return null
  const depths = new Int32Array(data.depths.buffer, 0, data.depths.length)
  return [
    depths.subarray(0, depths.findLastIndex((depth) => depth !== NO_DEPTH) + 1),
    depths.length,
    data.maxDepth,
    Int32Array.from(data.dirty.dense),
    Array.from(data.depthToEntities, ([depth, eids]) => [depth, Int32Array.from(eids.dense)]),
  ]
}

/** Returns the step that puts it back. */
export function loadHierarchy(world: World, relation: AnyRelation, saved: unknown, what: string): () => void {
  if (saved === null || saved === undefined) return () => forgetHierarchy(world, relation)
  const items = listIn(saved, what)
  const [known, dirty] = [items[0], items[3]].map((item) => wordsIn(item, what))
  const [length, maxDepth] = [items[1], items[2]].map((item) => countIn(item, what))
  if (length < known.length || length >= 0x8000000) damaged(what)
  const levels = listIn(items[4], what).map((item) => listIn(item, what))
  const byDepth = levels.map(([depth, eids]) => [countIn(depth, what), wordsIn(eids, what)] as const)
  return () => {
    const context = contextOf(world)
    const depths = new Uint32Array(length).fill(NO_DEPTH)
    depths.set(known)
    const depthToEntities = new Map(byDepth.map(([depth, eids]) => [depth, new EntityList(eids)]))
    context.hierarchyData.set(relation, {
      depths,
      maxDepth,
      dirty: new EntityList(dirty),
      depthToEntities,
    } as never)
    context.hierarchyActiveRelations.add(relation)
    context.hierarchyQueryCache.delete(relation)
  }
}

/** bitecs works the depths out again when asked. */
function forgetHierarchy(world: World, relation: unknown): void {
  const context = contextOf(world)
  context.hierarchyData.delete(relation)
  context.hierarchyActiveRelations.delete(relation)
  context.hierarchyQueryCache.delete(relation)
}
