export const TICKS_PER_SECOND = 50
export const MS_PER_TICK = 1000 / TICKS_PER_SECOND

export const START_LIVES = 20
export const START_GOLD = 150
export const STUN_MS = 300
export const CHILL_MS = 2400
/** How fast time passes for a chilled creep. */
export const CHILL_SCALE = 0.25
/** How long a creep takes to break through the castle's gate. */
export const BATTER_MS = 600
export const BLAST_MS = 200

// `range` and `blast` are radii in tiles. A shot with no blast hits only its target. A blast that does damage
// stuns too, and one that does none chills.
export const TOWERS = [
  { name: 'Archer', cost: 30, range: 3, reloadMs: 400, flightMs: 300, blast: 0, damage: 5 },
  { name: 'Mortar', cost: 80, range: 4, reloadMs: 2000, flightMs: 900, blast: 1, damage: 10 },
  { name: 'Frost', cost: 50, range: 2.5, reloadMs: 3000, flightMs: 500, blast: 1, damage: 0 },
]

export type Wave = { creeps: number; health: number; bounty: number; lengthTiles: number }

export const HORDE: Wave = { creeps: 2000, health: 30, bounty: 0, lengthTiles: 14 }
export const WAVES: Wave[] = [
  { creeps: 12, health: 10, bounty: 8, lengthTiles: 8 },
  { creeps: 30, health: 15, bounty: 6, lengthTiles: 10 },
  { creeps: 80, health: 20, bounty: 4, lengthTiles: 12 },
  { creeps: 200, health: 20, bounty: 2, lengthTiles: 14 },
  HORDE,
]
