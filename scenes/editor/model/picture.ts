// Lays an outline out. `layoutMachine` needs a valid machine, so it is given one of the same shape whose names are
// placeholders of the right width. That way a file with mistakes has a diagram too.
import { defineMachine, type MachineConfig } from 'bitstate'
import { layoutMachine, type MachineLayout } from 'bitstate/inspector'
import { captionOf, findTarget, listOf, type Outline, type State, type Transition } from './outline.ts'

/** Layout runs on the page's thread, and past this many states and transitions it would freeze the page. */
export const MOST_DRAWN = 1000
/** Longer names and captions are cut short. */
const MOST_COLUMNS = 34

export interface Box extends Pick<MachineLayout['boxes'][number], 'x' | 'y' | 'width' | 'height' | 'depth'> {
  readonly state: State
}

export interface Label extends Pick<MachineLayout['labels'][number], 'x' | 'y' | 'width' | 'edge' | 'text'> {
  readonly transition: Transition
}

/** In pixels from the top left corner. A parent's box comes before its children's. */
export interface Picture extends Pick<MachineLayout, 'width' | 'height' | 'edges'> {
  readonly outline: Outline
  readonly boxes: readonly Box[]
  readonly labels: readonly Label[]
}

/** Most edits, such as of a comment or an action, leave the shape as it was. */
let latest: { shape: string; layout: Promise<MachineLayout> } | undefined

/** Chinese, Japanese, Korean and emoji take two columns. */
function placeholder(kind: 's' | 't', serial: number, text: string): string {
  const columns = [...text.replace(/[\u2e80-\u{10ffff}]/gu, '..')].length
  return `${kind}${serial}`.padEnd(Math.min(columns, MOST_COLUMNS), '_')
}

/** Gives undefined for a machine that is too large to draw. */
export async function layOut(outline: Outline): Promise<Picture | undefined> {
  const { states, transitions } = outline
  if (states.length + transitions.length > MOST_DRAWN) return undefined
  const keys = new Map(states.map((state, i) => [state, placeholder('s', i, state.key)]))
  const stateOf = new Map(states.map((state) => [keys.get(state), state]))
  const transitionOf = new Map<string, Transition>()

  function skeletonOf(state: State): object {
    const on = state.transitions.flatMap((transition) => {
      const targets = listOf(transition.config.target)
      return (targets.length > 0 ? targets : [undefined]).map((written) => {
        const found = findTarget(outline, state, written)
        const event = placeholder('t', transitionOf.size, captionOf(transition))
        transitionOf.set(event, transition)
        if (found) return [event, `#${keys.get(found)}`]
        return [event, written === '$previous' && state.parent ? written : {}]
      })
    })
    const first = state.children.find(({ key }) => key === state.config.initial) ?? state.children[0]
    const children = state.children.map((child) => [keys.get(child), skeletonOf(child)])
    const inside = first && { initial: keys.get(first), states: Object.fromEntries(children) }
    return { id: keys.get(state), on: Object.fromEntries(on), ...inside }
  }

  const skeleton = skeletonOf(outline.root) as MachineConfig
  const shape = JSON.stringify(skeleton)
  if (latest?.shape !== shape) latest = { shape, layout: layoutMachine(defineMachine(skeleton)) }
  const layout = await latest.layout
  const boxes = layout.boxes.map((box) => ({ ...box, state: stateOf.get(box.title) ?? outline.root }))
  const labels = layout.labels.flatMap((label) => {
    const transition = transitionOf.get(/t\d+_*/.exec(label.text)?.[0] ?? '')
    if (!transition) return []
    const text = label.text.replace(/[st]\d+_*/g, (name) => stateOf.get(name)?.key ?? captionOf(transition))
    return { ...label, transition, text }
  })
  return { ...layout, outline, boxes, labels }
}

/** The innermost box at a point. */
export const boxAt = (boxes: readonly Box[], at: { x: number; y: number }) =>
  boxes.findLast(
    ({ x, y, width, height }) => at.x >= x && at.x <= x + width && at.y >= y && at.y <= y + height,
  )
