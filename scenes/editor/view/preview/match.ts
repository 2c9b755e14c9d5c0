// The match's picture without its replays and timeline, which would play old ticks again by new rules.

import { createMatch, isOver, tickMatch } from 'bitstate/match'
import type { Kit } from '../../../app/kit/kit.ts'
import { chooseStrips } from '../../../match/view/colours.ts'
import { createPicture } from '../../../match/view/picture/index.ts'
import { createJournal } from '../../../match/view/playback/journal.ts'
import type { Session } from '../../../match/view/playback/session.ts'

export function mount(kit: Kit): void {
  const match = createMatch({ seed: kit.seed })
  const journal = createJournal(match)
  const picture = createPicture(kit, { match, journal } as Session, chooseStrips(match), {
    follow: kit.toggle('Follow ball', true),
    states: kit.toggle('States', false),
    messages: kit.toggle('Messages', false),
    jobs: kit.toggle('Jobs', false),
    offside: kit.toggle('Offside line', false),
    options: kit.toggle('Carrier’s options', false),
  })
  kit.run({
    world: match,
    tick() {
      if (isOver(match)) return
      tickMatch(match)
      journal.closeTick()
    },
    draw: (alpha, elapsedMs) => picture.draw(alpha, elapsedMs, 'playing'),
  })
}
