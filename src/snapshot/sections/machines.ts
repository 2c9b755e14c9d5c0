// Saving machines: who has each one, who has yet to start it, and the rows of the rest.

import { Prefab } from 'bitecs'
import type { Simulation } from '../../../components/simulation.ts'
import {
  addId,
  areEqual,
  type Ids,
  idsWithout,
  isEmpty,
  listIds,
  NOBODY,
  noIds,
} from '../../collections/id-bits.ts'
import { signatureOf } from '../../events/define.ts'
import type { Chart } from '../../machine/compile/chart.ts'
import { chartOf } from '../../machine/compile/machine.ts'
import { register } from '../../machine/run/register.ts'
import { runtimeOf } from '../../machine/run/runtime.ts'
import type { Store } from '../../machine/run/store.ts'
import type { Machine } from '../../machine/types.ts'
import { reloadsOf } from '../../migration/editions.ts'
import type { Migrate } from '../../migration/migrate.ts'
import { guessRenames } from '../../migration/needs.ts'
import { listedTags, matchTags } from '../../migration/tags.ts'
import { holdersOf, maxIdOf } from '../../world/bitecs-storage.ts'
import { namedIn, refuse, wordsIn } from '../codec/checks.ts'
import type { Packer } from '../host/pack.ts'
import { digestContext, saveContext } from './context.ts'
import { sortedMachines } from './known-machines.ts'
import { layoutWords } from './layout.ts'
import { LoadedMachine } from './load-machine.ts'
import { digestRows } from './rows.ts'
import type { Digest, Loading, Section } from './section.ts'
import { type MachineSpares, workspaceOf } from './workspace.ts'

interface InUse {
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
function machinesInUse(sim: Simulation): InUse[] {
  const maxId = maxIdOf(sim.world)
  const rt = runtimeOf(sim)
  const workspace = workspaceOf(sim)
  const used: InUse[] = []
  for (const machine of sortedMachines(sim)) {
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

function gatherRows(store: Store, eids: Int32Array, spares: MachineSpares): Int32Array {
  const { cells, chart } = store
  const width = chart.firstTimerCell
  const saved = spares.rows.take(eids.length * width)
  for (let i = 0, to = 0; i < eids.length; i++) {
    for (let at = store.rowOf(eids[i]), end = at + width; at < end; at++) saved[to++] = cells[at]
  }
  return saved
}

function saveMachine({ machine, store, holders, running, waiting, spares }: InUse, values: Packer): unknown {
  const eids = listIds(running, spares.eids)
  const [rows, context] = store
    ? [gatherRows(store, eids, spares), saveContext(store, eids, values)]
    : [NOBODY, []]
  return [machine.id, layoutWords(chartOf(machine, 'snapshot')), holders, running, waiting, rows, context]
}

function digestMachine({ machine, store, holders, running, waiting }: InUse, { add, values }: Digest): void {
  const eids = listIds(running)
  add(`machine ${machine.id}`, (hash) => {
    hash.value(listIds(idsWithout(holders, running))).value(listIds(waiting))
    if (store) digestRows(store, eids, hash)
  })
  if (store?.context && eids.length > 0)
    add(`context of ${machine.id}`, (hash) => digestContext(store, eids, hash, values))
}

const WHAT = 'its machines'

export const machines: Section = {
  name: 'machines',
  save: ({ sim, values }) => machinesInUse(sim).map((used) => saveMachine(used, values)),

  digest(digest) {
    for (const used of machinesInUse(digest.sim)) digestMachine(used, digest)
  },

  load(saved, loading) {
    const { sim, listed, known, holders, newMachines } = loading
    const rt = runtimeOf(sim)
    const loaded = loadMachines(namedIn(saved, WHAT), loading)
    for (const [id, machine] of known) {
      holders.set(machine, loaded.get(id)?.holders ?? NOBODY)
      if (!rt.storeNamed(id) && (listed.machines.includes(machine) || loaded.get(id)?.runs))
        newMachines.push(machine)
    }
    checkEvents(loading)
    let tagsBefore: ReturnType<typeof listedTags>
    return {
      begin() {
        for (const machine of newMachines) register(rt, machine, 'restore')
        tagsBefore = listedTags(rt)
      },
      write() {
        rt.clearRows()
        for (const store of rt.stores) loaded.get(store.chart.id)?.write(rt, store)
      },
      match: (changes) => matchTags(rt, changes, tagsBefore, loading),
      finish() {
        for (const { waiting } of rt.stores) if (waiting.size > 0) waiting.clear()
      },
      resume() {
        for (const store of rt.stores) loaded.get(store.chart.id)?.resume(rt, store)
      },
    }
  },
}

/** By the ids that they have now. */
function loadMachines(saved: Map<string, readonly unknown[]>, loading: Loading): Map<string, LoadedMachine> {
  const { plan, needs, known, machines } = loading
  const ids = [...saved.keys()].map((id) => plan.machine(id))
  const gone = ids.filter((id): id is string => id !== null && !known.has(id))
  const guesses = guessRenames(
    gone,
    gone.length === 0 ? [] : [...known.keys()].filter((id) => !ids.includes(id)),
  )
  for (const [id, guess] of guesses) {
    const problem = `it has the machine "${id}", which this world has not registered. If it still exists, list it in { machines }`
    needs.add(problem, ['rename', 'machines', id], guess)
  }
  const loaded = new Map<string, LoadedMachine>()
  for (const [savedId, item] of saved) {
    const id = plan.machine(savedId)
    // A guess is followed, so that what its states need is listed too.
    const machine = id === null ? undefined : known.get(guesses.get(id) ?? id)
    if (machine && loaded.has(machine.id))
      refuse(`migrate gives two of the snapshot's machines the id "${machine.id}"`)
    if (machine) loaded.set(machine.id, new LoadedMachine(machine, item, loading))
    machines.set(savedId, (machine && loaded.get(machine.id)) ?? null)
  }
  return loaded
}

/** The machines that are new to the world must agree with it, and with each other, on the fields of events. */
function checkEvents({ sim, newMachines, listed }: Loading): void {
  const seen = new Map<string, string>()
  for (const { name, fields } of [...listed.events, ...newMachines.flatMap(({ events }) => events)]) {
    runtimeOf(sim).bus.checkFields(name, fields)
    const [signature, other] = [signatureOf(fields), seen.get(name)]
    if (other !== undefined && other !== signature)
      refuse(`event "${name}" has two sets of fields: ${other} and ${signature}`)
    seen.set(name, signature)
  }
}

/** The renames that reloads have made since the definitions that a save was made under. */
export function stepsSinceReloads(sim: Simulation, saved: unknown): Migrate[] {
  const reloads = reloadsOf(sim)
  if (reloads.every(({ steps }) => steps.length === 0)) return []
  return [...namedIn(saved, WHAT)].flatMap(([id, item]) => {
    const isSaved = (chart: Chart) => areEqual(layoutWords(chart), wordsIn(item[1], WHAT))
    const current = runtimeOf(sim).storeNamed(id)?.chart
    const own = reloads.filter(({ from }) => from.id === id)
    const since = current && isSaved(current) ? -1 : own.findLastIndex(({ from }) => isSaved(from))
    return since < 0 ? [] : own.slice(since).flatMap(({ steps }) => steps)
  })
}
