import {
  Background,
  type Connection,
  Controls,
  type FinalConnectionState,
  ReactFlow,
  type ReactFlowInstance,
  useEdgesState,
  useNodesState,
} from '@xyflow/react'
import '@xyflow/react/style.css'
import { useLayoutEffect } from 'react'
import { createRoot } from 'react-dom/client'
import type { Point, Workbench } from '../workbench.ts'
import { CableView } from './cable.tsx'
import './canvas.css'
import { CardView } from './card.tsx'
import { BenchContext, type Cable, type Card, cablesOf, cardsOf, endOf, useBench, useLive } from './graph.ts'

type Flow = ReactFlowInstance<Card, Cable>

const NODE_TYPES = { card: CardView }
const EDGE_TYPES = { cable: CableView }
const DELETE_KEYS = ['Delete', 'Backspace']
const FIT = { padding: '22px', maxZoom: 1.2 } as const
/** A phone opens on a part that can be read and touched, and the Fit button shows the whole. */
const FIRST_FIT = { ...FIT, minZoom: matchMedia('(max-width: 760px)').matches ? 0.92 : 0.6 }
/** The room that a new node needs, and the steps in which it is sought. In canvas pixels. */
const ROOM = { width: 160, height: 110, step: 30, steps: 20 }
const HINT = 'Drag from an output, on the right of a node, to an input of the same colour.'

const wireOf = ({ source, sourceHandle, target, targetHandle }: Connection) => ({
  from: endOf(source, sourceHandle),
  to: endOf(target, targetHandle),
})

function Canvas({ onInit }: { onInit(flow: Flow): void }) {
  const bench = useBench()
  const wiring = useLive(() => bench.wiring)
  const [cards, setCards, onCardsChange] = useNodesState<Card>([])
  const [cables, setCables, onCablesChange] = useEdgesState<Cable>([])
  useLayoutEffect(() => {
    setCards((before) => cardsOf(wiring, before))
    setCables(cablesOf(wiring))
  }, [wiring, setCards, setCables])

  function explainDrop(_: unknown, { fromHandle: from, toHandle: to }: FinalConnectionState): void {
    if (!from || from.type !== to?.type || (from.nodeId === to.nodeId && from.id === to.id)) return
    const both = from.type === 'source' ? 'outputs' : 'inputs'
    bench.say(`Refused: both are ${both}. A wire joins an output to an input.`, true)
  }

  return (
    <ReactFlow
      nodes={cards}
      edges={cables}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      onInit={onInit}
      onNodesChange={onCardsChange}
      onEdgesChange={onCablesChange}
      onConnect={(connection) => bench.join(wireOf(connection))}
      onReconnect={(cable, connection) => bench.join(wireOf(connection), cable.data?.wire)}
      onConnectEnd={explainDrop}
      onNodeDragStop={(_, __, moved) =>
        bench.move(moved.map(({ data, position: { x, y } }) => [data.name, [Math.round(x), Math.round(y)]]))
      }
      onBeforeDelete={async ({ nodes, edges }) => {
        const names = nodes.map(({ data }) => data.name)
        const wires = edges.flatMap(({ data }) => data?.wire ?? [])
        if (names.length + wires.length > 0) bench.remove(names, wires)
        // The canvas follows the world, and removes nothing by itself.
        return false
      }}
      deleteKeyCode={DELETE_KEYS}
      panActivationKeyCode={null}
      forceColorMode="dark"
      minZoom={0.2}
      fitView
      fitViewOptions={FIRST_FIT}
    >
      <Background />
      <Controls showInteractive={false} position="top-right" fitViewOptions={FIT} />
    </ReactFlow>
  )
}

function Status() {
  const { text, isRefusal } = useLive((bench) => bench.status)
  return (
    <p role="status" className={isRefusal ? 'refusal' : undefined}>
      {text || HINT}
    </p>
  )
}

/** The free place that is nearest to the middle of what the canvas shows. */
function findRoom(flow: Flow, { x, y, width, height }: DOMRect): Point {
  const middle = flow.screenToFlowPosition({ x: x + width / 2, y: y + height / 2 })
  const offsets = Array.from({ length: 2 * ROOM.steps + 1 }, (_, i) => (i - ROOM.steps) * ROOM.step)
  // A step down counts for more than a step across, as the canvas is wide and low.
  const places = offsets
    .flatMap((dx) => offsets.map((dy) => ({ dx, dy, cost: Math.hypot(dx, 3 * dy) })))
    .sort((a, b) => a.cost - b.cost)
    .map(({ dx, dy }) => [
      Math.round(middle.x + dx - ROOM.width / 2),
      Math.round(middle.y + dy - ROOM.height / 2),
    ])
  const isFree = ([left, top]: Point) => flow.getIntersectingNodes({ ...ROOM, x: left, y: top }).length === 0
  return places.find(isFree) ?? places[0]
}

/** Fills `container` with the node canvas. */
export function mountCanvas(container: HTMLElement, bench: Workbench) {
  const root = createRoot(container)
  let flow: Flow | undefined
  root.render(
    <BenchContext value={bench}>
      <Canvas onInit={(ready) => (flow = ready)} />
      <Status />
    </BenchContext>,
  )
  return {
    add(kind: string): void {
      bench.add(kind, flow ? findRoom(flow, container.getBoundingClientRect()) : [0, 0])
      container.scrollIntoView({ block: 'nearest' })
    },
    remove(): void {
      root.unmount()
      container.remove()
    },
  }
}
