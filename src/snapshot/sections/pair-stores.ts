// The stores of a relation's pairs. bitecs keeps each for good and never clears it, so a pair that is added again
// finds its old values. All that differ from a new store are saved, and a restore resets the rest.
import { Wildcard } from 'bitecs'
import type { Simulation } from '../../../components/simulation.ts'
import type { Subsystem } from '../../../components/subsystem.ts'
import { type AnyRelation, newStoreOf, pairsOf } from '../../world/bitecs-storage.ts'
import { subsystemOf } from '../../world/simulation.ts'
import { countIn, damaged, listIn } from '../codec/checks.ts'
import { Hash } from '../codec/hash.ts'
import { Capture } from '../host/capture.ts'
import { ValueHasher } from '../host/hash-values.ts'
import { loadFields } from '../host/load-fields.ts'
import { loadSubject } from '../host/migrate-fields.ts'
import { hashField, saveFields } from '../host/save-fields.ts'
import { isGroup, isHostArray, Shape } from '../host/shape.ts'
import { trackingOf } from '../host/tracked.ts'
import { isPlainObject } from '../host/value-kinds.ts'
import type { Loading, Saving } from './section.ts'

/** Stands for the wildcard's store, which holds the arrays that all of a relation's stores have in common. */
const COMMON = 0

type Pairs = readonly (readonly [subject: number, target: number])[]

interface Store {
  readonly shape: Shape
  /** Null if the host hands out the same arrays each time, so that there is no new store to compare with. */
  readonly fresh: { readonly capture: Capture; readonly digest: string } | null
}

class PairStores {
  private readonly sim: Simulation
  private readonly name: string
  private readonly relation: AnyRelation
  private readonly stores = new Map<number, Store>()
  private hasCommon = false
  private ignored: ReadonlySet<unknown> | null = null

  constructor(sim: Simulation, name: string, relation: AnyRelation) {
    this.sim = sim
    this.name = name
    this.relation = relation
  }

  /** Those of `targets` are saved even if they are as new, since a patch may change what a new one holds. */
  save({ values }: Saving, targets: ReadonlySet<number>): unknown {
    return this.used('snapshot', targets).map((target) => [
      target,
      saveFields(this.storeOf(target, 'snapshot').shape, values),
    ])
  }

  /** What one subject has in a store: an element of each array, in the shape of the store. */
  hashSubject(store: unknown, eid: number, label: string, hash: Hash, values: ValueHasher): void {
    if (trackingOf(this.sim).constants.listed.has(store)) return
    if (isGroup(store)) {
      const keys = Object.keys(store).sort()
      hash.word(6).word(keys.length)
      for (const key of keys) this.hashSubject(store[key], eid, `${label}.${key}`, hash.text(key), values)
    } else values.at(label, eid).add(hash, isHostArray(store) ? store[eid] : store)
  }

  hashAll(hash: Hash, call: string): void {
    for (const target of this.used(call))
      hash.word(target).text(this.digestOf(this.storeOf(target, call).shape, call))
  }

  load(saved: unknown, savedName: string, pairs: Pairs, loading: Loading): () => void {
    const subject = `relation "${this.name}"`
    const steps = loading.plan.fieldSteps('fields', savedName)
    const unsaved = new Set(this.used('restore'))
    let subjects: Map<number, number[]> | undefined
    const writes = listIn(saved, subject).map((item) => {
      const target = countIn(listIn(item, subject)[0], subject)
      unsaved.delete(target)
      const users = () => {
        subjects ??= subjectsByTarget(pairs)
        return Int32Array.from(subjects.get(target) ?? []).sort()
      }
      const owner = { shape: this.storeOf(target, 'restore').shape, name: this.name, subject, steps, users }
      return loadFields(owner, (item as unknown[])[1], loading)
    })
    const resets = [...unsaved].flatMap((target) => {
      const { shape, fresh } = this.storeOf(target, 'restore')
      return fresh?.capture.load(shape, loading) ?? []
    })
    return () => {
      for (const write of [...resets, ...writes]) write()
    }
  }

