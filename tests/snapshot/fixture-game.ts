// The game that tests/fixtures/snapshot-v1.bin and recording-v1.bin were saved from. It must never change.
import { addComponent, addEntity, createRelation, createWorld, removeEntity } from 'bitecs'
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
  random,
  send,
  startRecording,
  step,
  trackComponents,
} from 'bitstate'

const Shout = defineEvent('shout', { words: 'string', about: 'entity' })
const Stir = defineTree({ id: 'stir', root: { sequence: [{ wait: 300 }, { wait: 900 }] } })

export const Cook = defineMachine({
  id: 'cook',
  initial: 'work',
  states: {
    work: {
      initial: 'chop',
      on: {
        shout: { target: 'startled', actions: (world, eid, { data }) => (world.Heard[eid] = data.words) },
      },
      states: { chop: { after: { 200: 'stir' } }, stir: { tree: Stir, onDone: 'chop' } },
    },
    startled: {
      entry: (world, eid) => (world.Place.y[eid] = random(world, eid)),
      after: { 500: '$previous' },
    },
  },
})

export function prepare() {
  const components = {
    Place: { x: new Float64Array(8), y: new Float32Array(8) },
    Heard: [],
    Boss: createRelation(),
  }
  const world = createWorld(components)
  addSimulation(world, { seed: 'kitchen', tickRate: 10 })
  trackComponents(world, components)
  addCollision(world, { position: world.Place })
  return world
}

export function tick(world) {
  step(world)
  BehaviorTreeSystem(world)
  CollisionSystem(world)
}

/** The snapshot is of tick 6, and the recording of ticks 0 to 30. */
export function record(world, ticks) {
  const [chef, gone, cook, boy] = [0, 1, 2, 3].map(() => addEntity(world, world.Place, world.Heard))
  removeEntity(world, gone)
  addComponent(world, boy, world.Boss(chef))
  for (const eid of [chef, cook]) {
    addCollider(world, eid, { radius: 2, sensor: true, probe: eid === cook })
    addMachine(world, eid, Cook)
  }
  send(world, boy, Shout, { data: { words: 'fire! 火', about: cook }, delay: 800, via: world.Boss })
  const recording = startRecording(world, { tick, meta: { kitchen: 1 } })
  for (let i = 0; i < ticks; i++) {
    if (i === 4) recording.send(cook, Shout, { data: { words: 'hot', about: 0 }, from: chef })
    recording.step()
  }
  return recording
}
