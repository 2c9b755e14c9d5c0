// `defer`: a swing cannot be cancelled, and the buttons pressed meanwhile wait for it, in order.
import { addEntity, createWorld, type World } from 'bitecs'
import { addMachine, addSimulation, defineEvent, defineMachine, getTick, send, step } from 'bitstate'

const Attack = defineEvent('attack')
const Roll = defineEvent('roll', { towards: 'string' })
const say = (world: World, text: string) => console.log(`${getTick(world) * 100} ms: ${text}`)

const Knight = defineMachine(
  {
    id: 'knight',
    initial: 'ready',
    states: {
      ready: {
        on: {
          attack: 'swinging',
          roll: { target: 'rolling', actions: (world, _, { data }) => say(world, `rolls ${data.towards}`) },
        },
      },
      swinging: {
        entry: (world) => say(world, 'swings'),
        defer: ['attack', 'roll'],
        after: { 400: 'ready' },
      },
      // A roll defers nothing, so a button pressed during one is lost.
      rolling: { after: { 500: 'ready' } },
    },
  },
  { events: [Attack, Roll] },
)

const world = createWorld()
addSimulation(world, { tickRate: 10 })
const knight = addEntity(world)
addMachine(world, knight, Knight)

for (const delay of [100, 200, 1000]) send(world, knight, Attack, { delay })
send(world, knight, Roll, { data: { towards: 'left' }, delay: 300 })
for (let tick = 0; tick < 20; tick++) step(world)
