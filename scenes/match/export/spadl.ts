import { subscribe } from 'bitstate'
import * as sim from '../sim/index.ts'

// SPADL is the action language of Decroos et al., "Actions Speak Louder than Goals" (KDD 2019).
// An id is a name's place in these lists.

export const ACTION_TYPES = [
  'pass',
  'cross',
  'throw_in',
  'freekick_crossed',
  'freekick_short',
  'corner_crossed',
  'corner_short',
  'take_on',
  'foul',
  'tackle',
  'interception',
  'shot',
  'shot_penalty',
  'shot_freekick',
  'keeper_save',
  'keeper_claim',
  'keeper_punch',
  'keeper_pick_up',
  'clearance',
  'bad_touch',
  'non_action',
  'dribble',
  'goalkick',
] as const
export const RESULTS = ['fail', 'success', 'offside', 'owngoal', 'yellow_card', 'red_card'] as const
const BODY_PARTS = ['foot', 'head', 'hands']

export const SPADL_COLUMNS = [
  'game_id',
  'original_event_id',
  'action_id',
  'period_id',
  'time_seconds',
  'team_id',
  'player_id',
  'start_x',
  'start_y',
  'end_x',
  'end_y',
  'bodypart_id',
  'type_id',
  'result_id',
]

type ActionType = (typeof ACTION_TYPES)[number]
type Result = (typeof RESULTS)[number]

/** Metres from the bottom left corner, with the home team attacking to the right. */
interface Spot {
  readonly x: number
  readonly y: number
}

export interface Action {
  readonly period: number
  readonly seconds: number
  readonly player: number
  start: Spot
  end: Spot
  readonly body: string
  readonly type: ActionType
  result: Result
  /** What put the ball in play, for the kick that did; otherwise 'none'. */
  readonly restart: string
}

interface Deed extends Spot {
  readonly player: number
  readonly body?: string
  readonly restart?: string
}

/** Metres. A shorter carry is not listed. */
const SHORTEST_DRIBBLE = 3
const SHOOTOUT_PERIOD = 5

const BY_HAND: Record<string, ActionType | undefined> = {
  catch: 'keeper_save',
  parry: 'keeper_save',
  claim: 'keeper_claim',
  punch: 'keeper_punch',
  pickUp: 'keeper_pick_up',
}

function passType(kind: string, restart: string): ActionType {
  if (restart === 'throwIn') return 'throw_in'
  if (restart === 'goalKick') return 'goalkick'
  if (restart === 'corner') return kind === 'cross' ? 'corner_crossed' : 'corner_short'
  if (restart === 'freeKick' || restart === 'indirectFreeKick') {
    return kind === 'cross' ? 'freekick_crossed' : 'freekick_short'
  }
  return kind === 'cross' || kind === 'clearance' ? kind : 'pass'
}

export const isShot = ({ type }: Action): boolean => type.startsWith('shot')

