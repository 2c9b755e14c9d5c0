import { advance } from 'bitstate'
import { type Loop, type Run, Store } from 'bitstate/editor'

/** A longer frame, as in a hidden tab, is not caught up. */
const LONGEST_FRAME_MS = 100

/** Runs the preview in real time. */
export class PageLoop implements Loop {
  readonly isPaused = new Store(false)
  private current: Run | undefined
  private lastMs = 0

  constructor() {
    const frame = (nowMs: number) => {
      requestAnimationFrame(frame)
      const elapsedMs = Math.min(LONGEST_FRAME_MS, nowMs - this.lastMs)
      this.lastMs = nowMs
      if (!this.current) return
      const { world, tick, draw } = this.current
      if (!this.paused) advance(world, elapsedMs, { tick })
      draw(1, elapsedMs)
    }
    requestAnimationFrame(frame)
  }

  get paused(): boolean {
    return this.isPaused.value
  }

  set paused(paused: boolean) {
    this.isPaused.set(paused)
  }

  run(run: Run): void {
    this.current = run
  }

  step(): void {
    this.paused = true
    this.current?.tick?.()
  }
}
