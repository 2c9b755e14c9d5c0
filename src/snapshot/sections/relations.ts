// Pairs, and the wildcard pairs that bitecs keeps beside them. Those do not always follow from the pairs (it
// drops `Wildcard(b)` from a when either a → b or b → a goes), and `removeEntity` relies on them, so they are
// saved as they are. They stay out of the checksum, because untracked relations change them too.
import { commitRemovals, getRelationTargets, hasComponent, IsA, Wildcard, type World } from 'bitecs'
import { addId, hasId, type Ids, idsWithout, listIds, NOBODY } from '../../collections/id-bits.ts'
import {
  type AnyRelation,
  componentsOf,
  forgetHierarchies,
  holdersOf,
  maxIdOf,
  relatedOf,
  relationOf,
  targetOf,
} from '../../world/bitecs-storage.ts'
import type { Changes } from '../../world/changes.ts'
import { BitstateError, shown } from '../../world/error.ts'
import { damaged, idsIn, listIn, namedIn, wordsIn } from '../codec/checks.ts'
import { trackingOf } from '../host/tracked.ts'
import { loadHierarchy, saveHierarchy } from './hierarchies.ts'
import { matchNames } from './names.ts'
import { storesOf } from './pair-stores.ts'
import type { Saving, Section } from './section.ts'

/** A saved pair is three words: subject, target, and which of the two has the other's wildcard. */
const PAIR_WORDS = 3
const SUBJECT_MARKED = 1
const TARGET_MARKED = 2
const WHAT = 'its relations'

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

function saveRelation(saving: Saving, name: string, relation: AnyRelation): unknown {
  const { sim, maxId } = saving
  const { world } = sim
  const pairs: number[] = []
  const targets = new Set<number>()
  for (const [eid, own] of subjectsOf(world, name, relation, 'snapshot')) {
    for (const target of own) {
      const subjectMark = hasComponent(world, eid, Wildcard(target)) ? SUBJECT_MARKED : 0
      const targetMark = hasComponent(world, target, Wildcard(eid)) ? TARGET_MARKED : 0
      pairs.push(eid, target, subjectMark | targetMark)
      targets.add(target)
    }
  }
  const stores = storesOf(sim, name, relation).save(saving, targets)
  const holders = [relation(Wildcard), Wildcard(relation)].map((pair) => holdersOf(world, pair, maxId))
  return [name, Int32Array.from(pairs), stores, ...holders, saveHierarchy(world, relation)]
}

/** Holder and target of each wildcard that no pair accounts for. Instances inherit those of their prefab. */
function inheritedMarks(world: World): Int32Array {
  const pairs = pairsIn(world)
  const related = new Set(
    pairs.flatMap(([eid, , relation, target]) =>
      relation === Wildcard ? [] : [`${eid} ${target}`, `${target} ${eid}`],
    ),
  )
  const marks = pairs
    .filter(([eid, , , target]) => componentsOf(world, target) && !related.has(`${eid} ${target}`))
    .sort((a, b) => a[0] - b[0] || a[3] - b[3])
  return Int32Array.from(marks.flatMap(([eid, , , target]) => [eid, target]))
}

export const relations: Section = {
  name: 'relations',

  save(saving) {
    const { relations } = trackingOf(saving.sim)
    const inherits = relations.some(({ relation }) => relation === IsA)
    return [
      relations.map(({ name, relation }) => saveRelation(saving, name, relation)),
      inherits ? inheritedMarks(saving.sim.world) : NOBODY,
    ]
  },

  digest({ sim, call, values, isThorough, add }) {
    for (const { name, relation } of trackingOf(sim).relations) {
      add(`relation ${name}`, (hash) => {
        const stores = storesOf(sim, name, relation)
        let found = isThorough
        for (const [eid, targets] of subjectsOf(sim.world, name, relation, call)) {
          for (const target of targets.sort((a, b) => a - b)) {
            stores.hashSubject(
              relation(target),
              eid,
              `${name}(${target})`,
              hash.word(eid).word(target),
              values,
            )
            found = true
          }
        }
        if (isThorough) stores.hashAll(hash, call)
        return found
      })
    }
  },

  load(value, loading) {
    const { sim, entities, format } = loading
    const { world } = sim
    const { relations } = trackingOf(sim)
    const [items, marks] = listIn(value, WHAT)
    const saved = matchNames(loading, 'relation', namedIn(items, WHAT), relations)
    const links = new Links(entities.alive, entities.maxId)
    const writes: (() => void)[] = []
    const hierarchies: (() => void)[] = []
    for (const { name, relation } of relations) {
      const item = saved.get(name)
      const pairs = links.load(name, relation, item)
      const stores = storesOf(sim, name, relation)
      if (item && format === 1) writes.push(stores.loadVersion1(item[2], pairs, loading))
      else writes.push(stores.load(item?.[2] ?? [], (item?.[0] ?? name) as string, pairs, loading))
      hierarchies.push(loadHierarchy(world, relation, item?.[5], WHAT))
    }
    links.loadMarks(wordsIn(marks, WHAT))
    return {
      write() {
        for (const write of writes) write()
      },
      match: (changes) => links.match(changes),
      finish(changes) {
        if (changes.count > 0) {
          forgetHierarchies(world)
          // A `Hierarchy` query would not, and so would list the entities that have just gone.
          commitRemovals(world)
        }
        for (const write of hierarchies) write()
      },
    }
  },
}

/** The pairs of the tracked relations in one save. */
class Links {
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
    if (marks.length % 2 !== 0 || !marks.every((eid) => hasId(this.alive, eid))) damaged(WHAT)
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
