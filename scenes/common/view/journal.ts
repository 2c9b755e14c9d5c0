import type { World } from 'bitecs'
import type { Kit } from '../../app/kit/kit.ts'

/** `kit.log`, as the wiring scene calls it. */
export const createJournal = (kit: Kit, _world: World, label: string) => ({
  write: kit.log(label),
  dropFuture() {},
})
