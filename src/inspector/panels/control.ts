import { heading, html, note, patch, setChoices } from '../dom/elements.ts'
import type { Breakpoint } from '../session/options.ts'
import type { Rewind } from '../session/rewind.ts'
import type { Panel, Session } from '../session/session.ts'
import { createSendForm, eventNamesOf } from './send.ts'
import { breakpointText } from './toolbar.ts'

/** Breakpoints, and sending an event by hand. */
export function createControlPanel(session: Session, rewind: Rewind): Panel {
  const { rt } = session
  const sending = createSendForm(session, rewind)
  const events = html('select', { class: 'wide', 'aria-label': 'Event to break on' })
  const machines = html('select', { 'aria-label': 'Machine to break in', onchange: () => session.redraw() })
  const states = html('select', { class: 'wide', 'aria-label': 'State to break on' })
  const selectedOnly = html('input', { type: 'checkbox' })
  const list = html('ul', { class: 'breakpoints' })

  function change(breakpoints: readonly Breakpoint[]): void {
    session.setBreakpoints(breakpoints)
    session.redraw()
  }

  function add(machine: string | null, name: string): void {
    const others = session.breakpoints.filter((other) => other.machine !== machine || other.name !== name)
    change([...others, { machine, name, selectedOnly: selectedOnly.checked }])
  }

  function item(breakpoint: Breakpoint): HTMLElement {
    const text = breakpointText(breakpoint) + (breakpoint.selectedOnly ? ', for the selected entity' : '')
    const onclick = () => change(session.breakpoints.filter((other) => other !== breakpoint))
    const remove = html(
      'button',
      { class: 'link', 'aria-label': `Remove the break on ${text}`, onclick },
      'remove',
    )
    return html('li', {}, html('span', { class: 'wide' }, text), remove)
  }

  const onEvent = html('button', { class: 'add', onclick: () => add(null, events.value) }, 'Break on event')
  const onState = html(
    'button',
    { class: 'add', onclick: () => add(machines.value, states.value) },
    'Break on state',
  )
  return {
    element: html(
      'div',
      { class: 'scroll' },
      heading('Break'),
      note('The game pauses at the end of the tick in which it happens.'),
      html('div', { class: 'row' }, events, onEvent),
      html('div', { class: 'row' }, machines, states, onState),
      html('label', { class: 'row' }, selectedOnly, 'Only for the selected entity'),
      list,
      sending.element,
    ),
    draw() {
      const choices = (values: readonly string[]) => values.map((value) => ({ value }))
      setChoices(events, choices(eventNamesOf(session)))
      setChoices(machines, choices(rt.stores.map(({ chart }) => chart.id)))
      setChoices(states, choices(rt.storeNamed(machines.value)?.machine.paths ?? []))
      onEvent.disabled = events.length === 0
      onState.disabled = states.length === 0
      patch(list, session.breakpoints.map(item))
      sending.draw()
    },
  }
}
