import { getTick } from 'bitstate'
import { getDirection, getPhase, getPilot, getShootout, isLive, pitch, TICK_RATE } from 'bitstate/match'
import type { PointData } from 'pixi.js'
import type { Kit } from '../../../app/kit/kit.ts'
import type { Strip } from '../colours.ts'
import type { Playback } from '../playback/playback.ts'
import type { Session } from '../playback/session.ts'
import { createCamera, type Shot, type Subject } from './camera.ts'
import { createGround } from './ground.ts'
import { createOverlays, type OverlaySwitches } from './overlays.ts'
import { project, UNITS } from './projection.ts'
import { createMatchSprites } from './sprites.ts'

/** How long a player who was fouled stays down. */
const FELLED_TICKS = 1.3 * TICK_RATE
/** A camera that follows leans this far towards the goal that a set piece threatens, in metres at most. */
const SET_PIECE_LEAN = 13
/** At a set piece within about this many metres of the goal, both the ball and the goal are kept in frame. */
const SET_PIECE_RANGE = 38

type Switches = OverlaySwitches & { readonly follow: { readonly value: boolean } }

/** Everything on the stage: the ground, the players and the ball, the overlays, and the camera on them. */
export function createPicture(kit: Kit, { match, journal }: Session, strips: readonly Strip[], on: Switches) {
  function felled(): number {
    const foul = journal.lastFoul()
    return foul && !isLive(match) && getTick(match) - foul.tick < FELLED_TICKS ? foul.victim : 0
  }
  const camera = createCamera(kit)
  const sprites = createMatchSprites(kit, match, strips, felled)
  const overlays = createOverlays(kit, match, camera, sprites, on)
  const ground = createGround(strips)
  camera.picture.addChild(ground.container, overlays.under, ...sprites.layers)
  camera.stage.addChild(overlays.over)

  /** The ball, but with an eye on the viewer's player, or on the goal at a set piece. */
  function subject(pilot: number): Subject {
    const ball = sprites.ball()
    const { name, restart, side } = getPhase(match)
    const apart = (to: PointData) => Math.hypot(to.x - ball.x, to.y - ball.y)
    const lean = (to: PointData, most: number) => {
      const share = Math.min(0.5, most / (apart(to) || 1))
      return { x: ball.x + share * (to.x - ball.x), y: ball.y + share * (to.y - ball.y) }
    }
    if (name === 'live') return { middle: pilot ? lean(sprites.above(pilot, 0), Infinity) : ball }
    const isThreat =
      restart === 'corner' || restart === 'penalty' || restart.toLowerCase().endsWith('freekick')
    if (!isThreat) return { middle: ball }
    const goalX = pitch.HALF_LENGTH * getDirection(match, side)
    const middle = lean(project(goalX, 0), SET_PIECE_LEAN * UNITS)
    if (apart(project(goalX, 0)) > SET_PIECE_RANGE * UNITS) return { middle }
    const posts = [
      project(goalX, -pitch.GOAL_HALF_WIDTH),
      project(goalX, pitch.GOAL_HALF_WIDTH, pitch.GOAL_HEIGHT),
    ]
    return { middle, mustShow: [ball, ...posts] }
  }

  return {
    cut: camera.cut,
    draw(alpha: number, elapsedMs: number, mode: Playback['mode'], pilot = getPilot(match)): void {
      const isClose = mode === 'replay' || getShootout(match) !== undefined
      const shot: Shot = isClose ? 'close' : on.follow.value ? 'follow' : 'wide'
      sprites.draw(alpha, camera.picture.scale.x)
      const isCut = camera.aim(shot, subject(pilot), elapsedMs)
      // The players' size follows the zoom.
      if (isCut) sprites.draw(alpha, camera.picture.scale.x)
      ground.draw(camera.picture.scale.x)
      overlays.draw(pilot)
    },
  }
}
