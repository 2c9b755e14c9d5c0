// The same six guards, as expressions in a file and as TypeScript. There are several, so that neither side gets a
// call site that sees only one function, which no real game has.
import { addComponent, addEntity, createWorld, type World } from 'bitecs'
import {
  addMachine,
  addSimulation,
  defineEvent,
  defineMachine,
  type EventOf,
  EventQueueSystem,
  type Machine,
  publish,
  trackComponents,
} from 'bitstate'
import { loadMachine } from 'bitstate/authoring'
import { type Suite, seeded, type Trial } from '../suite.ts'

const AGENTS = 10_000
const Hit = defineEvent('hit', { damage: 'number', critical: 'boolean' })
type Test = (world: World, eid: number, event: EventOf<typeof Hit>) => boolean

function setUp(agents: number, written: 'expression' | 'typescript') {
  const column = () => new Float32Array(agents + 1)
  const Health = { value: column(), max: column() }
  const Ammo = { count: column() }
  const Position = { x: column(), y: column() }
  const components = { Health, Ammo, Position }
  const guards: [string, Test][] = [
    [
      'Health.value < 20 && event.damage > 5',
      (_, eid, { data }) => Health.value[eid] < 20 && data.damage > 5,
    ],
    ['Ammo.count == 0', (_, eid) => Ammo.count[eid] === 0],
    ['Health.value / Health.max < 0.25', (_, eid) => Health.value[eid] / Health.max[eid] < 0.25],
    ['event.critical || Position.x > 95', (_, eid, { data }) => data.critical || Position.x[eid] > 95],
    ['event.damage >= Health.value', (_, eid, { data }) => data.damage >= Health.value[eid]],
    ['abs(Position.y - 50) < 2', (_, eid) => Math.abs(Position.y[eid] - 50) < 2],
  ]
  const counts = { passed: 0 }
  const bindings = { events: [Hit], actions: { count: () => void counts.passed++ } }
  const hit = guards.map(([expr, test]) => ({
    guard: written === 'typescript' ? test : { expr },
    actions: 'count',
  }))
  const machine: Machine =
    written === 'typescript'
      ? defineMachine({ id: 'agent', on: { hit: hit as { guard: Test }[] } }, bindings)
      : loadMachine(JSON.stringify({ id: 'agent', on: { hit } }), { ...bindings, components })

  const world = createWorld()
  addSimulation(world)
  trackComponents(world, components)
  for (let i = 0; i < agents; i++) {
    const eid = addEntity(world)
    for (const component of Object.values(components)) addComponent(world, eid, component)
    for (const [draw, values] of [Health.value, Ammo.count, Position.x, Position.y].entries()) {
      values[eid] = seeded(eid, draw, 0, 99)
    }
    Health.max[eid] = 100
    addMachine(world, eid, machine)
  }
  return { world, machine, counts }
}

/** An event for every agent, whose machine asks the guards until one passes. */
const inMachine =
  (written: 'expression' | 'typescript') =>
  (agents: number): Trial => {
    const { world, counts } = setUp(agents, written)
    return {
      tick() {
        publish(world, Hit, { data: { damage: 8, critical: false } })
        EventQueueSystem(world)
      },
      work: () => counts.passed,
    }
  }

/** Nothing but the calls. */
const alone =
  (written: 'expression' | 'typescript') =>
  (agents: number): Trial => {
    const { world, machine, counts } = setUp(agents, written)
    const tests = (machine.config.on as { hit: { guard: Test }[] }).hit.map(({ guard }) => guard)
    const event = { type: 'hit', from: 0, data: { damage: 8, critical: false } } as const
    return {
      tick() {
        for (let eid = 1; eid <= agents; eid++) {
          for (let i = 0; i < tests.length; i++) if (tests[i](world, eid, event)) counts.passed++
        }
      },
      work: () => counts.passed,
    }
  }

/** A third of the speed is three times the cost. */
const sizes = { agents: AGENTS, ticks: 300 }

export const suite: Suite = {
  contenders: {
    expressions: inMachine('expression'),
    typescript: inMachine('typescript'),
    expressionsAlone: alone('expression'),
    typescriptAlone: alone('typescript'),
  },
  comparisons: [
    {
      title: 'expressions: guards in a machine, against TypeScript',
      ours: 'expressions',
      theirs: 'typescript',
      ...sizes,
    },
    {
      title: 'expressions: guards alone, against TypeScript',
      ours: 'expressionsAlone',
      theirs: 'typescriptAlone',
      ...sizes,
    },
  ],
}
