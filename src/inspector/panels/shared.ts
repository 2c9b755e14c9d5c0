import { html, note } from '../dom/elements.ts'
import { wholeText } from '../dom/format.ts'
import { type Session, SMALL_WORLD } from '../session/session.ts'

export const NOBODY_SELECTED =
  'Select an entity: click it in the game, click a state in a diagram, or give its id above.'

/** An entity's name, which selects it while it lives. */
export function entityLink(
  session: Session,
  eid: number,
  generation = session.log.generationOf(eid),
): HTMLElement {
  const name = session.nameOf(eid, generation)
  if (!session.lives(eid, generation)) return html('span', { class: 'muted' }, name)
  return html('button', { class: 'link', onclick: () => session.choose(eid) }, name)
}

/** Says so when only some entities are traced, since a chain or a diagram then has gaps. */
export function scopeNote(session: Session): HTMLElement | null {
  if (session.hostTraces)
    return session.log.followed && note("The game's own trace follows only some entities.")
  if (session.isSmall) return null
  const onclick = () => {
    session.traceAll = !session.traceAll
    session.redraw()
  }
  const text = session.traceAll
    ? 'Every entity is traced, which slows the game and shortens the past. '
    : `With more than ${wholeText(SMALL_WORLD)} entities, only the selected one is traced. `
  const button = html(
    'button',
    { class: 'link', onclick },
    session.traceAll ? 'Trace only the selected' : 'Trace all',
  )
  return html('p', { class: 'note' }, text, button)
}
