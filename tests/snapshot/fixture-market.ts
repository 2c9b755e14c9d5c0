// The game that tests/fixtures/market-*.bin were saved from. It must never change. It has what version 1 saved in
// other ways than later ones, or left out: a pair's store, a prefab, views, shared objects, a table, a field that
// comes late, a state's component and untracked positions.
import { addComponent, addEntity, addPrefab, createRelation, createWorld, IsA } from 'bitecs'
import {
  addMachine,
  addMovement,
  addSimulation,
  defineMachine,
  getTick,
  MovementSystem,
  queryInOrder,
  random,
  startRecording,
  step,
  trackComponents,
} from 'bitstate'

const column = () => new Float32Array(200)

export function prepare() {
  const pool = new Float32Array(40)
  const components = {
    Trader: {
      purse: new Int32Array(200).fill(50),
      stall: Uint8Array.from({ length: 20 }, (_, i) => i % 3),
      scales: Array.from({ length: 20 }, (_, i) => pool.subarray(2 * i, 2 * i + 2)),
      guild: [],
      rank: Array(20).fill(1),
    },
    Owes: createRelation({ store: () => ({ coins: new Uint16Array(20), note: [] }) }),
  }
  const [Haggling, position, velocity] = [
    { rounds: column() },
    { x: column(), y: column() },
    { x: column(), y: column() },
  ]
  const Stall = defineMachine({
    id: 'stall',
    initial: 'waiting',
    states: {
      waiting: { after: { 300: 'haggling' } },
      haggling: {
        components: [Haggling],
        update: (_, eid) => Haggling.rounds[eid]++,
        after: { 400: 'waiting' },
      },
    },
  })
  const world = createWorld({ ...components, pool, position, velocity, machines: [Stall] })
  addSimulation(world, { seed: 'market', tickRate: 10 })
  trackComponents(world, { ...components, IsA })
  addMovement(world, { position, velocity })
  components.Trader.visits = []
  return world
}

export function tick(world) {
  const { Trader, Owes } = world
  step(world)
  MovementSystem(world)
  if (getTick(world) % 3 === 1) {
    const eid = addEntity(world, Trader, world.velocity, IsA(1))
    world.velocity.x[eid] = 1
    Trader.guild[eid] = Trader.guild[eid - 1] ?? { name: 'spice' }
    if (eid > 2) addComponent(world, eid, Owes(2))
  }
  for (const eid of queryInOrder(world, [Trader])) {
    Trader.purse[eid] += Trader.stall[eid] + Trader.rank[eid]++
    Trader.visits[eid] = getTick(world)
    world.pool[2 * eid + 1] = random(world)
    Owes(2).coins[eid] += 2
    Owes(2).note[eid] = { due: getTick(world) }
  }
}

/** The snapshot is of tick 8, and the recording of ticks 0 to 20. */
export function record(world, ticks) {
  addMachine(world, addPrefab(world), world.machines[0])
  const recording = startRecording(world, { tick, checkEvery: 1 })
  for (let i = 0; i < ticks; i++) recording.step()
  return recording
}
