import { readFileSync } from 'node:fs'
import { getTick } from 'bitstate'
import { getResult, openMatch } from 'bitstate/match'
import { expect, test } from 'vitest'

// The recording holds checksums, so a step throws if any state, timer, event or random draw has moved.
test('a whole match recorded by version 0.1.0 replays to the same result', () => {
  const { match, recording } = openMatch(readFileSync(new URL('../fixtures/match-v1.bin', import.meta.url)))
  while (getTick(match) < recording.end) recording.step()
  expect(getResult(match)).toMatchObject({
    ticks: 145_394,
    home: { goals: 2, passes: 438 },
    away: { goals: 0, passes: 424 },
  })
})
