import type { World } from 'bitecs'
import { getStates, type Machine } from 'bitstate'
import type { Text } from 'pixi.js'
import type { Kit } from '../../app/kit/kit.ts'
import type { Headless } from '../sim/headless.ts'

/** The entity's active leaves in those machines, as one line. */
export const statesOf = (world: World, eid: number, machines: readonly Machine[]) =>
  machines.flatMap((machine) => getStates(world, eid, machine)).join(', ')

/** White text with a dark edge, which reads on any ground. */
export const createCaption = (kit: Kit, size: number, text = ''): Text =>
  kit.text(text, size, {
    fill: 0xffffff,
    fontWeight: '600',
    stroke: { color: 0x101418, width: 6, join: 'round' },
  })

/** Adds the panel's rows on the selected agent. Gives the function that refreshes them. */
export function addSelectedRows<W extends World>(kit: Kit, world: W, scene: Headless<W>): () => void {
  kit.heading('Selected')
  const showName = kit.readout('Agent')
  const showStates = kit.readout('State')
  return () => {
    const { eid } = kit.selection
    showName(eid === 0 ? 'click one' : scene.nameOf(world, eid))
    showStates(eid === 0 ? '' : statesOf(world, eid, scene.machines))
  }
}
