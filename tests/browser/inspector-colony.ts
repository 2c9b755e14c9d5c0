// A game with context, deferring, scores, a shared chart, time scales and colliders, for the inspector's tests.
import { addEntity, createWorld } from 'bitecs'
import * as bitstate from 'bitstate'
import { mountInspector } from 'bitstate/inspector'

const { addMachine, defineEvent, defineMachine, step } = bitstate

const Order = defineEvent('order', { urgency: 'number' })
const Whistle = defineEvent('whistle')

const GoTo = defineMachine({
  id: 'goTo',
  initial: 'walking',
  states: { walking: { after: { 1000: 'there' } }, there: { type: 'final' } },
})

const Pawn = defineMachine(
  {
    id: 'pawn',
    context: { hunger: 0.75, job: 'hauling', friend: '$entity', path: [3, 4] },
    initial: 'choosing',
    states: {
      choosing: {
        every: 200,
        always: [
          {
            target: 'eating',
            score: 'hunger',
            guard: {
              type: 'and',
              params: { guards: ['hasFood', { type: 'not', params: { guard: 'isBusy' } }] },
            },
          },
          { target: 'fetching', score: 0.5 },
          { target: 'sleeping', score: 2, guard: 'isNight' },
        ],
      },
      eating: { defer: ['order'], resume: true, after: { 5000: 'choosing' } },
      fetching: { use: GoTo, onDone: 'choosing', on: { order: 'choosing' } },
      sleeping: {},
    },
  },
  {
    guards: { hasFood: () => true, isBusy: () => false, isNight: () => false },
    scores: { hunger: (_, __, { context }) => context.hunger },
  },
)

export function startColony() {
  const world = createWorld()
  const position = { x: new Float64Array(9), y: new Float64Array(9) }
  const velocity = { x: new Float64Array(9), y: new Float64Array(9) }
  bitstate.addSimulation(world, { tickRate: 10 })
  bitstate.addCollision(world, { position, velocity })
  mountInspector(world, { nameOf: (_, eid) => ['Ada', 'Bo', 'The stove'][eid - 1] })
  const [ada, bo, stove] = [addEntity(world), addEntity(world), addEntity(world)]
  position.x[bo] = 20
  bitstate.addCollider(world, ada, { radius: 0.5, probe: true })
  bitstate.addCollider(world, stove, { width: 2, depth: 2, sensor: true })
  addMachine(world, ada, Pawn, { context: { friend: bo } })
  addMachine(world, bo, Pawn, { context: { hunger: 0.25 } })
  bitstate.send(world, ada, Order, { from: bo, data: { urgency: 2 }, delay: 400 })
  bitstate.publish(world, Whistle, { from: bo, delay: 500 })
  for (let i = 0; i < 6; i++) {
    step(world)
    bitstate.CollisionSystem(world)
  }
  bitstate.setTimeScale(world, ada, 0)
}
