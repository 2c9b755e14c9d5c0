/** Snapshots at even gaps, to seek from. When they pass their budget, every second one goes and the gap doubles. */
export class Keyframes {
  private readonly start: number
  private readonly budgetBytes: number
  private readonly byTick = new Map<number, Uint8Array>()
  private gapTicks: number
  bytes = 0

  constructor(start: number, gapTicks: number, budgetBytes: number) {
    this.start = start
    this.gapTicks = gapTicks
    this.budgetBytes = budgetBytes
  }

  wants(tick: number): boolean {
    return this.budgetBytes > 0 && this.isOnGrid(tick) && !this.byTick.has(tick)
  }

  add(tick: number, snapshot: Uint8Array): void {
    this.byTick.set(tick, snapshot)
    this.bytes += snapshot.length
    while (this.bytes > this.budgetBytes) {
      this.gapTicks *= 2
      this.drop((kept) => !this.isOnGrid(kept))
    }
  }

  /** The latest one at or before a tick. */
  before(tick: number): [tick: number, snapshot: Uint8Array] | null {
    let found: [number, Uint8Array] | null = null
    for (const frame of this.byTick)
      if (frame[0] <= tick && (found === null || frame[0] > found[0])) found = frame
    return found
  }

  drop(isUnwanted: (tick: number) => boolean): void {
    for (const [tick, snapshot] of this.byTick) {
      if (!isUnwanted(tick)) continue
      this.byTick.delete(tick)
      this.bytes -= snapshot.length
    }
  }

  private isOnGrid(tick: number): boolean {
    return (tick - this.start) % this.gapTicks === 0
  }
}
