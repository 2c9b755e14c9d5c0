import { checksum, getTick, restore, snapshot } from 'bitstate'
import { createMatch, isOver, tickMatch } from 'bitstate/match'

/** Plays a match to its end, with a save and a restore now and then. Browsers run it too. */
export function playWholeMatch() {
  const match = createMatch({ seed: 'every engine' })
  while (!isOver(match)) {
    tickMatch(match)
    if (getTick(match) % 5000 === 0) restore(match, snapshot(match))
  }
  return { ticks: getTick(match), checksum: checksum(match) }
}
