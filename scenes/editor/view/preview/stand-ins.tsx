// The preview of a file that belongs to no scene: a few agents, whose events, guards and fields are worked by hand.
import { addEntity, createWorld, type World } from 'bitecs'
import {
  addMachine,
  addSimulation,
  defineEvent,
  getStates,
  type Machine,
  reloadMachine,
  sendNow,
  step,
  trackComponents,
} from 'bitstate'
import { type Bindings, checkMachine } from 'bitstate/authoring'
import type { Kit } from '../../../app/kit/kit.ts'
import { isWildcard, namesIn } from '../../model/names.ts'
import { outlineOf } from '../../model/outline.ts'
import { Store } from '../store.ts'
import { type Controls, Desk, type Workings } from './desk.tsx'
import { Monitor, type Preview } from './preview.ts'

/** Enough for weights to show as a spread. */
const AGENTS = 10
/** What a field holds until it is set. Most read as health or a percentage, for which 0 would be an extreme. */
const FIRST_VALUE = 100

type Components = Record<string, Record<string, Float64Array>>

export function previewStandIns(kit: Kit, file: string): Preview {
  const monitor = new Monitor(kit)
  const bindings: Bindings = { file, standIns: true }
  const controls = new Store<Controls>({ events: [], guards: [], fields: [] })
  const passing = new Set<string>()
  const values = new Map<string, number>()
  let world: World
  let agents: number[] = []
  let components: Components = {}
  let signature = ''

  const workings: Workings = {
    passing,
    getField: (field) => values.get(field) ?? FIRST_VALUE,
    setField(field, value) {
      const [name, key] = field.split('.')
      values.set(field, value)
      components[name]?.[key]?.fill(value)
    },
    readAgents: () =>
      agents.map((eid) => ({ eid, states: monitor.machine ? getStates(world, eid, monitor.machine) : [] })),
    send: (event, data) =>
      monitor.attempt(() => {
        for (const eid of agents) sendNow(world, eid, event, { data })
      }),
  }

  function componentsFor(fields: readonly string[]): Components {
    const made: Components = {}
    for (const field of fields) {
      const [name, key] = field.split('.')
      made[name] = { ...made[name], [key]: new Float64Array(AGENTS + 1).fill(workings.getField(field)) }
    }
    return made
  }

  function start(fields: readonly string[], machine?: Machine): void {
    const fresh = createWorld()
    addSimulation(fresh, { seed: kit.seed })
    components = componentsFor(fields)
    trackComponents(fresh, components)
    world = fresh
    agents = Array.from({ length: AGENTS }, () => addEntity(fresh, ...Object.values(components)))
    monitor.run({ world, draw() {} }, () => step(fresh))
    if (machine) for (const eid of agents) addMachine(world, eid, machine)
  }

  /** A world keeps its components and its events' fields, so a file that changes them gets a new world. */
  function swap(machine: Machine, fields: readonly string[]): void {
    const old = signature
    signature = JSON.stringify([machine.id, machine.events, fields])
    monitor.machine = machine
    if (signature === old) reloadMachine(world, machine)
    else start(fields, machine)
  }

  start([])
  return {
    bindings,
    monitor,
    picture: <Desk controls={controls} counts={monitor.counts} workings={workings} />,
    take(text) {
      const report = checkMachine(text, bindings)
      if (!report.machine || !report.config) return report
      const names = namesIn(outlineOf(report.config), bindings)
      const guards = Object.fromEntries(names.guards.map((name) => [name, () => passing.has(name)]))
      const load = (more: Bindings) => checkMachine(text, { ...bindings, guards, ...more }).machine
      // The fields are a guess from the text. A file that uses one as other than a number runs without them.
      const withFields = load({ components: componentsFor(names.fields) })
      const machine = withFields ?? load({}) ?? report.machine
      const fields = withFields ? names.fields : []
      const events = names.events
        .filter((name) => name !== '' && !isWildcard(name))
        .map((name) => machine.events.find((event) => event.name === name) ?? defineEvent(name))
      monitor.attempt(() => swap(machine, fields))
      controls.set({ events, guards: names.guards, fields })
      return report
    },
  }
}
