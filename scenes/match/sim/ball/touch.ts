import { cos, getTick, publish, sin } from 'bitstate'
import { Control, Deflection } from '../events.ts'
import { length } from '../pitch.ts'
import { BALL, type Match, REFEREE, Restart, teamOf } from '../world.ts'

/** Books a touch at once, so that nobody else plays the same ball before its event is delivered. */
export function touch(world: Match, eid: number): void {
  const { Ball } = world
  Ball.owner[BALL] = 0
  Ball.inHands[BALL] = 0
  Ball.receiver[BALL] = 0
  Ball.backPass[BALL] = 0
  Ball.restart[BALL] = Restart.none
  Ball.toucher[BALL] = eid
  Ball.touchedAt[BALL] = getTick(world)
}

/** Sends the ball along (dx, dy) turned by `error` radians, at `speed` over the ground and `lift` upwards. */
export function launch(
  world: Match,
  dx: number,
  dy: number,
  error: number,
  speed: number,
  lift: number,
): void {
  const { Velocity } = world
  const scale = speed / (length(dx, dy) + 1e-9)
  const c = cos(error) * scale
  const s = sin(error) * scale
  Velocity.x[BALL] = dx * c - dy * s
  Velocity.y[BALL] = dx * s + dy * c
  Velocity.z[BALL] = lift
}

export function takeControl(world: Match, eid: number, how: string): void {
  touch(world, eid)
  world.Ball.owner[BALL] = eid
  world.Ball.shooter[BALL] = 0
  world.Game.possession[REFEREE] = teamOf(eid)
  const data = { player: eid, how, x: world.Position.x[BALL], y: world.Position.y[BALL] }
  publish(world, Control, { from: eid, data })
}

/** Announces that the ball came off a player. Its new velocity is the caller's part. */
export function deflect(world: Match, eid: number, how: string): void {
  touch(world, eid)
  if (how === 'miscontrol' || how === 'tackle') world.Ball.shooter[BALL] = 0
  const data = { player: eid, how, x: world.Position.x[BALL], y: world.Position.y[BALL] }
  publish(world, Deflection, { from: eid, data })
}
