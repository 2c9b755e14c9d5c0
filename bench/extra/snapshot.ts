// A save and a restore: beside the match's own tick, beside bitecs's serializer, and at ten times the size.
import { addEntity, createWorld } from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import {
  addMachine,
  addSimulation,
  defineMachine,
  getTick,
  restore,
  snapshot,
  step,
  trackComponents,
} from 'bitstate'
import { createMatch, tickMatch } from 'bitstate/match'
import { type Suite, seeded, type Trial } from '../suite.ts'

const TICK_MS = 20
const MATCH_TICKS = 25
const napTicks = (eid: number) => seeded(eid, 0, 1, 600)

/** Counts the restores that left the clock where it was saved. */
function roundTrips(world: object, times = 1): Trial {
  const tick = getTick(world)
  let done = 0
  return {
    tick() {
      for (let i = 0; i < times; i++) restore(world, snapshot(world))
      if (getTick(world) === tick) done++
    },
    work: () => done,
  }
}

function matchInPlay() {
  const match = createMatch({ seed: 1 })
  for (let i = 0; i < 5000; i++) tickMatch(match)
  return match
}

function matchTicks(): Trial {
  const match = matchInPlay()
  const start = getTick(match)
  return {
    tick() {
      for (let i = 0; i < MATCH_TICKS; i++) tickMatch(match)
    },
    work: () => (getTick(match) - start) / MATCH_TICKS,
  }
}

function positions(agents: number) {
  const column = (draw: number) =>
    Float32Array.from({ length: agents + 1 }, (_, eid) => seeded(eid, draw, 0, 999))
  return { x: column(1), y: column(2) }
}

/** Each agent has a position, a state and a running timer. */
function crowd(agents: number) {
  const Agent = defineMachine(
    {
      id: 'agent',
      initial: 'idle',
      states: { idle: { after: { nap: 'busy' } }, busy: { after: { nap: 'idle' } } },
    },
    { delays: { nap: (_, eid) => napTicks(eid) * TICK_MS } },
  )
  const Position = positions(agents)
  const world = createWorld()
  addSimulation(world, { tickRate: 1000 / TICK_MS })
  trackComponents(world, { Position })
  for (let i = 0; i < agents; i++) addMachine(world, addEntity(world, Position), Agent)
  for (let i = 0; i < 100; i++) step(world)
  return world
}

/** The same facts as columns. Each id is mapped to itself, so that loading creates no entity. */
function serialization(agents: number): Trial {
  const Position = positions(agents)
  const words = () => new Int32Array(agents + 1)
  const Agent = { state: words(), since: words(), due: words().map((_, eid) => napTicks(eid)) }
  const world = createWorld()
  const ids = new Map<number, number>()
  for (let i = 1; i <= agents; i++) ids.set(i, addEntity(world, Position, Agent))
  const serialize = createSnapshotSerializer(world, [Position, Agent])
  const deserialize = createSnapshotDeserializer(world, [Position, Agent])
  let done = 0
  return {
    tick() {
      if (deserialize(serialize(), ids).size === agents) done++
    },
    work: () => done,
  }
}

export const suite: Suite = {
  contenders: {
    match: () => roundTrips(matchInPlay()),
    matchTicks,
    crowd: (agents) => roundTrips(crowd(agents)),
    tenthTenTimes: (agents) => roundTrips(crowd(agents / 10), 10),
    serialization,
  },
  comparisons: [
    {
      title: `save and restore: the match, against ${MATCH_TICKS} of its ticks`,
      ours: 'match',
      theirs: 'matchTicks',
      agents: 22,
      ticks: 3000,
    },
    {
      title: 'save and restore: against bitecs/serialization',
      ours: 'crowd',
      theirs: 'serialization',
      agents: 100_000,
      ticks: 16,
    },
    {
      title: 'save and restore: a million, against 100,000 ten times',
      ours: 'crowd',
      theirs: 'tenthTenTimes',
      agents: 1_000_000,
      ticks: 10,
    },
  ],
}
