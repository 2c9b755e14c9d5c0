import type { EventOf } from 'bitstate'
import { THROW_HEIGHT } from '../ball/flight.ts'
import type { Goal, Place } from '../events.ts'
import { usualWait } from '../officials/restarts.ts'
import { clamp, HALF_LENGTH, HALF_WIDTH, length } from '../pitch.ts'
import { directionOf, distance } from '../senses.ts'
import { kickOffPlace } from '../team/shape.ts'
import { BALL, Job, type Match, REFEREE, Restart, sideOf } from '../world.ts'
import { takeJob } from './job.ts'
import { halt, headFor } from './steering.ts'

/** m/s. */
const WALK = 1.4
const JOG = 4.5
/** Metres of run-up, as in `RESTARTS`. */
const RUN_UP = [0, 0.8, 0.4, 3, 2.5, 2.5, 2, 3.5]

/** Walks if that gets him there in time. */
function makeFor(world: Match, eid: number, x: number, y: number): void {
  const metres = length(x - world.Position.x[eid], y - world.Position.y[eid])
  headFor(world, eid, x, y, clamp(metres / (0.7 * usualWait(world)), WALK, JOG))
}

function goToPlace(world: Match, eid: number, { data }: EventOf<typeof Place>): void {
  makeFor(world, eid, data.x, data.y)
}

function standBehindBall(world: Match, eid: number): void {
  const { Game } = world
  const restart = Game.restart[REFEREE]
  const x = Game.spotX[REFEREE]
  const y = Game.spotY[REFEREE]
  const direction = directionOf(world, eid)
  // A kick-off goes backwards, and a throw-in straight infield.
  let aimX = restart === Restart.kickOff ? -direction : (HALF_LENGTH - 6) * direction - x
  if (restart === Restart.throwIn) aimX = 0
  const back = RUN_UP[restart] / length(aimX, y)
  makeFor(world, eid, x - aimX * back, y + y * back)
}

function runUp(world: Match, eid: number): void {
  const { Position } = world
  if (world.Game.restart[REFEREE] === Restart.throwIn) Position.z[BALL] = THROW_HEIGHT
  else headFor(world, eid, Position.x[BALL], Position.y[BALL], JOG)
}

const atBall = (world: Match, eid: number): boolean => distance(world, eid, BALL) < 1.3

function addressBall(world: Match, eid: number): void {
  world.Ball.owner[BALL] = eid
}

export function scored(_world: Match, eid: number, { data }: EventOf<typeof Goal>): boolean {
  return data.side === sideOf(eid)
}

export function trudgeBack(world: Match, eid: number): void {
  const { u, v } = kickOffPlace(world, eid)
  const direction = directionOf(world, eid)
  headFor(world, eid, u * direction, v * direction, 0.8 * WALK)
}

/** Off by the nearer touchline. */
export function leavePitch(world: Match, eid: number): void {
  const { x, y } = world.Position
  headFor(world, eid, x[eid], y[eid] < 0 ? -2 * HALF_WIDTH : 2 * HALF_WIDTH, 2 * WALK)
}

/** What any player does between a whistle and the restart. `taken` is the path of his `deciding` state. */
export const stoppageStates = <const Taken extends string>(taken: Taken) =>
  ({
    standing: { entry: [takeJob(Job.walking), halt], on: { place: 'walking', take: 'taking' } },
    walking: { entry: goToPlace, on: { place: { actions: goToPlace } } },
    taking: { entry: [takeJob(Job.taking), standBehindBall], on: { signal: 'runningUp' } },
    runningUp: { entry: runUp, always: { guard: atBall, target: taken, actions: addressBall } },
  }) as const
