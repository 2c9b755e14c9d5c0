import { grown } from '../src/collections/columns.ts'

export const SEVERAL = 0xffff

/**
 * For each id, the slot of its only machine, so that an event need not try every machine that listens for it.
 * It may name a machine that has gone, or say SEVERAL for one, but it never leaves one out.
 */
export class Owners {
  private slots = new Uint16Array(0)

  set(eid: number, slot: number): void {
    this.slots = grown(this.slots, eid + 1)
    this.slots[eid] = Math.min(slot, SEVERAL)
  }

  /** 0 for none, and a number past every slot for several. */
  slotOf(eid: number): number {
    const slot = eid < this.slots.length ? this.slots[eid] : 0
    return slot === SEVERAL ? 0x3fffffff : slot
  }

  clear(eid: number): void {
    if (eid < this.slots.length) this.slots[eid] = 0
  }
}
