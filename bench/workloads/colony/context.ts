// The workers keep their data in the machine's context, and have no arrays of their own.
import { addEntity, createWorld, type World } from 'bitecs'
import { defineMachine, type EventOf, getContext, raise } from 'bitstate'
import type { Trial } from '../../suite.ts'
import { Arrived, chartOf, Hit, startColony } from './chart.ts'
import * as rules from './rules.ts'

const FIRST = { health: rules.FULL_HEALTH, left: 0, draws: 0, trips: 0 }
type Given = { context: typeof FIRST }

const moving = {
  update(world: World, eid: number, { context }: Given) {
    if (--context.left === 0) raise(world, eid, Arrived)
  },
}
const implementations = {
  events: [Hit, Arrived],
  actions: {
    setOff(_: World, eid: number, { context }: Given) {
      context.left = rules.ticksOf(eid, context.draws++)
    },
    hurt(_: World, __: number, { context, data }: EventOf<typeof Hit> & Given) {
      context.health -= data.damage
    },
    count(_: World, __: number, { context }: Given) {
      context.trips++
    },
    heal(_: World, __: number, { context }: Given) {
      context.health = rules.FULL_HEALTH
    },
  },
  guards: {
    hasNoHealth: (_: World, __: number, { context }: Given) => context.health <= 0,
    isFourthTrip: (_: World, __: number, { context }: Given) => context.trips % 4 === 3,
  },
  delays: {
    job: (_: World, eid: number, { context }: Given) => rules.ticksOf(eid, context.draws++) * rules.TICK_MS,
  },
} as const

export function withContext(agents: number): Trial {
  const kinds = Array.from({ length: rules.KINDS }, (_, kind) =>
    defineMachine({ ...chartOf(kind, moving), context: FIRST }, implementations),
  )
  const world = createWorld()
  const eids = Array.from({ length: agents }, () => addEntity(world))
  return {
    tick: startColony(world, agents, kinds),
    work: () =>
      eids.reduce((total, eid) => total + getContext(world, eid, kinds[rules.kindOf(eid)]).trips, 0),
  }
}
