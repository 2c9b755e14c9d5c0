import type { World } from 'bitecs'
import { chartOf } from '../machine/compile/machine.ts'
import { register } from '../machine/run/register.ts'
import { type Runtime, runtimeOf } from '../machine/run/runtime.ts'
import type { Store } from '../machine/run/store.ts'
import type { Machine } from '../machine/types.ts'
import { endCall, idleSimulation } from '../world/calls.ts'
import { Changes } from '../world/changes.ts'
import { BitstateError } from '../world/error.ts'
import { checkOptions, nearestName } from '../world/options.ts'
import { Carrier } from './carry.ts'
import { reloadsOf, succeed, succeedUnseen } from './editions.ts'
import { Handover } from './handover.ts'
import { layoutOf } from './layout.ts'
import { checkMigrate, type Migrate } from './migrate.ts'
import { entryOf, Plan } from './plan.ts'
import { StateMigration } from './states.ts'
import { listedTags, matchTags } from './tags.ts'
import { stepsThroughUses } from './used.ts'

const CALL = 'reloadMachine'

/** The settings of `reloadMachine`. */
export interface ReloadOptions {
  /** What the edit renamed or moved, as for `restore`: its `states`, and its `context` and `rename.context`. */
  migrate?: Migrate | readonly Migrate[]
}

/**
 * Replaces the world's machine of the same id, between systems. Entities keep their states, history, entry ticks
 * and timers by name. A state that is gone is exited, and its nearest surviving ancestor's initial state entered.
 * The old object stays a name for the machine. Returns false if the world had none yet, and later uses get this one.
 */
export function reloadMachine(world: World, next: Machine, options: ReloadOptions = {}): boolean {
  const sim = idleSimulation(world, CALL)
  const rt = runtimeOf(sim)
  const chart = chartOf(next, CALL)
  checkOptions(CALL, options, ['migrate'])
  const given = checkMigrate(CALL, options.migrate ?? [])
  const own = given.map((step) => ownPartOf(step, chart.id))
  const steps = [...own, ...stepsThroughUses(given, chart)]
  const old = rt.storeNamed(chart.id)
  if (old?.machine === next) return true
  for (const { name, fields } of next.events) rt.bus.checkFields(name, fields)
  const plan = new Plan(steps)
  const migration =
    old && new StateMigration(layoutOf(old.chart), chart, (path) => plan.state(chart.id, path))
  for (const { states } of [...own.slice(-1), ...stepsThroughUses(given.slice(-1), chart)])
    if (migration) checkTargets(migration, states?.[chart.id] ?? {})
  sim.busy++
  try {
    const carrier = old && migration && new Carrier(rt, old, migration, plan.fieldSteps('context', chart.id))
    for (const { tree } of chart.hosting) tree?.activity.reload(world)
    if (old && migration && carrier) {
      for (const event of next.events) rt.bus.channelOf(event, CALL)
      reloadsOf(sim).push({ from: old.chart, steps })
      replace(rt, old, rt.newStore(next), migration, carrier)
    } else {
      register(rt, next, CALL)
      succeedUnseen(rt, chart.id)
    }
  } finally {
    endCall(sim)
  }
  return old !== undefined
}

/** A patch may hold entries for the rest of the game too, which a reload of one machine leaves alone. */
function ownPartOf({ states, context, rename }: Migrate, id: string): Migrate {
  const own = <Entry>(entries: Readonly<Record<string, Entry>> | undefined) => {
    const entry = entryOf(entries, id)
    return entry && { [id]: entry }
  }
  return { states: own(states), context: own(context), rename: { context: own(rename?.context) } }
}

/** A misspelt new path would otherwise move its entities without a word. */
function checkTargets({ layout, chart }: StateMigration, paths: Readonly<Record<string, string>>): void {
  for (const [from, to] of Object.entries(paths)) {
    if (chart.byPath.has(to) || !layout.states.some(([path]) => path === from)) continue
    const nearest = nearestName(to, [...chart.byPath.keys()])
    throw new BitstateError(
      `${CALL}: migrate sends "${from}" to "${to}", which machine "${chart.id}" does not have.` +
        (nearest ? ` Did you mean "${nearest}"?` : ''),
    )
  }
}

function replace(rt: Runtime, old: Store, store: Store, migration: StateMigration, carrier: Carrier): void {
  const handover = new Handover(rt, old, migration)
  const before = old.members.toArray()
  for (const eid of before) if (old.has(eid)) handover.leave(eid)

  const tags = listedTags(rt)
  const eids = old.members.toArray()
  for (const eid of eids) carrier.carry(store, eid)
  for (const eid of old.waiting) store.waiting.add(eid)
  const changes = new Changes(rt.sim, CALL)
  succeed(rt, changes, old, store)
  matchTags(rt, changes, tags)

  // One that lost the machine in an exit action may still have raised events for its other machines.
  for (const eid of new Set([...before, ...eids])) handover.arrive(store, eid, carrier.unlisted.get(eid))
}
