// The preview of a file that belongs to no scene: a few agents, whose events, guards and fields are worked by hand.
import { addEntity, createWorld, type World } from 'bitecs'
import { dataOf, keysOf, type Outline, outlineOf } from '../../authoring/edit/outline.ts'
import { type Bindings, checkMachine } from '../../authoring/index.ts'
import { addCollision } from '../../collision/index.ts'
import { defineEvent } from '../../events/define.ts'
import { addMachine } from '../../machine/run/lifecycle.ts'
import { entitiesIn, getContext, getStates } from '../../machine/run/queries.ts'
import { sendNow } from '../../machine/run/raise.ts'
import type { Machine } from '../../machine/types.ts'
import { trackComponents } from '../../snapshot/index.ts'
import { addSimulation } from '../../world/simulation.ts'
import { expressionsOf } from '../model/hooks.ts'
import { isWildcard, namesIn } from '../model/names.ts'
import { membersIn } from '../model/renames.ts'
import { type Loop, Monitor, type Preview } from '../session/preview.ts'
import { Store } from '../session/store.ts'
import { type Controls, Desk, type Workings } from './desk.tsx'

/** Enough for weights to show as a spread. */
const AGENTS = 10
/** What a field holds until it is set. Most read as health or a percentage, for which 0 would be an extreme. */
const FIRST_VALUE = 100

type Components = Record<string, Record<string, Float64Array>>

interface Options {
  readonly loop: Loop
  readonly seed: string
  /** What the file is checked against. `files` is a table, which may change. */
  readonly bindings: Bindings
  /** Runs one tick. */
  step(world: World): void
}

/** What a file and the files that it uses name, of all that the desk can work. */
function namesUsed(text: string, outline: Outline, bindings: Bindings) {
  const table = new Map(Object.entries(bindings.files ?? {}))
  const read = new Set<string>()
  function files(path: string) {
    read.add(path)
    return table.get(path)
  }
  checkMachine(text, { ...bindings, files })
  const used = [...read].map((path) => checkMachine(table.get(path) ?? '', { standIns: true }).config ?? {})
  const all = [outline, ...used.map(outlineOf)].map((each) => {
    const names = namesIn(each, { ...bindings, events: undefined })
    const given = [...keysOf(each.root.config.delays), ...keysOf(bindings.delays)]
    return { ...names, delays: names.delays.filter((name) => !given.includes(name)) }
  })
  const expressions = expressionsOf(outline, bindings).map((each) => each.text)
  const params = membersIn(expressions.join('\n'), 'params')
  const merged = (key: 'guards' | 'fields' | 'events' | 'delays') => [
    ...new Set(all.flatMap((each) => each[key])),
  ]
  return {
    guards: merged('guards'),
    // A file that is meant to be used has nothing here to give it its params, so they are a component's fields.
    fields: [...merged('fields'), ...params.map((name) => `params.${name}`)],
    events: merged('events'),
    delays: merged('delays'),
  }
}

export function previewStandIns({ loop, seed, bindings, step }: Options): Preview {
  const monitor = new Monitor(loop)
  const controls = new Store<Controls>({ events: [], guards: [], fields: [], delays: [], context: [] })
  const passing = new Set<string>()
  const values = new Map<string, number>()
  let world: World
  let agents: number[] = []
  let components: Components = {}
  let signature = ''

  /** An agent may have despawned itself. */
  function contexts(): object[] {
    const { machine } = monitor
    return machine ? Array.from(entitiesIn(world, machine, ''), (eid) => getContext(world, eid, machine)) : []
  }

  const workings: Workings = {
    passing,
    getField: (field) => values.get(field) ?? FIRST_VALUE,
    setField(field, value) {
      const [name, key] = field.split('.')
      values.set(field, value)
      components[name]?.[key]?.fill(value)
    },
    setContext: (field, value) =>
      monitor.attempt(() => {
        for (const context of contexts()) Object.assign(context, { [field]: value })
      }),
    readContext: (field) => Reflect.get(contexts()[0] ?? {}, field),
    readAgents: () =>
      agents.map((eid) => (monitor.machine ? getStates(world, eid, monitor.machine).join(', ') : '')),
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
    addSimulation(fresh, { seed })
    components = componentsFor(fields)
    trackComponents(fresh, components)
    // They have no colliders, so an expression that looks around finds nothing.
    addCollision(fresh, { position: { x: new Float64Array(AGENTS + 1), y: new Float64Array(AGENTS + 1) } })
    world = fresh
    agents = Array.from({ length: AGENTS }, () => addEntity(fresh, ...Object.values(components)))
    monitor.run({ world, draw() {} }, () => step(fresh))
    monitor.begin(machine)
    if (machine) for (const eid of agents) addMachine(world, eid, machine)
  }

  /** A world keeps its components and its events' fields, so a file that changes them gets a new world. */
  function swap(machine: Machine, fields: readonly string[]): void {
    const old = signature
    signature = JSON.stringify([machine.id, machine.events, fields])
    if (signature === old) monitor.reload(world, machine)
    else start(fields, machine)
  }

  start([])
  return {
    bindings,
    monitor,
    picture: <Desk controls={controls} counts={monitor.counts} workings={workings} />,
    run(checked, text, outline) {
      const lenient = { ...bindings, standIns: true, components: {} }
      const names = namesUsed(text, outline, lenient)
      const guards = Object.fromEntries(names.guards.map((name) => [name, () => passing.has(name)]))
      const load = (more: Bindings) => checkMachine(text, { ...lenient, guards, ...more }).machine
      // The fields are a guess from the text. A file that uses one as other than a number runs without them.
      const withFields = load({ components: componentsFor(names.fields) })
      const machine = withFields ?? load({}) ?? checked
      const fields = withFields ? names.fields : []
      const events = names.events
        .filter((name) => name !== '' && !isWildcard(name))
        .map((name) => machine.events.find((event) => event.name === name) ?? defineEvent(name))
      monitor.attempt(() => swap(machine, fields))
      const context = Object.entries(dataOf(outline.root.config.context)).flatMap(([field, first]) =>
        typeof first === 'number' || typeof first === 'boolean' ? field : [],
      )
      controls.set({ ...names, events, fields, context })
    },
  }
}
