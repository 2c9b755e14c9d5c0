// The workers' machine and the world around it. The contenders differ only in the hooks that they give it.
import { addEntity, type World } from 'bitecs'
import {
  addMachine,
  addSimulation,
  addTree,
  BehaviorTreeSystem,
  defineEvent,
  defineMachine,
  defineTree,
  type Machine,
  send,
  step,
} from 'bitstate'
import * as rules from './rules.ts'

export const Hit = defineEvent('hit', { damage: 'number' })
export const Arrived = defineEvent('arrived')
const Blinker = defineMachine({
  id: 'blinker',
  initial: 'lit',
  states: { lit: { after: { 500: 'dark' } }, dark: { after: { 500: 'lit' } } },
})
const Foreman = defineTree({
  id: 'foreman',
  root: { repeat: 1_000_000, child: { sequence: [{ wait: 100 }, { action: () => true }] } },
})

/** `moving` has the `update` or `updateAll` of the states that walk. */
export const chartOf = <Moving extends object>(kind: number, moving: Moving) =>
  ({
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
  }) as const

/** Starts the entities from 1 up on their machines, and returns the function that plays a tick. */
export function startColony(world: World, agents: number, kinds: readonly Machine[]): () => void {
  addSimulation(world)
  for (let eid = 1; eid <= agents; eid++) {
    addMachine(world, eid, kinds[rules.kindOf(eid)])
    if (rules.blinks(eid)) addMachine(world, eid, Blinker)
  }
  addTree(world, addEntity(world), Foreman)
  let tick = 0
  return () => {
    tick++
    for (let hit = 0; hit < rules.hitsATick(agents); hit++) {
      send(world, rules.victimOf(hit, tick, agents), Hit, { data: { damage: rules.damageOf(hit, tick) } })
    }
    step(world)
    BehaviorTreeSystem(world)
  }
}
