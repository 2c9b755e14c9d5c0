import type { World } from 'bitecs'
import { entitiesIn, type Machine } from 'bitstate'
import type { Bindings, MachineReport } from 'bitstate/authoring'
import type { ReactNode } from 'react'
import type { Kit } from '../../../app/kit/kit.ts'
import type { Run } from '../../../app/kit/loop.ts'
import { Store } from '../store.ts'

const COUNT_EVERY_MS = 200
/** Once a frame's ticks have taken this long, the rest are skipped. */
const TICK_BUDGET_MS = 40

/** A running world that takes the edited machine. */
export interface Preview {
  /** The text of a gallery machine before any edit. */
  readonly original?: string
  readonly bindings: Bindings
  readonly monitor: Monitor
  /** For a preview with no stage, what fills its place. */
  readonly picture?: ReactNode
  /** Checks a text and, if it is valid, runs it from now on. */
  take(text: string): MachineReport
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error))

/** Runs a preview, counts who is in each state, and keeps the errors of an edited machine from ending the page. */
export class Monitor {
  /** Entities by path, with the root at ''. */
  readonly counts = new Store<ReadonlyMap<string, number>>(new Map())
  /** What is wrong with the running preview, if anything. */
  readonly trouble = new Store('')
  /** The definition that the world runs. */
  machine: Machine | undefined
  private readonly kit: Kit
  private uncountedMs = 0
  private hasStopped = false

  constructor(kit: Kit) {
    this.kit = kit
  }

  /** As `kit.run`. An error in a tick pauses the loop until the next valid change. */
  run(run: Run, tick: () => void): void {
    // The loop ticks inside `advance`, which would hold a hook's error back and then throw it at the app. So its
    // ticks are only counted, and are run just before the drawing.
    let owed = 0
    this.kit.run({
      ...run,
      tick: () => void owed++,
      draw: (alpha, elapsedMs) => {
        this.runTicks(owed, tick)
        owed = 0
        try {
          run.draw(alpha, elapsedMs)
        } catch (error) {
          if (this.trouble.value === '')
            this.trouble.set(`The scene is only partly drawn. ${messageOf(error)}`)
        }
        this.uncountedMs += elapsedMs
        if (this.uncountedMs >= COUNT_EVERY_MS) this.count(run.world)
      },
    })
  }

  /** Calls `swap`, which puts a new definition in the world, and reports what it throws. */
  attempt(swap: () => void): void {
    if (this.hasStopped) this.hasStopped = this.kit.loop.paused = false
    this.trouble.set('')
    try {
      swap()
    } catch (error) {
      this.trouble.set(messageOf(error))
    }
    this.uncountedMs = COUNT_EVERY_MS
  }

  private runTicks(count: number, tick: () => void): void {
    const { loop } = this.kit
    const wasPaused = loop.paused
    const deadline = performance.now() + TICK_BUDGET_MS
    try {
      for (let i = 0; i < count; i++) {
        tick()
        if (loop.paused !== wasPaused || performance.now() > deadline) break
      }
    } catch (error) {
      this.hasStopped = loop.paused = true
      this.trouble.set(`The preview has paused. ${messageOf(error)}`)
    }
  }

  private count(world: World): void {
    const { machine } = this
    this.uncountedMs = 0
    if (!machine) return
    try {
      this.counts.set(
        new Map(['', ...machine.paths].map((path) => [path, entitiesIn(world, machine, path).length])),
      )
    } catch {
      // The world refused the new definition, which `attempt` has reported, so these are not its paths.
      this.counts.set(new Map())
    }
  }
}
