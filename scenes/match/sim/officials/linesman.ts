import { defineMachine, type EventOf, publish } from 'bitstate'
import { Control, Deflection, Interference, Offside, Pass, Shot, Whistle } from '../events.ts'
import { isLive, offsideLine } from '../senses.ts'
import { BALL, keeperOf, type Match, REFEREE, Restart, SQUAD, teamOf } from '../world.ts'
import { stopPlay } from './restarts.ts'

/** Metres. Level is onside, and an attacker this little beyond the line looks level. */
const LEVEL = 0.1

function forget(world: Match): void {
  world.Player.offside.fill(0)
}

/** Notes which of the toucher's teammates are offside at this moment. */
function look(world: Match, _: number, { from }: EventOf): void {
  const { Position, Player } = world
  const team = teamOf(from)
  const line = offsideLine(world, team) + LEVEL
  const first = keeperOf(team)
  forget(world)
  for (let eid = first; eid < first + SQUAD; eid++) {
    if (eid !== from && Position.x[eid] * world.Team.direction[team] > line) Player.offside[eid] = 1
  }
}

function exempt({ Ball }: Match): boolean {
  const restart = Ball.restart[BALL]
  return restart === Restart.throwIn || restart === Restart.goalKick || restart === Restart.corner
}

/** An opponent's block or save does not put anyone back onside, but his attempt to play the ball does. */
function rebound(_world: Match, _: number, { data }: EventOf<typeof Deflection>): boolean {
  return data.how !== 'miscontrol' && data.how !== 'tackle'
}

function flag(world: Match, _: number, { from }: EventOf): void {
  stopPlay(world)
  publish(world, Offside, {
    from: REFEREE,
    data: { player: from, x: world.Position.x[from], y: world.Position.y[from] },
  })
}

/** Offside: judged when the ball is played, and punished when a player who was offside then comes to play it. */
export const LinesmanMachine = defineMachine(
  {
    id: 'linesman',
    initial: 'clear',
    on: {
      pass: [
        { guard: exempt, target: '.clear' },
        { target: '.watching', actions: look },
      ],
      shot: { target: '.watching', actions: look },
    },
    states: {
      clear: { entry: forget },
      watching: {
        on: {
          interference: { guard: isLive, target: 'clear', actions: flag },
          deflection: [{ guard: rebound }, { target: 'clear' }],
          control: 'clear',
          whistle: 'clear',
        },
      },
    },
  },
  { events: [Pass, Shot, Interference, Deflection, Control, Whistle] },
)
