import { getTick } from 'bitstate'
import * as sim from 'bitstate/match'
import { element, setText } from '../../../app/dom.ts'
import { RESTART_NAMES, type Remark } from '../playback/commentary.ts'
import type { Playback } from '../playback/playback.ts'
import type { Session } from '../playback/session.ts'
import { inColours } from './team-colours.ts'

/** How long a remark on open play stays up. */
const CAPTION_TICKS = 2 * sim.TICK_RATE
/** Of the remarks on one stoppage, the caption gives the one that comes last here. */
const WEIGHT: readonly Remark['kind'][] = ['chance', 'whistle', 'yellow', 'red', 'period', 'goal']
const STOPPED_CLOCKS: Partial<Record<sim.Clock['period'], string>> = {
  halfTime: 'HT',
  shootout: 'PENS',
  fullTime: 'FT',
}
const MODE_BADGES = {
  replay: 'Replay · Skip',
  seeking: 'Playing ahead…',
  hurrying: '▸▸ Dead time',
  playing: '',
}

const twoDigits = (value: number) => String(Math.floor(value)).padStart(2, '0')

export function clockText(match: sim.Match): string {
  const { period, seconds } = sim.getClock(match)
  return STOPPED_CLOCKS[period] ?? `${twoDigits(seconds / 60)}:${twoDigits(seconds % 60)}`
}

function captionOf({ match, journal }: Session): Remark | undefined {
  const { name, restart, side } = sim.getPhase(match)
  const entries = journal.entries()
  if (name === 'live')
    return entries.findLast(
      ({ tick }) => tick > Math.max(getTick(match) - CAPTION_TICKS, journal.lastRestart() - 1),
    )
  if (name === 'interval' || name === 'over') return entries.at(-1)
  const headline = RESTART_NAMES[restart]
  if (!headline) return undefined
  const coming: Remark = { kind: 'whistle', headline, detail: sim.getTeam(match, side).name, side }
  if (sim.getShootout(match)) return name === 'celebration' ? entries.at(-1) : coming
  if (name === 'ready' || (name === 'waiting' && restart === 'kickOff')) return coming
  const since = Math.max(
    journal.lastRestart(),
    getTick(match) - 10 * sim.TICK_RATE * (name === 'waiting' ? 1 : 6),
  )
  const causes = entries.filter(({ tick, kind }) => tick > since && kind !== 'chance')
  return causes.sort((a, b) => WEIGHT.indexOf(a.kind) - WEIGHT.indexOf(b.kind)).at(-1) ?? coming
}

/** The score and the clock, a caption for what is going on, and a badge while time is not running as usual. */
export function createScoreboard(parent: HTMLElement, session: Session, playback: Playback) {
  const { match } = session
  const team = (side: sim.Side) =>
    inColours(side, element('span', { className: 'team' }, sim.getTeam(match, side).name))
  const score = element('span', { className: 'score' })
  const clock = element('span', { className: 'clock' })
  const extra = element('span', { className: 'extra' })
  const headline = element('strong')
  const detail = element('span')
  const caption = element('div', { className: 'caption' }, headline, detail)
  const badge = element('button', { className: 'badge', onclick: playback.endReplay })
  parent.append(
    element('div', { className: 'scoreboard' }, team(0), score, team(1), clock, extra),
    caption,
    badge,
  )

  return (): void => {
    const kicks = sim.getShootout(match)
    const { addedMinutes, period } = sim.getClock(match)
    setText(score, `${sim.getStats(match, 0).goals}–${sim.getStats(match, 1).goals}`)
    setText(clock, clockText(match))
    setText(
      extra,
      kicks
        ? `${kicks.home}–${kicks.away}`
        : addedMinutes && !STOPPED_CLOCKS[period]
          ? `+${addedMinutes}`
          : '',
    )

    const { mode } = playback
    setText(badge, MODE_BADGES[mode])
    badge.disabled = mode !== 'replay'
    const remark = mode === 'replay' || mode === 'seeking' ? undefined : captionOf(session)
    caption.hidden = !remark
    if (!remark) return
    setText(headline, remark.headline)
    setText(detail, remark.detail)
    inColours(remark.side, caption).dataset.kind = remark.kind
  }
}
