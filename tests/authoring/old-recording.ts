// The game of tests/fixtures/recording-v1-files.bin. Its guard stores an entity that is then removed, and one of
// its wires is given 100 pulses in a tick. Both came out differently when it was recorded.
import { addEntity, createWorld, removeEntity } from 'bitecs'
import { addMachine, addSimulation, defineEvent, getTick, sendNow, step, trackComponents } from 'bitstate'
import { addNode, addWiring, applyWiring, defineKind, emit, loadMachine } from 'bitstate/authoring'

export function createOldGame() {
  const Foe = { id: new Uint32Array(8) }
  const Arena = defineKind('arena', { outputs: { killed: 'pulse' } })
  const Guard = loadMachine('{ id: guard, on: { hit: { actions: { expr: Foe.id = event.from } } } }', {
    components: { Foe },
  })
  const world = createWorld()
  addSimulation(world)
  trackComponents(world, { Foe })
  addWiring(world, [Arena])
  const [guard, bandit, arena] = [addEntity(world, Foe), addEntity(world), addEntity(world)]
  addMachine(world, guard, Guard)
  addNode(world, arena, Arena, 'arena')
  applyWiring(world, {
    nodes: { arena: { kind: 'arena' }, kills: { kind: 'counter' } },
    wires: [{ from: 'arena.killed', to: 'kills.add' }],
  })
  function tick() {
    if (getTick(world) === 1) sendNow(world, guard, defineEvent('hit'), { from: bandit })
    if (getTick(world) === 2) removeEntity(world, bandit)
    for (let i = 0; i < 100; i++) emit(world, arena, 'killed')
    step(world)
  }
  return { world, tick }
}
