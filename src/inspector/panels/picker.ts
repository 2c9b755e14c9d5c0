import { html, setText } from '../dom/elements.ts'
import { countedText } from '../dom/format.ts'
import type { Panel, Session } from '../session/session.ts'

/** The nearest id in this direction that passes the test, going round at the ends; 0 if there is none. */
export function nextEntity(
  { sim, selected }: Session,
  direction: 1 | -1,
  passes = (_eid: number) => true,
): number {
  let nearest = 0
  let furthest = 0
  for (const eid of sim.roster?.keys() ?? []) {
    if (!passes(eid)) continue
    if ((eid - selected) * direction > 0 && (nearest === 0 || (eid - nearest) * direction < 0)) nearest = eid
    if (furthest === 0 || (eid - furthest) * direction < 0) furthest = eid
  }
  return nearest || furthest
}

/** Chooses the entity by its id, for a game in which nothing can be clicked. */
export function createPicker(session: Session): Panel {
  const onchange = () => {
    session.choose(id.valueAsNumber || 0)
    id.value = String(session.selected || '')
  }
  const id = html('input', { type: 'number', min: 0, placeholder: 'id', 'aria-label': 'Entity id', onchange })
  const move = (direction: 1 | -1, label: string, text: string) =>
    html(
      'button',
      { 'aria-label': label, title: label, onclick: () => session.choose(nextEntity(session, direction)) },
      text,
    )
  const name = html('strong', { class: 'wide' })
  const total = html('span', { class: 'muted' })
  let shown = 0
  return {
    element: html(
      'div',
      { class: 'bar' },
      move(-1, 'Previous entity', '‹'),
      id,
      move(1, 'Next entity', '›'),
      name,
      total,
    ),
    draw() {
      const { selected, sim } = session
      if (selected !== shown) id.value = String(selected || '')
      shown = selected
      setText(name, selected === 0 ? 'Nobody selected' : session.nameOf(selected))
      setText(total, countedText(sim.roster?.size ?? 0, 'entity', 'entities'))
    },
  }
}
