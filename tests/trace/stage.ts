import { addEntity, createWorld, type World } from 'bitecs'
import { addMachine, addSimulation, type Explanation, type Machine, startTrace, step } from 'bitstate'

/** A world at 10 ticks a second, traced from its start unless told not to be. */
export function stage(traced = true) {
  const world = createWorld()
  addSimulation(world, { seed: 'trace', tickRate: 10 })
  if (traced) startTrace(world)
  return {
    world,
    spawn(...machines: Machine[]): number {
      const eid = addEntity(world)
      for (const machine of machines) addMachine(world, eid, machine)
      return eid
    },
    run(ticks: number, tick: (world: World) => void = step): void {
      for (let i = 0; i < ticks; i++) tick(world)
    },
  }
}

/** Each step as `link entity from>to event`, which is all that most tests need. */
export const chainOf = ({ steps }: Explanation): string[] =>
  steps.map(({ link, entry }) => {
    const what =
      entry.kind === 'transition'
        ? `${entry.from}>${entry.to}`
        : entry.kind === 'node'
          ? `${entry.node}:${entry.to}`
          : entry.kind
    return [link, entry.entity, what, entry.event].filter((part) => part !== null && part !== '').join(' ')
  })
