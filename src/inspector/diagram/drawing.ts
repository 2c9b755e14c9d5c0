import {
  captionOf,
  captionWidth,
  INSET,
  type LayoutBox,
  type LayoutEdge,
  type LayoutLabel,
  type MachineLayout,
  ROW_HEIGHT,
  shortCaption,
  TITLE_HEIGHT,
  transitionsOf,
} from '../../diagram/index.ts'
import type { State, Transition } from '../../machine/compile/chart.ts'
import type { Store } from '../../machine/run/store.ts'
import { setText, svg } from '../dom/elements.ts'
import { countText, rateText, wholeText } from '../dom/format.ts'
import type { TransitionRates } from '../session/meters.ts'

const HEAD_LENGTH = 7
const HEAD_HALF_WIDTH = 4
const MARKS: Partial<Record<LayoutBox['kind'], string>> = {
  parallel: 'parallel',
  final: 'final',
  history: 'history',
}

/** What changes from one drawing of a machine to the next. */
export interface Live {
  /** Entities in each state or below it, by the state's index. */
  readonly counts: Uint32Array
  readonly rates: TransitionRates
  readonly selected: number
  readonly breaks: ReadonlySet<string>
}

function drawBox(box: LayoutBox, state: State, onclick: () => void) {
  const { x, y, width, height, kind, depth, initial, title, path, notes } = box
  const count = svg('text', { class: 'count', x: x + width - INSET, y: y + 17 })
  const share = svg('rect', { class: 'share', x: x + 1, y: y + 1, height: height - 2, rx: 5 })
  const nested = state.children.length > 0
  const region = state.parent?.kind === 'parallel' ? ' region' : ''
  const element = svg(
    'g',
    { class: `state ${kind}${nested ? ` level${depth % 2}` : ''}${region}`, 'data-path': path, onclick },
    svg('title', {}, `${path || title}${MARKS[kind] ? ` (${MARKS[kind]})` : ''}`),
    svg('rect', { class: 'box', x, y, width, height, rx: kind === 'history' ? 13 : 6 }),
    !nested && share,
    kind === 'final' &&
      svg('rect', { class: 'inner', x: x + 3, y: y + 3, width: width - 6, height: height - 6, rx: 4 }),
    initial && svg('circle', { class: 'initial', cx: x, cy: y + 13, r: 4 }),
    svg('circle', { class: 'stop', cx: x + width - 1, cy: y + 1, r: 5 }),
    svg('text', { class: 'name', x: x + INSET, y: y + 17 }, title),
    ...notes.map((text, i) =>
      svg('text', { class: 'setting', x: x + INSET, y: y + TITLE_HEIGHT + 9 + i * ROW_HEIGHT }, text),
    ),
    count,
  )
  return { element, box, state, count, share }
}

function drawEdge({ points }: LayoutEdge): SVGElement {
  const tip = points[points.length - 1]
  const before = points[points.length - 2]
  const length = Math.hypot(tip.x - before.x, tip.y - before.y) || 1
  const [dx, dy] = [(tip.x - before.x) / length, (tip.y - before.y) / length]
  const base = { x: tip.x - dx * HEAD_LENGTH, y: tip.y - dy * HEAD_LENGTH }
  const wing = (side: number) => ({
    x: base.x - dy * side * HEAD_HALF_WIDTH,
    y: base.y + dx * side * HEAD_HALF_WIDTH,
  })
  const listed = (all: readonly { x: number; y: number }[]) => all.map(({ x, y }) => `${x},${y}`).join(' ')
  return svg(
    'g',
    { class: 'edge' },
    svg('polyline', { points: listed([...points.slice(0, -1), base]) }),
    svg('polygon', { points: listed([tip, wing(1), wing(-1)]) }),
  )
}

