// The game that tests/fixtures/forge-snapshot-v2.bin was saved from, at tick 6. It must never change. It has what
// version 2 added: context, deferred events, time scales, time left, `near`, references, Maps, Sets and constants.
import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  addCollider,
  addCollision,
  addMachine,
  addSimulation,
  BehaviorTreeSystem,
  CollisionSystem,
  defineEvent,
  defineMachine,
  defineTree,
  getReference,
  getTick,
  publish,
  send,
  setTimeScale,
  step,
  trackComponents,
  trackConstants,
} from 'bitstate'

export const Metals = { iron: { melts: 1538 } }
const Order = defineEvent('order', { item: 'string' })
const Bang = defineEvent('bang')

export const Smith = defineMachine(
  {
    id: 'smith',
    context: { orders: [], bangs: 0, mate: '$entity' },
    initial: 'forging',
    on: { order: { actions: (_, __, { context, data }) => context.orders.push(data.item) } },
    states: {
      forging: {
        resume: true,
        after: { 1500: 'done' },
        on: { bang: { target: 'ducking', actions: (_, __, { context }) => context.bangs++ } },
      },
      ducking: { defer: ['order'], every: 'slow', update: () => {}, after: { 600: '$previous' } },
      done: { tree: defineTree({ id: 'tidy', root: { wait: 9000 } }) },
    },
  },
  { delays: { slow: () => 300 } },
)

export function prepare() {
  const Stock = { bars: new Map(), best: new Float64Array(8) }
  const position = { x: new Float32Array(8), y: new Float32Array(8) }
  const world = createWorld({ Stock })
  addSimulation(world, { seed: 'forge', tickRate: 10 })
  trackConstants(world, { Metals })
  trackComponents(world, { Stock })
  addCollision(world, { position })
  return world
}

function begin(world) {
  removeEntity(world, addEntity(world))
  for (const scale of [0, 0.5, 20]) {
    const eid = addEntity(world, world.Stock)
    addCollider(world, eid, { radius: 1, sensor: true, probe: eid === 1 })
    addMachine(world, eid, Smith, { context: { mate: 1 } })
    setTimeScale(world, eid, scale)
    world.Stock.bars.set(eid, new Set([Metals.iron]))
    world.Stock.best[eid] = getReference(world, 1)
    send(world, eid, Order, { data: { item: 'nail' }, delay: 400 })
  }
  for (const delay of [200, 2000]) publish(world, Bang, { delay, near: { x: 0, y: 0, radius: 1 } })
}

export function play(world, ticks) {
  if (getTick(world) === 0) begin(world)
  for (let i = 0; i < ticks; i++)
    for (const system of [step, BehaviorTreeSystem, CollisionSystem]) system(world)
  return world
}
