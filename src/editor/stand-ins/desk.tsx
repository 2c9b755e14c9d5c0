import { type ComponentProps, useState } from 'react'
import type { EventDefinition } from '../../events/define.ts'
import type { Monitor } from '../session/preview.ts'
import { type Store, useStore } from '../session/store.ts'

const INPUT_TYPES = { boolean: 'checkbox', string: 'text', number: 'number', entity: 'number' }

/** What the running file lets a designer work. A field is written as `Health.value`. */
export interface Controls {
  readonly events: readonly EventDefinition[]
  readonly guards: readonly string[]
  readonly fields: readonly string[]
  /** The numbers and booleans of the context. */
  readonly context: readonly string[]
  /** Names that neither the file nor the host gives a length. */
  readonly delays: readonly string[]
}

/** Each acts on all the agents. */
export interface Workings {
  /** The names of the guards that pass. */
  readonly passing: Set<string>
  getField(field: string): number
  setField(field: string, value: number): void
  /** The first agent's. */
  readContext(field: string): unknown
  setContext(field: string, value: number | boolean): void
  /** Each agent's active states, as one line. */
  readAgents(): string[]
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

/** The machine may change it too, so it shows the live value until something is typed. */
function ContextField({ field, workings }: { field: string; workings: Workings }) {
  const [typed, setTyped] = useState<string>()
  const value = workings.readContext(field)
  function set(text: string | undefined, given?: number | boolean): void {
    if (given !== undefined) workings.setContext(field, given)
    setTyped(text)
  }
  const control: ComponentProps<'input'> =
    typeof value === 'boolean'
      ? { type: 'checkbox', checked: value, onChange: () => set(String(!value), !value) }
      : {
          type: 'number',
          step: 'any',
          value: typed ?? String(value ?? ''),
          onChange: ({ target }) => set(target.value),
          onBlur: () => set(undefined, typed ? Number(typed) : undefined),
          onKeyDown: ({ key, currentTarget }) => key === 'Enter' && currentTarget.blur(),
        }
  return (
    <label>
      context.{field}
      <input {...control} />
    </label>
  )
}

interface Props {
  readonly controls: Store<Controls>
  readonly counts: Monitor['counts']
  readonly workings: Workings
}

/** The stand-ins' states and controls, where a scene would have its stage. */
export function Desk({ controls, counts, workings }: Props) {
  const { events, guards, fields, context, delays } = useStore(controls)
  const { passing } = workings
  // Each new count is the cue to read the agents again.
  useStore(counts)
  const agents = workings.readAgents().sort()
  return (
    <div className="stand-ins">
      <h2>Stand-in agents</h2>
      <ol>
        {[...new Set(agents)].map((states) => (
          <li
            key={states}
          >{`${agents.filter((each) => each === states).length} × ${states || 'no state'}`}</li>
        ))}
      </ol>
      {delays.length > 0 && (
        <p>These delays are not in the file, so here they last 1 s: {delays.join(', ')}.</p>
      )}
      {events.length > 0 && <h2>Send to all</h2>}
      {events.map((event) => (
        <EventButton key={event.name} event={event} send={workings.send} />
      ))}
      {guards.length + fields.length + context.length > 0 && <h2>Guards that pass, and fields</h2>}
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
      {context.map((field) => (
        <ContextField key={field} field={field} workings={workings} />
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
