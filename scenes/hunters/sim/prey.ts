import { defineMachine, type Implementations, random, send, teleport } from 'bitstate'
import { between, clamp, Pose, stand } from '../../common/sim/body.ts'
import { distanceTo, follow, nearest, runFrom, wander } from './field.ts'
import { CLEARING, Hit, Horn, type Hunt, Layer, type Pursuit, TICK_RATE } from './world.ts'

/** In metres. */
const WARINESS = 4
const TUSK_REACH = 0.9
/** In metres a second. */
const SPEED = { grazing: 0.7, fleeing: 4.4, charging: 7 }
const STROLLS_A_SECOND = 0.5
const RESPAWN_TRIES = 6

/** Puts the boar at full health somewhere, away from the hunters if a few tries find such a place. */
export function respawn(world: Hunt, eid: number): void {
  world.Health.value[eid] = 100
  for (let tries = 0; tries < RESPAWN_TRIES; tries++) {
    const x = between(world, eid, 1, CLEARING.width - 1)
    teleport(world, eid, x, between(world, eid, 5, CLEARING.height - 1))
    if (nearest(world, eid, Layer.hunter, 1.5 * WARINESS) === 0) return
  }
}

const events = [Hit, Horn]

export const prey = {
  events,
  actions: {
    calmDown: (world, eid) => stand(world, eid, Pose.upright),
    graze(world, eid) {
      if (random(world, eid) < STROLLS_A_SECOND / TICK_RATE) wander(world, eid, 2, SPEED.grazing)
    },
    flee: (world, eid) => runFrom(world, eid, nearest(world, eid, Layer.hunter, Infinity), SPEED.fleeing),
    freeze: (world, eid) => stand(world, eid, Pose.frozen),
    takeHit({ Health }, eid, event) {
      if (event.type !== 'hit') return
      Health.value[eid] = clamp(Health.value[eid] - event.data.damage, 0, 100)
      event.context.target = event.from
    },
    charge: (world, eid, { context }) => follow(world, eid, context.target, SPEED.charging),
    gore(world, eid, { context }) {
      send(world, context.target, Hit, { data: { damage: between(world, eid, 25, 75) }, from: eid })
    },
    die(world, eid) {
      stand(world, eid, Pose.lying)
      world.Tally.count[eid]++
    },
    respawn,
  },
  guards: {
    sensesHunter: (world, eid) => nearest(world, eid, Layer.hunter, WARINESS) !== 0,
    hasReachedHunter: (world, eid, { context }) => distanceTo(world, eid, context.target) < TUSK_REACH,
    isDead: (world, eid) => world.Health.value[eid] === 0,
  },
} satisfies Implementations<Hunt, typeof events, Pursuit>

export const PreyMachine = defineMachine(
  {
    id: 'prey',
    context: { target: '$entity' },
    initial: 'alive',
    states: {
      alive: {
        initial: 'grazing',
        always: { guard: 'isDead', target: 'dead' },
        on: {
          hit: [
            { target: '.fleeing', actions: 'takeHit', weight: 55 },
            { target: '.charging', actions: 'takeHit', weight: 45 },
          ],
          horn: '.fleeing',
        },
        states: {
          grazing: {
            entry: 'calmDown',
            update: 'graze',
            always: [
              { guard: 'sensesHunter', target: 'fleeing', weight: 65 },
              { guard: 'sensesHunter', target: 'frozen', weight: 35 },
            ],
          },
          fleeing: { entry: 'flee', after: { 2000: 'grazing' } },
          frozen: { entry: 'freeze', after: { 2500: 'grazing' } },
          charging: {
            update: 'charge',
            always: { guard: 'hasReachedHunter', target: 'fleeing', actions: 'gore' },
            after: { 2000: 'fleeing' },
          },
        },
      },
      dead: { entry: 'die', after: { 3000: { target: 'alive', actions: 'respawn' } } },
    },
  },
  prey,
)
