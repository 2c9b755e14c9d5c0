import type { ElkExtendedEdge, ElkNode } from 'elkjs/lib/elk-api.js'
import type { State, StateKind } from '../../machine/compile/chart.ts'
import { chartOf } from '../../machine/compile/machine.ts'
import type { Machine } from '../../machine/types.ts'
import { BitstateError } from '../../world/error.ts'
import { type Arrow, type Caption, type Graph, graphOf, shortened } from './graph.ts'

/** In pixels, for text in a monospace font: 11 px for captions and 13 px for titles. */
export const ROW_HEIGHT = 14
const TITLE_HEIGHT = 26
export const INSET = 8
const CAPTION_CHARACTER = 6.65
const TITLE_CHARACTER = 7.85
/** Room after a title for its count of entities, and after a caption for its rate. */
const COUNT_ROOM = 54
const RATE_ROOM = 42
const PADDING = 12

interface Point {
  readonly x: number
  readonly y: number
}

/** A state. Its place is that of its top left corner, from the corner of the whole diagram. */
export interface LayoutBox extends Point {
  /** Empty for the root. */
  readonly path: string
  readonly title: string
  readonly kind: StateKind
  readonly depth: number
  readonly initial: boolean
  readonly width: number
  readonly height: number
}

/** A line through `points`, for all the transitions from one state to another. */
export interface LayoutEdge {
  readonly from: string
  readonly to: string
  readonly points: readonly Point[]
}

/** One transition's text, placed by its top left corner. */
export interface LayoutLabel extends Point, Caption {
  readonly width: number
  /** An index in `edges`, whose line it lies on; -1 if it is written inside a box. */
  readonly edge: number
}

/** Where to draw a machine, in pixels. Boxes are in document order, so a parent comes before its children. */
export interface MachineLayout {
  readonly width: number
  readonly height: number
  readonly boxes: readonly LayoutBox[]
  readonly edges: readonly LayoutEdge[]
  readonly labels: readonly LayoutLabel[]
}

/** Chinese, Japanese, Korean and emoji take two columns. */
const columnsOf = (text: string): number =>
  [...text].reduce((sum, character) => sum + ((character.codePointAt(0) ?? 0) >= 0x2e80 ? 2 : 1), 0)

export const captionWidth = (text: string): number => Math.ceil(columnsOf(text) * CAPTION_CHARACTER)
const widest = (captions: readonly Caption[]): number =>
  Math.max(0, ...captions.map(({ text }) => captionWidth(text) + RATE_ROOM))

const OPTIONS = {
  'elk.algorithm': 'layered',
  'elk.direction': 'DOWN',
  'elk.aspectRatio': '1.1',
  'elk.json.shapeCoords': 'ROOT',
  'elk.json.edgeCoords': 'ROOT',
  'elk.spacing.nodeNode': '14',
  'elk.spacing.componentComponent': '12',
  'elk.spacing.edgeNode': '10',
  'elk.spacing.edgeEdge': '8',
  'elk.spacing.edgeLabel': '3',
  'elk.layered.spacing.nodeNodeBetweenLayers': '12',
  'elk.layered.spacing.edgeNodeBetweenLayers': '10',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '7',
  'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
  'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
}

/** The innermost state that has both ends of the arrow inside it. */
function holderOf({ from, to }: Arrow): State {
  let holder = from
  while (holder.parent !== null && !holder.contains(to)) holder = holder.parent
  return holder
}

