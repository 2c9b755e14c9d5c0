import { countDeadLetters } from '../../events/send.ts'
import { heading, html, note, patch, table } from '../dom/elements.ts'
import { wholeText } from '../dom/format.ts'
import { GAME_CODE, Stopwatch } from '../session/meters.ts'
import type { Panel, Session } from '../session/session.ts'

const HEAD = ['System', 'ms a tick', '', 'calls a tick', 'slowest ms']
const METHOD =
  'Wall time since this tab was opened, with the hooks that each system ran and the cost of tracing. ' +
  "A browser's clock is coarse, so small means take a while to settle."

/** Time per system. The clock is read only while this is on show. */
export function createSystemsPanel(session: Session): Panel {
  const { probe, rt, world, log } = session
  const element = html('div', { class: 'scroll' })
  const hide = () => {
    probe.stopwatch = null
  }

  function times({ rows, ticks }: Stopwatch): HTMLElement {
    if (ticks === 0) return note('No tick has run since this tab was opened.')
    const sorted = [...rows].sort(([a], [b]) => Number(a === GAME_CODE) - Number(b === GAME_CODE))
    const totalMs = sorted.reduce((sum, [, { ms }]) => sum + ms, 0)
    const lines = sorted.map(([name, { ms, calls, worstMs }]) => [
      name,
      (ms / ticks).toFixed(3),
      html('progress', { max: totalMs || 1, value: ms, 'aria-label': `Share of ${name}` }),
      name === GAME_CODE ? '' : String(Number((calls / ticks).toFixed(1))),
      worstMs.toFixed(1),
    ])
    return table(
      HEAD,
      [...lines, [html('strong', {}, 'Total'), html('strong', {}, (totalMs / ticks).toFixed(3)), '', '', '']],
      'times',
    )
  }

  return {
    element,
    hide,
    draw() {
      probe.stopwatch ??= new Stopwatch()
      const facts = [
        ['Ticks measured', probe.stopwatch.ticks],
        ['Pending mail and timers', rt.bus.queue.size],
        ['Dead letters', countDeadLetters(world)],
        ['Entries in the trace', log.ring.size],
      ] as const
      patch(element, [
        html('h2', {}, 'Time per system', html('button', { class: 'link', onclick: hide }, 'measure again')),
        times(probe.stopwatch),
        note(METHOD),
        heading('World'),
        table(
          [],
          facts.map(([name, count]) => [name, wholeText(count)]),
          'facts',
        ),
      ])
    },
  }
}
