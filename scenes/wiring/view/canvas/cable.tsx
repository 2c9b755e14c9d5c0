import { BaseEdge, EdgeLabelRenderer, type EdgeProps, getBezierPath, getSmoothStepPath } from '@xyflow/react'
import { splitEnd } from '../workbench.ts'
import { type Cable, useBench, useLive } from './graph.ts'

/** A wire that runs backwards passes this many pixels under its lower end, clear of the nodes between. */
const LOOP_DROP = 34

/** A wire, lit by its output's level. Once selected, it has a button that deletes it. */
export function CableView(props: EdgeProps<Cable>) {
  const { wire, type } = props.data as NonNullable<Cable['data']>
  const bench = useBench()
  const level = useLive(() => bench.level(...splitEnd(wire.from)))
  const { sourceX, sourceY, sourcePosition, targetX, targetY, targetPosition } = props
  const ends = { sourceX, sourceY, sourcePosition, targetX, targetY, targetPosition }
  const [path, x, y] =
    targetX < sourceX
      ? getSmoothStepPath({ ...ends, borderRadius: 12, centerY: Math.max(sourceY, targetY) + LOOP_DROP })
      : getBezierPath(ends)
  return (
    <g className={`cable ${type}`} data-level={level}>
      <BaseEdge path={path} />
      {props.selected && (
        <EdgeLabelRenderer>
          <button
            type="button"
            className="cut nodrag nopan"
            aria-label="Delete the wire"
            style={{ left: x, top: y }}
            onClick={() => bench.remove([], [wire])}
          >
            ×
          </button>
        </EdgeLabelRenderer>
      )}
    </g>
  )
}
