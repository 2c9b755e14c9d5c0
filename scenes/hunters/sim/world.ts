// Metres from the top left corner of the clearing.
import type { World } from 'bitecs'
import { defineEvent } from 'bitstate'
import { createBodies } from '../../common/sim/body.ts'

export const TICK_RATE = 60
export const CLEARING = { width: 36, height: 24 }
export const CAMP = { x: 18, y: 2.5 }

const ids = (first: number, count: number) => Array.from({ length: count }, (_, i) => first + i)
export const CHIEF = 1
export const LEADERS = ids(2, 2)
export const HUNTERS = ids(4, 8)
export const BOARS = ids(12, 10)
const CAPACITY = 22

export const Hit = defineEvent('hit', { damage: 'number' })
/** `health` is what the hunter who raised it has left. */
export const Alarm = defineEvent('alarm', { health: 'number' })
/** The chief's answer to an alarm. Only the boars near that hunter hear it. */
export const Horn = defineEvent('horn')

export const Layer = { hunter: 1, boar: 2 }
export const BODY_RADIUS = 0.2

/** The context of hunters, boars and leaders: whom a hunter hunts, a boar charges or a leader helps. */
export type Pursuit = { target: number }

export function createComponents() {
  const column = () => new Float64Array(CAPACITY)
  const entities = () => new Uint32Array(CAPACITY)
  return {
    ...createBodies(CAPACITY),
    /** From 0 to 100. Only boars die. */
    Health: { value: column() },
    /** The next link in the chain of command; 0 for the chief. */
    Rank: { boss: entities() },
    /** A hunter's latest shot and latest alarm, for the view. */
    Shot: { tick: column(), x: column(), y: column() },
    Call: { tick: column(), answeredBy: entities() },
    /** How many alarms this one has handled, or how often this boar has died. */
    Tally: { count: column() },
  }
}

export type Hunt = World<ReturnType<typeof createComponents>>
