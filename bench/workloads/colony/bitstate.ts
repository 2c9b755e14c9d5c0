// The workers keep their data in a bitecs component.
import type { World } from 'bitecs'
import { defineMachine, type EventOf, raise } from 'bitstate'
import type { Trial } from '../../suite.ts'
import { Arrived, chartOf, Hit, startColony } from './chart.ts'
import * as rules from './rules.ts'

export function bitstate(agents: number, form: 'update' | 'updateAll'): Trial {
  const { world, Worker } = rules.createColony(agents)
  const { health, left, draws, trips } = Worker
  const moving = {
    update: {
      update(world: World, eid: number) {
        if (--left[eid] === 0) raise(world, eid, Arrived)
      },
    },
    updateAll: {
      updateAll(world: World, eids: Uint32Array) {
        for (let i = 0; i < eids.length; i++) if (--left[eids[i]] === 0) raise(world, eids[i], Arrived)
      },
    },
  }[form]
  const implementations = {
    events: [Hit, Arrived],
    actions: {
      setOff(_: World, eid: number) {
        left[eid] = rules.ticksOf(eid, draws[eid]++)
      },
      hurt(_: World, eid: number, { data }: EventOf<typeof Hit>) {
        health[eid] -= data.damage
      },
      count(_: World, eid: number) {
        trips[eid]++
      },
      heal(_: World, eid: number) {
        health[eid] = rules.FULL_HEALTH
      },
    },
    guards: {
      hasNoHealth: (_: World, eid: number) => health[eid] <= 0,
      isFourthTrip: (_: World, eid: number) => trips[eid] % 4 === 3,
    },
    delays: { job: (_: World, eid: number) => rules.ticksOf(eid, draws[eid]++) * rules.TICK_MS },
  } as const
  const kinds = Array.from({ length: rules.KINDS }, (_, kind) =>
    defineMachine(chartOf(kind, moving), implementations),
  )
  return { tick: startColony(world, agents, kinds), work: () => rules.sum(trips) }
}
