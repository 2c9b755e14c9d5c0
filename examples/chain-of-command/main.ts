// A request climbs a bitecs relation until somebody may grant it.
import { addComponent, addEntity, createRelation, createWorld } from 'bitecs'
import { addMachine, addSimulation, defineEvent, defineMachine, sendNow } from 'bitstate'

const Request = defineEvent('request', { gold: 'number' })
const ReportsTo = createRelation()
const ranks = ['', 'sergeant', 'captain', 'general']
const budgets = [0, 10, 100, 1000]

const Officer = defineMachine(
  {
    id: 'officer',
    on: {
      request: {
        guard: (_, eid, { data }) => data.gold <= budgets[eid],
        actions: (_, eid, { data }) => console.log(`The ${ranks[eid]} grants ${data.gold} gold.`),
      },
    },
  },
  { events: [Request] },
)

const world = createWorld()
addSimulation(world)
const [sergeant, captain, general] = [addEntity(world), addEntity(world), addEntity(world)]
for (const eid of [sergeant, captain, general]) addMachine(world, eid, Officer)
addComponent(world, sergeant, ReportsTo(captain))
addComponent(world, captain, ReportsTo(general))

for (const gold of [5, 500, 5000]) {
  if (!sendNow(world, sergeant, Request, { data: { gold }, via: ReportsTo }))
    console.log(`Nobody grants ${gold}.`)
}
