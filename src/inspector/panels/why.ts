import type { TraceEntry } from '../../trace/entry.ts'
import { type ExplanationStep, explain } from '../../trace/explain.ts'
import { repeats } from '../../trace/repeats.ts'
import { describeEntry } from '../../trace/sentences.ts'
import { type Child, heading, html, note, patch } from '../dom/elements.ts'
import { secondsText, valueText, wholeText } from '../dom/format.ts'
import type { Panel, Session } from '../session/session.ts'
import { NOBODY_SELECTED, scopeNote } from './shared.ts'

const MAX_STEPS = 12
const MAX_RECENT = 12

/** The newest entries of one live entity, newest first, with a run of like re-entries as one. */
function recentOf({ log }: Session, eid: number): { entry: TraceEntry; count: number }[] {
  const generation = log.generationOf(eid)
  const recent: { entry: TraceEntry; count: number }[] = []
  for (let place = log.ring.size - 1; place >= 0; place--) {
    const entry = log.ring.at(place)
    if (entry.entity !== eid || entry.generation !== generation) continue
    const later = recent.at(-1)
    if (later !== undefined && repeats(later.entry, entry)) later.count++
    else if (recent.length === MAX_RECENT) break
    else recent.push({ entry, count: 1 })
  }
  return recent
}

/** What the viewer can do about an entity that has no entry. */
function adviceOf({ hostTraces, log }: Session, eid: number): string {
  if (hostTraces && log.followed?.has(eid) === false)
    return 'Add it to the entities that the game gives startTrace.'
  return (
    'Run or step until it changes, and its causes will show here. To have them from the start, call ' +
    'startTrace(world) or mountInspector(world, { hidden: true }) before the game adds its agents.'
  )
}

/** A chain of causes. Clicking one goes on from there, and selects its entity. */
export function createWhyPanel(session: Session): Panel {
  const { world, sim, log } = session
  const { nameOf } = session.options
  const element = html('div', { class: 'scroll' })

  function card({ entry, text }: ExplanationStep, first: TraceEntry): HTMLElement {
    const onclick = () => {
      const trail = session.trail.length > 0 ? session.trail : [first]
      if (entry !== first) session.ask(entry, trail)
      else session.ask(entry, trail.slice(0, -1))
      element.scrollTop = 0
    }
    const who = entry.entity === 0 ? 'everyone' : session.nameOf(entry.entity, entry.generation)
    const data = valueText(entry.message?.data ?? {})
    const top = html(
      'span',
      { class: 'top' },
      html('strong', {}, who),
      entry.event !== '' && html('code', {}, entry.event),
      html('span', { class: 'muted' }, `${secondsText((sim.tick - entry.tick) / sim.tickRate)} ago`),
    )
    const context = entry.kind === 'transition' && entry.context !== null ? valueText(entry.context) : ''
    const facts = [data, context && `context was ${context}`].map(
      (line) => line !== '' && html('span', { class: 'data' }, line),
    )
    const body = [top, html('span', {}, text), ...facts]
    return html('li', {}, html('button', { class: 'cause', onclick }, ...body))
  }

  function navigation(): HTMLElement {
    const { trail } = session
    const back = () => session.ask(trail[trail.length - 2], trail.slice(0, -2))
    const latest = () => {
      session.trail = []
      session.redraw()
    }
    return html(
      'h2',
      {},
      trail.length === 0 ? 'Its latest change' : 'The moment you chose',
      trail.length > 1 && html('button', { class: 'link', onclick: back }, 'previous choice'),
      trail.length > 0 && html('button', { class: 'link', onclick: latest }, 'latest change'),
    )
  }

  function chain(eid: number, entry: TraceEntry | undefined): Child[] {
    const explanation = explain(world, eid, { entry, nameOf })
    const { steps, complete } = explanation
    if (steps.length === 0) {
      const present = String(explanation).split('\n').slice(1)
      return [
        ...present.map((line) => html('p', {}, line)),
        note(`The trace holds no change of it. ${adviceOf(session, eid)}`),
      ]
    }
    const hidden = steps.length - MAX_STEPS
    let end = complete ? 'That is where it began.' : 'The trace does not reach further back.'
    if (hidden > 0) end = `${wholeText(hidden)} more. Click the last cause to go on.`
    const cards = steps.slice(0, MAX_STEPS).map((step) => card(step, steps[0].entry))
    return [html('ol', { class: 'causes', 'aria-label': 'Causes' }, ...cards), note(end)]
  }

  function recent(eid: number): Child[] {
    const items = recentOf(session, eid).map(({ entry, count }) => {
      const onclick = () => {
        session.ask(entry)
        element.scrollTop = 0
      }
      return html(
        'li',
        {},
        html(
          'button',
          { class: `cause ${entry.kind}`, onclick },
          describeEntry(world, entry, nameOf),
          count > 1 && html('span', { class: 'data' }, `The last of ${wholeText(count)} in a row.`),
        ),
      )
    })
    return items.length === 0
      ? []
      : [heading('What it did lately'), html('ul', { class: 'recent' }, ...items)]
  }

  return {
    element,
    draw() {
      // What a rewind has undone is no longer a thing to ask about.
      session.trail = session.trail.filter((entry) => entry.tick <= sim.tick && !log.isUndone(entry))
      const eid = session.selected
      const entry = session.trail.at(-1)
      const main = eid === 0 && !entry ? [note(NOBODY_SELECTED)] : [navigation(), ...chain(eid, entry)]
      const parts = [[scopeNote(session)], main, eid === 0 ? [] : recent(eid)]
      patch(
        element,
        parts.map((part) => html('div', {}, ...part)),
      )
    },
  }
}
