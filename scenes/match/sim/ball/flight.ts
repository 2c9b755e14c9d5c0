import { exp } from 'bitstate'
import { TICK_SECONDS } from '../pitch.ts'
import { type Vectors, vectors } from '../world.ts'

/** m/s². */
export const GRAVITY = 9.81
/** Air slows the ball by this times its speed squared, in m/s². */
const DRAG = 0.013
/** m/s² on the grass. */
const ROLLING = 1.3
/** The shares of vertical and of forward speed that a bounce keeps. */
const BOUNCE = 0.55
const BOUNCE_GRIP = 0.78
/** m/s. A slower landing does not bounce. */
const SETTLING_SPEED = 1.4

/** One tick of gravity, drag, grass and bounce. Moving by the new velocity is the caller's part. */
export function applyForces(position: Vectors, velocity: Vectors, eid: number): void {
  const vx = velocity.x[eid]
  const vy = velocity.y[eid]
  let vz = velocity.z[eid]
  const speed = Math.sqrt(vx * vx + vy * vy + vz * vz)
  let kept = 1 - DRAG * speed * TICK_SECONDS
  if (position.z[eid] > 0 || vz > 0) {
    vz = vz * kept - GRAVITY * TICK_SECONDS
    if (position.z[eid] + vz * TICK_SECONDS < 0) {
      position.z[eid] = 0
      vz = vz < -SETTLING_SPEED ? -vz * BOUNCE : 0
      if (vz > 0) kept *= BOUNCE_GRIP
    }
  } else {
    vz = 0
    kept = speed > ROLLING * TICK_SECONDS ? kept - (ROLLING * TICK_SECONDS) / speed : 0
  }
  velocity.x[eid] = vx * kept
  velocity.y[eid] = vy * kept
  velocity.z[eid] = vz
}

/** An imagined ball, in slot 0 of its arrays. */
export interface Ghost {
  readonly position: Vectors
  readonly velocity: Vectors
}

/** Moves an imagined ball on one tick, by the same forces as the real one. */
export function flyGhost({ position, velocity }: Ghost): void {
  applyForces(position, velocity, 0)
  position.x[0] += velocity.x[0] * TICK_SECONDS
  position.y[0] += velocity.y[0] * TICK_SECONDS
  position.z[0] += velocity.z[0] * TICK_SECONDS
}

/** The speed at which a ground pass must start to be doing `arrival` m/s after `metres`. */
export function rollingSpeed(metres: number, arrival: number): number {
  const floor = ROLLING / DRAG
  return Math.sqrt((arrival * arrival + floor) * exp(2 * DRAG * metres) - floor)
}

/** Seconds that a ball struck at `speed` takes over `metres` of air. */
export function airSeconds(metres: number, speed: number): number {
  return (exp(DRAG * metres) - 1) / (DRAG * speed)
}

/** A way of sending the ball through the air: by whole metres to the first bounce, its speed and time. */
export interface Arc {
  /** Metres up for each metre forward, at the start. */
  readonly rise: number
  readonly speed: Float64Array
  readonly seconds: Float64Array
}

const LONGEST_KICK = 70

function measureArc(rise: number, height: number): Arc {
  const arc = { rise, speed: new Float64Array(LONGEST_KICK + 1), seconds: new Float64Array(LONGEST_KICK + 1) }
  const ghost = { position: vectors(), velocity: vectors() }
  const { position, velocity } = ghost
  for (let speed = 1, metres = 0; metres <= LONGEST_KICK; speed += 0.25) {
    position.x[0] = 0
    position.z[0] = height
    velocity.x[0] = speed
    velocity.z[0] = speed * rise
    let ticks = 0
    for (; position.z[0] + (velocity.z[0] - GRAVITY * TICK_SECONDS) * TICK_SECONDS > 0; ticks++)
      flyGhost(ghost)
    for (; metres <= Math.min(position.x[0], LONGEST_KICK); metres++) {
      arc.speed[metres] = speed
      arc.seconds[metres] = ticks * TICK_SECONDS
    }
  }
  return arc
}

export const THROW_HEIGHT = 2
export const LOFTED = measureArc(0.52, 0)
export const DRIVEN = measureArc(0.36, 0)
export const THROWN = measureArc(0.25, THROW_HEIGHT)

/** The row of an `Arc` for a distance. */
export function arcRow(metres: number): number {
  return Math.min(Math.round(metres), LONGEST_KICK)
}
