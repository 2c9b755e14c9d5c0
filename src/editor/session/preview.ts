import type { World } from 'bitecs'
import type { ReactNode } from 'react'
import type { Outline } from '../../authoring/edit/outline.ts'
import type { Bindings } from '../../authoring/index.ts'
import { entitiesIn } from '../../machine/run/queries.ts'
import type { Machine } from '../../machine/types.ts'
import type { Migrate } from '../../migration/migrate.ts'
import { reloadMachine } from '../../snapshot/index.ts'
import { Store } from './store.ts'

const COUNT_EVERY_MS = 200
/** Once a frame's ticks have taken this long, the rest are skipped. */
const TICK_BUDGET_MS = 40

export interface Run {
  readonly world: World
  tick?(): void
  draw(alpha: number, elapsedMs: number): void
}

/** The host's loop, which ticks and draws the last `Run` that it was given. */
export interface Loop {
  paused: boolean
  run(run: Run): void
}

/** A running world that takes the edited machine. */
export interface Preview {
  /** What the file is checked against, and what the forms offer. They include `file`. */
  readonly bindings: Bindings
  readonly monitor: Monitor
  /** For a preview with no stage, what fills its place. */
  readonly picture?: ReactNode
  /** Runs a valid version from now on. */
  run(machine: Machine, text: string, outline: Outline): void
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
  private readonly loop: Loop
  /** What each edit since that definition renamed. */
  private renames: Migrate[] = []
  private uncountedMs = 0
  private hasStopped = false

  constructor(loop: Loop) {
    this.loop = loop
  }

  /** Says that the world runs this definition, with nothing left to carry over. */
  begin(machine: Machine | undefined): void {
    this.machine = machine
    this.renames = []
  }

  noteRenames(migrate: Migrate | undefined): void {
    if (migrate) this.renames.push(migrate)
  }

  /** Swaps the definition. Agents in a state that was renamed or moved stay in it. */
  reload(world: World, machine: Machine): void {
    reloadMachine(world, machine, { migrate: this.renames })
    this.begin(machine)
  }

  /** As `loop.run`. An error in a tick pauses the loop until the next valid change. */
  run(run: Run, tick: () => void): void {
    // The loop ticks inside `advance`, which would hold a hook's error back and then throw it at the app. So its
    // ticks are only counted, and are run just before the drawing.
    let owed = 0
    this.loop.run({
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
    if (this.hasStopped) this.hasStopped = this.loop.paused = false
    this.trouble.set('')
    try {
      swap()
    } catch (error) {
      this.trouble.set(messageOf(error))
    }
    this.uncountedMs = COUNT_EVERY_MS
  }

  private runTicks(count: number, tick: () => void): void {
    const { loop } = this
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
