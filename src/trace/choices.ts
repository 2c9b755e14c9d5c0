import type { Transition } from '../machine/compile/chart.ts'
import type { Store } from '../machine/run/store.ts'
import { type Draw, type GuardCheck, NOTHING, type Ranking, type Reading } from './entry.ts'

type Read = readonly Reading[] | undefined

export const targetOf = ({ targets, toPrevious }: Transition): string =>
  toPrevious ? '$previous' : targets.map(({ path }) => path).join(', ')

/** Gives the object a `read` only if something was read. */
export const withRead = <T extends object>(object: T, read: Read): T => (read ? { ...object, read } : object)

/** The guards, draws and scores of one selection. Most polls of `always` take nothing, so a guard is kept raw. */
export class Choices {
  private readonly stores: Store[] = []
  private readonly candidates: Transition[] = []
  private readonly verdicts: boolean[] = []
  private readonly guardReads: Read[] = []
  private count = 0
  draws: readonly Draw[] = NOTHING
  rankings: readonly Ranking[] = NOTHING

  get isEmpty(): boolean {
    return this.count === 0 && this.draws.length === 0 && this.rankings.length === 0
  }

  addGuard(store: Store, candidate: Transition, passed: boolean, read: Read): void {
    const place = this.count++
    this.stores[place] = store
    this.candidates[place] = candidate
    this.verdicts[place] = passed
    this.guardReads[place] = read
  }

  addDraw(
    machine: string,
    targets: readonly string[],
    amounts: Float64Array,
    reads: readonly Read[],
    roll: number,
  ): void {
    const weights = targets.map((target, i) => withRead({ target, weight: amounts[i] }, reads[i]))
    this.draws = [...this.draws, { machine, weights, roll: roll < 0 ? null : roll }]
  }

  addRanking(
    machine: string,
    targets: readonly string[],
    amounts: Float64Array,
    reads: readonly Read[],
  ): void {
    const scores = targets.map((target, i) =>
      withRead({ target, score: Number.isNaN(amounts[i]) ? null : amounts[i] }, reads[i]),
    )
    this.rankings = [...this.rankings, { machine, scores }]
  }

  get refusals(): readonly GuardCheck[] {
    const refusals: GuardCheck[] = []
    for (let i = 0; i < this.count; i++) if (!this.verdicts[i]) refusals.push(this.checkAt(i))
    return refusals.length === 0 ? NOTHING : refusals
  }

  /** The guard of the transition that is taken, if it has one. */
  guardOf(taken: Transition): GuardCheck | null {
    for (let i = 0; i < this.count; i++)
      if (this.verdicts[i] && this.candidates[i] === taken) return this.checkAt(i)
    return null
  }

  clear(): void {
    this.count = 0
    this.draws = this.rankings = NOTHING
  }

  private checkAt(place: number): GuardCheck {
    const candidate = this.candidates[place]
    const check = {
      machine: this.stores[place].chart.id,
      source: candidate.source.path,
      target: targetOf(candidate),
      guard: candidate.guard?.name ?? '',
    }
    return withRead(check, this.guardReads[place])
  }
}
