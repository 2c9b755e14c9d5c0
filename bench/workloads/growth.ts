// Ten times the size against a tenth of it. A time ratio of 10 or less means that the cost is linear or better.
import { addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, defineEvent, defineMachine, type StateConfig, send, step } from 'bitstate'
import { type Comparison, type Suite, seeded, type Trial } from '../suite.ts'

const Ping = defineEvent('ping')
const DRAIN_TICKS = 1000

/** Sends `count` events over 1,000 ticks with that many priorities, and delivers them all. */
function mail(count: number, priorities: number): Trial {
  const world = createWorld()
  addSimulation(world, { tickRate: 1000 })
  let heard = 0
  const eid = addEntity(world)
  addMachine(world, eid, defineMachine({ id: 'inbox', on: { ping: { actions: () => heard++ } } }))
  return {
    tick() {
      for (let i = 0; i < count; i++) {
        send(world, eid, Ping, { delay: seeded(i, 0, 1, DRAIN_TICKS), priority: seeded(i, 1, 1, priorities) })
      }
      for (let i = 0; i < DRAIN_TICKS; i++) step(world)
    },
    work: () => heard,
  }
}

/** Defines a ring of `count` timed states, and takes an entity round it. */
function states(count: number): Trial {
  let entries = 0
  const entry = () => entries++
  const ring: Record<string, StateConfig> = Object.fromEntries(
    Array.from({ length: count }, (_, i) => [`s${i}`, { entry, after: { 1: `s${(i + 1) % count}` } }]),
  )
  return {
    tick() {
      const world = createWorld()
      addSimulation(world)
      addMachine(world, addEntity(world), defineMachine({ id: 'ring', initial: 's0', states: ring }))
      for (let i = 0; i < count; i++) step(world)
    },
    work: () => entries,
  }
}

const tenfold = (name: string, agents: number, ticks: number): Comparison => ({
  title: `growth: ten times the ${name}`,
  ours: name,
  theirs: `ten times the ${name}`,
  agents,
  ticks,
  unlike: true,
})

export const suite: Suite = {
  contenders: {
    'pending events': (count) => mail(count, 1),
    'ten times the pending events': (count) => mail(10 * count, 1),
    'events, each of its own priority': (count) => mail(count, 1e9),
    'ten times the events, each of its own priority': (count) => mail(10 * count, 1e9),
    states,
    'ten times the states': (count) => states(10 * count),
  },
  comparisons: [
    tenfold('pending events', 100_000, 8),
    tenfold('events, each of its own priority', 10_000, 8),
    tenfold('states', 400, 20),
  ],
}
