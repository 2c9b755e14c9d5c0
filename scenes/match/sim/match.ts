import { addComponent, addEntity, createWorld } from 'bitecs'
import {
  addCollider,
  addCollision,
  addMachine,
  addMovement,
  addSimulation,
  BehaviorTreeSystem,
  ClockSystem,
  CollisionSystem,
  EventQueueSystem,
  MovementSystem,
  type Recording,
  random,
  StateSystem,
  send,
  trackComponents,
} from 'bitstate'
import { FORMATIONS } from '../teams/formations.ts'
import type { Ability } from '../teams/team.ts'
import { BallMachine } from './ball/machine.ts'
import { appointCoaches, consultCoaches } from './coaching/consult.ts'
import { DisciplineMachine } from './officials/discipline.ts'
import { LinesmanMachine } from './officials/linesman.ts'
import { RefereeMachine } from './officials/referee.ts'
import { StatisticianMachine } from './officials/statistician.ts'
import { TimekeeperMachine } from './officials/timekeeper.ts'
import {
  BALL_RADIUS,
  GOAL_DEPTH,
  GOAL_HALF_WIDTH,
  GOAL_HEIGHT,
  HALF_LENGTH,
  POST_RADIUS,
  TICK_RATE,
} from './pitch.ts'
import { KEEPER_JUMP, KEEPER_REACH } from './players/goalkeeping.ts'
import { KeeperMachine } from './players/keeper.ts'
import { dropOrdersWithTheirComponents } from './players/orders.ts'
import { OutfielderMachine } from './players/outfielder.ts'
import { JUMP, REACH } from './players/receiving.ts'
import { SteeringSystem } from './players/steering.ts'
import { type MatchOptions, readSetup } from './setup.ts'
import { TeamMachine } from './team/machine.ts'
import { kickOffPlace } from './team/shape.ts'
import { ViewerMachine } from './viewer.ts'
import {
  AWAY,
  BALL,
  CAPACITY,
  createComponents,
  createScratch,
  HOME,
  isKeeper,
  LAST_PLAYER,
  Layer,
  type Match,
  type MatchSetup,
  REFEREE,
  SQUAD,
  type Traits,
  teamOf,
  VIEWER,
} from './world.ts'

const OFFICIALS = [RefereeMachine, LinesmanMachine, DisciplineMachine, StatisticianMachine, TimekeeperMachine]

/** Every machine of a match. */
export const MACHINES = [
  OutfielderMachine,
  KeeperMachine,
  TeamMachine,
  BallMachine,
  ...OFFICIALS,
  ViewerMachine,
]

const WOODWORK_BOUNCE = 0.6

function readTraits({ home, away }: MatchSetup): Traits {
  const players = [...home.players, ...away.players]
  const column = (first: number, values: number[]) => {
    const array = new Float64Array(CAPACITY)
    array.set(values, first)
    return array
  }
  const skill = (ability: Ability) =>
    column(
      1,
      players.map((player) => player[ability] / 100),
    )
  const tactic = (name: keyof typeof home.tactics) => column(HOME, [home.tactics[name], away.tactics[name]])
  const passing = skill('passing')
  passing[HOME] = home.players.reduce((sum, player) => sum + player.passing, 0) / (100 * SQUAD)
  passing[AWAY] = away.players.reduce((sum, player) => sum + player.passing, 0) / (100 * SQUAD)
  const slots = [...FORMATIONS[home.formation], ...FORMATIONS[away.formation]]
  return {
    // Entity 0 does not exist.
    slot: [slots[0], ...slots],
    topSpeed: skill('pace').map((pace) => 7.2 + 1.8 * pace),
    passing,
    shooting: skill('shooting'),
    dribbling: skill('dribbling'),
    tackling: skill('tackling'),
    heading: skill('heading'),
    keeping: skill('keeping'),
    lineHeight: tactic('lineHeight'),
    pressing: tactic('pressing'),
    directness: tactic('directness'),
  }
}

function spawn(world: Match, ...components: object[]): number {
  const eid = addEntity(world)
  for (const component of components) addComponent(world, eid, component)
  return eid
}

