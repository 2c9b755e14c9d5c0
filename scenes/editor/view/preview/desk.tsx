import type { EventDefinition } from 'bitstate'
import { type Store, useStore } from '../store.ts'
import type { Monitor } from './preview.ts'

const INPUT_TYPES = { boolean: 'checkbox', string: 'text', number: 'number', entity: 'number' }

/** What the running file lets a designer work. A field is written as `Health.value`. */
export interface Controls {
  readonly events: readonly EventDefinition[]
  readonly guards: readonly string[]
  readonly fields: readonly string[]
}

/** Each acts on all the agents. */
export interface Workings {
  /** The names of the guards that pass. */
  readonly passing: Set<string>
  getField(field: string): number
  setField(field: string, value: number): void
  readAgents(): { eid: number; states: string[] }[]
  send(event: EventDefinition, data: Record<string, number | boolean | string>): void
}

function EventButton({ event, send }: { event: EventDefinition; send: Workings['send'] }) {
  const fields = Object.entries(event.fields)
  return (
    <form
      onSubmit={(submit) => {
        submit.preventDefault()
        const form = new FormData(submit.currentTarget)
        const data = fields.map(([field, kind], i) => {
          const value = form.get(`field${i}`)
          return [field, kind === 'boolean' ? value !== null : kind === 'string' ? value : Number(value)]
        })
        send(event, Object.fromEntries(data))
      }}
    >
      <button type="submit">{event.name}</button>
      {fields.map(([field, kind], i) => (
        <label key={field}>
          {field}
          <input
            name={`field${i}`}
            type={INPUT_TYPES[kind]}
            step="any"
            placeholder={kind === 'string' ? '' : '0'}
          />
        </label>
      ))}
    </form>
  )
}

interface Props {
  readonly controls: Store<Controls>
  readonly counts: Monitor['counts']
  readonly workings: Workings
}

/** The stand-ins' states and controls, where a scene would have its stage. */
export function Desk({ controls, counts, workings }: Props) {
  const { events, guards, fields } = useStore(controls)
  const { passing } = workings
  // Each new count is the cue to read the agents again.
  useStore(counts)
  return (
    <div className="stand-ins">
      <h2>Stand-in agents</h2>
      <ol>
        {workings.readAgents().map(({ eid, states }) => (
          <li key={eid}>{states.join(', ') || '–'}</li>
        ))}
      </ol>
      {events.length > 0 && <h2>Send to all</h2>}
      {events.map((event) => (
        <EventButton key={event.name} event={event} send={workings.send} />
      ))}
      {guards.length + fields.length > 0 && <h2>Guards that pass, and fields</h2>}
      {guards.map((name) => (
        <label key={name}>
          <input
            type="checkbox"
            defaultChecked={passing.has(name)}
            onChange={({ target }) => (target.checked ? passing.add(name) : passing.delete(name))}
          />
          {name}
        </label>
      ))}
      {fields.map((field) => (
        <label key={field}>
          {field}
          <input
            type="number"
            step="any"
            defaultValue={workings.getField(field)}
            onBlur={({ target }) => workings.setField(field, Number(target.value))}
            onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
          />
        </label>
      ))}
    </div>
  )
}
