// Saving machines: who has each one, who has yet to start it, and the rows of the rest.

import { Prefab } from 'bitecs'
import type { Simulation } from '../../../components/simulation.ts'
import type { Subsystem } from '../../../components/subsystem.ts'
import { addId, type Ids, idsWithout, isEmpty, listIds, noIds } from '../../collections/id-bits.ts'
import { chartOf, isMachine } from '../../machine/compile/machine.ts'
import { runtimeOf } from '../../machine/run/runtime.ts'
import type { Store } from '../../machine/run/store.ts'
import type { Machine } from '../../machine/types.ts'
import { countComponents, holdersOf, knownComponents, maxIdOf } from '../../world/bitecs-storage.ts'
import { subsystemOf } from '../../world/simulation.ts'
import type { Hash } from '../codec/hash.ts'
import { layoutWords } from './layout.ts'
import { digestRows } from './rows.ts'
import { type MachineSpares, workspaceOf } from './workspace.ts'

/** The world's machines. A prefab may have one that the world has never run, which only bitecs knows. */
class Known implements Subsystem {
  private readonly sim: Simulation
  private componentCount = -1
  private running: Machine[] = []
  byId = new Map<string, Machine>()
  /** In order of their ids. */
  sorted: Machine[] = []

  constructor(sim: Simulation) {
    this.sim = sim
  }

  refresh(): this {
    const { world } = this.sim
    const { stores } = runtimeOf(this.sim)
    const isCurrent =
      this.componentCount === countComponents(world) &&
      this.running.length === stores.length &&
      stores.every((store, i) => store.machine === this.running[i])
    if (isCurrent) return this
    this.componentCount = countComponents(world)
    this.running = stores.map((store) => store.machine)
    const machines = [...[...knownComponents(world)].filter(isMachine), ...this.running]
    this.byId = new Map(machines.map((machine) => [machine.id, machine]))
    this.sorted = [...this.byId.values()].sort((a, b) => (a.id < b.id ? -1 : 1))
    return this
  }

  forget(): void {}
}

/** By id: the machines that the world has registered, and those that are only components so far. */
export const machinesOf = (sim: Simulation): ReadonlyMap<string, Machine> =>
  subsystemOf(sim, Known).refresh().byId

export interface InUse {
  readonly machine: Machine
  readonly store: Store | undefined
  readonly holders: Ids
  /** The holders that have started, and those that start at the next system. */
  readonly running: Ids
  readonly waiting: Ids
  readonly spares: MachineSpares
}

function addStarted(running: Ids, { members }: Store): void {
  members.pin()
  for (let i = 0; i < members.count; i++) addId(running, members.ids[i])
  members.unpin()
}

/** The machines that some entity has, in order of their ids. Their sets last until the next call. */
export function machinesInUse(sim: Simulation): InUse[] {
  const maxId = maxIdOf(sim.world)
  const rt = runtimeOf(sim)
  const workspace = workspaceOf(sim)
  const used: InUse[] = []
  for (const machine of subsystemOf(sim, Known).refresh().sorted) {
    const spares = workspace.sparesOf(machine.id)
    const holders = holdersOf(sim.world, machine, maxId, spares.holders)
    if (isEmpty(holders)) continue
    const store = rt.storeNamed(machine.id)
    const running = noIds(maxId, spares.running)
    let waiting = noIds(maxId, spares.waiting)
    if (store !== undefined) {
      addStarted(running, store)
      if (store.waiting.size > 0) {
        for (const eid of listIds(holders)) if (store.waiting.has(eid)) addId(waiting, eid)
        waiting = idsWithout(waiting, holdersOf(sim.world, Prefab, maxId))
      }
    }
    used.push({ machine, store, holders, running, waiting, spares })
  }
  return used
}

function gatherRows(store: Store, running: Ids, spares: MachineSpares): Int32Array {
  const { cells, chart } = store
  const width = chart.firstTimerCell
  const eids = listIds(running, spares.eids)
  const saved = spares.rows.take(eids.length * width)
  for (let i = 0, to = 0; i < eids.length; i++) {
    for (let at = store.rowOf(eids[i]), end = at + width; at < end; at++) saved[to++] = cells[at]
  }
  return saved
}

export function saveMachine({ machine, store, holders, running, waiting, spares }: InUse): unknown {
  const rows = store ? gatherRows(store, running, spares) : new Int32Array(0)
  return [machine.id, layoutWords(chartOf(machine, 'snapshot')), holders, running, waiting, rows]
}

export function digestMachine({ store, holders, running, waiting }: InUse, hash: Hash): void {
  hash.value(listIds(idsWithout(holders, running))).value(listIds(waiting))
  if (store) digestRows(store, listIds(running), hash)
}