function nodeOf(graph: Graph, state: State, title: string): ElkNode {
  const rows = graph.rows.get(state) ?? []
  const width = Math.ceil(Math.max(columnsOf(title) * TITLE_CHARACTER + COUNT_ROOM, widest(rows)) + 2 * INSET)
  const height = TITLE_HEIGHT + rows.length * ROW_HEIGHT + (rows.length > 0 ? 4 : 0)
  const children = [...state.children, ...state.histories]
  const id = String(state.index)
  if (children.length === 0) return { id, width, height }

  // Laying levels out together is what lets an arrow cross a border, but it cannot pack loose boxes in rows.
  const inside = (each: State) => each !== state && state.contains(each)
  const crossed = graph.arrows.some((arrow) => {
    const { from, to } = arrow
    if (inside(from) !== inside(to)) return true
    return holderOf(arrow) === state && (from.parent !== state || to.parent !== state)
  })
  const layoutOptions = {
    ...OPTIONS,
    'elk.hierarchyHandling': crossed ? 'INCLUDE_CHILDREN' : 'SEPARATE_CHILDREN',
    'elk.padding': `[top=${height + 4},left=${PADDING},bottom=${PADDING},right=${PADDING}]`,
    'elk.nodeSize.constraints': 'MINIMUM_SIZE',
    'elk.nodeSize.minimum': crossed ? `(${height},${width})` : `(${width},${height})`,
  }
  const edges = graph.arrows.flatMap((arrow, index): ElkExtendedEdge[] => {
    if (holderOf(arrow) !== state) return []
    const { from, to, captions } = arrow
    const size = { width: widest(captions), height: captions.length * ROW_HEIGHT }
    const labels = [{ text: '.', ...size, layoutOptions: { 'elk.edgeLabels.inline': 'true' } }]
    return [{ id: `e${index}`, sources: [String(from.index)], targets: [String(to.index)], labels }]
  })
  return {
    id,
    layoutOptions,
    edges,
    children: children.map((child) => nodeOf(graph, child, shortened(child.key))),
  }
}

async function loadElk() {
  try {
    const { default: Elk } = await import('elkjs/lib/elk.bundled.js')
    return new Elk()
  } catch (cause) {
    throw new BitstateError('Diagrams need the package elkjs. Run: npm install elkjs', { cause })
  }
}

/**
 * Lays a machine out as nested boxes, arrows and labels. It touches no DOM. The first call loads elkjs, which must
 * be installed. Text is measured as monospace: titles at 13 px, labels at 11 px on lines of 14 px.
 */
export async function layoutMachine(machine: Machine): Promise<MachineLayout> {
  const chart = chartOf(machine, 'layoutMachine')
  const graph = graphOf(chart)
  const top = { ...OPTIONS, 'elk.padding': '[top=0,left=0,bottom=0,right=0]' }
  const children = [nodeOf(graph, chart.root, shortened(chart.id))]
  const placed: ElkNode = await (await loadElk()).layout({ id: 'top', layoutOptions: top, children })

  const boxes: LayoutBox[] = []
  const edges: LayoutEdge[] = []
  const labels: LayoutLabel[] = []
  const write = (captions: readonly Caption[], x: number, y: number, edge: number) => {
    for (const [i, caption] of captions.entries()) {
      const width = captionWidth(caption.text)
      const indent = edge < 0 ? 0 : (widest(captions) - width) / 2
      labels.push({ ...caption, x: x + indent, y: y + i * ROW_HEIGHT, width, edge })
    }
  }
  const read = ({ id, x = 0, y = 0, width = 0, height = 0, ...node }: ElkNode): void => {
    const state = chart.states[Number(id)]
    const { path, kind, depth, parent } = state
    const title = shortened(parent ? state.key : chart.id)
    boxes.push({ path, title, kind, depth, initial: parent?.initial === state, x, y, width, height })
    write(graph.rows.get(state) ?? [], x + INSET, y + TITLE_HEIGHT - 2, -1)
    for (const edge of node.edges ?? []) {
      const { from, to, captions } = graph.arrows[Number(edge.id.slice(1))]
      const points = (edge.sections ?? []).flatMap((part) => [
        part.startPoint,
        ...(part.bendPoints ?? []),
        part.endPoint,
      ])
      write(captions, edge.labels?.[0].x ?? x, edge.labels?.[0].y ?? y, edges.length)
      edges.push({
        from: from.path,
        to: to.path,
        points: points.map((point) => ({ x: point.x, y: point.y })),
      })
    }
    for (const child of node.children ?? []) read(child)
  }
  for (const root of placed.children ?? []) read(root)
  return { width: boxes[0].width, height: boxes[0].height, boxes, edges, labels }
}
