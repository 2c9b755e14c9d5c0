// Lays an outline out. A file with mistakes has a diagram too.
import {
  findTarget,
  listOf,
  type Outline,
  type State,
  type Transition,
} from '../../authoring/edit/outline.ts'
import {
  type Caption,
  type GraphState,
  hookText,
  type LayoutBox,
  type LayoutLabel,
  layoutGraph,
  type MachineLayout,
  stateNotes,
} from '../../diagram/index.ts'

/** Layout runs on the page's thread, and past this many states and transitions it would freeze the page. */
export const MOST_DRAWN = 1000

export interface Box extends LayoutBox {
  readonly state: State
}

export interface Label extends LayoutLabel {
  readonly transition: Transition
}

/** In pixels from the top left corner. A parent's box comes before its children's. */
export interface Picture extends MachineLayout {
  readonly outline: Outline
  readonly boxes: readonly Box[]
  readonly labels: readonly Label[]
}

/** Most edits, such as of a comment or an action, leave the shape as it was. */
let latest: { shape: string; layout: Promise<MachineLayout> } | undefined

export function captionOf({ trigger, config }: Transition): Caption {
  const [guard, weight, score] = [config.guard, config.weight, config.score].map((hook) =>
    hook === undefined ? undefined : hookText(hook),
  )
  return { trigger, guard, weight, score }
}

function graphOf(outline: Outline, state: State): GraphState {
  const { key, path, config, parent, children } = state
  const { type } = config
  const plain = children.length > 0 ? 'compound' : 'atomic'
  return {
    key,
    path,
    kind: type === 'parallel' || type === 'final' || type === 'history' ? type : plain,
    initial: parent?.config.initial === key && parent.config.type !== 'parallel',
    notes: stateNotes(config),
    children: children.map((child) => graphOf(outline, child)),
    transitions: state.transitions.map((transition) => ({
      ...captionOf(transition),
      targets: listOf(transition.config.target).flatMap(
        (to) => findTarget(outline, state, to)?.state.path ?? [],
      ),
      toPrevious: transition.config.target === '$previous',
    })),
  }
}

/** Gives undefined for a machine that is too large to draw. */
export async function layOut(outline: Outline): Promise<Picture | undefined> {
  const { states, transitions, byPath, root } = outline
  if (states.length + transitions.length > MOST_DRAWN) return undefined
  const graph = graphOf(outline, root)
  const shape = JSON.stringify(graph)
  if (latest?.shape !== shape) latest = { shape, layout: layoutGraph(graph) }
  const layout = await latest.layout
  return {
    ...layout,
    outline,
    boxes: layout.boxes.map((box, i) => ({ ...box, state: states[i] })),
    labels: layout.labels.flatMap((label) => {
      const transition = (byPath.get(label.source) ?? root).transitions[label.index]
      return transition ? { ...label, transition } : []
    }),
  }
}

/** The innermost box at a point. */
export const boxAt = (boxes: readonly Box[], at: { x: number; y: number }) =>
  boxes.findLast(
    ({ x, y, width, height }) => at.x >= x && at.x <= x + width && at.y >= y && at.y <= y + height,
  )
