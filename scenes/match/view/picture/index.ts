import { getTick } from 'bitstate'
import type { Kit } from '../../../app/kit/kit.ts'
import { getDirection, getPhase, getPilot, getShootout, isLive, pitch, TICK_RATE } from '../../sim/index.ts'
import type { Strip } from '../colours.ts'
import type { Director } from '../playback/director.ts'
import type { Session } from '../playback/session.ts'
import { createCamera, type Shot } from './camera.ts'
import { createCast } from './cast.ts'
import { drawGround } from './ground.ts'
import { createOverlays, type OverlaySwitches } from './overlays.ts'
import { project, UNITS } from './projection.ts'

/** How long a player who was fouled stays down. */
const FELLED_TICKS = 1.3 * TICK_RATE
/** A camera that follows leans this far towards the goal that a set piece threatens, in metres at most. */
const SET_PIECE_LEAN = 13

type Switches = OverlaySwitches & { readonly follow: { readonly value: boolean } }

/** Everything on the stage: the ground, the players and the ball, the overlays, and the camera on them. */
export function createPicture(kit: Kit, { match, journal }: Session, strips: readonly Strip[], on: Switches) {
  function felled(): number {
    const foul = journal.lastFoul()
    return foul && !isLive(match) && getTick(match) - foul.tick < FELLED_TICKS ? foul.victim : 0
  }
  const camera = createCamera(kit)
  const cast = createCast(kit, match, strips, felled)
  const overlays = createOverlays(kit, match, camera, cast, on)
  camera.picture.addChild(drawGround(strips), overlays.under, ...cast.layers)
  camera.stage.addChild(overlays.over)

  /** The ball, but with an eye on the viewer's player, or on the goal at a set piece. */
  function subject() {
    const ball = cast.ball()
    const { name, restart } = getPhase(match)
    const lean = (to: { x: number; y: number }, most: number) => {
      const share = Math.min(0.5, most / (Math.hypot(to.x - ball.x, to.y - ball.y) || 1))
      return { x: ball.x + share * (to.x - ball.x), y: ball.y + share * (to.y - ball.y) }
    }
    const pilot = getPilot(match)
    if (name === 'live') return pilot ? lean(cast.above(pilot, 0), Infinity) : ball
    const isThreat =
      restart === 'corner' || restart === 'penalty' || restart.toLowerCase().endsWith('freekick')
    const goal = project(pitch.HALF_LENGTH * getDirection(match, getPhase(match).side), 0)
    return isThreat ? lean(goal, SET_PIECE_LEAN * UNITS) : ball
  }

  return {
    cut: camera.cut,
    draw(alpha: number, elapsedMs: number, mode: Director['mode']): void {
      const isClose = mode === 'replay' || getShootout(match) !== undefined
      const shot: Shot = isClose ? 'close' : on.follow.value ? 'follow' : 'wide'
      cast.draw(alpha, camera.picture.scale.x)
      const isCut = camera.aim(shot, subject(), elapsedMs)
      // The players' size follows the zoom.
      if (isCut) cast.draw(alpha, camera.picture.scale.x)
      overlays.draw(mode === 'seeking')
    },
  }
}
