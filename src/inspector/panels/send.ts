import { defineEvent, type EventDefinition, type FieldKind } from '../../events/define.ts'
import { publish, send } from '../../events/send.ts'
import { heading, html, setChoices, setText } from '../dom/elements.ts'
import { errorText } from '../dom/format.ts'
import type { Rewind } from '../session/rewind.ts'
import type { Panel, Session } from '../session/session.ts'

/** The fields of each event that can be sent. */
function knownEvents({ rt, options }: Session): Map<string, EventDefinition['fields']> {
  const used = rt.bus.channels.filter(({ index, local }) => index > 0 && local === null)
  return new Map([
    ...(options.events ?? []).map(({ name, fields }) => [name, fields] as const),
    ...used.map(({ name, declared }) => [name, declared] as const),
  ])
}

/** Those, and the names that machines listen for, sorted. */
export function eventNamesOf(session: Session): string[] {
  const keys = session.rt.stores.flatMap(({ chart }) => [...chart.listening.keys()])
  const heard = keys.filter((key) => !key.startsWith('xstate.') && !key.endsWith('*'))
  return [...new Set([...knownEvents(session).keys(), ...heard])].sort()
}

const INPUTS: Record<FieldKind, Record<string, string | number>> = {
  number: { type: 'number', step: 'any', value: 0 },
  entity: { type: 'number', min: 0, value: 0 },
  boolean: { type: 'checkbox' },
  string: { type: 'text' },
}

function createField(name: string, kind: FieldKind, hint: string = kind) {
  const input = html('input', { ...INPUTS[kind], 'aria-label': name })
  const read = () => {
    if (kind === 'boolean') return input.checked
    if (kind === 'string') return input.value
    if (Number.isNaN(input.valueAsNumber)) throw new Error(`Give ${name} a number.`)
    return input.valueAsNumber
  }
  const element = html('label', { class: 'entry' }, html('span', {}, name), input, html('i', {}, hint))
  return { name, element, read }
}

/** Queues an event with typed fields, for the selected entity or for all who listen. */
export function createSendForm(session: Session, rewind: Rewind): Panel {
  const { world, options } = session
  const events = html('select', {
    class: 'wide',
    'aria-label': 'Event to send',
    onchange: () => session.redraw(),
  })
  const data = html('div')
  const from = createField('from', 'entity', 'entity, 0 for none')
  const delay = createField('delay', 'number', 'ms')
  const result = html('p', { class: 'note', role: 'status' })
  let shown = ''
  let fields: ReturnType<typeof createField>[] = []

  function post(eid: number | null): void {
    try {
      const event = defineEvent(shown, knownEvents(session).get(shown))
      const values = Object.fromEntries(fields.map(({ name, read }) => [name, read()]))
      const how = { data: values, from: from.read(), delay: delay.read() } as never
      const { recording } = options
      if (eid === null) recording ? recording.publish(event, how) : publish(world, event, how)
      else recording ? recording.send(eid, event, how) : send(world, eid, event, how)
      rewind.capture()
      const waits = session.probe.loop.paused ? ' Step or run to deliver it.' : ''
      setText(
        result,
        `Queued "${shown}" for ${eid === null ? 'all who listen' : session.nameOf(eid)}.${waits}`,
      )
      result.classList.remove('failure')
    } catch (error) {
      setText(result, errorText(error))
      result.classList.add('failure')
    }
  }

  const toOne = html('button', { onclick: () => post(session.selected) }, 'Send to selected')
  const toAll = html('button', { onclick: () => post(null) }, 'Publish')
  const buttons = html('div', { class: 'row' }, toOne, toAll)
  return {
    element: html(
      'div',
      {},
      heading('Send an event'),
      html('div', { class: 'row' }, events),
      data,
      from.element,
      delay.element,
      buttons,
      result,
    ),
    draw() {
      const known = knownEvents(session)
      // A guess at an event's fields would clash with the game's own definition when that is first used.
      const choices = eventNamesOf(session).map((value) =>
        known.has(value)
          ? { value }
          : { value, text: `${value} (not yet used: list it in events)`, disabled: true },
      )
      setChoices(events, choices)
      if (events.value !== shown) {
        shown = events.value
        fields = Object.entries(known.get(shown) ?? {}).map(([name, kind]) => createField(name, kind))
        data.replaceChildren(...fields.map(({ element }) => element))
      }
      toAll.disabled = shown === ''
      toOne.disabled = shown === '' || session.selected === 0
    },
  }
}
