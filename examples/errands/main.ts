// `use`: "go to a place" is written once, and two machines use it with different parameters.
import { addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, defineMachine, getContext, getStates, step } from 'bitstate'

type Trip = { to: number; pace: number }

const GoTo = defineMachine({
  id: 'goTo',
  context: { x: 0 },
  initial: 'walking',
  states: {
    walking: {
      update(_, __, { context }, { to, pace }: Trip) {
        context.x += Math.max(-pace, Math.min(pace, to - context.x))
      },
      always: { target: 'there', guard: (_, __, { context }, { to }: Trip) => context.x === to },
    },
    there: { type: 'final' },
  },
})

const Porter = defineMachine({
  id: 'porter',
  initial: 'fetching',
  states: {
    fetching: { use: GoTo, params: { to: 4, pace: 2 }, onDone: 'loading' },
    loading: { after: { 2000: 'carrying' } },
    carrying: { use: GoTo, params: { to: 0, pace: 1 }, onDone: 'fetching' },
  },
})

const Cat = defineMachine({
  id: 'cat',
  initial: 'prowling',
  states: { prowling: { use: GoTo, params: { to: -9, pace: 3 }, onDone: 'asleep' }, asleep: {} },
})

const world = createWorld()
addSimulation(world, { tickRate: 1 })
const [porter, cat] = [addEntity(world), addEntity(world)]
addMachine(world, porter, Porter)
addMachine(world, cat, Cat)

for (let second = 1; second <= 6; second++) {
  step(world)
  const first = `porter at ${getContext(world, porter, Porter).x}, ${getStates(world, porter, Porter)}`
  console.log(`${first}; cat at ${getContext(world, cat, Cat).x}, ${getStates(world, cat, Cat)}`)
}
