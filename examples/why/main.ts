// The trace follows a state back through delays and other entities.
import { addEntity, createWorld } from 'bitecs'
import {
  addMachine,
  addSimulation,
  defineEvent,
  defineMachine,
  explain,
  send,
  startTrace,
  step,
} from 'bitstate'

const Knock = defineEvent('knock')
const Bark = defineEvent('bark')

const world = createWorld()
addSimulation(world, { tickRate: 10 })
const [dog, owner] = [addEntity(world), addEntity(world)]

const Dog = defineMachine({
  id: 'dog',
  initial: 'dozing',
  states: {
    dozing: { on: { knock: 'barking' } },
    barking: { entry: (world, eid) => send(world, owner, Bark, { from: eid, delay: 300 }) },
  },
})
const Owner = defineMachine({
  id: 'owner',
  initial: 'asleep',
  states: { asleep: { on: { bark: 'stirring' } }, stirring: { after: { 2000: 'up' } }, up: {} },
})

startTrace(world)
addMachine(world, dog, Dog)
addMachine(world, owner, Owner)
send(world, dog, Knock, { delay: 1000 })
for (let tick = 0; tick < 50; tick++) step(world)
console.log(String(explain(world, owner, { nameOf: (_, eid) => (eid === dog ? 'the dog' : 'the owner') })))
