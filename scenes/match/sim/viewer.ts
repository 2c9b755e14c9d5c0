import { defineMachine, type EventOf, send } from 'bitstate'
import { adopt } from './choices/choose.ts'
import { scoreOptions } from './choices/options.ts'
import { Act, Booking, Control, Lunge, Obey, Steer, TakeOver } from './events.ts'
import { HALF_LENGTH, length } from './pitch.ts'
import { FLAT_OUT, headFor } from './players/steering.ts'
import { directionOf, nearest } from './senses.ts'
import { BALL, isKeeper, LAST_PLAYER, type Match, Play, teamOf, VIEWER } from './world.ts'

/** m/s. */
const RUNNING_PACE = 5.5
const DRIBBLING_SPRINT = 7

export const isPiloted = (world: Match, eid: number): boolean => world.Pad.player[VIEWER] === eid

/** Runs the way that the viewer holds. */
export function followPad(world: Match, eid: number): void {
  const { Pad, Position } = world
  const sprint = world.Ball.owner[BALL] === eid ? DRIBBLING_SPRINT : FLAT_OUT
  const pace = Pad.sprint[VIEWER] ? sprint : RUNNING_PACE
  headFor(world, eid, Position.x[eid] + 5 * Pad.x[VIEWER], Position.y[eid] + 5 * Pad.y[VIEWER], pace)
}

/** Plans a shot, or a pass to the teammate who is most nearly in the direction held or faced. */
export function planAct(world: Match, eid: number, { data }: EventOf<typeof Act>): void {
  const { Pad, Player, Position, Plan } = world
  const { options } = world.scratch
  const held = Pad.x[VIEWER] !== 0 || Pad.y[VIEWER] !== 0
  const aimX = held ? Pad.x[VIEWER] : Player.faceX[eid]
  const aimY = held ? Pad.y[VIEWER] : Player.faceY[eid]
  const shot = data.action === 'shoot'
  Plan.play[BALL] = shot ? Play.shot : Play.clearance
  Plan.to[BALL] = 0
  Plan.x[BALL] = shot ? HALF_LENGTH * directionOf(world, eid) : Position.x[eid] + 30 * aimX
  Plan.y[BALL] = shot ? 0 : Position.y[eid] + 30 * aimY
  Plan.speed[BALL] = 0
  if (shot) return
  scoreOptions(world, eid)
  let best = 0
  for (let i = 0; i < options.count; i++) {
    if (options.play[i] > Play.cross) continue
    const dx = options.x[i] - Position.x[eid]
    const dy = options.y[i] - Position.y[eid]
    const aligned = (dx * aimX + dy * aimY) / length(dx, dy)
    const fit = aligned + 0.15 * options.chance[i] - (data.action === 'lob' ? 0 : 0.004 * length(dx, dy))
    if (fit <= best) continue
    best = fit
    adopt(world, i)
  }
  if (data.action === 'lob') Plan.speed[BALL] = 0
}

function pilot(world: Match, player: number): void {
  if (player >= 1 && player <= LAST_PLAYER && !isKeeper(player) && !world.Player.sentOff[player]) {
    world.Pad.player[VIEWER] = player
    send(world, player, Obey, { from: VIEWER })
  }
}

function takeOver(world: Match, _: number, { data }: EventOf<typeof TakeOver>): void {
  world.Pad.player[VIEWER] = 0
  world.Pad.follow[VIEWER] = data.follow ? 1 : 0
  pilot(world, data.player)
}

function steer({ Pad }: Match, _: number, { data }: EventOf<typeof Steer>): void {
  const size = length(data.x, data.y)
  const held = size > 0 && Number.isFinite(size)
  Pad.x[VIEWER] = held ? data.x / size : 0
  Pad.y[VIEWER] = held ? data.y / size : 0
  Pad.sprint[VIEWER] = data.sprint ? 1 : 0
}

function act(world: Match, _: number, { data }: EventOf<typeof Act>): void {
  const player = world.Pad.player[VIEWER]
  if (world.Ball.owner[BALL] === player) send(world, player, Act, { from: VIEWER, data })
  else send(world, player, Lunge, { from: VIEWER })
}

/** Control goes to whichever teammate has the ball, or to the one nearest to an opponent who gets it. */
function followBall(world: Match, _: number, { from }: EventOf): void {
  const team = teamOf(world.Pad.player[VIEWER])
  pilot(
    world,
    teamOf(from) === team ? from : nearest(world, team, world.Position.x[from], world.Position.y[from]),
  )
}

const follows = (world: Match) => world.Pad.follow[VIEWER] === 1
const hasPlayer = ({ Pad, Player }: Match) => Pad.player[VIEWER] !== 0 && !Player.sentOff[Pad.player[VIEWER]]

/** The viewer's keys arrive as events, so a recording of them replays the match. */
export const ViewerMachine = defineMachine(
  {
    id: 'viewer',
    initial: 'watching',
    on: { takeOver: { target: '.choosing', actions: takeOver }, steer: { actions: steer } },
    states: {
      watching: {
        entry: (world: Match) => {
          world.Pad.player[VIEWER] = 0
        },
      },
      choosing: { always: [{ guard: hasPlayer, target: 'playing' }, { target: 'watching' }] },
      playing: {
        on: { act: { actions: act }, control: { guard: follows, actions: followBall }, booking: 'choosing' },
      },
    },
  },
  { events: [TakeOver, Steer, Act, Control, Booking] },
)
