export { hookText } from '../machine/define/hook-text.ts'
export { longCaption, shortCaption, stateNotes } from './captions.ts'
export type { Caption, GraphState, GraphTransition, Trigger } from './graph.ts'
export {
  type LayoutBox,
  type LayoutEdge,
  type LayoutLabel,
  layoutGraph,
  type MachineLayout,
} from './layout.ts'
export { captionOf, graphOf, rivalsOf, timerOf, transitionsOf, triggerOf } from './machine-graph.ts'
export { captionWidth, INSET, ROW_HEIGHT, TITLE_HEIGHT } from './text.ts'
