import type { Transition } from '../machine/compile/chart.ts'
import type { Store } from '../machine/run/store.ts'
import { type Choices, targetOf, withRead } from './choices.ts'
import { MailRecorder } from './mail-recorder.ts'

/** The part of `Recorder` that notes how each choice is made, for the entry that will follow it. */
export class ChoiceRecorder extends MailRecorder {
  settling(): void {
    this.spans.top.alwaysChoices.clear()
  }

  read(text: string, value: unknown): void {
    if (!this.wantsDetails()) return
    const isPlain = typeof value === 'number' || typeof value === 'boolean'
    this.spans.top.addReading({ text, value: isPlain ? value : textOf(value) })
  }

  refused(store: object, candidate: object): void {
    this.noteGuard(store as Store, candidate as Transition, false)
  }

  passed(store: object, candidate: object): void {
    this.noteGuard(store as Store, candidate as Transition, true)
  }

  checked(path: string, guard: string, holds: boolean): void {
    const { top } = this.spans
    const read = top.takeReadings()
    if (!this.wantsDetails() || (guard === '' && read === undefined)) return
    top.checks.set(path, {
      holds,
      check: withRead({ machine: top.tree, source: path, target: '', guard }, read),
    })
  }

  weighed(place: number): void {
    const { top } = this.spans
    const read = top.takeReadings()
    if (read !== undefined) top.amountReadings[place] = read
  }

  drew(store: object, candidates: readonly object[], weights: Float64Array, roll: number): void {
    if (!this.wantsDetails()) return
    const [choices, machine, targets] = this.contest(store, candidates)
    const reads = this.spans.top.amountReadings.splice(0)
    for (const each of choices) each.addDraw(machine, targets, weights, reads, roll)
  }

  scored(store: object, candidates: readonly object[], scores: Float64Array): void {
    if (!this.wantsDetails()) return
    const [choices, machine, targets] = this.contest(store, candidates)
    const reads = this.spans.top.amountReadings.splice(0)
    for (const each of choices) each.addRanking(machine, targets, scores, reads)
  }

  /** Any member of a chain may turn out to matter, to the one that takes the event. */
  private wantsDetails(): boolean {
    const { frames } = this.rt
    return frames.depth > 0 && (this.log.wants(frames.innermost.eid) || this.spans.top.declined !== null)
  }

  private noteGuard(store: Store, candidate: Transition, passed: boolean): void {
    this.choicesFor(candidate).addGuard(store, candidate, passed, this.spans.top.takeReadings())
  }

  /** Where a draw or a ranking is noted, whose it is, and what its candidates are called. */
  private contest(store: object, candidates: readonly object[]): [Choices[], string, string[]] {
    const { top } = this.spans
    if (top.kind === 'pass')
      return [
        [top.eventChoices, top.startChoices],
        top.tree,
        (candidates as { path: string }[]).map(({ path }) => path),
      ]
    const transitions = candidates as Transition[]
    return [[this.choicesFor(transitions[0])], (store as Store).chart.id, transitions.map(targetOf)]
  }

  private choicesFor({ event }: Transition): Choices {
    return event === '' ? this.spans.top.alwaysChoices : this.spans.top.eventChoices
  }
}

/** A host's function may return anything, and the trace must neither hold it nor run its `toString`. */
const textOf = (value: unknown): string =>
  Object(value) === value ? (Array.isArray(value) ? 'a list' : 'an object') : String(value)