/** Listens to a match and lists its actions. An action's end and result are filled in when they are known. */
export function logActions(match: sim.Match): Action[] {
  const { HALF_LENGTH, HALF_WIDTH, clamp, length } = sim.pitch
  const actions: Action[] = []
  /** The kick whose ball is still travelling, and the dribble that has begun but is not listed yet. */
  let travelling: Action | undefined
  let dribble: Action | undefined
  /** The last shot, until someone passes or controls the ball. */
  let shot: Action | undefined

  const spot = ({ x, y }: Spot): Spot => ({
    x: HALF_LENGTH + clamp(x * sim.getDirection(match, 0), -HALF_LENGTH, HALF_LENGTH),
    y: HALF_WIDTH + clamp(y * sim.getDirection(match, 0), -HALF_WIDTH, HALF_WIDTH),
  })
  const ball = () => ({ x: match.Position.x[sim.BALL], y: match.Position.y[sim.BALL] })

  function make(type: ActionType, result: Result, deed: Deed): Action {
    const clock = sim.getClock(match)
    const shootout = sim.getShootout(match) !== undefined
    const period = shootout
      ? SHOOTOUT_PERIOD
      : clock.period === 'firstHalf' || clock.period === 'halfTime'
        ? 1
        : 2
    const { player, body = 'foot', restart = 'none' } = deed
    const seconds = shootout ? 0 : clock.halfSeconds
    return { period, seconds, player, start: spot(deed), end: spot(deed), body, type, result, restart }
  }

  function endDribble(at: Spot): void {
    if (!dribble) return
    dribble.end = spot(at)
    const metres = length(dribble.end.x - dribble.start.x, dribble.end.y - dribble.start.y)
    if (metres >= SHORTEST_DRIBBLE) actions.push(dribble)
    dribble = undefined
  }

  function add(type: ActionType, result: Result, deed: Deed): Action {
    endDribble(deed)
    const action = make(type, result, deed)
    actions.push(action)
    return action
  }

  /** Ends the travelling kick at a point. Returns whether the toucher cut out an opponent's pass. */
  function arrive(at: Spot, toucher = 0): boolean {
    const kick = travelling
    travelling = undefined
    if (!kick) return false
    kick.end = spot(at)
    if (!toucher || isShot(kick) || kick.type === 'clearance') return false
    const ours = sim.sideOf(toucher) === sim.sideOf(kick.player)
    if (ours && toucher !== kick.player) kick.result = 'success'
    return !ours
  }

  subscribe(match, sim.Pass, (_, { data }) => {
    arrive(data, data.player)
    shot = undefined
    const type = passType(data.kind, data.restart)
    travelling = add(type, type === 'clearance' ? 'success' : 'fail', data)
  })
  subscribe(match, sim.Shot, (_, { data }) => {
    arrive(data, data.player)
    const type =
      data.restart === 'penalty' ? 'shot_penalty' : data.restart === 'none' ? 'shot' : 'shot_freekick'
    travelling = shot = add(type, 'fail', data)
  })
  subscribe(match, sim.Control, (_, { data }) => {
    const cutOut = arrive(data, data.player)
    const byHand = BY_HAND[data.how]
    if (byHand) add(byHand, 'success', { ...data, body: 'hands' })
    else if (data.how === 'tackle') add('tackle', 'success', data)
    else if (cutOut) add('interception', 'success', data)
    shot = undefined
    dribble = byHand ? undefined : make('dribble', 'success', data)
  })
  subscribe(match, sim.Deflection, (_, { data }) => {
    const cutOut = arrive(data, data.player)
    const byHand = BY_HAND[data.how]
    if (byHand) add(byHand, 'success', { ...data, body: 'hands' })
    else if (data.how === 'tackle') add('tackle', 'success', data)
    else if (cutOut) add('interception', 'fail', data)
    else if (data.how === 'miscontrol') add('bad_touch', 'fail', data)
  })
  subscribe(match, sim.TakeOn, (_, { data }) => {
    add('take_on', 'success', data)
    dribble = make('dribble', 'success', data)
  })
  subscribe(match, sim.Out, (_, { data }) => {
    arrive(data)
    endDribble(data)
  })
  subscribe(match, sim.Offside, (_, { data }) => {
    if (travelling && !isShot(travelling)) travelling.result = 'offside'
    arrive(data)
  })
  subscribe(match, sim.Foul, (_, { data }) => {
    arrive(ball())
    add('foul', 'fail', data)
  })
  subscribe(match, sim.Booking, (_, { data: { player, card, late } }) => {
    const place = { player, x: match.Position.x[player], y: match.Position.y[player] }
    const foul = late ? add('foul', 'fail', place) : actions.findLast((action) => action.type === 'foul')
    if (foul) foul.result = card === 'yellow' ? 'yellow_card' : 'red_card'
  })
  subscribe(match, sim.Goal, (_, { data }) => {
    const start = travelling?.start
    arrive(data)
    if (data.own) add('bad_touch', 'owngoal', data)
    else if (shot) shot.result = 'success'
    // As in the statistics, a cross that drifts in is a shot too.
    else add('shot', 'success', data).start = start ?? spot(data)
  })
  subscribe(match, sim.ShootoutKick, (_, { data }) => {
    arrive(ball())
    if (shot && data.scored) shot.result = 'success'
  })
  subscribe(match, sim.NewPeriod, () => {
    if (travelling) arrive(ball())
    dribble = undefined
  })
  return actions
}

const hundredths = (value: number) => Math.round(value * 100) / 100

/** One row an action, in the order of `SPADL_COLUMNS`. */
export function toSpadlRows(gameId: number, actions: readonly Action[]): number[][] {
  return actions.map(({ period, seconds, player, start, end, body, type, result }, i) => [
    gameId,
    i,
    i,
    period,
    hundredths(seconds),
    sim.sideOf(player),
    player,
    ...[start.x, start.y, end.x, end.y].map(hundredths),
    BODY_PARTS.indexOf(body),
    ACTION_TYPES.indexOf(type),
    RESULTS.indexOf(result),
  ])
}
