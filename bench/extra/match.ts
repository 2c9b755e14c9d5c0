// The football match over about an hour, dead time included. It counts as one agent, so ns/agent is ns a tick;
// a tick stands for 40 ms of play.
import { createMatch, getStats, recordMatch, tickMatch } from 'bitstate/match'
import type { Suite, Trial } from '../suite.ts'

function play(recorded: boolean): Trial {
  const match = createMatch({ seed: 7 })
  return {
    tick: recorded ? recordMatch(match).step : () => tickMatch(match),
    work: () => getStats(match, 0).passes + getStats(match, 1).passes,
  }
}

export const suite: Suite = {
  contenders: { plain: () => play(false), recorded: () => play(true) },
  comparisons: [
    {
      title: 'match: a tick, against a recorded one',
      ours: 'plain',
      theirs: 'recorded',
      agents: 1,
      ticks: 90_000,
    },
  ],
}
