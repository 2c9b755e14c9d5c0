import { Handle, type Node, type NodeProps, Position } from '@xyflow/react'
import { useSyncExternalStore } from 'react'
import { ownerOf, type State } from '../../authoring/edit/outline.ts'
import type { Box, Picture } from '../model/picture.ts'
import { useSession } from '../session/context.ts'
import { type Status, selectedIn } from '../session/status.ts'

export type StateNode = Node<Pick<Box, 'state' | 'notes' | 'initial'>, 'state'>

/** React Flow puts ids in selectors, so a name's quotes must not reach them. */
const idOf = (state: State) => `/${encodeURIComponent(JSON.stringify(state.place))}`

export function nodesOf({ boxes }: Picture): StateNode[] {
  const boxOf = new Map(boxes.map((box) => [box.state, box]))
  return boxes.map(({ state, notes, initial, x, y, width, height }) => {
    const parent = state.parent && boxOf.get(state.parent)
    return {
      id: idOf(state),
      type: 'state',
      data: { state, notes, initial },
      parentId: parent && idOf(parent.state),
      position: { x: x - (parent?.x ?? 0), y: y - (parent?.y ?? 0) },
      width,
      height,
      draggable: parent !== undefined,
      // A parent is held by its title, so that a drag on its inside pans.
      style: state.children.length > 0 ? { pointerEvents: 'none' } : undefined,
    }
  })
}

/** The class names for something on the diagram: whether it is selected, and its worst problem. */
export function marksOf(status: Status, { place }: { place: State['place'] }): string {
  const isIt = (other: { place: State['place'] }) => JSON.stringify(other.place) === JSON.stringify(place)
  const severities = status.problems
    .filter(({ path }) => status.isParsed && isIt(ownerOf(status.outline, path)))
    .map(({ severity }) => severity)
  return `${isIt(selectedIn(status)) ? 'chosen' : ''} ${severities.sort()[0] ?? ''}`
}

export function StateBox({ data: { state, notes, initial } }: NodeProps<StateNode>) {
  const status = useSession()
  const { counts } = status.session.preview.monitor
  const count = useSyncExternalStore(counts.subscribe, () => counts.value.get(state.path))
  const { type } = state.config
  const kind = type === 'parallel' || type === 'final' || type === 'history' ? type : ''
  const shape = `${kind} ${state.children.length > 0 ? 'parent' : 'leaf'} ${count ? 'occupied' : ''}`

  return (
    <div className={`state ${shape} ${marksOf(status, state)}`} data-path={state.path}>
      {initial && <i className="initial" title="The initial state" />}
      <header title={`${state.path || state.key} ${kind && `(${kind})`}`}>
        <button type="button" className="name">
          {state.key}
        </button>
        <span className="count">{count?.toLocaleString('en')}</span>
        <Handle type="source" position={Position.Right} title="Drag to a state to add a transition" />
      </header>
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </div>
  )
}
