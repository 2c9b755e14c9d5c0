import { captionWidth } from '../../diagram/index.ts'
import { describeEntry } from '../../trace/sentences.ts'
import { classes, html, note, patch, setChoices, svg } from '../dom/elements.ts'
import { wholeText } from '../dom/format.ts'
import type { Panel, Session } from '../session/session.ts'
import { keyOf, LISTENERS, type Party, type Row, recentRows } from './sequence.ts'
import { NOBODY_SELECTED, scopeNote } from './shared.ts'

const ROW_PX = 24
/** Room for the names, upright and slanted. */
const HEAD_PX = 26
const SLANTED_HEAD_PX = 100
/** Room for the ticks, on the left. */
const GUTTER_PX = 46
const MIN_LANE_PX = 19
const MAX_LANE_PX = 170
const MARKS = {
  taken: '',
  deferred: ' · deferred',
  unheard: ' · nobody took it',
  unhandled: ' · unhandled',
  dead: ' · dead letter',
  cancelled: ' · cancelled',
}
const SCOPES = [
  { value: 'all', text: 'All messages' },
  { value: 'selected', text: "The selected entity's" },
  { value: 'problems', text: 'Those that nobody took' },
]

function clipped(text: string, widthPx: number): string {
  const letters = [...text].slice(0, 60)
  if (captionWidth(text) <= widthPx) return text
  while (letters.length > 1 && captionWidth(`${letters.join('')}…`) > widthPx) letters.pop()
  return `${letters.join('')}…`
}

/** A sequence diagram of as many of the newest messages as fit. Clicking one asks why it was sent. */
export function createMessagesPanel(session: Session): Panel {
  const { world, log } = session
  const onchange = () => session.redraw()
  const scope = html('select', { class: 'wide', 'aria-label': 'Which messages', onchange })
  const own = html('input', { type: 'checkbox', onchange })
  const remarks = html('div', { class: 'remarks' })
  const picture = svg('svg', { class: 'sequence', role: 'group', 'aria-label': 'Recent messages' })
  setChoices(scope, SCOPES)

  const nameOf = (party: Party): string => {
    if (party.eid !== 0) return session.nameOf(party.eid, party.generation)
    return party.generation < 0 ? 'nobody' : party === LISTENERS ? 'listeners' : 'game'
  }

  /** Where lanes are too narrow for the names, they slant up to the left. */
  function lifeline(party: Party, x: number, slanted: boolean, top: number, bottom: number): SVGElement {
    const { eid, generation } = party
    const name = nameOf(party)
    const lives = session.lives(eid, generation)
    const onclick = lives ? () => session.choose(eid) : undefined
    const transform = `translate(${x} ${top - 6})${slanted ? ' rotate(45)' : ''}`
    const text = slanted ? clipped(name, Math.min(x, top - 12) * Math.SQRT2) : name
    return svg(
      'g',
      { class: classes({ lifeline: true, lives, active: lives && eid === session.selected }), onclick },
      svg('title', {}, name),
      svg('line', { x1: x, x2: x, y1: top, y2: bottom }),
      svg('text', { transform, 'text-anchor': slanted ? 'end' : 'middle' }, text),
    )
  }

  function arrow(row: Row, from: number, to: number, y: number, showTick: boolean): SVGElement {
    const { entry, outcome, takers } = row
    const heard = row.to === LISTENERS && outcome === 'taken' && takers.size > 0 ? ` ×${takers.size}` : ''
    const text = clipped(entry.event, 200) + heard + MARKS[outcome]
    const half = captionWidth(text) / 2
    const x = Math.max(Math.min((from + to) / 2, picture.clientWidth - half - 4), GUTTER_PX + half)
    const side = to > from ? 1 : -1
    const line = from === to ? `M${from} ${y - 2}h14v6h-14` : `M${from} ${y}H${to}`
    const tipY = from === to ? y + 4 : y
    const stopped = outcome === 'dead' || outcome === 'cancelled'
    const tip = stopped ? `M${to - 4} ${tipY - 4}l8 8m0 -8l-8 8` : `M${to} ${tipY}l${-7 * side} -3.5v7z`
    return svg(
      'g',
      { class: `message ${outcome}`, onclick: () => session.ask(entry) },
      svg('title', {}, describeEntry(world, entry, session.options.nameOf)),
      svg('rect', { x: 0, y: y - ROW_PX + 8, width: '100%', height: ROW_PX }),
      svg('text', { class: 'tick', x: 6, y }, showTick ? wholeText(entry.tick) : ''),
      svg('path', { class: 'line', d: line }),
      svg('path', { class: 'tip', d: tip }),
      svg('text', { class: 'event', x, y: y - 5 }, text),
    )
  }

  function draw(): void {
    const entity = scope.value === 'selected' ? session.selected : 0
    const lacksEntity = scope.value === 'selected' && entity === 0
    const room = picture.clientWidth - GUTTER_PX
    const maxRows = Math.max(Math.floor((picture.clientHeight - SLANTED_HEAD_PX - 4) / ROW_PX), 1)
    const filter = { entity, problemsOnly: scope.value === 'problems', ownEvents: own.checked }
    const rows = lacksEntity
      ? []
      : recentRows(log, filter, maxRows, Math.max(Math.floor(room / MIN_LANE_PX), 2))
    const parties = [
      ...new Map(rows.flatMap(({ from, to }) => [from, to]).map((party) => [keyOf(party), party])).values(),
    ]
    parties.sort((a, b) => a.eid - b.eid || a.generation - b.generation)
    const lanePx = Math.min(room / Math.max(parties.length, 1), MAX_LANE_PX)
    const places = new Map(parties.map((party, i) => [keyOf(party), GUTTER_PX + (i + 0.5) * lanePx]))
    const xOf = (party: Party) => places.get(keyOf(party)) ?? 0
    const slanted = parties.some((party) => captionWidth(nameOf(party)) > lanePx - 8)
    const top = slanted ? SLANTED_HEAD_PX : HEAD_PX
    const yOf = (place: number) => top + 4 + (place + 1) * ROW_PX - 8
    const arrows = rows.map((row, i) =>
      arrow(row, xOf(row.from), xOf(row.to), yOf(i), rows[i - 1]?.entry.tick !== row.entry.tick),
    )
    const lifelines = parties.map((party) => lifeline(party, xOf(party), slanted, top, yOf(rows.length) - 14))
    patch(picture, [svg('g', {}, ...lifelines), svg('g', {}, ...arrows)])
    const empty = rows.length === 0 && note(lacksEntity ? NOBODY_SELECTED : 'None since the trace began.')
    patch(remarks, [scopeNote(session), empty])
  }

  const bar = html('div', { class: 'bar' }, scope, html('label', {}, own, 'Timers and raises'))
  return { element: html('div', { class: 'column' }, bar, remarks, picture), draw }
}
