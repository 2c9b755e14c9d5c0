import type { Simulation } from '../../../components/simulation.ts'
import { EVERYONE } from '../../events/bus.ts'
import type { Channel } from '../../events/channel.ts'
import { report } from '../../world/calls.ts'
import { BitstateError } from '../../world/error.ts'

const MAX_CHAIN = 1000
const TRAIL_LINKS = 12
const DELIVERIES = 1_000_000
const DELIVERIES_AN_ENTITY = 16

/** The limits on events sent during one run of the queue, which make sure that the run ends. */
export class QueueLimits {
  /** Deliveries of such events so far. */
  delivered = 0
  private allowed = 0
  private isFlooded = false
  private readonly trail = new Set<string>()

  beginRun(sim: Simulation): void {
    this.allowed = DELIVERIES + DELIVERIES_AN_ENTITY * (sim.roster?.size ?? 0)
    this.delivered = 0
    this.isFlooded = false
    if (this.trail.size > 0) this.trail.clear()
  }

  /** Whether to deliver an event that a `chain` of undelayed sends led to. Reports the limit if not. */
  allows(sim: Simulation, chain: number, channel: Channel, target: number): boolean {
    const isOver = this.delivered >= this.allowed
    if (chain <= MAX_CHAIN - TRAIL_LINKS && !isOver) return true
    if (this.isFlooded) return false
    const link = `"${channel.name}" to ${target === EVERYONE ? 'all who listen' : `entity ${target}`}`
    if (this.trail.size < TRAIL_LINKS) this.trail.add(link)
    if (chain <= MAX_CHAIN && !isOver) return true
    const message = isOver
      ? `One run of the queue made ${this.allowed} deliveries of events sent during it, so the rest are dropped, ` +
        `such as ${link}. Events that answer each other need a delay or a guard.`
      : `A chain of ${MAX_CHAIN} undelayed sends in one run of the queue was ended at ${link}. ` +
        `Its last links: ${[...this.trail].join(', ')}. Give one of them a delay or a guard.`
    report(sim, new BitstateError(message))
    this.isFlooded = isOver
    return false
  }
}