function buildGoal(world: Match, end: number): void {
  const part = (x: number, y: number, z: number) => {
    const eid = spawn(world, world.Position)
    world.Position.x[eid] = end * (HALF_LENGTH + x)
    world.Position.y[eid] = y
    world.Position.z[eid] = z
    return eid
  }
  // Set back by a ball's width: when the ball touches it, the whole ball is over the line.
  const net = part(2 * BALL_RADIUS + GOAL_DEPTH / 2, 0, -1)
  const mouth = 2 * GOAL_HALF_WIDTH
  addCollider(world, net, {
    width: GOAL_DEPTH,
    depth: mouth,
    height: 1 + GOAL_HEIGHT - BALL_RADIUS,
    layer: Layer.net,
    sensor: true,
  })
  const woodwork = { layer: Layer.woodwork, bounce: WOODWORK_BOUNCE }
  for (const side of [-1, 1]) {
    const post = part(-POST_RADIUS, side * (GOAL_HALF_WIDTH + POST_RADIUS), 0)
    addCollider(world, post, { ...woodwork, radius: POST_RADIUS, height: GOAL_HEIGHT })
  }
  const thickness = 2 * POST_RADIUS
  addCollider(world, part(-POST_RADIUS, 0, GOAL_HEIGHT), {
    ...woodwork,
    width: thickness,
    depth: mouth,
    height: thickness,
  })
}

function takeTheField(world: Match, eid: number): void {
  const { Position, Player } = world
  const direction = world.Team.direction[teamOf(eid)]
  const { u, v } = kickOffPlace(world, eid)
  Position.x[eid] = Player.toX[eid] = u * direction
  Position.y[eid] = Player.toY[eid] = v * direction
  Player.faceX[eid] = direction
  const reach = isKeeper(eid)
    ? { radius: KEEPER_REACH, height: KEEPER_JUMP }
    : { radius: REACH, height: JUMP }
  addCollider(world, eid, { ...reach, radius: reach.radius - BALL_RADIUS, layer: Layer.player, sensor: true })
  addMachine(world, eid, isKeeper(eid) ? KeeperMachine : OutfielderMachine)
}

/** A match at tick 0, lined up for the kick-off. The home team attacks towards +x in the first half. */
export function createMatch(options: MatchOptions = {}): Match {
  const setup = readSetup(options)
  const components = createComponents()
  const { Position, Velocity, Player, Ball, Plan, Team, Stats, Game, Offence, Pad } = components
  const world: Match = createWorld({
    ...components,
    setup,
    traits: readTraits(setup),
    scratch: createScratch(),
  })
  addSimulation(world, { seed: setup.seed, tickRate: TICK_RATE })
  trackComponents(world, components)
  addMovement(world, { position: Position, velocity: Velocity })
  addCollision(world, { position: Position, velocity: Velocity })

  // In the order of the ids in world.ts.
  for (let eid = 1; eid <= LAST_PLAYER; eid++) spawn(world, Position, Velocity, Player)
  spawn(world, Position, Velocity, Ball, Plan)
  spawn(world, Team, Stats)
  spawn(world, Team, Stats)
  spawn(world, Game, Offence)
  spawn(world, Pad)
  buildGoal(world, 1)
  buildGoal(world, -1)

  Team.direction[HOME] = 1
  Team.direction[AWAY] = -1
  Game.firstKickOff[REFEREE] = Game.possession[REFEREE] = random(world, REFEREE) < 0.5 ? HOME : AWAY
  addCollider(world, BALL, {
    radius: BALL_RADIUS,
    height: 2 * BALL_RADIUS,
    layer: Layer.ball,
    probe: true,
    response: 'stop',
  })
  for (let eid = 1; eid <= LAST_PLAYER; eid++) takeTheField(world, eid)
  addMachine(world, BALL, BallMachine)
  addMachine(world, HOME, TeamMachine)
  addMachine(world, AWAY, TeamMachine)
  addMachine(world, VIEWER, ViewerMachine)
  for (const machine of OFFICIALS) addMachine(world, REFEREE, machine)
  dropOrdersWithTheirComponents(world)
  appointCoaches(world, options.homeCoach, options.awayCoach)
  return world
}

/** Everyone thinks, everything moves, and then the ball's contacts and all mail are delivered. */
export function playTick(world: Match): void {
  ClockSystem(world)
  StateSystem(world)
  BehaviorTreeSystem(world)
  SteeringSystem(world)
  MovementSystem(world)
  CollisionSystem(world)
  EventQueueSystem(world)
}

/** Plays one tick, 1/25 s. Before every fifth, the coaches give their orders. */
export function tickMatch(match: Match): void {
  consultCoaches(match, send.bind(undefined, match) as Recording['send'])
  playTick(match)
}
