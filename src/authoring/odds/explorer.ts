// Runs the real engine on one entity, with loaded dice, once for each way that its draws can fall.
import { addEntity, createWorld, removeEntity } from 'bitecs'
import { defineEvent } from '../../events/define.ts'
import { fillPayload } from '../../events/payload.ts'
import type { Chart, Transition } from '../../machine/compile/chart.ts'
import { defineMachine } from '../../machine/define/define.ts'
import { addDeferred, discardDeferred, firstDeferred } from '../../machine/run/deferral.ts'
import { WAITING_WORDS } from '../../machine/run/frame.ts'
import { addMachine } from '../../machine/run/lifecycle.ts'
import { sendNow } from '../../machine/run/raise.ts'
import { runtimeOf } from '../../machine/run/runtime.ts'
import type { Store } from '../../machine/run/store.ts'
import type { Machine } from '../../machine/types.ts'
import { streamsOf } from '../../math/random.ts'
import { BitstateError, shown } from '../../world/error.ts'
import { addSimulation, simulationOf } from '../../world/simulation.ts'
import { Fork, resolveForks } from './forks.ts'
import { Fraction, sum } from './fraction.ts'
import { skeletonOf } from './skeleton.ts'

/** Runs, draws and multiplications for one event. It keeps a refusal to a few seconds. */
const MAX_WORK = 1_000_000
/** Raised events that may be waiting at a draw. Past it they are piling up, so the outcomes have no end. */
const MAX_WAITING = 32

/** The chance of each situation. A situation is text: the entity's states, all that it recalls, and its deferred events. */
export type Spread = ReadonlyMap<string, Fraction>

/** A run to make: how its first draws fall, and what leads to wherever it goes from there. */
interface Branch {
  readonly situation: string
  readonly picks: readonly number[]
  readonly from: Fork
  readonly chance: Fraction
}

export class Explorer {
  private readonly world = createWorld()
  private readonly machine: Machine
  private readonly numbers = new Map<Transition, number>()
  private eid = 0
  private work = 0
  private refusal: string | null = null
  private forks = new Map<string, Fork>()
  private branches: Branch[] = []
  /** The run under way, until it comes to a draw that another run has been through. */
  private branch: Branch | null = null
  private draws = 0
  /** The enabled candidates of the draw about to be made. Each tells the engine that it weighs 1. */
  private options: { transition: Transition; weight: number }[] = []
  /** The event that the draw answers, which a wildcard does not tell. */
  private heard = ''

  constructor(chart: Chart) {
    const refuse = (reason: string) => {
      if (this.branch !== null) this.refusal ??= reason
      this.branch = null
    }
    const weigh = (transition: Transition, weight: number, event: string) => {
      if (this.branch === null) return 0
      this.heard = event
      this.options.push({ transition, weight })
      return 1
    }
    this.machine = (defineMachine as (config: unknown) => Machine)(skeletonOf(chart, { weigh, refuse }))
    const onError = ({ message }: Error) =>
      refuse(message.replace(/^Entity \d+/, 'an entity').replace(/\.$/, ''))
    addSimulation(this.world, { onError })
    streamsOf(simulationOf(this.world)).roll = () => this.roll()
  }

  /** What becomes of a spread when the event comes, or with null, when the machine starts. */
  step(spread: Spread, event: string | null): Spread {
    const start = new Fork()
    const definition = event === null ? null : defineEvent(event)
    this.forks = new Map()
    this.work = 0
    this.branches = [...spread].map(([situation, chance]) => ({ situation, picks: [], from: start, chance }))
    for (let branch = this.branches.pop(); branch; branch = this.branches.pop()) {
      this.branch = branch
      this.draws = 0
      this.options = []
      this.spend()
      if (definition) {
        this.enter(branch.situation)
        sendNow(this.world, this.eid, definition)
      } else {
        if (this.eid !== 0) removeEntity(this.world, this.eid)
        this.eid = addEntity(this.world)
        addMachine(this.world, this.eid, this.machine)
      }
      this.check(event)
      this.branch?.from.lead(this.situation(), this.branch.chance)
    }
    const outcome = resolveForks(start, this.forks.values(), () => {
      this.spend()
      this.check(event)
    })
    if (outcome === null)
      this.refusal = 'its weighted transitions go round an eventless cycle with no way out'
    this.check(event)
    return outcome as Spread
  }

