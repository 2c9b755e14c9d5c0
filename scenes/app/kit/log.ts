import { getTickRate } from 'bitstate'
import { element } from '../dom.ts'
import { createHistory, type Dated } from './history.ts'
import type { Loop } from './loop.ts'
import { cssColor } from './palette.ts'

const LINES_SHOWN = 60

interface Line {
  readonly text: string
  readonly color: number | undefined
}

/** Keeps `list` filled with the lines written up to the tick on screen. Gives the function that writes one. */
export function createLog(list: HTMLElement, loop: Loop): (text: string, color?: number) => void {
  const history = createHistory<Line>(loop)
  let shown = new Map<Dated<Line>, HTMLElement>()
  let newest: Dated<Line> | undefined

  function itemOf({ tick, text, color }: Dated<Line>, tickRate: number): HTMLElement {
    const item = element('li', {}, `${(tick / tickRate).toFixed(1)}\u00a0s · ${text}`)
    if (color !== undefined) item.style.color = cssColor(color)
    return item
  }

  loop.on('draw', () => {
    const lines = history.latest(LINES_SHOWN).reverse()
    if (lines[0] === newest || !loop.world) return
    const tickRate = getTickRate(loop.world)
    newest = lines[0]
    shown = new Map(lines.map((line) => [line, shown.get(line) ?? itemOf(line, tickRate)]))
    list.replaceChildren(...shown.values())
  })
  return (text, color) => history.add({ text, color })
}
