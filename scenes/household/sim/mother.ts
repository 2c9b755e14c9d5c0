import { defineMachine, type Implementations, send } from 'bitstate'
import { between } from '../../common/sim/body.ts'
import { headFor, isThere } from './errands.ts'
import { BOY, type Household, Hungry, MealCooked, MealReady, say } from './world.ts'

export const COOKING_MS = 5000

const events = [Hungry, MealCooked]

function callBoy(world: Household, eid: number, line: 'ready' | 'onTable'): void {
  say(world, eid, line)
  send(world, BOY, MealReady, { from: eid })
}

export const mother = {
  events,
  actions: {
    goToBoard: headFor('board'),
    goToHall: headFor('hall'),
    goToPlant: headFor('plant'),
    goToStove: headFor('stove'),
    goToTable: headFor('table'),
    promiseSoup: (world, eid) => say(world, eid, 'willCook'),
    putSoupOn(world, eid) {
      world.Meal.isOnStove[eid] = 1
      send(world, eid, MealCooked, { from: eid, delay: COOKING_MS })
    },
    takeSoupOff(world, eid) {
      world.Meal.isOnStove[eid] = 0
    },
    serve(world, eid) {
      world.Meal.left[eid] = 100
    },
    tellBoy: (world, eid) => callBoy(world, eid, 'ready'),
    remindBoy: (world, eid) => callBoy(world, eid, 'onTable'),
  },
  guards: { isThere, isMealOnTable: (world, eid) => world.Meal.left[eid] > 0 },
  delays: { aWhile: (world, eid) => between(world, eid, 9000, 14_000) },
} satisfies Implementations<Household, typeof events>

/** Only `chores` listens for `hungry`: if he asks again while she cooks, the message goes unhandled. */
export const MotherMachine = defineMachine(
  {
    id: 'mother',
    initial: 'chores',
    states: {
      chores: {
        initial: 'ironing',
        on: {
          hungry: [
            { guard: 'isMealOnTable', actions: 'remindBoy' },
            { target: 'cooking', actions: 'promiseSoup' },
          ],
        },
        states: {
          ironing: { entry: 'goToBoard', after: { aWhile: 'sweeping' } },
          sweeping: { entry: 'goToHall', after: { aWhile: 'watering' } },
          watering: { entry: 'goToPlant', after: { aWhile: 'ironing' } },
          dropped: { type: 'history' },
        },
      },
      cooking: {
        initial: 'goingToStove',
        states: {
          goingToStove: { entry: 'goToStove', always: { guard: 'isThere', target: 'stirring' } },
          stirring: { entry: 'putSoupOn', exit: 'takeSoupOff', on: { mealCooked: 'serving' } },
          serving: {
            entry: 'goToTable',
            always: { guard: 'isThere', target: '#mother.chores.dropped', actions: ['serve', 'tellBoy'] },
          },
        },
      },
    },
  },
  mother,
)
