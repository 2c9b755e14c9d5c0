import type { World } from 'bitecs'
import { defineEvent } from 'bitstate'
import { COLUMNS, ROWS } from './map.ts'

export const TICK_RATE = 30
/** Enough for the most creeps, a tower in every cell, and a shot from each. */
export const CAPACITY = 4096
export const MOST_CREEPS = 3000
/** The first entity. It holds the score, so that a snapshot does too. */
export const CASTLE = 1

export const Hit = defineEvent('hit', { damage: 'number' })
export const Stun = defineEvent('stun')

const floats = () => new Float32Array(CAPACITY)

export const createComponents = () => ({
  Position: { x: floats(), y: floats() },
  /** `along` is the cells walked, `speed` cells a second, and the offsets its place in the crowd. */
  Creep: { health: floats(), along: floats(), speed: floats(), offsetX: floats(), offsetY: floats() },
  Tower: { kind: new Uint8Array(CAPACITY) },
  /** It reaches `toX`, `toY` in `ticks`. */
  Shot: { kind: new Uint8Array(CAPACITY), toX: floats(), toY: floats(), ticks: new Uint8Array(CAPACITY) },
  Castle: { gold: [0, 0], lives: [0, 0], wave: [0, 0], unspawned: [0, 0], kills: [0, 0] },
})

/** The creeps in each cell as linked lists, which end in 0. */
export const createGrid = () => ({ first: new Uint16Array(COLUMNS * ROWS), next: new Uint16Array(CAPACITY) })

export type Game = World<ReturnType<typeof createComponents> & { grid: ReturnType<typeof createGrid> }>
