import type { World } from 'bitecs'

// Room for the horde on top of an ordinary wave, with a tower and its shots on every tile.
const MAX_ENTITIES = 4096

const column = () => new Float64Array(MAX_ENTITIES)

// Lengths are in tiles. Each world needs arrays of its own. Towers and shots keep their data in `context` instead.
export const createComponents = () => ({
  Position: { x: column(), y: column() },
  Creep: { health: column(), bounty: column(), walked: column(), tilesPerTick: column(), lane: column() },
  Castle: { lives: column(), gold: column(), wave: column(), restMs: column() },
})

export type Game = World<{ components: ReturnType<typeof createComponents>; castle: number }>
