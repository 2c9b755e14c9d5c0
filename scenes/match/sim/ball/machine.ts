import { ContactBegin, defineMachine, type EventOf, getTick, publish, send, teleport } from 'bitstate'
import {
  Control,
  Deflection,
  Netted,
  NewPeriod,
  Out,
  Pass,
  ShootoutKick,
  Shot,
  Whistle,
  Woodwork,
} from '../events.ts'
import {
  BALL_RADIUS,
  clamp,
  GOAL_DEPTH,
  GOAL_HALF_WIDTH,
  GOAL_HEIGHT,
  HALF_LENGTH,
  HALF_WIDTH,
  isOut,
  length,
  TICK_RATE,
} from '../pitch.ts'
import { isLive, speedOf, thinks, ticksSinceTouch } from '../senses.ts'
import { BALL, Layer, type Match, REFEREE } from '../world.ts'
import { applyForces } from './flight.ts'
import { forecast } from './forecast.ts'

/** Metres from the lines to the advertising boards. */
const BOARDS = 3.5
/** m/s at which a dead ball is brought to its spot. */
const RETURN_SPEED = 9
/** Ticks from one touch of a dribble to the next. */
const STRIDE_TICKS = 16

function fly(world: Match): void {
  applyForces(world.Position, world.Velocity, BALL)
  if (thinks(world, BALL)) forecast(world)
}

/** Keeps the ball in its owner's hands, or ahead of his feet: further ahead the faster he runs. */
function followOwner(world: Match): void {
  const { Position, Velocity, Player, Ball } = world
  const owner = Ball.owner[BALL]
  const held = Ball.inHands[BALL]
  const stride = (getTick(world) % STRIDE_TICKS) / STRIDE_TICKS
  const ahead = 0.45 + (held ? 0 : 0.36 * speedOf(world, owner) * stride * (1 - stride))
  const x = Position.x[owner] + Player.faceX[owner] * ahead
  const y = Position.y[owner] + Player.faceY[owner] * ahead
  const keptIn = held ? clamp(x, 0.5 - HALF_LENGTH, HALF_LENGTH - 0.5) : x
  Velocity.x[BALL] = (held ? 0 : Velocity.x[owner]) + (keptIn - Position.x[BALL]) * 7
  Velocity.y[BALL] = Velocity.y[owner] + (y - Position.y[BALL]) * 7
  Velocity.z[BALL] = clamp((held - Position.z[BALL]) * TICK_RATE * 0.999, -5, 5)
}

function stopAt(position: Float64Array, velocity: Float64Array, min: number, max: number): void {
  const next = position[BALL] + velocity[BALL] / TICK_RATE
  if ((next < min && velocity[BALL] < 0) || (next > max && velocity[BALL] > 0)) velocity[BALL] *= -0.12
}

function runOn({ Position, Velocity }: Match): void {
  applyForces(Position, Velocity, BALL)
  stopAt(Position.x, Velocity.x, -HALF_LENGTH - BOARDS, HALF_LENGTH + BOARDS)
  stopAt(Position.y, Velocity.y, -HALF_WIDTH - BOARDS, HALF_WIDTH + BOARDS)
}

function settleInNet({ Position, Velocity }: Match): void {
  applyForces(Position, Velocity, BALL)
  const middle = Math.sign(Position.x[BALL]) * (HALF_LENGTH + GOAL_DEPTH / 2)
  stopAt(Position.x, Velocity.x, middle - 0.7, middle + 0.85)
  stopAt(Position.y, Velocity.y, 0.2 - GOAL_HALF_WIDTH, GOAL_HALF_WIDTH - 0.2)
  stopAt(Position.z, Velocity.z, -1, GOAL_HEIGHT - 0.3)
}

