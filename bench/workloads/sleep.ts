// Each agent waits 1 to 600 ticks for a delayed event, runs an entry action and waits again.
import { addEntity, createWorld, query } from 'bitecs'
import { addMachine, addSimulation, defineEvent, defineMachine, send, step } from 'bitstate'
import { type Suite, seeded, type Trial } from '../suite.ts'

const TICK_MS = 20
const napTicks = (agent: number, wakes: number) => seeded(agent, wakes, 1, 600)
const sum = (column: Int32Array) => column.reduce((total, value) => total + value, 0)

function bitstate(agents: number): Trial {
  const Wake = defineEvent('wake')
  const wakes = new Int32Array(agents + 1)
  const Sleeper = defineMachine({
    id: 'sleeper',
    initial: 'asleep',
    states: {
      asleep: {
        entry: (world, eid) => void send(world, eid, Wake, { delay: napTicks(eid, wakes[eid]++) * TICK_MS }),
        on: { wake: { target: 'asleep', reenter: true } },
      },
    },
  })
  const world = createWorld()
  addSimulation(world, { tickRate: 1000 / TICK_MS })
  for (let i = 0; i < agents; i++) addMachine(world, addEntity(world), Sleeper)
  return { tick: () => step(world), work: () => sum(wakes) }
}

function countdown(agents: number): Trial {
  const Sleeper = { left: new Int32Array(agents + 1), wakes: new Int32Array(agents + 1) }
  const { left, wakes } = Sleeper
  const world = createWorld()
  for (let i = 0; i < agents; i++) {
    const eid = addEntity(world, Sleeper)
    left[eid] = napTicks(eid, wakes[eid]++)
  }
  return {
    tick() {
      const eids = query(world, [Sleeper])
      for (let i = 0; i < eids.length; i++) {
        const eid = eids[i]
        if (--left[eid] === 0) left[eid] = napTicks(eid, wakes[eid]++)
      }
    },
    work: () => sum(wakes),
  }
}

export const suite: Suite = {
  contenders: { bitstate, countdown },
  comparisons: [
    {
      title: 'sleep: against a countdown',
      ours: 'bitstate',
      theirs: 'countdown',
      agents: 1_000_000,
      ticks: 1200,
    },
  ],
}
