import type { World } from 'bitecs'
import { NEXT_ROW } from '../../../components/machine-state.ts'
import { NO_CONTEXT } from '../../events/channel.ts'
import { BitstateError } from '../../world/error.ts'
import { notAnEntity, simulationOf } from '../../world/simulation.ts'
import { chartOf, stateAt } from '../compile/machine.ts'
import type { AnyContext, Machine } from '../types.ts'
import { type Runtime, runtimeOf } from './runtime.ts'
import type { Store } from './store.ts'

function storeToRead(world: World, eid: number, machine: Machine, call: string): Store | undefined {
  if (!Number.isInteger(eid)) notAnEntity(eid, call)
  return runtimeOf(simulationOf(world)).storeFor(chartOf(machine, call))
}

/** After a hot reload, paths are those of the definition that the world runs. */
const stateOf = (store: Store | undefined, machine: Machine, path: string, call: string) =>
  stateAt(store?.chart ?? chartOf(machine, call), path, call)

/** Whether the entity is in that state or below it. A path is dotted keys from the root: `'attack.windup'`. */
export function isIn<Path extends string>(
  world: World,
  eid: number,
  machine: Machine<Path>,
  path: NoInfer<Path>,
): boolean {
  const store = storeToRead(world, eid, machine, 'isIn')
  const state = stateOf(store, machine, path, 'isIn')
  return store?.isActive(eid, state) ?? false
}

/** The paths of the entity's active leaves, in document order; none without the machine. */
export function getStates<Path extends string>(world: World, eid: number, machine: Machine<Path>): Path[] {
  const active = storeToRead(world, eid, machine, 'getStates')?.activeStates(eid) ?? []
  return active
    .filter((state, i) => state.parent !== null && active[i + 1]?.parent !== state)
    .map(({ path }) => path as Path)
}

/** The entities in that state or below it, ascending, in a new array. */
export function entitiesIn<Path extends string>(
  world: World,
  machine: Machine<Path>,
  path: NoInfer<Path>,
): Uint32Array {
  const store = storeToRead(world, 0, machine, 'entitiesIn')
  const state = stateOf(store, machine, path, 'entitiesIn')
  if (store === undefined) return new Uint32Array(0)
  const running = store.setOf(state).toArray()
  const finished = store.finishedCell < 0 ? null : store.setOf(state, true)
  if (!finished?.size) return running
  const all = new Uint32Array(running.length + finished.size)
  all.set(running)
  all.set(finished.toArray(), running.length)
  return all.sort()
}

/** Milliseconds since the entity entered that state; 0 if it is not in it. */
export function timeInState<Path extends string>(
  world: World,
  eid: number,
  machine: Machine<Path>,
  path: NoInfer<Path>,
): number {
  const store = storeToRead(world, eid, machine, 'timeInState')
  const state = stateOf(store, machine, path, 'timeInState')
  if (!store?.isActive(eid, state)) return 0
  const { tick, tickRate } = simulationOf(world)
  return (((tick - store.enteredAt(eid, state)) >>> 0) * 1000) / tickRate
}

/**
 * The entity's context for that machine, to read and write. It stays that entity's while the machine runs, and
 * throws after. For a machine that another has in `use`, it is the context of the one that the entity runs.
 */
export function getContext<Context extends AnyContext>(
  world: World,
  eid: number,
  machine: Machine<string, Context>,
): Context
export function getContext(world: World, eid: number, machine: Machine): object {
  const rt = runtimeOf(simulationOf(world))
  const own = storeToRead(world, eid, machine, 'getContext')
  const row = own?.rowOf(eid) || rowOfUser(rt, eid, machine)
  if (row === 0) {
    throw new BitstateError(
      `getContext: entity ${eid} does not run machine "${machine.id}". Call addMachine first.`,
    )
  }
  return rt.storeOfRow(row).context?.hostView(eid, row) ?? NO_CONTEXT
}

/** The row of the entity's machine that has this one in `use`, or 0. Of several, the one whose hook is running. */
function rowOfUser(rt: Runtime, eid: number, { id }: Machine): number {
  const running = rt.frames.depth === 0 ? 0 : rt.frames.innermost.slot
  let found = 0
  let other = 0
  for (let row = rt.state.firstRowOf(eid); row !== 0; row = rt.state.cells[row + NEXT_ROW]) {
    const { chart, slot } = rt.storeOfRow(row)
    if (!chart.uses.has(id)) continue
    if (slot === running) return row
    other = found
    found = row
  }
  if (other === 0) return found
  const [first, second] = [other, found].map((row) => rt.storeOfRow(row).chart.id)
  throw new BitstateError(
    `getContext: entity ${eid} runs "${id}" in both machine "${first}" and machine "${second}". Name one of those.`,
  )
}
