import { getTick } from 'bitstate'
import { BALL, getJob, getPhase, getState, isKeeper, type Match, TICK_RATE } from 'bitstate/match'

/** Metres for two steps. Longer than life, as the figures are. */
const STRIDE = 3.6
const FULL_STRIDE_SPEED = 6
const FULL_DIVE_SPEED = 2.5
const KICK_TICKS = 7
/** The ball's height, in metres, from which a touch is shown as a header. */
const HEAD_HEIGHT = 1.4

/** How a figure stands. It is worked out from the match alone, so it is right after a seek. */
export interface Pose {
  /** How far the left leg is ahead, from -1 to 1. The other leg and the arms answer it. */
  readonly swing: number
  readonly arms: 'swinging' | 'raised' | 'holding'
  /** Radians clockwise from upright. */
  readonly tilt: number
  /** In body heights; below 0 he is on the grass. */
  readonly lift: number
}

/** `lag` is how many ticks the picture is behind the match, from 0 to 1. */
export function poseOf(match: Match, eid: number, lag: number, isFelled: boolean): Pose {
  const { Ball, Player, Position, Velocity } = match
  const now = getTick(match) - lag
  const speed = Math.hypot(Velocity.x[eid], Velocity.y[eid])
  const step = Math.sin((2 * Math.PI * (Player.metres[eid] - (speed * lag) / TICK_RATE)) / STRIDE)
  const effort = Math.sqrt(Math.min(1, speed / FULL_STRIDE_SPEED))
  const running: Pose = {
    swing: step * effort,
    arms: 'swinging',
    tilt: 0.025 * Velocity.x[eid],
    lift: 0.03 * Math.abs(step) * effort,
  }
  const forwards = Player.faceX[eid] < 0 ? -1 : 1
  const job = getJob(match, eid)
  if (isFelled) return { swing: 0.3, arms: 'raised', tilt: 1.45 * forwards, lift: -0.3 }
  if (job === 'tackling') return { swing: 1, arms: 'swinging', tilt: -0.7 * forwards, lift: -0.14 }
  if (job === 'celebrating')
    return { ...running, arms: 'raised', lift: 0.14 * Math.abs(Math.sin(now / 4 + eid)) }
  const keeping = isKeeper(eid) ? getState(match, eid) : ''
  const isBeaten = keeping.endsWith('beaten')
  if (isBeaten || keeping.endsWith('diving')) {
    const stretch = isBeaten ? 1 : Math.min(1, speed / FULL_DIVE_SPEED)
    const across = speed > 1 ? Velocity.y[eid] : Position.y[BALL] - Position.y[eid]
    const tilt = -Math.sign(Position.x[eid]) * (across < 0 ? 2 : 0.8) * stretch
    return { swing: 0.2, arms: 'raised', tilt, lift: -0.1 * stretch }
  }
  if (job === 'taking' || Ball.owner[BALL] === eid) {
    const { name, restart } = getPhase(match)
    if (name === 'ready' && restart === 'throwIn') return { ...running, arms: 'raised' }
    return Ball.inHands[BALL] ? { ...running, arms: 'holding' } : running
  }
  const followThrough = (now - Ball.touchedAt[BALL] + 1) / KICK_TICKS
  if (Ball.toucher[BALL] !== eid || followThrough >= 1) return running
  const rise = Math.sin(Math.PI * followThrough)
  const touchHeight = Position.z[BALL] - (Velocity.z[BALL] * followThrough * KICK_TICKS) / TICK_RATE
  if (touchHeight > HEAD_HEIGHT) return { ...running, tilt: 0.3 * forwards * rise, lift: 0.2 * rise }
  return { ...running, swing: 1.4 * rise, tilt: -0.2 * forwards * rise }
}
