// Timers, and an interruption that returns to whatever it interrupted.
import { addEntity, createWorld, type World } from 'bitecs'
import { addMachine, addSimulation, defineEvent, defineMachine, getTick, send, step } from 'bitstate'

const Siren = defineEvent('siren')
const show = (colour: string) => (world: World) => console.log(`${getTick(world)} s: ${colour}`)

const Light = defineMachine({
  id: 'light',
  initial: 'cycling',
  states: {
    cycling: {
      initial: 'green',
      on: { siren: 'flashing' },
      states: {
        green: { entry: show('green'), after: { 4000: 'amber' } },
        amber: { entry: show('amber'), after: { 1000: 'red' } },
        red: { entry: show('red'), after: { 4000: 'green' } },
      },
    },
    flashing: { entry: show('flashing'), after: { 3000: '$previous' } },
  },
})

const world = createWorld()
addSimulation(world, { tickRate: 1 })
const light = addEntity(world)
addMachine(world, light, Light)
send(world, light, Siren, { delay: 6000 })
for (let second = 0; second < 14; second++) step(world)
