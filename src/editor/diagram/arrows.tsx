import { ViewportPortal } from '@xyflow/react'
import type { Picture } from '../model/picture.ts'
import { useSession } from '../session/context.ts'
import { marksOf } from './state-node.tsx'

/** The transitions, along the routes that the layout found. Each one's caption is the button that selects it. */
export function Arrows({ picture: { width, height, edges, labels } }: { picture: Picture }) {
  const status = useSession()
  const marks = labels.map(({ transition }) => marksOf(status, transition))
  return (
    <ViewportPortal>
      <svg className="arrows" width={width} height={height} aria-hidden="true">
        <marker
          id="editor-tip"
          viewBox="0 0 8 8"
          refX="8"
          refY="4"
          markerWidth="6"
          markerHeight="6"
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" fill="context-stroke" />
        </marker>
        {edges.map(({ from, to, points }, edge) => (
          <polyline
            key={`${from} ${to}`}
            className={marks.filter((_, i) => labels[i].edge === edge).join(' ')}
            points={points.map(({ x, y }) => `${x},${y}`).join(' ')}
            markerEnd="url(#editor-tip)"
          />
        ))}
      </svg>
      {labels.map(({ transition, text, x, y, width, edge }, i) => (
        <button
          type="button"
          key={`${transition.id} ${x} ${y}`}
          className={`caption nopan ${edge < 0 ? '' : 'on-arrow'} ${marks[i]}`}
          style={{ left: x, top: y, maxWidth: width + 20 }}
          title={text}
          onClick={(event) => {
            event.stopPropagation()
            status.session.select(transition)
          }}
        >
          {text}
        </button>
      ))}
    </ViewportPortal>
  )
}
