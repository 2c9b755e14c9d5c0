// The tracked relations: their pairs, the stores of those, and their cached depths.
import { commitRemovals, getRelationTargets, hasComponent, IsA, Wildcard, type World } from 'bitecs'
import { addId, listIds, NOBODY } from '../../collections/id-bits.ts'
import {
  type AnyRelation,
  componentsOf,
  forgetHierarchies,
  holdersOf,
  maxIdOf,
  relatedOf,
} from '../../world/bitecs-storage.ts'
import { BitstateError, shown } from '../../world/error.ts'
import { listIn, namedIn, wordsIn } from '../codec/checks.ts'
import { trackingOf } from '../host/tracked.ts'
import { loadHierarchy, saveHierarchy } from './hierarchies.ts'
import { Links, pairsIn, SUBJECT_MARKED, TARGET_MARKED } from './links.ts'
import { matchNames } from './names.ts'
import { storesOf } from './pair-stores.ts'
import type { Saving, Section } from './section.ts'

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
