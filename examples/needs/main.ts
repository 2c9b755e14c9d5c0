// `score`: whenever she is free, a villager does what she needs most.
import { addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, defineMachine, step } from 'bitstate'

const needs = { hunger: 0, tiredness: 0, meals: 2 }
const report =
  (deed: string) =>
  (_: unknown, __: number, { context }: { context: typeof needs }) =>
    console.log(
      `hunger ${context.hunger}, tiredness ${context.tiredness}, meals ${context.meals}: she ${deed}`,
    )

const Villager = defineMachine({
  id: 'villager',
  context: needs,
  initial: 'choosing',
  update(_, __, { context }) {
    context.hunger += 3
    context.tiredness += 2
  },
  states: {
    // The highest score wins among those whose guards pass, and the first of equals.
    choosing: {
      always: [
        { target: 'working', score: 10 },
        { target: 'sleeping', score: (_, __, { context }) => context.tiredness },
        {
          target: 'eating',
          score: (_, __, { context }) => context.hunger,
          guard: (_, __, { context }) => context.meals > 0,
        },
      ],
    },
    working: { entry: report('works'), after: { 2000: 'choosing' } },
    sleeping: {
      entry: report('sleeps'),
      exit: (_, __, { context }) => (context.tiredness = 0),
      after: { 2000: 'choosing' },
    },
    eating: {
      entry: report('eats'),
      exit(_, __, { context }) {
        context.hunger = 0
        context.meals--
      },
      after: { 2000: 'choosing' },
    },
  },
})

const world = createWorld()
addSimulation(world, { tickRate: 1 })
addMachine(world, addEntity(world), Villager)

for (let tick = 0; tick < 18; tick++) step(world)