  /** Version 1 saved only each subject's values, in the shape of the store. */
  loadVersion1(saved: unknown, pairs: Pairs, loading: Loading): () => void {
    const subject = `relation "${this.name}"`
    const values = listIn(saved, subject)
    if (values.length !== pairs.length) damaged(subject)
    const steps = loading.plan.fieldSteps('fields', this.name)
    const writes = pairs.map(([eid, target], i) => {
      const { shape } = this.storeOf(target, 'restore')
      return loadSubject(
        { shape, name: this.name, subject, steps, users: () => Int32Array.of(eid) },
        values[i],
        loading,
      )
    })
    const reset = this.load([], this.name, pairs, loading)
    return () => {
      for (const write of [reset, ...writes]) write()
    }
  }

  /** The targets whose stores are not as new or are among `always`, ascending. */
  private used(call: string, always?: ReadonlySet<number>): number[] {
    this.commonArrays(call)
    const targets = this.hasCommon ? [COMMON] : []
    for (const [target, pair] of pairsOf(this.relation)) {
      if (typeof target !== 'number' || target < 1) continue
      if (!this.stores.has(target) && isPlainObject(pair) && Object.keys(pair).length === 0) continue
      const { shape, fresh } = this.storeOf(target, call)
      const isAlways = always?.has(target) && shape.fields(call).declared.length > 0
      if (isAlways || fresh?.digest !== this.digestOf(shape, call)) targets.push(target)
    }
    return targets.sort((a, b) => a - b)
  }

  private commonArrays(call: string): ReadonlySet<unknown> {
    if (this.ignored === null) {
      const common = sharedArrays(
        this.shapeOf(this.relation(Wildcard), call),
        this.shapeOf(newStoreOf(this.relation, 1), call),
      )
      this.hasCommon = common.length > 0
      this.ignored = new Set([...trackingOf(this.sim).constants.listed, ...common])
    }
    return this.ignored
  }

  private shapeOf(store: object, call: string): Shape {
    return new Shape(this.name, store, trackingOf(this.sim).constants.listed, call)
  }

  private storeOf(target: number, call: string): Store {
    let store = this.stores.get(target)
    if (store !== undefined) return store
    if (target === COMMON) store = { shape: this.shapeOf(this.relation(Wildcard), call), fresh: null }
    else {
      const [label, ignored] = [`${this.name}(${target})`, this.commonArrays(call)]
      const model = new Shape(label, newStoreOf(this.relation, target), ignored, call)
      const shape = new Shape(label, this.relation(target), ignored, call, model.component)
      const isNew = sharedArrays(shape, model).length === 0
      const fresh = isNew
        ? { capture: new Capture(model, trackingOf(this.sim)), digest: this.digestOf(model, call) }
        : null
      store = { shape, fresh }
    }
    this.stores.set(target, store)
    return store
  }

  private digestOf(shape: Shape, call: string): string {
    const { declared, extra } = shape.fields(call)
    const hash = new Hash()
    const values = new ValueHasher(call, trackingOf(this.sim).constants)
    for (const field of [...declared, ...extra]) hashField(field, hash.text(field.name), values)
    return `${hash.low} ${hash.high}`
  }
}

function sharedArrays(one: Shape, other: Shape): object[] {
  const arrays = new Set(other.fields('snapshot').declared.map(({ value }) => value))
  return one
    .fields('snapshot')
    .declared.map(({ value }) => value)
    .filter((value) => arrays.has(value))
}

function subjectsByTarget(pairs: Pairs): Map<number, number[]> {
  const subjects = new Map<number, number[]>()
  for (const [eid, target] of pairs) if (!subjects.get(target)?.push(eid)) subjects.set(target, [eid])
  return subjects
}

class AllPairStores implements Subsystem {
  readonly byName = new Map<string, PairStores>()

  forget(): void {}
}

export function storesOf(sim: Simulation, name: string, relation: AnyRelation): PairStores {
  const { byName } = subsystemOf(sim, AllPairStores)
  return byName.get(name) ?? (byName.set(name, new PairStores(sim, name, relation)).get(name) as PairStores)
}
