// A yard below a wall, and a room above it. Lengths are in metres, and y grows down the screen.
import type { World } from 'bitecs'
import { defineEvent } from 'bitstate'
import { createBodies } from '../../common/sim/body.ts'

export const TICK_RATE = 60
export const VISITOR = 1
export const DOOR = 2

export const PLOT = { width: 8, height: 12 }
export const DOORWAY = { x: 4, y: 6, width: 1.3 }
export const DOORSTEP_Y = DOORWAY.y + 0.7
export const HEARTH_Y = 3
export const GATE_Y = PLOT.height - 0.5

export const Open = defineEvent('open')
export const Shut = defineEvent('shut')
export const Lock = defineEvent('lock')
export const Unlock = defineEvent('unlock')

export function createComponents() {
  return {
    ...createBodies(DOOR + 1),
    /** `swing` runs from 0, shut, to 1. A `haunted` door shuts and locks itself now and then. */
    Door: { swing: new Float64Array(DOOR + 1), haunted: new Uint8Array(DOOR + 1) },
  }
}

export type House = World<ReturnType<typeof createComponents>>