  /** The paths of the active states, the root's aside. */
  statesIn(situation: string): string[] {
    this.enter(situation)
    return this.store
      .activeStates(this.eid)
      .slice(1)
      .map(({ path }) => path)
  }

  private get store(): Store {
    return runtimeOf(simulationOf(this.world)).stores[0]
  }

  private situation(): string {
    const { store, eid } = this
    const { stride, deferredCell } = store.chart
    const { deferred } = store.state
    const row = store.rowOf(eid)
    const cells = store.cells.subarray(row, row + stride).map((cell, i) => (i === deferredCell ? 0 : cell))
    const channels: number[] = []
    for (let entry = firstDeferred(store, row); entry !== 0; entry = deferred.after(entry))
      channels.push(deferred.channelOf(entry))
    return [...cells, ...channels].join()
  }

  private enter(situation: string): void {
    const { store, eid } = this
    const sim = simulationOf(this.world)
    const { bus } = runtimeOf(sim)
    const row = store.rowOf(eid)
    const numbers = situation.split(',').map(Number)
    discardDeferred(bus, store, row)
    store.delist(eid, row)
    store.cells.set(numbers.slice(0, store.chart.stride), row)
    store.enlist(eid, row)
    for (const channel of numbers.slice(store.chart.stride).map((index) => bus.channels[index]))
      addDeferred(store, row, channel, fillPayload(sim, channel, {}, 0, 'oddsOf'))
  }

  private roll(): number {
    this.spend()
    const { options, branch } = this
    this.options = []
    if (branch === null || options.length === 1) return 0
    const draw = this.draws++
    if (draw < branch.picks.length) return (branch.picks[draw] + 0.5) / options.length

    const key = this.momentOf(options[0].transition)
    const known = this.forks.get(key)
    const fork = known ?? new Fork()
    branch.from.lead(fork, branch.chance)
    this.branch = null
    if (known || this.refusal !== null) return 0
    this.forks.set(key, fork)
    const weights = options.map(({ weight }) => Fraction.of(weight))
    const total = sum(weights)
    const [first, ...others] = weights.map((weight, pick) => ({
      situation: branch.situation,
      picks: [...branch.picks, pick],
      from: fork,
      chance: weight.over(total),
    }))
    this.branch = first
    for (const other of others) this.branches.push(other)
    return 0
  }

  /** All that decides the rest of the step: the row, the draw, what other regions chose and the raised events. */
  private momentOf(candidate: Transition): string {
    const rt = runtimeOf(simulationOf(this.world))
    const { chosen, chosenCount, waiting, waitingAt, waitingEnd } = rt.frames.innermost
    const others = this.store.hasRegions ? chosen.slice(0, chosenCount) : []
    const raised = waiting.subarray(waitingAt, waitingEnd).filter((_, i) => i % WAITING_WORDS === 0)
    if (raised.length > MAX_WAITING)
      this.refusal ??= 'an eventless cycle raises events faster than it takes them'
    const numbers = [candidate, ...others].map((transition) => this.numberOf(transition))
    return `${this.situation()} ${numbers} ${raised} ${candidate.event === '' ? '' : this.heard}`
  }

  private numberOf(transition: Transition): number {
    if (!this.numbers.has(transition)) this.numbers.set(transition, this.numbers.size)
    return this.numbers.get(transition) as number
  }

  private spend(): void {
    if (++this.work <= MAX_WORK) return
    this.refusal ??= 'there are too many outcomes to add up. Try a copy with fewer regions'
    this.branch = null
  }

  private check(event: string | null): void {
    if (this.refusal === null) return
    const when = event === null ? 'as it starts' : `on ${shown(event)}`
    throw new BitstateError(`Machine ${shown(this.machine.id)} has no exact odds: ${when}, ${this.refusal}.`)
  }
}
