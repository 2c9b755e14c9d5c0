// The preview of a file that belongs to no scene: a few agents, whose events and guards the designer works by hand.
import { addEntity, createWorld, type World } from 'bitecs'
import {
  addMachine,
  addSimulation,
  defineEvent,
  type EventDefinition,
  getStates,
  type Machine,
  reloadMachine,
  sendNow,
  step,
} from 'bitstate'
import { type Bindings, checkMachine } from 'bitstate/authoring'
import type { FormEvent } from 'react'
import type { Kit } from '../../../app/kit/kit.ts'
import { namesIn } from '../../model/names.ts'
import { outlineOf } from '../../model/outline.ts'
import { Store, useStore } from '../store.ts'
import { Monitor, type Preview } from './preview.ts'

/** Enough for weights to show as a spread. */
const AGENTS = 10

interface Controls {
  readonly events: readonly EventDefinition[]
  readonly guards: readonly string[]
}

interface Props {
  readonly controls: Store<Controls>
  readonly monitor: Monitor
  /** The names of the guards that pass. */
  readonly passing: Set<string>
  readAgents(): { eid: number; states: string[] }[]
  send(event: EventDefinition, submit: FormEvent<HTMLFormElement>): void
}

function Picture({ controls, monitor, passing, readAgents, send }: Props) {
  const { events, guards } = useStore(controls)
  useStore(monitor.counts)
  const setGuard = (name: string, passes: boolean) => (passes ? passing.add(name) : passing.delete(name))
  return (
    <div className="stand-ins">
      <h2>Stand-ins</h2>
      <ol aria-label="Agents">
        {readAgents().map(({ eid, states }) => (
          <li key={eid}>{states.join(', ') || '–'}</li>
        ))}
      </ol>
      {events.length > 0 && <h2>Send to all</h2>}
      {events.map((event) => (
        <form key={event.name} onSubmit={(submit) => send(event, submit)}>
          <button type="submit">{event.name}</button>
          {Object.entries(event.fields).map(([field, kind], i) => (
            <label key={field}>
              {field}
              <input
                name={`field${i}`}
                type={kind === 'boolean' ? 'checkbox' : kind === 'string' ? 'text' : 'number'}
                step="any"
                placeholder={kind === 'string' ? '' : '0'}
              />
            </label>
          ))}
        </form>
      ))}
      {guards.length > 0 && <h2>Guards that pass</h2>}
      {guards.map((name) => (
        <label key={name}>
          <input
            type="checkbox"
            defaultChecked={passing.has(name)}
            onChange={({ target }) => setGuard(name, target.checked)}
          />
          {name}
        </label>
      ))}
    </div>
  )
}

export function previewStandIns(kit: Kit, file: string): Preview {
  const monitor = new Monitor(kit)
  const bindings: Bindings = { file, standIns: true }
  const controls = new Store<Controls>({ events: [], guards: [] })
  const passing = new Set<string>()
  let world: World
  let agents: number[] = []

  function start(machine?: Machine): void {
    const fresh = createWorld()
    addSimulation(fresh, { seed: kit.seed })
    world = fresh
    agents = Array.from({ length: AGENTS }, () => addEntity(fresh))
    monitor.run({ world, draw() {} }, () => step(fresh))
    if (machine) for (const eid of agents) addMachine(world, eid, machine)
  }

  /** A world keeps one set of fields for an event, so a file that changes them, or its id, gets a new world. */
  function swap(machine: Machine): void {
    const old = monitor.machine
    const signature = (each: Machine) => JSON.stringify([each.id, each.events])
    monitor.machine = machine
    if (old && signature(old) === signature(machine)) reloadMachine(world, machine)
    else start(machine)
  }

  function send(event: EventDefinition, submit: FormEvent<HTMLFormElement>): void {
    submit.preventDefault()
    const form = new FormData(submit.currentTarget)
    const data = Object.entries(event.fields).map(([field, kind], i) => {
      const value = form.get(`field${i}`)
      return [field, kind === 'boolean' ? value !== null : kind === 'string' ? value : Number(value)]
    })
    monitor.attempt(() => {
      for (const eid of agents) sendNow(world, eid, event, { data: Object.fromEntries(data) })
    })
  }

  const readAgents = () =>
    agents.map((eid) => ({ eid, states: monitor.machine ? getStates(world, eid, monitor.machine) : [] }))

  start()
  return {
    bindings,
    monitor,
    picture: <Picture {...{ controls, monitor, passing, readAgents, send }} />,
    take(text) {
      const first = checkMachine(text, bindings)
      if (!first.machine || !first.config) return first
      const names = namesIn(outlineOf(first.config), bindings)
      const guards = Object.fromEntries(names.guards.map((name) => [name, () => passing.has(name)]))
      const machine = checkMachine(text, { ...bindings, guards }).machine ?? first.machine
      const events = names.events
        .filter((name) => name !== '' && name !== '*' && !name.endsWith('.*'))
        .map((name) => machine.events.find((event) => event.name === name) ?? defineEvent(name))
      monitor.attempt(() => swap(machine))
      controls.set({ events, guards: names.guards })
      return first
    },
  }
}
