// Which transitions of a graph become arrows, and which become lines of text inside a box.
import { shortCaption } from './captions.ts'
import type { Caption, GraphState } from './graph.ts'
import { shortened } from './text.ts'

const MAX_AMOUNT_CHARACTERS = 20

/** One transition's line of text. */
export interface Line {
  readonly text: string
  /** The path of the state that lists the transition, and its place among that state's transitions. */
  readonly source: string
  readonly index: number
}

/** A state with its place in the tree. */
export interface Box {
  readonly state: GraphState
  /** In document order, so its descendants are `index + 1` to `last`. */
  readonly index: number
  last: number
  readonly depth: number
  readonly parent: Box | null
  readonly children: Box[]
  /** The transitions that are written inside it. */
  readonly lines: Line[]
}

export interface Arrow {
  readonly from: Box
  readonly to: Box
  readonly lines: Line[]
}

/** True for itself too. */
export const contains = (outer: Box, { index }: Box): boolean => index >= outer.index && index <= outer.last

/** A weight or a score comes last and tells the candidates apart, so a long guard is cut before it. */
function fittedCaption({ trigger, guard, weight, score }: Caption): string {
  const head = shortCaption({ trigger, guard })
  const tail = shortCaption({ trigger, guard, weight, score }).slice(head.length)
  return shortened(head) + shortened(tail, MAX_AMOUNT_CHARACTERS)
}

function boxesOf(root: GraphState): Box[] {
  const boxes: Box[] = []
  function add(state: GraphState, parent: Box | null): void {
    const depth = parent === null ? 0 : parent.depth + 1
    const box: Box = { state, index: boxes.length, last: 0, depth, parent, children: [], lines: [] }
    boxes.push(box)
    parent?.children.push(box)
    for (const child of state.children) add(child, box)
    box.last = boxes.length - 1
  }
  add(root, null)
  return boxes
}

/**
 * Transitions between the same two states share an arrow. One that a state lists for a state inside it holds
 * anywhere in that state, so it has no one place to start: it is written in its target, after a `▸`. One to a state
 * round its source is written in the source, as the layout cannot always route such an arrow.
 */
export function boxesAndArrows(root: GraphState): { boxes: readonly Box[]; arrows: readonly Arrow[] } {
  const boxes = boxesOf(root)
  const byPath = new Map(boxes.toReversed().map((box) => [box.state.path, box]))
  const arrows = new Map<string, Arrow>()
  for (const from of boxes) {
    for (const [index, transition] of from.state.transitions.entries()) {
      const caption = fittedCaption(transition)
      const line = (text: string): Line => ({ text, source: from.state.path, index })
      const targets = transition.targets.flatMap((path) => byPath.get(path) ?? [])
      if (transition.toPrevious) from.lines.push(line(`${caption} → $previous`))
      else if (targets.length === 0) from.lines.push(line(`· ${caption}`))
      for (const to of targets) {
        if (to === from) from.lines.push(line(`↻ ${caption}`))
        else if (contains(from, to)) to.lines.push(line(`▸ ${caption}`))
        else if (contains(to, from)) from.lines.push(line(`${caption} → ${shortened(to.state.key)}`))
        else {
          const key = `${from.index} ${to.index}`
          const arrow = arrows.get(key) ?? { from, to, lines: [] }
          arrow.lines.push(line(caption))
          arrows.set(key, arrow)
        }
      }
    }
  }
  return { boxes, arrows: [...arrows.values()] }
}
