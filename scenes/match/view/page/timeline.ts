import { TICK_RATE } from 'bitstate/match'
import { element } from '../../../app/dom.ts'
import type { Kit } from '../../../app/kit/kit.ts'
import type { Entry } from '../playback/journal.ts'
import { type Playback, REPLAY } from '../playback/playback.ts'
import type { Session } from '../playback/session.ts'
import { clockText } from './scoreboard.ts'
import { inColours } from './team-colours.ts'

/** The timeline's length until the true one is known. A drag to its end plays on to full time, however far. */
const USUAL_TICKS = 97 * 60 * TICK_RATE
const SPARE_TICKS = 60 * TICK_RATE
const NUDGE_TICKS = 10 * TICK_RATE

const isMarked = ({ kind, headline }: Entry) => kind === 'goal' || headline === 'Half time'

/** A slider over the whole match, with the part that has been played and its goals marked. */
export function createTimeline(
  kit: Kit,
  { match, journal }: Session,
  playback: Playback,
  onWatch: () => void,
) {
  const slider = element('input', { type: 'range', min: '0', step: '1', ariaLabel: 'Timeline' })
  const marks = element('div', { className: 'marks' })
  const timeline = kit.footer.appendChild(element('div', { className: 'timeline' }, marks, slider))
  let marked = ''
  let isHeld = false

  slider.oninput = () => playback.seek(slider.value === slider.max ? Infinity : slider.valueAsNumber)
  for (const [key, ticks] of [
    ['ArrowLeft', -NUDGE_TICKS],
    ['ArrowRight', NUDGE_TICKS],
  ] as const) {
    // While the viewer plays, the arrows never get this far.
    kit.onKey(key, () => playback.seek(playback.position + ticks))
  }
  slider.onpointerdown = () => {
    isHeld = true
  }
  slider.onpointerup =
    slider.onpointercancel =
    slider.onblur =
      () => {
        isHeld = false
      }

  function markOf({ tick, kind, side, minute, headline, detail }: Entry, length: number): HTMLElement {
    const title = `${minute} ${headline} ${detail}`
    function watch(): void {
      onWatch()
      playback.seek(tick + REPLAY.due)
      playback.startReplay(tick)
    }
    const mark =
      kind === 'goal'
        ? element('button', { title, ariaLabel: title, onclick: watch })
        : element('i', { title })
    mark.style.left = `${(100 * tick) / length}%`
    return inColours(side, mark)
  }

  return {
    /** While the viewer holds the slider, the match waits. */
    isHeld: () => isHeld,
    draw(): void {
      const spare = Math.ceil(journal.end / SPARE_TICKS + 1) * SPARE_TICKS
      const length = journal.isComplete ? journal.end : Math.max(USUAL_TICKS, spare)
      const position = Math.min(playback.position, length)
      slider.max = String(length)
      if (!isHeld) slider.value = String(position)
      slider.ariaValueText = clockText(match)
      timeline.style.setProperty('--at', (position / length).toFixed(3))
      timeline.style.setProperty('--played', (journal.end / length).toFixed(3))
      const entries = journal.allEntries().filter(isMarked)
      const wanted = `${length} ${entries.length} ${journal.takes}`
      if (wanted !== marked) marks.replaceChildren(...entries.map((entry) => markOf(entry, length)))
      marked = wanted
    },
  }
}
