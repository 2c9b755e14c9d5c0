/** The line that a player belongs to. */
export type Role = 'keeper' | 'defender' | 'midfielder' | 'forward'

/**
 * A place in a formation. Depth runs from 0 on the back line to 1 on the front line, and lane from -1 on the
 * right touchline to 1 on the left. Each has one value without the ball and one with it.
 */
export interface Slot {
  readonly role: Role
  readonly number: number
  readonly depth: number
  readonly lane: number
  readonly attackDepth: number
  readonly attackLane: number
}

type Place = readonly [depth: number, lane: number]

function slot(role: Role, number: number, [depth, lane]: Place, [attackDepth, attackLane]: Place): Slot {
  return { role, number, depth, lane, attackDepth, attackLane }
}

const KEEPER = slot('keeper', 1, [0, 0], [0, 0])

const BACK_FOUR = [
  slot('defender', 2, [0, -0.85], [0.33, -1]),
  slot('defender', 4, [0, -0.28], [0, -0.38]),
  slot('defender', 5, [0, 0.28], [0, 0.38]),
  slot('defender', 3, [0, 0.85], [0.33, 1]),
]

/** Each formation's eleven places: the keeper, then each line from right to left. */
export const FORMATIONS = {
  '4-4-2': [
    KEEPER,
    ...BACK_FOUR,
    slot('midfielder', 7, [0.5, -0.9], [0.85, -0.92]),
    slot('midfielder', 6, [0.42, -0.27], [0.4, -0.22]),
    slot('midfielder', 8, [0.42, 0.27], [0.58, 0.25]),
    slot('midfielder', 11, [0.5, 0.9], [0.85, 0.92]),
    slot('forward', 9, [1, -0.22], [1, -0.22]),
    slot('forward', 10, [0.92, 0.22], [0.95, 0.22]),
  ],
  '4-3-3': [
    KEEPER,
    ...BACK_FOUR,
    slot('midfielder', 8, [0.5, -0.42], [0.66, -0.36]),
    slot('midfielder', 6, [0.32, 0], [0.33, 0]),
    slot('midfielder', 10, [0.5, 0.42], [0.7, 0.36]),
    slot('forward', 7, [0.72, -0.88], [0.96, -0.88]),
    slot('forward', 9, [1, 0], [1, 0]),
    slot('forward', 11, [0.72, 0.88], [0.96, 0.88]),
  ],
  '3-5-2': [
    KEEPER,
    slot('defender', 4, [0, -0.48], [0.14, -0.68]),
    slot('defender', 5, [0, 0], [0, 0]),
    slot('defender', 6, [0, 0.48], [0.14, 0.68]),
    slot('midfielder', 2, [0.28, -1], [0.72, -1]),
    slot('midfielder', 7, [0.58, -0.52], [0.68, -0.42]),
    slot('midfielder', 8, [0.38, 0], [0.38, 0]),
    slot('midfielder', 11, [0.58, 0.52], [0.68, 0.42]),
    slot('midfielder', 3, [0.28, 1], [0.72, 1]),
    slot('forward', 9, [1, -0.22], [1, -0.24]),
    slot('forward', 10, [0.92, 0.22], [0.95, 0.24]),
  ],
  '4-2-3-1': [
    KEEPER,
    ...BACK_FOUR,
    slot('midfielder', 6, [0.36, -0.27], [0.36, -0.24]),
    slot('midfielder', 8, [0.36, 0.27], [0.5, 0.26]),
    slot('midfielder', 7, [0.6, -0.88], [0.92, -0.88]),
    slot('midfielder', 10, [0.72, 0], [0.8, -0.08]),
    slot('midfielder', 11, [0.6, 0.88], [0.92, 0.88]),
    slot('forward', 9, [1, 0], [1, 0.06]),
  ],
} as const satisfies Record<string, readonly Slot[]>

export type Formation = keyof typeof FORMATIONS
