// A team takes its coach's orders, and passes on those that cannot wait for its next round of jobs.
import { type EventOf, isIn, send } from 'bitstate'
import { type OffBallOrder, type OnBallOrder, Place } from '../events.ts'
import { RefereeMachine } from '../officials/referee.ts'
import { followOrder } from '../players/off-ball.ts'
import { storeOffBall, storeOnBall } from '../players/orders.ts'
import { Job, keeperOf, type Match, OffBall, REFEREE, SQUAD } from '../world.ts'
import { orderedPlace } from './set-pieces.ts'

const isOurs = (team: number, eid: number) => eid >= keeperOf(team) && eid < keeperOf(team) + SQUAD

export function takeOffBallOrder(world: Match, team: number, { data }: EventOf<typeof OffBallOrder>): void {
  const { player } = data
  if (!isOurs(team, player)) return
  storeOffBall(world, data)
  const job = world.Player.job[player]
  if (job === Job.supporting || job === Job.keeping) followOrder(world, player)
  // Once the referee is ready, places are final. Otherwise a restless coach would hold up the restart for ever.
  const canMove = job === Job.walking && isIn(world, REFEREE, RefereeMachine, 'stopped.waiting')
  const place = canMove && world.OffBall.type[player] === OffBall.stand && orderedPlace(world, team, player)
  if (place) send(world, player, Place, { from: team, data: place })
}

export function takeOnBallOrder(world: Match, team: number, { data }: EventOf<typeof OnBallOrder>): void {
  if (isOurs(team, data.player)) storeOnBall(world, data)
}
