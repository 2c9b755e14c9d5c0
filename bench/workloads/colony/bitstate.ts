import { addEntity, type World } from 'bitecs'
import {
  addMachine,
  addSimulation,
  addTree,
  BehaviorTreeSystem,
  defineEvent,
  defineMachine,
  defineTree,
  type EventOf,
  raise,
  send,
  step,
} from 'bitstate'
import type { Trial } from '../../suite.ts'
import * as rules from './rules.ts'

const Hit = defineEvent('hit', { damage: 'number' })
const Arrived = defineEvent('arrived')
const Blinker = defineMachine({
  id: 'blinker',
  initial: 'lit',
  states: { lit: { after: { 500: 'dark' } }, dark: { after: { 500: 'lit' } } },
})
const Foreman = defineTree({
  id: 'foreman',
  root: { repeat: 1_000_000, child: { sequence: [{ wait: 100 }, { action: () => true }] } },
})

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
    defineMachine(
      {
        id: `worker${kind}`,
        initial: 'alive',
        states: {
          alive: {
            initial: 'work',
            always: { guard: 'hasNoHealth', target: 'dead' },
            on: { hit: { actions: 'hurt' } },
            states: {
              work: {
                initial: 'walk',
                on: { hit: { target: 'fight', actions: 'hurt' } },
                states: {
                  walk: { entry: 'setOff', ...moving, on: { arrived: 'gather' } },
                  gather: { after: { job: 'carry' } },
                  carry: {
                    entry: 'setOff',
                    ...moving,
                    on: {
                      arrived: [
                        { guard: 'isFourthTrip', target: 'rest', actions: 'count' },
                        { target: 'walk', actions: 'count' },
                      ],
                    },
                  },
                  rest: { after: { 2000: 'walk' } },
                },
              },
              fight: { after: { 250: '$previous' } },
            },
          },
          dead: { after: { 1000: 'alive' }, exit: 'heal' },
        },
      },
      implementations,
    ),
  )
  addSimulation(world)
  for (let eid = 1; eid <= agents; eid++) {
    addMachine(world, eid, kinds[rules.kindOf(eid)])
    if (rules.blinks(eid)) addMachine(world, eid, Blinker)
  }
  addTree(world, addEntity(world), Foreman)
  let tick = 0
  return {
    tick() {
      tick++
      for (let hit = 0; hit < rules.hitsATick(agents); hit++) {
        send(world, rules.victimOf(hit, tick, agents), Hit, { data: { damage: rules.damageOf(hit, tick) } })
      }
      step(world)
      BehaviorTreeSystem(world)
    },
    work: () => rules.sum(trips),
  }
}
