import { random, send } from 'bitstate'
import { Chase, Cover, Hold, Mark, Obey, Press, Run, Support } from '../events.ts'
import { length, ramp } from '../pitch.ts'
import { orderedJob } from '../players/off-ball.ts'
import { offsideLine, ticksSinceTouch } from '../senses.ts'
import { BALL, Job, keeperOf, type Match, rivalOf, SQUAD, teamOf, VIEWER } from '../world.ts'
import { anchor, frame } from './shape.ts'

// A team drafts a job for each player in `scratch.jobs`, then tells those whose job has changed.

const CALLS = {
  [Job.holding]: Hold,
  [Job.supporting]: Support,
  [Job.running]: Run,
  [Job.marking]: Mark,
  [Job.covering]: Cover,
  [Job.pressing]: Press,
  [Job.chasing]: Chase,
  [Job.keeping]: Hold,
  [Job.piloted]: Obey,
}

/** The share of the gap to the true offside line that the attackers' picture of it closes at each look. */
const LINE_AWARENESS = 0.6
/** Metres of head start for the man who already has a job, so that jobs do not flicker. */
const LOYALTY = 2
/** Ticks before a team reacts to an opponent's kick. */
const REACTION_TICKS = 4
/** The chance at each look that the team picks a man to run in behind. He goes if he is near the line. */
const RUN_RATE = 0.2

/** Starts a draft in which everyone who is free has `job`, or the one that his coach gave him. Returns where the ball is or will be met. */
function beginDraft(world: Match, team: number, job: number) {
  const { Player, Team, Position } = world
  const { jobs, point } = world.scratch
  const keeper = keeperOf(team)
  for (let eid = keeper + 1; eid < keeper + SQUAD; eid++) {
    const isBusy = Player.job[eid] >= Job.onBall || Player.sentOff[eid]
    jobs[eid] = isBusy ? Job.recovering : orderedJob(world, eid) || job
    if (jobs[eid] === Job.marking) Player.man[eid] = world.OffBall.opponent[eid]
  }
  jobs[keeper] = Job.keeping
  jobs[world.Pad.player[VIEWER]] = Job.piloted
  Team.seenLine[team] += (offsideLine(world, team) - Team.seenLine[team]) * LINE_AWARENESS
  const first = Team.meetAt[team] < Team.meetAt[rivalOf(team)] ? team : rivalOf(team)
  const loose = world.Ball.owner[BALL] === 0
  point.u = (loose ? Team.meetX[first] : Position.x[BALL]) * Team.direction[team]
  point.v = (loose ? Team.meetY[first] : Position.y[BALL]) * Team.direction[team]
  return point
}

function handOutJobs(world: Match, team: number): void {
  const { job } = world.Player
  const { jobs, envelope } = world.scratch
  const keeper = keeperOf(team)
  envelope.from = team
  for (let eid = keeper; eid < keeper + SQUAD; eid++) {
    if (
      jobs[eid] !== job[eid] &&
      jobs[eid] < Job.onBall &&
      job[eid] < Job.onBall &&
      jobs[eid] !== Job.waiting
    ) {
      send(world, eid, CALLS[jobs[eid]], envelope)
    }
  }
}

/** Sends the first man to a loose ball, unless he would lose the race by more than `patience` ticks. */
function draftChaser(world: Match, team: number, patience: number): boolean {
  const { Team, Ball } = world
  const chaser = Team.chaser[team]
  if (Ball.owner[BALL] || Team.meetAt[team] > Team.meetAt[rivalOf(team)] + patience) return false
  if (teamOf(Ball.toucher[BALL]) !== team && ticksSinceTouch(world) < REACTION_TICKS) return false
  const { Pad } = world
  if (chaser === Pad.player[VIEWER] && (Pad.x[VIEWER] !== 0 || Pad.y[VIEWER] !== 0)) return false
  world.scratch.jobs[chaser] = Job.chasing
  return true
}

