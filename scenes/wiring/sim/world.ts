// A courtyard below a wall. Lengths are in metres, and y grows down the screen.
import type { World } from 'bitecs'
import { createBodies } from '../../common/sim/body.ts'

export const TICK_RATE = 60
export const YARD = { width: 20, height: 6.6, wallY: 3 }
export const PLATE = { halfWidth: 0.75, halfDepth: 0.38 }

/** The things that have ports. They are the first entities, in this order. */
export const FIXTURES = [
  { name: 'left', kind: 'plate', x: 5.6, y: 4.9 },
  { name: 'right', kind: 'plate', x: 14.4, y: 4.9 },
  { name: 'mat', kind: 'plate', x: 10, y: 3.55 },
  { name: 'door', kind: 'door', x: 10, y: YARD.wallY },
  { name: 'lamp', kind: 'lamp', x: 7.4, y: 1.3 },
  { name: 'fountain', kind: 'fountain', x: 18, y: 4.7 },
  { name: 'sign', kind: 'sign', x: 12.6, y: 1.3 },
  { name: 'bell', kind: 'bell', x: 2.6, y: 0.85 },
] as const

const entityOf = (name: (typeof FIXTURES)[number]['name']) =>
  FIXTURES.findIndex((fixture) => fixture.name === name) + 1

export const DOOR = entityOf('door')
/** Each keeper works the plate with the same place in `FIXTURES`. */
export const KEEPERS = [1, 2].map((n) => FIXTURES.length + n)
export const GUESTS = [1, 2, 3, 4].map((n) => FIXTURES.length + KEEPERS.length + n)
export const PEOPLE = [...KEEPERS, ...GUESTS]
const CAPACITY = FIXTURES.length + PEOPLE.length + 1

export function createComponents() {
  return {
    ...createBodies(CAPACITY),
    /** `load` is how many people stand on it. */
    Plate: { load: new Uint8Array(CAPACITY) },
    /** `level` eases towards `goal`: how far a door is open, a lamp lit or a bell swinging. A sign shows its `goal`. */
    Device: { goal: new Float64Array(CAPACITY), level: new Float64Array(CAPACITY) },
  }
}

export type Courtyard = World<ReturnType<typeof createComponents>>
