// The house is seen from the side, in metres: x from its left wall, and y down from the ground floor.
import type { World } from 'bitecs'
import { defineEvent, getTick } from 'bitstate'
import { createBodies, Pose } from '../../common/sim/body.ts'

export const TICK_RATE = 60
export const BOY = 1
export const MOTHER = 2
const CAPACITY = 3
const SPEECH_TICKS = 2.6 * TICK_RATE

export const UPSTAIRS = -3
export const STAIRS = { footX: 5.2, headX: 7.6 }

/** Where each thing is done, the way one faces there, and in what pose. */
export const SPOTS = [
  { name: 'toys', x: 1.5, y: 0, faces: -1, pose: Pose.working },
  { name: 'desk', x: 4.4, y: UPSTAIRS, faces: 1, pose: Pose.sitting },
  { name: 'bed', x: 1.5, y: UPSTAIRS, faces: 1, pose: Pose.lying },
  { name: 'toilet', x: 12.1, y: UPSTAIRS, faces: -1, pose: Pose.sitting },
  { name: 'chair', x: 8.3, y: 0, faces: 1, pose: Pose.sitting },
  { name: 'table', x: 10.2, y: 0, faces: -1, pose: Pose.working },
  { name: 'stove', x: 11.4, y: 0, faces: 1, pose: Pose.working },
  { name: 'board', x: 3.1, y: 0, faces: 1, pose: Pose.working },
  { name: 'plant', x: 8.1, y: UPSTAIRS, faces: 1, pose: Pose.working },
  { name: 'hall', x: 6.4, y: 0, faces: 1, pose: Pose.working },
] as const
export type SpotName = (typeof SPOTS)[number]['name']

export const LINES = {
  hungry: 'Mum, I’m hungry!',
  toilet: 'I need the toilet!',
  resume: 'Now, where was I?',
  tired: 'Yawn…',
  coming: 'Coming!',
  full: 'Thanks, Mum!',
  willCook: 'I’ll put some soup on.',
  ready: 'Dinner’s ready!',
  onTable: 'It’s on the table!',
}
export const LINE_KEYS = Object.keys(LINES) as (keyof typeof LINES)[]

export const Hungry = defineEvent('hungry')
export const MealCooked = defineEvent('mealCooked')
export const MealReady = defineEvent('mealReady')

// From the viewer to the boy. Each fills one of his needs.
export const Starve = defineEvent('starve')
export const Exhaust = defineEvent('exhaust')
export const Drink = defineEvent('drink')

export function createComponents() {
  const column = () => new Float64Array(CAPACITY)
  return {
    ...createBodies(CAPACITY),
    /** Each from 0 to 100. */
    Needs: { hunger: column(), tiredness: column(), bladder: column() },
    /** `spot` is a place in SPOTS. */
    Errand: { spot: new Uint8Array(CAPACITY) },
    /** `line` is a place in LINE_KEYS. */
    Speech: { line: new Uint8Array(CAPACITY), untilTick: column() },
    /** The mother's. `left` is how much of it is on the table, from 0 to 100. */
    Meal: { isOnStove: new Uint8Array(CAPACITY), left: column() },
  }
}

export type Household = World<ReturnType<typeof createComponents>>

export function say(world: Household, eid: number, line: keyof typeof LINES): void {
  world.Speech.line[eid] = LINE_KEYS.indexOf(line)
  world.Speech.untilTick[eid] = getTick(world) + SPEECH_TICKS
}
