// The calls that give an entity a machine and take it away.
import { addComponent, hasComponent, Prefab, removeComponent, type World } from 'bitecs'
import { endCall, report, wrapped } from '../../world/calls.ts'
import { BitstateError } from '../../world/error.ts'
import { checkPrefabs } from '../../world/new-components.ts'
import { checkOptions } from '../../world/options.ts'
import { generationOf, isAlive, notAnEntity, registerEntity, simulationOf } from '../../world/simulation.ts'
import { chartOf } from '../compile/machine.ts'
import type { AnyContext, Machine } from '../types.ts'
import { register, shouldRun } from './register.ts'
import { type Runtime, runtimeOf } from './runtime.ts'
import { checkDepth, start, stop } from './start-stop.ts'
import type { Store } from './store.ts'

/**
 * Enters the machine's initial state before it returns. Does nothing if it already runs; a prefab never does.
 * `context` gives some fields other first values than the machine's own.
 */
export function addMachine<Context extends AnyContext, W extends World>(
  world: NoInfer<W>,
  eid: number,
  machine: Machine<string, Context, W>,
  options?: { context?: Partial<NoInfer<Context>> },
): void
export function addMachine(
  world: World,
  eid: number,
  machine: Machine,
  options?: { context?: object },
): void {
  const sim = simulationOf(world)
  const rt = runtimeOf(sim)
  const generation = registerEntity(sim, eid) || notAnEntity(eid, 'addMachine')
  const store = register(rt, machine, 'addMachine')
  const values = options === undefined ? undefined : firstValues(rt, store, eid, options)
  if (store.has(eid)) return
  if (sim.newTags.size !== 0) checkPrefabs(sim, 'addMachine')
  checkDepth(rt, 'addMachine', eid)
  sim.busy++
  try {
    addComponent(world, eid, store.machine)
  } catch (cause) {
    report(sim, wrapped(`An observer of machine "${machine.id}" on entity ${eid}`, cause))
  }
  // The host's observers have just run, and may have undone or finished the job.
  if (isAlive(sim, eid, generation) && !store.has(eid) && shouldRun(rt, store, eid))
    start(rt, store, eid, values)
  endCall(sim)
}

function firstValues(rt: Runtime, store: Store, eid: number, options: { context?: object }) {
  checkOptions('addMachine', options, ['context'])
  const values = options.context as Record<string, unknown> | undefined
  if (values === undefined) return values
  const { context, chart } = store
  if (store.has(eid)) {
    throw new BitstateError(
      `addMachine: entity ${eid} already runs machine "${chart.id}". To change its context, use getContext.`,
    )
  }
  if (context === null)
    throw new BitstateError(`addMachine: machine "${chart.id}" has no context to give values to.`)
  if (hasComponent(rt.world, eid, Prefab)) {
    throw new BitstateError(
      'addMachine: a prefab never runs, so it has no context. Give the values to each instance.',
    )
  }
  checkOptions('addMachine, context', values, context.names)
  for (const field of context.fields)
    if (values[field.name] !== undefined) context.checked(field, values[field.name])
  return values
}

/** Runs the exit actions once, innermost first, and takes the machine away. Does nothing if it is absent. */
export function removeMachine(world: World, eid: number, machine: Machine): void {
  const sim = simulationOf(world)
  const rt = runtimeOf(sim)
  const store = rt.storeFor(chartOf(machine, 'removeMachine'))
  if (!Number.isInteger(eid)) notAnEntity(eid, 'removeMachine')
  if (!store?.has(eid)) {
    if (generationOf(sim, eid) !== 0) removeComponent(world, eid, machine)
    return
  }
  checkDepth(rt, 'removeMachine', eid)
  sim.busy++
  stop(rt, store, eid)
  endCall(sim)
}
