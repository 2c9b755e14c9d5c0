import { getTick } from 'bitstate'
import * as sim from 'bitstate/match'
import { element, setText } from '../../../app/dom.ts'
import type { Kit } from '../../../app/kit/kit.ts'
import { withSeed } from '../../../app/route.ts'
import { scoreLine } from '../playback/commentary.ts'
import type { Playback } from '../playback/playback.ts'
import type { Session } from '../playback/session.ts'
import { drawPlan, drawShotMap, paintHeat } from './maps.ts'
import { clockText } from './scoreboard.ts'
import { inColours, SIDES } from './team-colours.ts'
import { drawXgChart } from './xg-chart.ts'

/** While the match runs under it, the report is drawn again this often. */
const REFRESH_MS = 1000
/** The last moment of the match stays on screen this long, unless the viewer jumped to it. */
const FINAL_WHISTLE_MS = 2000

function createHeatMap({ match, journal }: Session, side: sim.Side) {
  const { name } = sim.getTeam(match, side)
  const squad = sim.PLAYERS.filter((eid) => sim.sideOf(eid) === side)
  const options = squad.map((eid) => {
    const player = sim.getPlayer(match, eid)
    return new Option(`${player.number} ${player.name}`, String(eid))
  })
  const whose = element(
    'select',
    { ariaLabel: `Heat map of ${name}` },
    new Option('Outfield', ''),
    ...options,
  )
  const canvas = element('canvas')
  function paint(): void {
    const players = whose.value ? [Number(whose.value)] : squad.filter((eid) => !sim.isKeeper(eid))
    paintHeat(canvas, journal.samples(), players)
  }
  whose.onchange = paint
  const title = inColours(
    side,
    element('span', { className: 'swatch' }, side === 0 ? `${name} →` : `← ${name}`),
  )
  const map = element('div', { className: 'map' }, canvas, drawPlan())
  return {
    paint,
    figure: element('figure', { className: 'heat' }, element('figcaption', {}, title, whose), map),
  }
}

/** The shot map and the heat maps, over the pitch. It opens by itself at full time. */
export function createReport(kit: Kit, session: Session, playback: Playback) {
  const { match, journal } = session
  const title = element('h2')
  const shotMap = element('div', { className: 'map' })
  const scorers = element('p', { className: 'scorers' })
  const xgChart = element('div')
  const key = element('span', { className: 'key' }, '◉ goal  ● saved  ○ missed · size: xG')
  const heatMaps = SIDES.map((side) => createHeatMap(session, side))
  const nextSeed = /^\d+$/.test(kit.seed) ? String(BigInt(kit.seed) + 1n) : `${kit.seed}+`
  const href = withSeed({ scene: 'match', seed: kit.seed, params: kit.params }, nextSeed)
  const next = element('a', { className: 'button primary', href }, 'Next match')
  const report = element(
    'section',
    { className: 'report', ariaLabel: 'Match report', hidden: true },
    element('header', {}, title, next, element('button', { onclick: () => setOpen(false) }, 'Close')),
    scorers,
    element('figure', { className: 'shots' }, element('figcaption', {}, 'Shots', key), shotMap, xgChart),
    ...heatMaps.map(({ figure }) => figure),
  )
  kit.main.append(report)
  const toggle = () => setOpen(Boolean(report.hidden))
  const button = kit.button('Maps', toggle)
  Object.assign(button, { title: 'Shot map and heat maps (M)', ariaPressed: 'false' })
  kit.onKey('m', toggle)
  kit.onKey('Escape', () => !report.hidden && setOpen(false))
  let drawn = { tick: -1, ms: 0 }
  let wasOver = false
  let hasJumped = false
  let opensAtMs = Infinity

  function setOpen(isOpen: boolean): void {
    opensAtMs = Infinity
    report.hidden = !isOpen
    button.ariaPressed = String(isOpen)
    if (!isOpen) return
    playback.endReplay()
    paint()
  }

  function paint(): void {
    drawn = { tick: getTick(match), ms: performance.now() }
    next.hidden = !sim.isOver(match)
    setText(title, `${sim.isOver(match) ? 'Full time' : clockText(match)} · ${scoreLine(match)}`)
    shotMap.replaceChildren(drawShotMap(journal, (eid) => sim.getPlayer(match, eid).name))
    xgChart.replaceChildren(...drawXgChart(session, drawn.tick))
    const goals = journal.entries().filter(({ kind }) => kind === 'goal')
    scorers.replaceChildren(
      ...goals.map(({ side, minute, scorer }) =>
        inColours(side, element('span', { className: 'swatch' }, `${scorer} ${minute}`)),
      ),
    )
    for (const heatMap of heatMaps) heatMap.paint()
  }

  return {
    get isOpen() {
      return !report.hidden
    },
    close: () => setOpen(false),
    onCut(): void {
      hasJumped = true
      drawn = { tick: -1, ms: -Infinity }
    },
    draw(): void {
      const isOver = sim.isOver(match)
      if (wasOver && !isOver) setOpen(false)
      if (isOver && !wasOver) opensAtMs = performance.now() + (hasJumped ? 0 : FINAL_WHISTLE_MS)
      if (performance.now() >= opensAtMs) setOpen(true)
      wasOver = isOver
      hasJumped = false
      const isDue = kit.loop.paused || performance.now() - drawn.ms > REFRESH_MS
      if (!report.hidden && isDue && drawn.tick !== getTick(match)) paint()
    },
  }
}