function glideToSpot(world: Match): void {
  const { Position, Velocity, Game } = world
  const dx = Game.spotX[REFEREE] - Position.x[BALL]
  const dy = Game.spotY[REFEREE] - Position.y[BALL]
  const rate = Math.min(RETURN_SPEED / (length(dx, dy) + 1e-9), 3)
  Velocity.x[BALL] = Velocity.y[BALL] = Velocity.z[BALL] = 0
  // Carried, not kicked, so it does not hit the posts on its way.
  const z = Math.max(Position.z[BALL] - 0.2, 0)
  teleport(
    world,
    BALL,
    Position.x[BALL] + (dx * rate) / TICK_RATE,
    Position.y[BALL] + (dy * rate) / TICK_RATE,
    z,
  )
}

export function onSpot({ Position, Game }: Match): boolean {
  return length(Game.spotX[REFEREE] - Position.x[BALL], Game.spotY[REFEREE] - Position.y[BALL]) < 0.05
}

function spot(world: Match): void {
  const { Game, Velocity } = world
  Velocity.x[BALL] = Velocity.y[BALL] = Velocity.z[BALL] = 0
  teleport(world, BALL, Game.spotX[REFEREE], Game.spotY[REFEREE], 0)
}

const overLine = ({ Position }: Match) => isOut(Position.x[BALL], Position.y[BALL])

function inGoalMouth({ Position }: Match): boolean {
  return Math.abs(Position.y[BALL]) < GOAL_HALF_WIDTH && Position.z[BALL] < GOAL_HEIGHT - BALL_RADIUS
}

/** A touch earlier in the same tick has already turned the ball away. */
function hitsNet(world: Match, _: number, { data }: EventOf<typeof ContactBegin>): boolean {
  return data.layer === Layer.net && Math.abs(data.probeY) < GOAL_HALF_WIDTH && ticksSinceTouch(world) > 0
}

function hitsWoodwork(_world: Match, _: number, { data }: EventOf<typeof ContactBegin>): boolean {
  return data.layer === Layer.woodwork
}

function ring(world: Match): void {
  const data = {
    player: world.Ball.shooter[BALL] || world.Ball.toucher[BALL],
    x: world.Position.x[BALL],
    y: world.Position.y[BALL],
  }
  publish(world, Woodwork, { from: BALL, data })
  forecast(world)
}

function die(world: Match): void {
  world.Ball.owner[BALL] = 0
  world.Ball.inHands[BALL] = 0
  world.Game.live[REFEREE] = 0
}

function reportGoal(world: Match): void {
  if (isLive(world)) send(world, REFEREE, Netted, { from: BALL })
  die(world)
}

function reportOut(world: Match): void {
  publish(world, Out, { from: BALL, data: { x: world.Position.x[BALL], y: world.Position.y[BALL] } })
  die(world)
}

/** The ball is the only collision probe. Everyone else hears of its contacts as events. */
export const BallMachine = defineMachine(
  {
    id: 'ball',
    initial: 'dead',
    states: {
      live: {
        initial: 'loose',
        on: {
          pass: '.loose',
          shot: '.loose',
          deflection: '.loose',
          control: '.carried',
          contactBegin: [
            { guard: hitsNet, target: 'dead.inNet', actions: reportGoal },
            { guard: hitsWoodwork, actions: ring },
          ],
          whistle: 'dead.runningOn',
          period: 'dead.resting',
          shootoutKick: 'dead.resting',
        },
        always: [
          {
            guard: (world: Match) => overLine(world) && inGoalMouth(world),
            target: 'dead.inNet',
            actions: reportGoal,
          },
          { guard: overLine, target: 'dead.resting', actions: reportOut },
        ],
        states: {
          loose: { entry: forecast, update: fly },
          carried: { update: followOwner },
        },
      },
      dead: {
        initial: 'placed',
        on: { whistle: '.runningOn' },
        states: {
          inNet: { update: settleInNet, on: { whistle: 'returning' } },
          resting: { update: runOn },
          runningOn: { update: runOn, after: { 2000: 'returning' } },
          returning: { update: glideToSpot, always: { guard: onSpot, target: 'placed' } },
          placed: { entry: spot, on: { pass: '#ball.live', shot: '#ball.live' } },
        },
      },
    },
  },
  { events: [Pass, Shot, Deflection, Control, ContactBegin, Whistle, NewPeriod, ShootoutKick] },
)
