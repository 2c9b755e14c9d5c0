import {
  Background,
  ConnectionLineType,
  Controls,
  getViewportForBounds,
  ReactFlow,
  useNodesState,
  useReactFlow,
  useViewport,
} from '@xyflow/react'
import { useEffect, useRef, useState } from 'react'
import { contains, type Outline, type State } from '../../authoring/edit/outline.ts'
import { boxAt, layOut, MOST_DRAWN, type Picture } from '../model/picture.ts'
import { useSession } from '../session/context.ts'
import { selectedIn } from '../session/status.ts'
import { Arrows } from './arrows.tsx'
import { nodesOf, StateBox, type StateNode } from './state-node.tsx'

const NODE_TYPES = { state: StateBox }
const LEAST_ZOOM = 0.1
/** Below the first, captions are too small to read, so selecting something zooms to the second. */
const LEGIBLE_ZOOM = 0.5
const READING_ZOOM = 0.92
/** A phone opens on a part that can be read, and the Fit button shows the whole. */
const PHONE = '(max-width: 760px)'
const MOST_FITTED_ZOOM = 1.25
/** Leaves room for the hint above. */
const FIT_PADDING = { x: '20px', top: '44px', bottom: '20px' } as const
const HINT = 'Drag a state’s ring to another state for a transition. Drag a state into another to nest it.'

/** The outline laid out, and why not if it cannot be. The last picture stays up until the next is ready. */
function usePicture(outline: Outline) {
  const [result, setResult] = useState<{ picture?: Picture; excuse?: string }>({})
  useEffect(() => {
    let isCurrent = true
    const excuse = `Over ${MOST_DRAWN} states and transitions are too many to draw. The text and the forms still work.`
    layOut(outline)
      .then((picture) => (picture ? { picture } : { excuse }))
      .catch((error: Error) => ({ excuse: `This machine cannot be drawn. ${error.message}` }))
      .then((next) => isCurrent && setResult(next))
    return () => {
      isCurrent = false
    }
  }, [outline])
  return result
}

function Hint() {
  const { isParsed } = useSession()
  const { zoom } = useViewport()
  if (!isParsed) return 'The diagram waits until the text can be read.'
  return zoom < LEGIBLE_ZOOM ? 'Click a state to zoom to it. Drag to pan, and scroll to zoom.' : HINT
}

export function Diagram() {
  const { session, outline, isParsed, selection } = useSession()
  const { picture, excuse } = usePicture(outline)
  const flow = useReactFlow<StateNode>()
  const [nodes, setNodes, onNodesChange] = useNodesState<StateNode>([])
  const frame = useRef<HTMLDivElement>(null)
  /** The diagram is kept fitted to its frame until the designer pans or zooms. */
  const [isFitted, setFitted] = useState(true)
  const [leastFit, setLeastFit] = useState(() => (matchMedia(PHONE).matches ? READING_ZOOM : LEAST_ZOOM))

  useEffect(() => setNodes(picture ? nodesOf(picture) : []), [picture, setNodes])
  useEffect(() => {
    if (!picture || !isFitted || !frame.current) return
    const resizes = new ResizeObserver(([{ contentRect }]) => {
      const bounds = { x: 0, y: 0, width: picture.width, height: picture.height }
      const { width, height } = contentRect
      if (width === 0 || height === 0) return
      flow.setViewport(getViewportForBounds(bounds, width, height, leastFit, MOST_FITTED_ZOOM, FIT_PADDING))
    })
    resizes.observe(frame.current)
    return () => resizes.disconnect()
  }, [picture, isFitted, leastFit, flow])

  // Brings each new selection into view, once it has been laid out.
  const followed = useRef(selection)
  useEffect(() => {
    if (followed.current === selection || picture?.outline !== outline || !frame.current) return
    followed.current = selection
    const chosen = selectedIn(session.status.value)
    const spot =
      picture.boxes.find(({ state }) => state === chosen) ??
      picture.labels.find(({ transition }) => transition === chosen)
    if (!spot || chosen === outline.root) return
    const { left, right, top, bottom, width } = frame.current.getBoundingClientRect()
    const { x, y } = flow.flowToScreenPosition(spot)
    const isLegible = flow.getZoom() >= LEGIBLE_ZOOM
    const showsAll = isFitted && leastFit === LEAST_ZOOM
    if (isLegible && (showsAll || (x > left && x < right && y > top && y < bottom))) return
    const zoom = isLegible ? flow.getZoom() : READING_ZOOM
    setFitted(false)
    flow.setCenter(spot.x + Math.min(spot.width / 2, (0.45 * width) / zoom), spot.y, { zoom })
  }, [selection, picture, outline, session, flow, isFitted, leastFit])

  /** The innermost state under the pointer, leaving out `dragged` and all in it. */
  function stateUnder(event: MouseEvent | TouchEvent | React.MouseEvent, dragged?: State): State | undefined {
    const { clientX: x, clientY: y } = 'changedTouches' in event ? event.changedTouches[0] : event
    const boxes = picture?.boxes.filter(({ state }) => !dragged || !contains(dragged, state)) ?? []
    const box = boxAt(boxes, flow.screenToFlowPosition({ x, y }))
    return box && session.current(box.state)
  }

  return (
    <div className={`frame ${isParsed ? '' : 'stale'}`} ref={frame}>
      <ReactFlow<StateNode>
        nodes={nodes}
        nodeTypes={NODE_TYPES}
        onNodesChange={onNodesChange}
        onNodeClick={(_, { data }) => session.select(data.state)}
        onPaneClick={(event) => session.select(stateUnder(event) ?? outline.root)}
        onNodeDragStop={(event, { data }) => {
          const state = session.current(data.state)
          const parent = stateUnder(event, data.state) ?? session.current(outline.root)
          if (picture) setNodes(nodesOf(picture))
          if (parent.path === state.parent?.path) session.select(state)
          else session.moveState(state, parent, state.key)
        }}
        onConnectEnd={(event, { fromNode }) => {
          const source = nodes.find(({ id }) => id === fromNode?.id)?.data.state
          const target = stateUnder(event)
          if (source && target?.parent) session.select(source, target)
        }}
        onMove={(event) => event && setFitted(false)}
        connectionLineType={ConnectionLineType.Straight}
        connectOnClick={false}
        nodeDragThreshold={4}
        elementsSelectable={false}
        nodesFocusable={false}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        minZoom={LEAST_ZOOM}
        forceColorMode="dark"
      >
        <Background />
        <Controls
          showInteractive={false}
          onZoomIn={() => setFitted(false)}
          onZoomOut={() => setFitted(false)}
          onFitView={() => {
            setLeastFit(LEAST_ZOOM)
            setFitted(true)
          }}
          fitViewOptions={{ maxZoom: MOST_FITTED_ZOOM, padding: FIT_PADDING }}
        />
        {picture && <Arrows picture={picture} />}
      </ReactFlow>
      <p className="hint">{excuse ?? <Hint />}</p>
    </div>
  )
}
