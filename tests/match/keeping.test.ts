import { EventQueueSystem } from 'bitstate'
import * as sim from 'bitstate/match'
import { expect, test } from 'vitest'
import { shootAt } from '../../scenes/match/sim/players/kicking.ts'
import { stage } from './stage.ts'

const AWAY_KEEPER = sim.PLAYERS.filter(sim.isKeeper)[1]
const WINGER = 10
const SEEDS = Array.from({ length: 12 }, (_, i) => i + 1)

test('a keeper stays in front of his line for a long shot from an angle', () => {
  for (const seed of SEEDS) {
    const { match, give, runUntil, seen } = stage({ [WINGER]: [26, 20] }, seed)
    give(WINGER)
    shootAt(match, WINGER, 23, 0, 'foot')
    EventQueueSystem(match)
    let deepest = 0
    runUntil(() => {
      deepest = Math.max(deepest, match.Position.x[AWAY_KEEPER])
      return seen.some(({ type }) => ['save', 'goal', 'woodwork', 'out'].includes(type))
    })
    expect(deepest).toBeLessThan(52.5)
  }
})
