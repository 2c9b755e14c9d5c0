export interface Keyframe {
  readonly tick: number
  readonly bytes: Uint8Array
}

/** Snapshots to seek from, by tick. Past their budget they are thinned evenly, so that they still span the run. */
export class Keyframes {
  bytes = 0
  /** The ticks that thinning has left between neighbours. A keyframe closer than this to another will not last. */
  gapTicks = 1
  private readonly budgetBytes: number
  /** The newest that stay, even over the budget. */
  private readonly least: number
  /** Ascending. */
  private frames: Keyframe[] = []

  constructor(budgetBytes: number, least = 2) {
    this.budgetBytes = budgetBytes
    this.least = least
  }

  get first(): number | null {
    return this.frames[0]?.tick ?? null
  }

  get last(): number | null {
    return this.frames.at(-1)?.tick ?? null
  }

  /** It takes the place of any that the tick has. */
  add(tick: number, bytes: Uint8Array): void {
    const count = this.countUpTo(tick)
    const replaced = this.frames[count - 1]?.tick === tick ? this.frames[count - 1] : undefined
    this.frames.splice(replaced ? count - 1 : count, replaced ? 1 : 0, { tick, bytes })
    this.bytes += bytes.length - (replaced?.bytes.length ?? 0)
    if (this.bytes > this.budgetBytes) this.thin()
  }

  /** The latest at or before a tick. */
  before(tick: number): Keyframe | undefined {
    return this.frames[this.countUpTo(tick) - 1]
  }

  /** The earliest after a tick. */
  after(tick: number): Keyframe | undefined {
    return this.frames[this.countUpTo(tick)]
  }

  drop(isUnwanted: (tick: number, bytes: Uint8Array) => boolean): void {
    this.frames = this.frames.filter(({ tick, bytes }) => !isUnwanted(tick, bytes))
    this.bytes = this.frames.reduce((sum, { bytes }) => sum + bytes.length, 0)
    if (this.frames.length === 0) this.gapTicks = 1
  }

  /** Frees a quarter of the budget, so that it is seldom needed. */
  private thin(): void {
    const spared = this.frames[this.frames.length - this.least]?.tick ?? Number.POSITIVE_INFINITY
    for (
      let gap = this.gapTicks;
      this.bytes > 0.75 * this.budgetBytes && this.frames.length > this.least;
      gap *= 2
    ) {
      const [first, last] = [this.first ?? 0, this.last ?? 0]
      let kept = gap > last - first ? first : Number.NEGATIVE_INFINITY
      this.gapTicks = gap
      this.drop((tick) => {
        if (tick < spared && tick - kept < gap) return true
        kept = tick
        return false
      })
    }
  }

  private countUpTo(tick: number): number {
    let low = 0
    for (let high = this.frames.length; low < high; ) {
      const middle = (low + high) >>> 1
      if (this.frames[middle].tick <= tick) low = middle + 1
      else high = middle
    }
    return low
  }
}
