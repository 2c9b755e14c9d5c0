// One published event reaches only those whose state listens, and outlives its sender.
import { addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, defineEvent, defineMachine, despawn, goTo, publish, step } from 'bitstate'

const Blast = defineEvent('blast', { damage: 'number' })

const Soldier = defineMachine(
  {
    id: 'soldier',
    initial: 'standing',
    states: {
      standing: {
        on: {
          blast: {
            target: 'down',
            actions: (_, eid, { from, data }) =>
              console.log(`${eid} takes ${data.damage} from ${from || 'nobody'}`),
          },
        },
      },
      inCover: {},
      down: {},
    },
  },
  { events: [Blast] },
)

const world = createWorld()
addSimulation(world)
const [thrower, hider] = [addEntity(world), addEntity(world), addEntity(world), addEntity(world)]
for (let eid = 1; eid <= 4; eid++) addMachine(world, eid, Soldier)

publish(world, Blast, { from: thrower, data: { damage: 40 }, delay: 500 })
despawn(world, thrower)
goTo(world, hider, Soldier, 'inCover')
for (let tick = 0; tick < 30; tick++) step(world)
