import { defineMachine, type Implementations, send } from 'bitstate'
import { between, clamp } from '../../common/sim/body.ts'
import { headFor, isBoundFor, isThere } from './errands.ts'
import { Drink, Exhaust, type Household, Hungry, MealReady, MOTHER, Starve, say, TICK_RATE } from './world.ts'

/** In points a second, on a scale of 0 to 100. */
const GROWTH = { hunger: 1.7, tiredness: 1.5, bladder: 2.3 }
const RELIEF = { hunger: 25, tiredness: 11, bladder: 40 }
/** A need that reaches this makes him act. */
const PRESSING = 80

function change(levels: Float64Array, eid: number, pointsASecond: number): void {
  levels[eid] = clamp(levels[eid] + pointsASecond / TICK_RATE, 0, 100)
}

const fill = (need: keyof Household['Needs']) => (world: Household, eid: number) => {
  world.Needs[need][eid] = 100
}

const events = [MealReady, Starve, Exhaust, Drink]

export const boy = {
  events,
  actions: {
    growNeeds({ Needs }, eid) {
      change(Needs.hunger, eid, GROWTH.hunger)
      change(Needs.tiredness, eid, GROWTH.tiredness)
      change(Needs.bladder, eid, GROWTH.bladder)
    },
    goToToys: headFor('toys'),
    goToDesk: headFor('desk'),
    goToBed: headFor('bed'),
    goToTable: headFor('chair'),
    goToToilet: headFor('toilet'),
    sleep(world, eid) {
      if (isThere(world, eid)) change(world.Needs.tiredness, eid, -RELIEF.tiredness)
    },
    eat(world, eid) {
      if (!isThere(world, eid)) return
      change(world.Needs.hunger, eid, -RELIEF.hunger)
      change(world.Meal.left, MOTHER, -RELIEF.hunger)
    },
    relieve(world, eid) {
      if (isThere(world, eid)) change(world.Needs.bladder, eid, -RELIEF.bladder)
    },
    yawn: (world, eid) => say(world, eid, 'tired'),
    sayComing: (world, eid) => say(world, eid, 'coming'),
    sayThanks: (world, eid) => say(world, eid, 'full'),
    sayToilet: (world, eid) => say(world, eid, 'toilet'),
    sayResume: (world, eid) => say(world, eid, 'resume'),
    fillHunger: fill('hunger'),
    fillTiredness: fill('tiredness'),
    fillBladder: fill('bladder'),
  },
  guards: {
    needsToilet: (world, eid) => world.Needs.bladder[eid] >= PRESSING,
    isRelieved: (world, eid) => world.Needs.bladder[eid] === 0,
    isTired: (world, eid) => world.Needs.tiredness[eid] >= PRESSING,
    isRested: (world, eid) => world.Needs.tiredness[eid] === 0,
    isPlateEmpty: (world) => world.Meal.left[MOTHER] === 0,
  },
  delays: { aWhile: (world, eid) => between(world, eid, 8000, 13_000) },
} satisfies Implementations<Household, typeof events>

/** `eating` and `toilet` leave by `$previous`, so a toilet break in mid-meal unwinds to the meal and then to play. */
export const BoyMachine = defineMachine(
  {
    id: 'boy',
    initial: 'playing',
    update: 'growNeeds',
    always: { guard: 'needsToilet', target: '.toilet' },
    on: {
      starve: { actions: 'fillHunger' },
      exhaust: { actions: 'fillTiredness' },
      drink: { actions: 'fillBladder' },
    },
    states: {
      playing: {
        entry: 'goToToys',
        after: { aWhile: 'studying' },
        always: { guard: 'isTired', target: 'sleeping', actions: 'yawn' },
        on: { mealReady: { target: 'eating', actions: 'sayComing' } },
      },
      studying: {
        entry: 'goToDesk',
        after: { aWhile: 'playing' },
        always: { guard: 'isTired', target: 'sleeping', actions: 'yawn' },
        on: { mealReady: { target: 'eating', actions: 'sayComing' } },
      },
      sleeping: { entry: 'goToBed', update: 'sleep', always: { guard: 'isRested', target: 'playing' } },
      eating: {
        entry: 'goToTable',
        update: 'eat',
        always: { guard: 'isPlateEmpty', target: '$previous', actions: 'sayThanks' },
      },
      toilet: {
        entry: ['goToToilet', 'sayToilet'],
        update: 'relieve',
        always: { guard: 'isRelieved', target: '$previous', actions: 'sayResume' },
      },
    },
  },
  boy,
)

export const appetite = {
  events: [],
  actions: {
    callMother(world, eid) {
      say(world, eid, 'hungry')
      send(world, MOTHER, Hungry, { from: eid })
    },
  },
  guards: {
    // He does not ask from his bed, or once he has been called to the table.
    isHungry: (world, eid) =>
      world.Needs.hunger[eid] >= PRESSING &&
      !isBoundFor(world, eid, 'bed') &&
      !isBoundFor(world, eid, 'chair'),
  },
} satisfies Implementations<Household>

/** A second machine on the boy, so that asking for food never disturbs what he is doing. */
export const AppetiteMachine = defineMachine(
  {
    id: 'appetite',
    initial: 'quiet',
    states: {
      quiet: { always: { guard: 'isHungry', target: 'asking' } },
      asking: { entry: 'callMother', after: { 7000: 'quiet' } },
    },
  },
  appetite,
)
