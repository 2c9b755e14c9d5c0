import { hasComponent } from 'bitecs'
import { defineMachine, getContext, getTick, type Implementations, queryRadius, random, send } from 'bitstate'
import { between, clamp, distanceBetween, face, Pose, stand, walkTo } from '../../common/sim/body.ts'
import { answer, distanceTo, follow, heal, nearest, runFrom, wander } from './field.ts'
import { Alarm, CAMP, Hit, HUNTERS, type Hunt, Layer, type Pursuit } from './world.ts'

/** In metres. He gives up a little further out than he starts, so that he never dithers on the line. */
export const SIGHT = 8
export const RANGE = 4.5
const SIGHT_OF_FROZEN = 3
const GIVE_UP = 1.25
/** In metres a second. */
const SPEED = { searching: 1.5, chasing: 3, fleeing: 4 }
/** In points of health a second. Below HURT_HEALTH a wound is deep, and slow to close. */
const HEALING = { deep: 1.5, light: 5, resting: 8 }
export const HURT_HEALTH = 20
const HIT_CHANCE = 0.75
/** With at least this much health left, he deals with his own alarm. */
export const COPING_HEALTH = 50

function canSee(world: Hunt, eid: number, boar: number, slack = 1): boolean {
  const sight = world.Body.pose[boar] === Pose.frozen ? SIGHT_OF_FROZEN : SIGHT
  return world.Health.value[boar] > 0 && distanceBetween(world, eid, boar) < sight * slack
}

/** He leaves alone a boar that someone else is after, or the party would bunch. */
function isFairGame(world: Hunt, eid: number, boar: number): boolean {
  const isAfterIt = (other: number) =>
    other !== eid &&
    hasComponent(world, other, HunterMachine) &&
    getContext(world, other, HunterMachine).target === boar
  return canSee(world, eid, boar) && !HUNTERS.some(isAfterIt)
}

/** The nearest boar that is fair game, or 0. */
function preyInSight(world: Hunt, eid: number): number {
  let prey = 0
  for (const boar of queryRadius(world, world.Position.x[eid], world.Position.y[eid], SIGHT, {
    mask: Layer.boar,
  })) {
    if (distanceTo(world, eid, boar) < distanceTo(world, eid, prey) && isFairGame(world, eid, boar))
      prey = boar
  }
  return prey
}

const isHurt = (world: Hunt, eid: number) => world.Health.value[eid] < HURT_HEALTH
const bossOf = (world: Hunt, eid: number) => world.Rank.boss[eid]

const events = [Hit, Alarm]

export const hunter = {
  events,
  actions: {
    recover: (world, eid) => heal(world, eid, isHurt(world, eid) ? HEALING.deep : HEALING.light),
    roam: (world, eid) => wander(world, eid, 8, SPEED.searching),
    pickPrey(world, eid, { context }) {
      context.target = preyInSight(world, eid)
    },
    dropPrey(world, eid, { context }) {
      context.target = 0
      stand(world, eid, Pose.upright)
    },
    followPrey: (world, eid, { context }) => follow(world, eid, context.target, SPEED.chasing),
    aim(world, eid, { context }) {
      const prey = context.target
      stand(world, eid, Pose.aiming)
      if (prey !== 0) face(world, eid, world.Position.x[prey], world.Position.y[prey])
    },
    fire(world, eid, { context }) {
      const { Shot, Position } = world
      const prey = context.target
      if (prey === 0) return
      const hits = random(world, eid) < HIT_CHANCE
      Shot.tick[eid] = getTick(world)
      Shot.x[eid] = Position.x[prey] + (hits ? 0 : 1)
      Shot.y[eid] = Position.y[prey] + (hits ? 0 : 1)
      if (hits) send(world, prey, Hit, { data: { damage: between(world, eid, 25, 45) }, from: eid })
    },
    takeHit({ Health }, eid, event) {
      if (event.type === 'hit') Health.value[eid] = clamp(Health.value[eid] - event.data.damage, 1, 100)
    },
    raiseAlarm(world, eid) {
      send(world, eid, Alarm, { data: { health: world.Health.value[eid] }, from: eid, via: bossOf })
    },
    answer,
    // The machine below uses none of these three. They are for a designer who wants a hurt hunter to flee.
    flee(world, eid, { context }) {
      context.target = 0
      runFrom(world, eid, nearest(world, eid, Layer.boar, Infinity), SPEED.fleeing)
    },
    fleeToCamp(world, eid, { context }) {
      context.target = 0
      walkTo(world, eid, CAMP.x + 2 * (eid % 8) - 7, CAMP.y + 3, SPEED.fleeing)
    },
    rest: (world, eid) => heal(world, eid, HEALING.resting),
  },
  guards: {
    seesPrey: (world, eid) => preyInSight(world, eid) !== 0,
    hasLostPrey: (world, eid, { context }) => !canSee(world, eid, context.target, GIVE_UP),
    isInRange: (world, eid, { context }) => distanceTo(world, eid, context.target) < RANGE,
    isOutOfRange: (world, eid, { context }) => distanceTo(world, eid, context.target) > RANGE * GIVE_UP,
    canCope: (world, eid) => world.Health.value[eid] >= COPING_HEALTH,
    // Spare, like the actions for fleeing.
    isHurt,
    hasRecovered: (world, eid) => world.Health.value[eid] >= COPING_HEALTH,
  },
  delays: { takeAim: (world, eid) => between(world, eid, 400, 800) },
} satisfies Implementations<Hunt, typeof events, Pursuit>

/** An alarm whose guard fails here is not taken, so it goes on to his leader and then to the chief. */
export const HunterMachine = defineMachine(
  {
    id: 'hunter',
    context: { target: '$entity' },
    initial: 'searching',
    update: 'recover',
    on: { hit: { actions: ['takeHit', 'raiseAlarm'] }, alarm: { guard: 'canCope', actions: 'answer' } },
    states: {
      searching: {
        entry: 'dropPrey',
        update: 'roam',
        always: { guard: 'seesPrey', target: 'chasing', actions: 'pickPrey' },
      },
      chasing: {
        update: 'followPrey',
        always: [
          { guard: 'hasLostPrey', target: 'searching' },
          { guard: 'isInRange', target: 'shooting' },
        ],
      },
      shooting: {
        entry: 'aim',
        update: 'aim',
        after: { takeAim: { target: 'shooting', reenter: true, actions: 'fire' } },
        always: [
          { guard: 'hasLostPrey', target: 'searching' },
          { guard: 'isOutOfRange', target: 'chasing' },
        ],
      },
    },
  },
  hunter,
)
