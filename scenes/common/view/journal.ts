import type { World } from 'bitecs'
import { getTick, getTickRate } from 'bitstate'
import type { Kit } from '../../app/kit/kit.ts'

/** A log in the panel whose lines carry the simulation's time, and go when a rewind undoes them. */
export function createJournal(kit: Kit, world: World, label: string) {
  const log = kit.log(label)
  const list = kit.panel.lastElementChild as HTMLElement
  const newest = () => list.firstElementChild as HTMLElement | null

  return {
    write(text: string, color?: number): void {
      log(`${(getTick(world) / getTickRate(world)).toFixed(1)}  s · ${text}`, color)
      newest()?.setAttribute('data-tick', String(getTick(world)))
    },
    /** Call before each tick and each draw. */
    dropFuture(): void {
      while (Number(newest()?.dataset.tick) > getTick(world)) newest()?.remove()
    },
  }
}
