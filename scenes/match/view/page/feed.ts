import { TICK_RATE } from 'bitstate/match'
import { element } from '../../../app/dom.ts'
import type { Kit } from '../../../app/kit/kit.ts'
import type { Entry, Journal } from '../playback/journal.ts'
import type { Playback } from '../playback/playback.ts'
import { inColours } from './team-colours.ts'

const LEAD_IN_TICKS = 5 * TICK_RATE

/** What has happened so far, newest first. A line replays its goal, or goes back to just before its event. */
export function createFeed(kit: Kit, journal: Journal, playback: Playback, onWatch: () => void) {
  kit.heading('Events')
  const list = kit.panel.appendChild(element('ol', { className: 'feed', ariaLabel: 'Events' }))
  const shown: Entry[] = []

  function lineOf({ tick, kind, side, minute, headline, detail }: Entry): HTMLElement {
    function watch(): void {
      onWatch()
      if (kind === 'goal') playback.startReplay(tick)
      else playback.seek(tick - LEAD_IN_TICKS)
    }
    const line = element(
      'button',
      { title: 'Watch it again', onclick: watch },
      element('time', {}, minute),
      element('span', {}, element('strong', {}, headline), ` ${detail}`),
    )
    const item = inColours(side, element('li', {}, line))
    item.dataset.kind = kind
    return item
  }

  return (): void => {
    const entries = journal.entries()
    while (shown.length > 0 && shown.at(-1) !== entries[shown.length - 1]) {
      shown.pop()
      list.firstElementChild?.remove()
    }
    for (const entry of entries.slice(shown.length)) {
      shown.push(entry)
      list.prepend(lineOf(entry))
    }
  }
}
