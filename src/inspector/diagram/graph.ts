// A machine as a graph to draw: which transitions become arrows, which become lines of text, and how they read.
import {
  type Chart,
  doneEventOf,
  failureEventOf,
  ROOT,
  type State,
  type Transition,
} from '../../machine/compile/chart.ts'

/** One transition's line of text. */
export interface Caption {
  readonly text: string
  /** The path of the state that lists the transition, and its place in `transitionsOf` that state. */
  readonly source: string
  readonly index: number
}

export interface Arrow {
  readonly from: State
  readonly to: State
  readonly captions: Caption[]
}

export interface Graph {
  readonly states: readonly State[]
  readonly arrows: readonly Arrow[]
  /** The lines of text inside each state's box. */
  readonly rows: ReadonlyMap<State, readonly Caption[]>
}

const MAX_TEXT = 34

export const shortened = (text: string): string =>
  [...text].length > MAX_TEXT ? `${[...text].slice(0, MAX_TEXT - 1).join('')}…` : text

/** Those of `on`, `onDone`, `onFailure` and `after`, and then `always`. */
export const transitionsOf = (state: State): Transition[] => [...state.on.values(), state.always].flat()

/** The event, guard and weight: `noise [isClose] ×60`. */
export function triggerOf({ source, event, guard, weight }: Transition): string {
  const timer = source.timers.find((each) => each.event === event)
  let text = event || 'always'
  if (timer) text = `after ${timer.key}`
  else if (event === doneEventOf(source)) text = 'done'
  else if (event === failureEventOf(source)) text = 'failure'
  if (guard) text += ` [${guard.name || 'if'}]`
  if (weight !== null) text += ` ×${typeof weight === 'number' ? weight : weight.name || 'weight'}`
  return text
}

/**
 * Transitions between the same two states share an arrow. One that a state lists for a state inside it holds
 * anywhere in that state, so it has no one place to start: it is written in its target, after a `▸`. One to a state
 * round its source is written in the source, as the layout cannot always route such an arrow.
 */
export function graphOf(chart: Chart): Graph {
  const states = chart.states.slice(ROOT)
  const rows = new Map<State, Caption[]>(states.map((state) => [state, []]))
  const arrows = new Map<string, Arrow>()
  for (const from of states) {
    for (const [index, transition] of transitionsOf(from).entries()) {
      const trigger = shortened(triggerOf(transition))
      const caption = (text: string) => ({ text, source: from.path, index })
      if (transition.toPrevious) rows.get(from)?.push(caption(`${trigger} → $previous`))
      else if (transition.targets.length === 0) rows.get(from)?.push(caption(`· ${trigger}`))
      for (const to of transition.targets) {
        if (to === from) rows.get(from)?.push(caption(`↻ ${trigger}`))
        else if (from.contains(to)) rows.get(to)?.push(caption(`▸ ${trigger}`))
        else if (to.contains(from))
          rows.get(from)?.push(caption(`${trigger} → ${shortened(to.key || chart.id)}`))
        else {
          const key = `${from.index} ${to.index}`
          const arrow = arrows.get(key) ?? { from, to, captions: [] }
          arrow.captions.push(caption(trigger))
          arrows.set(key, arrow)
        }
      }
    }
  }
  return { states, arrows: [...arrows.values()], rows }
}
