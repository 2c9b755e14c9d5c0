import type { Transition } from '../machine/compile/chart.ts'
import type { Store } from '../machine/run/store.ts'
import { type Draw, NOTHING, type Refusal } from './entry.ts'

export const targetOf = ({ targets, toPrevious }: Transition): string =>
  toPrevious ? '$previous' : targets.map(({ path }) => path).join(', ')

/** The refusals and draws of one selection. Most polls of `always` take nothing, so a refusal is kept raw. */
export class Choices {
  private readonly stores: Store[] = []
  private readonly candidates: Transition[] = []
  private count = 0
  private drawn: Draw[] | null = null

  get isEmpty(): boolean {
    return this.count === 0 && this.drawn === null
  }

  refuse(store: Store, candidate: Transition): void {
    this.stores[this.count] = store
    this.candidates[this.count++] = candidate
  }

  draw(machine: string, targets: readonly string[], weights: Float64Array, roll: number): void {
    this.drawn ??= []
    this.drawn.push({
      machine,
      weights: targets.map((target, i) => ({ target, weight: weights[i] })),
      roll: roll < 0 ? null : roll,
    })
  }

  get draws(): readonly Draw[] {
    return this.drawn ?? NOTHING
  }

  get refusals(): readonly Refusal[] {
    if (this.count === 0) return NOTHING
    return this.candidates.slice(0, this.count).map((candidate, i) => ({
      machine: this.stores[i].chart.id,
      source: candidate.source.path,
      target: targetOf(candidate),
      guard: candidate.guard?.name ?? '',
    }))
  }

  clear(): void {
    this.count = 0
    this.drawn = null
  }
}
