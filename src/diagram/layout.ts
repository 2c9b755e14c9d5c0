import type { ElkExtendedEdge, ElkNode } from 'elkjs/lib/elk-api.js'
import { BitstateError } from '../world/error.ts'
import { type Arrow, type Box, boxesAndArrows, contains, type Line } from './arrows.ts'
import type { GraphState } from './graph.ts'
import { captionWidth, INSET, ROW_HEIGHT, shortened, TITLE_HEIGHT, titleWidth } from './text.ts'

/** Room in pixels after a title for its count of entities, and after a caption for its rate. */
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
  /** Lines to write under the title, such as `defer move`. Its labels follow them. */
  readonly notes: readonly string[]
  readonly kind: GraphState['kind']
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
export interface LayoutLabel extends Point, Line {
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

const widest = (lines: readonly Line[]): number =>
  Math.max(0, ...lines.map(({ text }) => captionWidth(text) + RATE_ROOM))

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

/** The innermost box that has both ends of the arrow inside it. */
function holderOf({ from, to }: Arrow): Box {
  let holder = from
  while (holder.parent !== null && !contains(holder, to)) holder = holder.parent
  return holder
}

function nodeOf(box: Box, arrows: readonly Arrow[]): ElkNode {
  const { state, lines, children } = box
  const noteWidths = state.notes.map((note) => captionWidth(shortened(note)))
  const textWidth = Math.max(titleWidth(shortened(state.key)) + COUNT_ROOM, widest(lines), ...noteWidths)
  const width = Math.ceil(textWidth + 2 * INSET)
  const rows = state.notes.length + lines.length
  const height = TITLE_HEIGHT + rows * ROW_HEIGHT + (rows > 0 ? 4 : 0)
  const id = String(box.index)
  if (children.length === 0) return { id, width, height }

  // Laying levels out together is what lets an arrow cross a border, but it cannot pack loose boxes in rows.
  const inside = (each: Box) => each !== box && contains(box, each)
  const crossed = arrows.some((arrow) => {
    const { from, to } = arrow
    if (inside(from) !== inside(to)) return true
    return holderOf(arrow) === box && (from.parent !== box || to.parent !== box)
  })
  const layoutOptions = {
    ...OPTIONS,
    'elk.hierarchyHandling': crossed ? 'INCLUDE_CHILDREN' : 'SEPARATE_CHILDREN',
    'elk.padding': `[top=${height + 4},left=${PADDING},bottom=${PADDING},right=${PADDING}]`,
    'elk.nodeSize.constraints': 'MINIMUM_SIZE',
    'elk.nodeSize.minimum': crossed ? `(${height},${width})` : `(${width},${height})`,
  }
  const edges = arrows.flatMap((arrow, index): ElkExtendedEdge[] => {
    if (holderOf(arrow) !== box) return []
    const size = { width: widest(arrow.lines), height: arrow.lines.length * ROW_HEIGHT }
    const labels = [{ text: '.', ...size, layoutOptions: { 'elk.edgeLabels.inline': 'true' } }]
    return [
      { id: `e${index}`, sources: [String(arrow.from.index)], targets: [String(arrow.to.index)], labels },
    ]
  })
  return { id, layoutOptions, edges, children: children.map((child) => nodeOf(child, arrows)) }
}

async function loadElk() {
  try {
    const { default: Elk } = await import('elkjs/lib/elk.bundled.js')
    return new Elk()
  } catch (cause) {
    throw new BitstateError('Diagrams need the package elkjs. Run: npm install elkjs', { cause })
  }
}

/** Places a graph's boxes, arrows and labels. It touches no DOM, and the first call loads elkjs. */
export async function layoutGraph(root: GraphState): Promise<MachineLayout> {
  const { boxes: unplaced, arrows } = boxesAndArrows(root)
  const top = { ...OPTIONS, 'elk.padding': '[top=0,left=0,bottom=0,right=0]' }
  const children = [nodeOf(unplaced[0], arrows)]
  const placed: ElkNode = await (await loadElk()).layout({ id: 'top', layoutOptions: top, children })

  const boxes: LayoutBox[] = []
  const edges: LayoutEdge[] = []
  const labels: LayoutLabel[] = []
  const write = (lines: readonly Line[], x: number, y: number, edge: number) => {
    for (const [i, line] of lines.entries()) {
      const width = captionWidth(line.text)
      const indent = edge < 0 ? 0 : (widest(lines) - width) / 2
      labels.push({ ...line, x: x + indent, y: y + i * ROW_HEIGHT, width, edge })
    }
  }
  const read = ({ id, x = 0, y = 0, width = 0, height = 0, ...node }: ElkNode): void => {
    const { state, depth, lines } = unplaced[Number(id)]
    const { path, kind, initial } = state
    const notes = state.notes.map((note) => shortened(note))
    boxes.push({ path, title: shortened(state.key), notes, kind, depth, initial, x, y, width, height })
    write(lines, x + INSET, y + TITLE_HEIGHT - 2 + notes.length * ROW_HEIGHT, -1)
    for (const edge of node.edges ?? []) {
      const arrow = arrows[Number(edge.id.slice(1))]
      const points = (edge.sections ?? []).flatMap((part) => [
        part.startPoint,
        ...(part.bendPoints ?? []),
        part.endPoint,
      ])
      write(arrow.lines, edge.labels?.[0].x ?? x, edge.labels?.[0].y ?? y, edges.length)
      edges.push({
        from: arrow.from.state.path,
        to: arrow.to.state.path,
        points: points.map((point) => ({ x: point.x, y: point.y })),
      })
    }
    for (const child of node.children ?? []) read(child)
  }
  for (const node of placed.children ?? []) read(node)
  return { width: boxes[0].width, height: boxes[0].height, boxes, edges, labels }
}
