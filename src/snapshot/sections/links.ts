// Pairs, and the wildcard pairs that bitecs keeps beside them. Those do not always follow from the pairs (it
// drops `Wildcard(b)` from a when either a → b or b → a goes), and `removeEntity` relies on them, so they are
// saved as they are. They stay out of the checksum, because untracked relations change them too.
import { getRelationTargets, Wildcard, type World } from 'bitecs'
import { hasId, type Ids, idsWithout, listIds, NOBODY } from '../../collections/id-bits.ts'
import {
  type AnyRelation,
  componentsOf,
  holdersOf,
  relatedOf,
  relationOf,
  targetOf,
} from '../../world/bitecs-storage.ts'
import type { Changes } from '../../world/changes.ts'
import { damaged, idsIn, wordsIn } from '../codec/checks.ts'

/** A saved pair is three words: subject, target, and which of the two has the other's wildcard. */
const PAIR_WORDS = 3
export const SUBJECT_MARKED = 1
export const TARGET_MARKED = 2

/** The pairs of the tracked relations in one save. */
export class Links {
  private readonly alive: Ids
  private readonly maxId: number
  private readonly tracked = new Set<unknown>()
  /** By entity: its pairs in order, and its wildcards of other entities. */
  private readonly wanted = new Map<number, Set<object>>()
  private readonly wildcards: [pair: object, holders: Ids][] = []

  constructor(alive: Ids, maxId: number) {
    this.alive = alive
    this.maxId = maxId
  }

  /** `saved` is undefined if the save has no such relation. Returns the subject and target of each pair. */
  load(name: string, relation: AnyRelation, saved: readonly unknown[] | undefined): [number, number][] {
    const what = `relation "${name}"`
    this.tracked.add(relation)
    for (const [i, pair] of [relation(Wildcard), Wildcard(relation)].entries()) {
      this.wildcards.push([pair, saved ? idsIn(saved[3 + i], this.alive, what) : new Int32Array(0)])
    }
    const words = saved ? wordsIn(saved[1], what) : NOBODY
    const pairs: [number, number][] = []
    if (words.length % PAIR_WORDS !== 0) damaged(what)
    for (let at = 0; at < words.length; at += PAIR_WORDS) {
      const [eid, target, marks] = words.subarray(at, at + PAIR_WORDS)
      if (!hasId(this.alive, eid) || target < 1 || target > this.maxId) damaged(what)
      pairs.push([eid, target])
      this.want(eid, relation(target))
      if (marks & SUBJECT_MARKED) this.want(eid, Wildcard(target))
      if (hasId(this.alive, target))
        this.want(target, marks & TARGET_MARKED ? Wildcard(eid) : Wildcard(Wildcard))
    }
    return pairs
  }

  loadMarks(marks: Int32Array): void {
    if (marks.length % 2 !== 0 || !marks.every((eid) => hasId(this.alive, eid))) damaged('its relations')
    for (let at = 0; at < marks.length; at += 2) this.want(marks[at], Wildcard(marks[at + 1]))
  }

  match(changes: Changes): void {
    if (this.tracked.size === 0) return
    const world = changes.sim.world
    for (const [eid, pair] of this.unwanted(world)) changes.setPair(eid, pair, false)
    for (const [eid, pairs] of this.wanted) {
      relatedOf(world).add(eid)
      for (const pair of pairs) {
        changes.setPair(eid, pair, true)
        // Moved to the end, so that `getRelationTargets` lists the targets in their saved order.
        const components = componentsOf(world, eid)
        if (components?.delete(pair)) components.add(pair)
      }
    }
    for (const [pair, holders] of this.wildcards) {
      const now = holdersOf(world, pair, this.maxId)
      for (const eid of listIds(idsWithout(now, holders))) changes.setPair(eid, pair, false)
      for (const eid of listIds(idsWithout(holders, now))) changes.setPair(eid, pair, true)
    }
  }

  private want(eid: number, pair: object): void {
    this.wanted.set(eid, (this.wanted.get(eid) ?? new Set([Wildcard(Wildcard)])).add(pair))
  }

  /** A wildcard stays if an untracked pair between the two entities accounts for it. */
  private unwanted(world: World): [number, object][] {
    const untracked = new Set<string>()
    const extra: [number, object][] = []
    for (const [eid, pair, relation, target] of pairsIn(world)) {
      if (relation !== Wildcard && !this.tracked.has(relation)) {
        untracked.add(`${eid} ${target}`).add(`${target} ${eid}`)
      } else if (!this.wanted.get(eid)?.has(pair)) extra.push([eid, pair])
    }
    return extra.filter(
      ([eid, pair]) => relationOf(pair) !== Wildcard || !untracked.has(`${eid} ${targetOf(pair)}`),
    )
  }
}

/** Every pair in the world whose target is an entity. */
export function pairsIn(world: World): [eid: number, pair: object, relation: AnyRelation, target: number][] {
  const pairs: ReturnType<typeof pairsIn> = []
  for (const eid of relatedOf(world)) {
    for (const pair of componentsOf(world, eid) ?? []) {
      const relation = relationOf(pair)
      const target = targetOf(pair)
      if (relation !== undefined && typeof target === 'number') pairs.push([eid, pair, relation, target])
    }
  }
  return pairs
}

/** Cuts every pair to entities that are about to go, so that no removal cascades or calls `onTargetRemoved`. */
export function unlink(changes: Changes, leaving: Ids): void {
  const world = changes.sim.world
  for (const [eid, pair, relation, target] of pairsIn(world)) {
    if (!hasId(leaving, target) || hasId(leaving, eid)) continue
    changes.setPair(eid, pair, false)
    if (relation === Wildcard || !componentsOf(world, eid)) continue
    if (getRelationTargets(world, eid, relation).length === 0) changes.setPair(eid, relation(Wildcard), false)
  }
  for (const eid of listIds(leaving)) relatedOf(world).delete(eid)
}
