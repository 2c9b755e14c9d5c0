import { random } from 'bitstate'
import { takeControl } from '../ball/touch.ts'
import { appealOf, choose, weighOptions } from '../choices/choose.ts'
import { canObey } from '../choices/ordered.ts'
import { inBox, length, ramp } from '../pitch.ts'
import { directionOf, isLive, pressureOn, ticksSinceTouch } from '../senses.ts'
import { followPad, isPiloted, planAct } from '../viewer.ts'
import { BALL, Job, type Match, OnBall, Play, teamOf } from '../world.ts'
import { playFirstTime, playsFirstTime } from './first-time.ts'
import { jumpForBall } from './heading.ts'
import { takeJob } from './job.ts'
import { strikePass, strikeShot } from './kicking.ts'
import { block, cleanTouch, hackClear, interfere, Meeting, meeting, miscontrol } from './receiving.ts'
import { halt, headFor } from './steering.ts'
import * as duel from './tackling.ts'

// States that outfield players and keepers share. Each machine supplies its own `free`.

/** The quickest first touch outside the box. */
const CONTROL_TICKS = 12

function settle(world: Match, eid: number): void {
  const { Position, Velocity } = world
  const x = Position.x[eid] + 0.4 * Velocity.x[eid] + 0.6 * directionOf(world, eid)
  headFor(world, eid, x, 0.98 * Position.y[eid] + 0.4 * Velocity.y[eid], 6)
}

function carry(world: Match, eid: number): void {
  const { Plan, Position } = world
  const u = Position.x[eid] * directionOf(world, eid)
  const urgency = Math.max(pressureOn(world, eid), ramp(u - world.Team.seenLine[teamOf(eid)], -20, -5))
  const sprint = world.traits.topSpeed[eid] * (0.72 + 0.16 * world.traits.dribbling[eid])
  headFor(world, eid, Plan.x[BALL], Plan.y[BALL], 3.2 + (sprint - 3.2) * urgency)
}

function shapeToKick(world: Match, eid: number): void {
  const { Plan } = world
  const running = isLive(world) && !world.Ball.inHands[BALL]
  headFor(world, eid, Plan.x[BALL], Plan.y[BALL], running ? 2.5 : 0)
}

export const onBallDelays = {
  /** There is no time to dwell in the box or under pressure. */
  firstTouch(world: Match, eid: number): number {
    if (
      isPiloted(world, eid) ||
      inBox(world.Position.x[eid] * directionOf(world, eid), world.Position.y[eid])
    )
      return 120
    return 480 + 1500 * (1 - pressureOn(world, eid)) * random(world, eid)
  },
  stride: (world: Match, eid: number): number => 840 - 480 * pressureOn(world, eid),
  /** Longer the further he has to turn. */
  backswing(world: Match, eid: number): number {
    const { Plan, Position, Player } = world
    const dx = Plan.x[BALL] - Position.x[eid]
    const dy = Plan.y[BALL] - Position.y[eid]
    return 300 - 140 * ((dx * Player.faceX[eid] + dy * Player.faceY[eid]) / (length(dx, dy) + 1e-9))
  },
}

const option = <const Target extends string>(play: number, target: Target) => ({
  target,
  weight: (world: Match) => appealOf(world, play),
  actions: (world: Match, eid: number) => choose(world, eid, play),
})

const ownsBall = (world: Match, eid: number) => world.Ball.owner[BALL] === eid
const kick = (strike: typeof strikePass) =>
  ({
    entry: shapeToKick,
    after: {
      backswing: {
        guard: ownsBall,
        target: 'released',
        actions: (world: Match, eid: number) => strike(world, eid, 1),
      },
    },
  }) as const
const lookUp = [{ guard: isPiloted, target: 'piloted' }, { target: 'deciding' }] as const
/** Told to kick, he does so as soon as he has the ball under control, and does not first look around. */
const toldToKick = {
  guard: (world: Match, eid: number) =>
    canObey(world, eid) &&
    world.OnBall.type[eid] !== OnBall.carry &&
    ticksSinceTouch(world) >= CONTROL_TICKS &&
    !isPiloted(world, eid),
  target: 'deciding',
} as const
const obeyAct = { target: 'obeying', actions: planAct } as const
const meets = (outcome: number) => (world: Match, eid: number) => meeting(world, eid) === outcome

export const canMeet = (world: Match, eid: number): boolean => meeting(world, eid) !== Meeting.none

export const ballStates = {
  meeting: {
    always: [
      { guard: meets(Meeting.offside), target: 'recovering', actions: interfere },
      { guard: meets(Meeting.block), target: 'free', actions: block },
      { guard: meets(Meeting.header), target: 'free', actions: jumpForBall },
      { guard: playsFirstTime, target: 'free', actions: playFirstTime },
      { guard: meets(Meeting.clearance), target: 'free', actions: hackClear },
      { target: 'receiving' },
    ],
  },
  receiving: {
    always: [
      {
        weight: cleanTouch,
        target: 'onBall',
        actions: (world: Match, eid: number) => takeControl(world, eid, 'feet'),
      },
      {
        weight: (world: Match, eid: number) => 1 - cleanTouch(world, eid),
        target: 'free',
        actions: miscontrol,
      },
    ],
  },
  onBall: {
    entry: takeJob(Job.onBall),
    initial: 'controlling',
    on: { dispossessed: 'recovering' },
    onDone: 'free',
    states: {
      controlling: {
        entry: settle,
        on: { obey: 'piloted', act: obeyAct },
        always: toldToKick,
        after: { firstTouch: lookUp },
      },
      deciding: {
        entry: weighOptions,
        always: [
          option(Play.carry, 'carrying'),
          option(Play.pass, 'passing'),
          option(Play.through, 'passing'),
          option(Play.cross, 'passing'),
          option(Play.clearance, 'passing'),
          option(Play.shot, 'shooting'),
        ],
      },
      carrying: { entry: carry, on: { obey: 'piloted' }, always: toldToKick, after: { stride: lookUp } },
      piloted: {
        update: followPad,
        always: { guard: (world: Match, eid: number) => !isPiloted(world, eid), target: 'deciding' },
        on: { act: obeyAct },
      },
      obeying: {
        always: [
          { guard: (world: Match) => world.Plan.play[BALL] === Play.shot, target: 'shooting' },
          { target: 'passing' },
        ],
      },
      passing: kick(strikePass),
      shooting: kick(strikeShot),
      released: { type: 'final' },
    },
  },
  tackling: {
    entry: [takeJob(Job.tackling), duel.lunge],
    after: {
      [duel.LUNGE_MS]: [
        {
          weight: (world: Match, eid: number) => 0.35 * duel.winWeight(world, eid),
          target: 'onBall',
          actions: duel.winBall,
        },
        {
          weight: (world: Match, eid: number) => 0.65 * duel.winWeight(world, eid),
          target: 'free',
          actions: duel.pokeBall,
        },
        { weight: duel.foulWeight, target: 'recovering', actions: duel.commitFoul },
        { weight: duel.missWeight, target: 'recovering', actions: duel.getBeaten },
        { weight: duel.tooLateWeight, target: 'free' },
      ],
    },
  },
  recovering: { entry: [takeJob(Job.recovering), halt], after: { 800: 'free' } },
} as const
