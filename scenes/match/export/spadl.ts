import { subscribe } from 'bitstate'
import * as events from '../sim/events.ts'
import { clamp, HALF_LENGTH, HALF_WIDTH, length } from '../sim/pitch.ts'
import { getClock, getDirection, getShootout } from '../sim/read.ts'
import { BALL, type Match, sideOf } from '../sim/world.ts'

// SPADL is the action language of Decroos et al., "Actions Speak Louder than Goals" (KDD 2019).
// An id is a name's place in these lists.

const ACTION_TYPES = [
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
const RESULTS = ['fail', 'success', 'offside', 'owngoal', 'yellow_card', 'red_card'] as const
const BODY_PARTS = ['foot', 'head', 'hands']

/** The heading of a SPADL file. */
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

/** What a player did with the ball. `seconds` count from the kick-off of its `period`. */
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

/** The gap between two actions that socceraction takes for a dribble: metres, metres and seconds. */
const SHORTEST_DRIBBLE = 3
const LONGEST_DRIBBLE = 60
const SLOWEST_DRIBBLE = 10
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

const isShot = ({ type }: Action): boolean => type.startsWith('shot')

/** Listens to a match and lists its actions, apart from dribbles. An action's end and result are filled in when they are known. */
export function logActions(match: Match): Action[] {
  const actions: Action[] = []
  /** The kick whose ball is still travelling. */
  let travelling: Action | undefined
  /** Tackles, take-ons and blocks that knocked the ball loose. Each succeeds if its side has the ball next. */
  let contested: Action[] = []
  let carrier = 0
  /** The last shot, until someone passes or controls the ball. */
  let shot: Action | undefined

  const spot = ({ x, y }: Spot): Spot => ({
    x: HALF_LENGTH + clamp(x * getDirection(match, 0), -HALF_LENGTH, HALF_LENGTH),
    y: HALF_WIDTH + clamp(y * getDirection(match, 0), -HALF_WIDTH, HALF_WIDTH),
  })
  const ball = () => ({ x: match.Position.x[BALL], y: match.Position.y[BALL] })

  function add(type: ActionType, result: Result, deed: Deed): Action {
    const clock = getClock(match)
    const shootout = getShootout(match) !== undefined
    const period = shootout
      ? SHOOTOUT_PERIOD
      : clock.period === 'firstHalf' || clock.period === 'halfTime'
        ? 1
        : 2
    const { player, body = 'foot', restart = 'none' } = deed
    const seconds = shootout ? 0 : clock.halfSeconds
    const action = {
      period,
      seconds,
      player,
      start: spot(deed),
      end: spot(deed),
      body,
      type,
      result,
      restart,
    }
    actions.push(action)
    return action
  }

  function givePossession(side: number): void {
    for (const action of contested) action.result = sideOf(action.player) === side ? 'success' : 'fail'
    contested = []
  }

  /** A tackle that reached the ball, with the take-on that it met. */
  function addDuel(tackle: Deed): void {
    contested.push(add('take_on', 'fail', { ...tackle, player: carrier }), add('tackle', 'fail', tackle))
  }

  /** Ends the travelling kick at a point. Returns whether the toucher cut out an opponent's pass. */
  function arrive(at: Spot, toucher = 0): boolean {
    const kick = travelling
    travelling = undefined
    if (!kick) return false
    kick.end = spot(at)
    if (!toucher || isShot(kick) || kick.type === 'clearance') return false
    const ours = sideOf(toucher) === sideOf(kick.player)
    if (ours && toucher !== kick.player) kick.result = 'success'
    return !ours
  }

  subscribe(match, events.Pass, (_, { data }) => {
    arrive(data, data.player)
    givePossession(sideOf(data.player))
    shot = undefined
    const type = passType(data.kind, data.restart)
    travelling = add(type, type === 'clearance' ? 'success' : 'fail', data)
  })
  subscribe(match, events.Shot, (_, { data }) => {
    arrive(data, data.player)
    givePossession(sideOf(data.player))
    const type =
      data.restart === 'penalty' ? 'shot_penalty' : data.restart === 'none' ? 'shot' : 'shot_freekick'
    travelling = shot = add(type, 'fail', data)
  })
  subscribe(match, events.Control, (_, { data }) => {
    const cutOut = arrive(data, data.player)
    const byHand = BY_HAND[data.how]
    if (byHand) add(byHand, 'success', { ...data, body: 'hands' })
    else if (data.how === 'tackle') addDuel(data)
    else if (cutOut) add('interception', 'success', data)
    shot = undefined
    carrier = data.player
    givePossession(sideOf(carrier))
  })
  subscribe(match, events.Deflection, (_, { data }) => {
    const cutOut = arrive(data, data.player)
    const byHand = BY_HAND[data.how]
    if (byHand) add(byHand, 'success', { ...data, body: 'hands' })
    else if (data.how === 'tackle') addDuel(data)
    else if (cutOut) contested.push(add('interception', 'fail', data))
    else if (data.how === 'miscontrol') add('bad_touch', 'fail', data)
  })
  subscribe(match, events.TakeOn, (_, { data }) => {
    add('tackle', 'fail', { ...data, player: data.beaten })
    add('take_on', 'success', data)
  })
  subscribe(match, events.Out, (_, { data }) => {
    arrive(data)
  })
  subscribe(match, events.Whistle, (_, { data }) => givePossession(data.side))
  subscribe(match, events.Offside, (_, { data }) => {
    if (travelling && !isShot(travelling) && travelling.type !== 'clearance') travelling.result = 'offside'
    arrive(data)
  })
  subscribe(match, events.Foul, (_, { data }) => {
    arrive(ball())
    add('foul', 'fail', data)
  })
  subscribe(match, events.Booking, (_, { data: { player, card, late } }) => {
    const place = { player, x: match.Position.x[player], y: match.Position.y[player] }
    const foul = late ? add('foul', 'fail', place) : actions.findLast((action) => action.type === 'foul')
    if (foul) foul.result = card === 'yellow' ? 'yellow_card' : 'red_card'
  })
  subscribe(match, events.Goal, (_, { data }) => {
    const start = travelling?.start
    arrive(data)
    givePossession(data.side)
    if (data.own) add('bad_touch', 'owngoal', data)
    else if (shot) shot.result = 'success'
    // As in the statistics, a cross that drifts in is a shot too.
    else add('shot', 'success', data).start = start ?? spot(data)
  })
  subscribe(match, events.ShootoutKick, (_, { data }) => {
    arrive(ball())
    if (shot && data.scored) shot.result = 'success'
  })
  subscribe(match, events.NewPeriod, () => {
    if (travelling) arrive(ball())
    contested = []
  })
  return actions
}

const hundredths = (value: number) => Math.round(value * 100) / 100

const rounded = ({ x, y }: Spot): Spot => ({ x: hundredths(x), y: hundredths(y) })

/** As socceraction finds them: where a side's next action begins some way from the end of its last, soon after. */
function dribbleBetween(last: Action, next: Action | undefined): Action[] {
  if (!next || next.period !== last.period || next.period === SHOOTOUT_PERIOD) return []
  if (next.type === 'foul' || next.type === 'shot' || next.body === 'head') return []
  const metres = length(next.start.x - last.end.x, next.start.y - last.end.y)
  if (sideOf(next.player) !== sideOf(last.player) || metres < SHORTEST_DRIBBLE || metres > LONGEST_DRIBBLE)
    return []
  if (next.seconds - last.seconds >= SLOWEST_DRIBBLE) return []
  const seconds = hundredths((last.seconds + next.seconds) / 2)
  return [
    { ...next, seconds, start: last.end, end: next.start, body: 'foot', type: 'dribble', result: 'success' },
  ]
}

/** One row for each action and each dribble between two, in the order of `SPADL_COLUMNS`. */
export function toSpadlRows(gameId: number, actions: readonly Action[]): number[][] {
  // Rounded first, so that a reader who applies the rule to the file finds the same dribbles.
  const listed = actions.map((action) => ({
    ...action,
    seconds: hundredths(action.seconds),
    start: rounded(action.start),
    end: rounded(action.end),
  }))
  const all = listed.flatMap((action, i) => [action, ...dribbleBetween(action, listed[i + 1])])
  return all.map(({ period, seconds, player, start, end, body, type, result }, i) => [
    gameId,
    i,
    i,
    period,
    seconds,
    sideOf(player),
    player,
    start.x,
    start.y,
    end.x,
    end.y,
    BODY_PARTS.indexOf(body),
    ACTION_TYPES.indexOf(type),
    RESULTS.indexOf(result),
  ])
}
