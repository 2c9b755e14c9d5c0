// Pairs, and the wildcard pairs that bitecs keeps beside them. Those do not always follow from the pairs (it
// drops `Wildcard(b)` from a when either a → b or b → a goes), and `removeEntity` relies on them, so they are
// saved as they are. They stay out of the checksum, because untracked relations change them too.
import { getRelationTargets, hasComponent, Wildcard, type World } from 'bitecs'
import { addId, hasId, type Ids, idsWithout, listIds } from '../../collections/id-bits.ts'
import {
  type AnyRelation,
  componentsOf,
  holdersOf,
  maxIdOf,
  relatedOf,
  relationOf,
  targetOf,
} from '../../world/bitecs-storage.ts'
import type { Changes } from '../../world/changes.ts'
import { BitstateError, shown } from '../../world/error.ts'
import { damaged, idsIn, listIn, refuse, wordsIn } from '../codec/checks.ts'
import type { Hash } from '../codec/hash.ts'
import { fitsStore, readStore, writeStore } from './pair-stores.ts'

/** A saved pair is three words: subject, target, and which of the two has the other's wildcard. */
const PAIR_WORDS = 3
const SUBJECT_MARKED = 1
const TARGET_MARKED = 2

/** Each subject, ascending, with its targets in bitecs's order. */
function subjectsOf(world: World, name: string, relation: AnyRelation, call: string): [number, number[]][] {
  const subjects = holdersOf(world, relation(Wildcard), maxIdOf(world))
  for (const eid of relatedOf(world)) if (componentsOf(world, eid)) addId(subjects, eid)
  return Array.from(listIds(subjects), (eid) => {
    const targets = getRelationTargets(world, eid, relation)
    for (const target of targets) {
      if (typeof target === 'number') continue
      throw new BitstateError(
        `${call}: entity ${eid} has ${name}(${shown(target)}), but a target must be an entity.`,
      )
    }
    return [eid, targets]
  })
}

export function saveRelation(world: World, name: string, relation: AnyRelation): unknown {
  const pairs: number[] = []
  const values: unknown[] = []
  for (const [eid, targets] of subjectsOf(world, name, relation, 'snapshot')) {
    for (const target of targets) {
      const subjectMark = hasComponent(world, eid, Wildcard(target)) ? SUBJECT_MARKED : 0
      const targetMark = hasComponent(world, target, Wildcard(eid)) ? TARGET_MARKED : 0
      pairs.push(eid, target, subjectMark | targetMark)
      values.push(readStore(relation(target), eid, `${name}(${target})`, 'snapshot'))
    }
  }
  const holders = [relation(Wildcard), Wildcard(relation)].map((pair) =>
    holdersOf(world, pair, maxIdOf(world)),
  )
  return [name, Int32Array.from(pairs), values, ...holders]
}

/** Returns false if there is no pair. */
export function digestRelation(world: World, name: string, relation: AnyRelation, hash: Hash): boolean {
  let found = false
  for (const [eid, targets] of subjectsOf(world, name, relation, 'checksum')) {
    for (const target of targets.sort((a, b) => a - b)) {
      hash.word(eid).word(target)
      hash.value(readStore(relation(target), eid, `${name}(${target})`, 'checksum'))
      found = true
    }
  }
  return found
}

/** The pairs of the tracked relations in one save. */
export class Links {
  private readonly alive: Ids
  private readonly maxId: number
  private readonly tracked = new Set<unknown>()
  /** By entity: its pairs in order, and its wildcards of other entities. */
  private readonly wanted = new Map<number, Set<object>>()
  private readonly values: [pair: object, eid: number, value: unknown][] = []
  private readonly wildcards: [pair: object, holders: Ids][] = []

  constructor(alive: Ids, maxId: number) {
    this.alive = alive
    this.maxId = maxId
  }

  /** `saved` is undefined if the save has no such relation. */
  load(name: string, relation: AnyRelation, saved: readonly unknown[] | undefined): void {
    const what = `relation "${name}"`
    this.tracked.add(relation)
    for (const [i, pair] of [relation(Wildcard), Wildcard(relation)].entries()) {
      this.wildcards.push([pair, saved ? idsIn(saved[3 + i], this.alive, what) : new Int32Array(0)])
    }
    if (saved === undefined) return
    const pairs = wordsIn(saved[1], what)
    const values = listIn(saved[2], what)
    if (pairs.length !== values.length * PAIR_WORDS) damaged(what)
    for (const [i, value] of values.entries()) {
      const [eid, target, marks] = pairs.subarray(i * PAIR_WORDS, (i + 1) * PAIR_WORDS)
      if (!hasId(this.alive, eid) || target < 1 || target > this.maxId) damaged(what)
      if (!fitsStore(relation(target), value)) refuse(`${what} was saved with other fields than it has here`)
      this.want(eid, relation(target))
      this.values.push([relation(target), eid, value])
      if (marks & SUBJECT_MARKED) this.want(eid, Wildcard(target))
      if (hasId(this.alive, target))
        this.want(target, marks & TARGET_MARKED ? Wildcard(eid) : Wildcard(Wildcard))
    }
  }

  write(): void {
    for (const [pair, eid, value] of this.values) writeStore(pair, eid, value)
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
function pairsIn(world: World): [eid: number, pair: object, relation: AnyRelation, target: number][] {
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
