import { defineTree, type EventOf, random } from 'bitstate'
import type { Goal } from '../events.ts'
import { HALF_LENGTH, HALF_WIDTH, length } from '../pitch.ts'
import { directionOf, distance } from '../senses.ts'
import { type Match, teamOf } from '../world.ts'
import { halt, headFor } from './steering.ts'
import { trudgeBack } from './stoppages.ts'

/** m/s. */
const SPRINT = 6.5
/** Metres. A teammate who is further from the scorer does not run over. */
const WITHIN_CALL = 40

/** Remembers whom to mob. Nobody is mobbed for an own goal. */
export function noteScorer(world: Match, eid: number, { data }: EventOf<typeof Goal>): void {
  world.Player.man[eid] = teamOf(data.player) === teamOf(eid) ? data.player : 0
}

const isScorer = (world: Match, eid: number) => world.Player.man[eid] === eid

function nearScorer(world: Match, eid: number): boolean {
  const scorer = world.Player.man[eid]
  return scorer !== 0 && distance(world, eid, scorer) < WITHIN_CALL
}

function makeForFlag(world: Match, eid: number): void {
  const y = (HALF_WIDTH - 4) * (world.Position.y[eid] < 0 ? -1 : 1)
  headFor(world, eid, (HALF_LENGTH - 4) * directionOf(world, eid), y, SPRINT)
}

/** Each teammate has his own place in the huddle round the scorer. */
function makeForScorer(world: Match, eid: number): void {
  const { toX, toY, man } = world.Player
  const { attackDepth, attackLane } = world.traits.slot[eid]
  const along = attackDepth - 0.6
  const scale = 1.9 / (length(along, attackLane / 2) + 0.05)
  headFor(world, eid, toX[man[eid]] + along * scale, toY[man[eid]] + (attackLane / 2) * scale, SPRINT - 1)
}

function arrive({ Player, Position }: Match, eid: number): 'success' | 'running' {
  return length(Player.toX[eid] - Position.x[eid], Player.toY[eid] - Position.y[eid]) < 0.5
    ? 'success'
    : 'running'
}

/** A routine of steps, one after another, reads better as a tree than as a chain of states. */
export const CelebrationTree = defineTree({
  id: 'celebration',
  root: {
    sequence: [
      {
        selector: [
          {
            name: 'scorer',
            sequence: [
              { condition: isScorer },
              { name: 'runToFlag', action: arrive, start: makeForFlag },
              { name: 'soakItUp', wait: 9000 },
            ],
          },
          {
            name: 'teammate',
            sequence: [
              { condition: nearScorer },
              { name: 'cheer', wait: (world: Match, eid: number) => 300 + 900 * random(world, eid) },
              { name: 'joinHuddle', action: arrive, start: makeForScorer },
              { name: 'hug', wait: 5000 },
            ],
          },
          { name: 'punchTheAir', sequence: [{ action: halt }, { wait: 3000 }] },
        ],
      },
      { name: 'walkBack', action: trudgeBack },
    ],
  },
})