/** Gives `job` to the undrafted player nearest to (u, v). Each metre upfield of it costs `wrongSide` more. */
function draftNearest(
  world: Match,
  team: number,
  job: number,
  u: number,
  v: number,
  wrongSide: number,
): void {
  const { Position, Player, traits } = world
  const { jobs } = world.scratch
  const direction = world.Team.direction[team]
  const keeper = keeperOf(team)
  let best = 0
  let least = job === Job.covering ? 16 : 60
  for (let eid = keeper + 1; eid < keeper + SQUAD; eid++) {
    if (jobs[eid] !== Job.holding) continue
    const du = Position.x[eid] * direction - u
    let cost = length(du, Position.y[eid] * direction - v) + wrongSide * Math.max(du, 0)
    if (Player.job[eid] === job) cost -= LOYALTY
    // A defender is slow to leave the line for a ball well in front of it.
    if (traits.slot[eid].depth === 0)
      cost += (job === Job.covering ? 14 : 3) * ramp(u - world.Team.back[team], 4, 12)
    if (cost >= least) continue
    least = cost
    best = eid
  }
  jobs[best] = job
}

function draftRunner(world: Match, team: number, ballU: number): void {
  const { Position, Player, traits } = world
  const { jobs } = world.scratch
  const keeper = keeperOf(team)
  let running = 0
  for (let eid = keeper + 1; eid < keeper + SQUAD; eid++) {
    if (Player.job[eid] !== Job.running || jobs[eid] !== Job.holding) continue
    jobs[eid] = Job.running
    running++
  }
  const line = world.Team.seenLine[team]
  if (running > 0 || line - ballU > 45 || line > 44) return
  if (random(world, team) > RUN_RATE * (0.6 + 0.8 * traits.directness[team])) return
  const eid = keeper + 1 + Math.floor(random(world, team) * (SQUAD - 1))
  const short = line - Position.x[eid] * world.Team.direction[team]
  if (jobs[eid] === Job.holding && traits.slot[eid].attackDepth > 0.55 && short > 0.5 && short < 10) {
    jobs[eid] = Job.running
  }
}

/** From the back, each free player takes the most pressing unmarked opponent in his zone. */
function draftMarkers(world: Match, team: number): void {
  const { Position, Player } = world
  const { jobs, marked } = world.scratch
  const direction = world.Team.direction[team]
  const keeper = keeperOf(team)
  const first = keeperOf(rivalOf(team))
  const onBall = world.Ball.owner[BALL]
  for (let man = first; man < first + SQUAD; man++) marked[man] = man === onBall ? 1 : Player.sentOff[man]
  for (let eid = keeper + 1; eid < keeper + SQUAD; eid++) {
    if (jobs[eid] === Job.marking) marked[Player.man[eid]] = 1
  }
  for (let eid = keeper + 1; eid < keeper + SQUAD; eid++) {
    if (jobs[eid] !== Job.holding) continue
    const { u, v } = anchor(world, eid)
    let best = 0
    let least = 10
    for (let man = first + 1; man < first + SQUAD; man++) {
      const du = Position.x[man] * direction - u
      const dv = Position.y[man] * direction - v
      if (marked[man] || du * du + dv * dv > 225) continue
      const cost = length(du, dv) + 0.25 * du - (Player.man[eid] === man ? LOYALTY : 0)
      if (cost >= least) continue
      least = cost
      best = man
    }
    if (!best) continue
    marked[best] = 1
    jobs[eid] = Job.marking
    Player.man[eid] = best
  }
}

export function planAttack(world: Match, team: number): void {
  const { u, v } = beginDraft(world, team, Job.holding)
  frame(world, team, u, v)
  draftChaser(world, team, 25)
  draftRunner(world, team, u)
  draftNearest(world, team, Job.supporting, u, v, 0)
  draftNearest(world, team, Job.supporting, u + 4, v, 0)
  handOutJobs(world, team)
}

export function planDefence(world: Match, team: number): void {
  const { u, v } = beginDraft(world, team, Job.holding)
  frame(world, team, u, v)
  if (!world.Ball.inHands[BALL]) {
    if (!draftChaser(world, team, 6)) draftNearest(world, team, Job.pressing, u, v, 0.6)
    draftNearest(world, team, Job.covering, u - 6, 0.85 * v, 0.5)
  }
  draftMarkers(world, team)
  handOutJobs(world, team)
}

/** While a set piece is in the air, everyone but the first man to it keeps to his station. */
export function planDelivery(world: Match, team: number): void {
  beginDraft(world, team, Job.waiting)
  draftChaser(world, team, 25)
  handOutJobs(world, team)
}
