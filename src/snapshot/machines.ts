// Saving machines: who has each one, who has yet to start it, and the rows of the rest.
import { Prefab, type World } from 'bitecs'
import type { Part, Simulation } from '../../components/simulation.ts'
import { chartOf, isMachine } from '../machine/machine.ts'
import { runtimeOf } from '../machine/runtime.ts'
import type { Store } from '../machine/store.ts'
import type { Machine } from '../machine/types.ts'
import { partOf } from '../world/simulation.ts'
import { countComponents, holdersOf, knownComponents, maxIdOf } from './bitecs.ts'
import type { Hash } from './hash.ts'
import { addId, type Ids, idsWithout, listIds, noIds } from './ids.ts'
import { layoutWords } from './layout.ts'
import { digestRows } from './rows.ts'

/** The machines that bitecs knows as components. A prefab may have one that the world has never run. */
class Registered implements Part {
  private readonly world: World
  private seen = 0
  private machines: Machine[] = []

  constructor(sim: Simulation) {
    this.world = sim.world
  }

  list(): readonly Machine[] {
    if (this.seen !== countComponents(this.world)) {
      this.seen = countComponents(this.world)
      this.machines = [...knownComponents(this.world)].filter(isMachine)
    }
    return this.machines
  }

  forget(): void {}
}

/** By id: the machines that the world has met, and those that are only components so far. */
export function machinesOf(sim: Simulation): Map<string, Machine> {
  const machines = new Map<string, Machine>()
  for (const machine of partOf(sim, Registered).list()) machines.set(machine.id, machine)
  for (const { machine } of runtimeOf(sim).stores) machines.set(machine.id, machine)
  return machines
}

export interface InUse {
  readonly machine: Machine
  readonly store: Store | undefined
  readonly holders: Ids
  /** The holders that have started, and those that start at the next system. */
  readonly running: Ids
  readonly waiting: Ids
}

/** The machines that some entity has, in order of their ids. */
export function machinesInUse(sim: Simulation): InUse[] {
  const maxId = maxIdOf(sim.world)
  const used: InUse[] = []
  for (const [id, machine] of machinesOf(sim)) {
    const holders = holdersOf(sim.world, machine, maxId)
    if (holders.every((word) => word === 0)) continue
    const store = runtimeOf(sim).storeNamed(id)
    const running = noIds(maxId)
    let waiting = noIds(maxId)
    if (store !== undefined) {
      const { rows, stride } = store
      for (let eid = 1; eid <= maxId && eid * stride < rows.length; eid++) {
        if (rows[eid * stride] !== 0) addId(running, eid)
      }
      if (store.waiting.size > 0) {
        for (const eid of listIds(holders)) if (store.waiting.has(eid)) addId(waiting, eid)
        waiting = idsWithout(waiting, holdersOf(sim.world, Prefab, maxId))
      }
    }
    used.push({ machine, store, holders, running, waiting })
  }
  return used.sort((a, b) => (a.machine.id < b.machine.id ? -1 : 1))
}

function gatherRows({ rows, stride, chart }: Store, eids: Int32Array): Int32Array {
  const width = chart.firstTimerCell
  const saved = new Int32Array(eids.length * width)
  for (let i = 0, to = 0; i < eids.length; i++) {
    for (let at = eids[i] * stride, end = at + width; at < end; at++) saved[to++] = rows[at]
  }
  return saved
}

export function saveMachine({ machine, store, holders, running, waiting }: InUse): unknown {
  const rows = store ? gatherRows(store, listIds(running)) : new Int32Array(0)
  return [machine.id, layoutWords(chartOf(machine, 'snapshot')), holders, running, waiting, rows]
}

export function digestMachine({ store, holders, running, waiting }: InUse, hash: Hash): void {
  hash.value(listIds(idsWithout(holders, running))).value(listIds(waiting))
  if (store) digestRows(store, listIds(running), hash)
}
