import { defineMachine, type Implementations } from 'bitstate'
import { between, clamp } from '../../common/sim/body.ts'
import { type House, Lock, Open, Shut, TICK_RATE, Unlock } from './world.ts'

const OPENING_SECONDS = 0.7
const SLAMMING_SECONDS = 0.15

const swingBy = (step: number) => (world: House, eid: number) => {
  world.Door.swing[eid] = clamp(world.Door.swing[eid] + step, 0, 1)
}

export const door = {
  events: [Open, Shut, Lock, Unlock],
  actions: {
    swingOpen: swingBy(1 / (OPENING_SECONDS * TICK_RATE)),
    slam: swingBy(-1 / (SLAMMING_SECONDS * TICK_RATE)),
  },
  guards: { isHaunted: (world, eid) => world.Door.haunted[eid] === 1 },
  delays: { whim: (world, eid) => between(world, eid, 1500, 12_000) },
} satisfies Implementations<House>

export const DoorMachine = defineMachine(
  {
    id: 'door',
    initial: 'locked',
    states: {
      open: {
        update: 'swingOpen',
        on: { shut: 'shut', lock: 'locked' },
        after: {
          whim: [
            { target: 'shut', guard: 'isHaunted', weight: 40 },
            { target: 'locked', guard: 'isHaunted', weight: 40 },
            { target: 'open', reenter: true, weight: 20 },
          ],
        },
      },
      shut: { update: 'slam', on: { open: 'open', lock: 'locked' } },
      locked: { update: 'slam', on: { unlock: 'shut' } },
    },
  },
  door,
)
