import { cos, sin } from 'bitstate'
import { clamp, HALF_LENGTH, HALF_WIDTH, length, TICK_SECONDS } from '../pitch.ts'
import { directionOf } from '../senses.ts'
import { BALL, LAST_PLAYER, type Match } from '../world.ts'

/** m/s² from rest, falling to nothing at top speed. Braking and turning are a little stronger. */
const ACCELERATION = 6.5
const BRAKING = 8.5
/** A player wants to be no faster than this many m/s for each metre left. */
const ARRIVAL = 2.4
const TURN_RADIANS_A_TICK = 0.32
const TURN_COS = cos(TURN_RADIANS_A_TICK)
const TURN_SIN = sin(TURN_RADIANS_A_TICK)
/** m/s. A slower player watches the ball; a faster one looks where he is going. */
const WATCHING_SPEED = 1.1
/** Metres of grass beyond the lines. */
const RUN_OFF = 3

/** Sends a player to a pitch point, at up to `pace` m/s. */
export function headFor({ Player, traits }: Match, eid: number, x: number, y: number, pace: number): void {
  Player.toX[eid] = clamp(x, -HALF_LENGTH - RUN_OFF, HALF_LENGTH + RUN_OFF)
  Player.toY[eid] = clamp(y, -HALF_WIDTH - RUN_OFF, HALF_WIDTH + RUN_OFF)
  Player.pace[eid] = Math.min(pace, traits.topSpeed[eid])
}

/** A pace that `headFor` cuts to the player's own top speed. */
export const FLAT_OUT = 10

/** Sends a player to a point of his team's frame. He walks if it is near, and runs if it is far or urgent. */
export function drift(world: Match, eid: number, u: number, v: number, urgency: number): void {
  const direction = directionOf(world, eid)
  const x = clamp(u, 0.7 - HALF_LENGTH, HALF_LENGTH - 0.7) * direction
  const y = clamp(v, 0.7 - HALF_WIDTH, HALF_WIDTH - 0.7) * direction
  const away = length(x - world.Position.x[eid], y - world.Position.y[eid])
  const pace = away * urgency < 0.35 ? 0 : Math.min(0.5 + away * urgency, 3.6 + 4 * urgency)
  headFor(world, eid, x, y, pace)
}

export function halt(world: Match, eid: number): void {
  world.Player.pace[eid] = 0
}

/** Turns each player's wish into a velocity that legs can manage, and turns him to face his business. */
export function SteeringSystem(world: Match): void {
  const { x, y } = world.Position
  const { x: velocityX, y: velocityY } = world.Velocity
  const { toX, toY, pace, faceX, faceY, metres } = world.Player
  const { topSpeed } = world.traits
  const owner = world.Ball.owner[BALL]
  for (let eid = 1; eid <= LAST_PLAYER; eid++) {
    const dx = toX[eid] - x[eid]
    const dy = toY[eid] - y[eid]
    const away = Math.sqrt(dx * dx + dy * dy)
    const wanted = away < 0.05 ? 0 : Math.min(pace[eid] / away, ARRIVAL)
    let vx = velocityX[eid]
    let vy = velocityY[eid]
    const changeX = dx * wanted - vx
    const changeY = dy * wanted - vy
    const squared = changeX * changeX + changeY * changeY
    let share = 1
    if (squared > 0.001) {
      const inverse = 1 / Math.sqrt(squared)
      const along = (vx * changeX + vy * changeY) * inverse
      share = Math.min(
        1,
        Math.min(BRAKING, ACCELERATION * (1 - along / topSpeed[eid])) * TICK_SECONDS * inverse,
      )
    }
    vx += changeX * share
    vy += changeY * share
    velocityX[eid] = vx
    velocityY[eid] = vy
    const speed = Math.sqrt(vx * vx + vy * vy)
    metres[eid] += speed * TICK_SECONDS

    let lookX = dx
    let lookY = dy
    let far = away
    if (eid !== owner) {
      lookX = speed > WATCHING_SPEED ? vx : x[BALL] - x[eid]
      lookY = speed > WATCHING_SPEED ? vy : y[BALL] - y[eid]
      far = speed > WATCHING_SPEED ? speed : Math.sqrt(lookX * lookX + lookY * lookY)
    }
    const fx = faceX[eid]
    const fy = faceY[eid]
    const ahead = fx * lookX + fy * lookY
    if (far < 0.2 || ahead > 0.9995 * far) continue
    if (ahead > TURN_COS * far) {
      faceX[eid] = lookX / far
      faceY[eid] = lookY / far
    } else {
      const turn = fx * lookY - fy * lookX < 0 ? -TURN_SIN : TURN_SIN
      faceX[eid] = fx * TURN_COS - fy * turn
      faceY[eid] = fy * TURN_COS + fx * turn
    }
  }
}