/** A label on an arrow has a plate, to hide the line behind it. */
function drawLabel({ x, y, width, text, edge }: LayoutLabel, transition: Transition) {
  const rate = svg('tspan', { class: 'rate' })
  const hint = svg('title')
  const middle = x + width / 2
  const plate = edge < 0 ? null : svg('rect', { y, height: ROW_HEIGHT, rx: 3 })
  const words = svg(
    'text',
    { x: plate ? middle : x, y: y + 11, 'text-anchor': plate ? 'middle' : 'start' },
    text,
    rate,
  )
  const element = svg('g', { class: 'label' }, hint, plate, words)
  const { source } = transition
  const about = `${shortCaption(captionOf(transition))}, in ${source.parent ? `"${source.path}"` : 'any state'}`
  let shownRate: string | undefined

  function show(perSecond: number, total: number): void {
    setText(hint, `${about}. Times taken while shown: ${wholeText(total)}`)
    const next = rateText(perSecond)
    if (next === shownRate) return
    shownRate = next
    setText(rate, next && ` ${next}`)
    const plateWidth = width + captionWidth(rate.textContent ?? '') + 4
    plate?.setAttribute('x', String(middle - plateWidth / 2))
    plate?.setAttribute('width', String(plateWidth))
  }
  return { element, transition, edge, show }
}

/** From 0 for a transition that is not taken to 3 for the busiest; each level down is a fifth as busy. */
function heatOf(rate: number, busiest: number): string {
  if (rateText(rate) === '') return '0'
  return rate * 5 > busiest ? '3' : rate * 25 > busiest ? '2' : '1'
}

function setHeat(element: SVGElement, heat: string): void {
  if (element.dataset.heat !== heat) element.dataset.heat = heat
}

/** Draws a laid-out machine once. `update` then changes only numbers and classes. */
export function drawMachine(store: Store, layout: MachineLayout, onState: (state: State) => void) {
  const stateAt = (path: string) => store.states.findLast((state) => state.path === path) as State
  const boxes = layout.boxes.map((box) => drawBox(box, stateAt(box.path), () => onState(stateAt(box.path))))
  const edges = layout.edges.map(drawEdge)
  const labels = layout.labels.map((label) =>
    drawLabel(label, transitionsOf(stateAt(label.source))[label.index]),
  )
  const element = svg(
    'g',
    {},
    ...boxes.map((box) => box.element),
    ...edges,
    ...labels.map((label) => label.element),
  )

  function update({ counts, rates, selected, breaks }: Live): void {
    const all = counts[store.chart.root.index] || 1
    for (const { element, state, count, share, box } of boxes) {
      const inside = counts[state.index]
      setText(count, inside === 0 ? '' : countText(inside))
      const filled = String(Math.round(((box.width - 2) * inside) / all))
      if (share.getAttribute('width') !== filled) share.setAttribute('width', filled)
      element.classList.toggle('occupied', inside > 0)
      element.classList.toggle('active', selected !== 0 && store.isActive(selected, state))
      element.classList.toggle('breaks', breaks.has(state.path))
    }
    const edgeRates = edges.map(() => 0)
    const busiest = labels.reduce((most, { transition }) => Math.max(most, rates.rateOf(transition)), 0)
    for (const { element, transition, edge, show } of labels) {
      const perSecond = rates.rateOf(transition)
      if (edge >= 0) edgeRates[edge] += perSecond
      show(perSecond, rates.totalOf(transition))
      setHeat(element, heatOf(perSecond, busiest))
    }
    for (const [i, edge] of edges.entries()) setHeat(edge, heatOf(edgeRates[i], busiest))
  }

  /** Where to look first: the selected entity's last active state, or else the fullest leaf. */
  function focusOf({ counts, selected }: Live): LayoutBox {
    const leaves = boxes.filter(({ state }) => state.children.length === 0)
    const own = leaves.findLast(({ state }) => store.isActive(selected, state))
    const fullest = leaves.reduce((best, leaf) =>
      counts[leaf.state.index] > counts[best.state.index] ? leaf : best,
    )
    return (own ?? fullest).box
  }
  return { element, update, focusOf, width: layout.width, height: layout.height }
}
