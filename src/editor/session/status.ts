import { type Outline, type State, stateAt, type Transition } from '../../authoring/edit/outline.ts'
import type { FileProblem } from '../../authoring/index.ts'

/** With `to`, a transition from that state is being drawn, and is not in the file yet. */
export type Selection =
  { readonly state: string; readonly to?: string; readonly isNew?: boolean } | { readonly transition: string }

/** All that the panels show. */
export interface Status {
  readonly text: string
  /** Of the last text that could be parsed. */
  readonly outline: Outline
  readonly isParsed: boolean
  /** Of the last valid version, with the states of the machines that it uses. */
  readonly paths: readonly string[]
  readonly problems: readonly FileProblem[]
  /** Those in the files that it uses. */
  readonly usedProblems: readonly FileProblem[]
  readonly selection: Selection
  /** Counts the times that something else was chosen. It stays the same when the choice is only renamed. */
  readonly visit: number
  /** Why the last action was refused, or what else it did. */
  readonly message: { readonly text: string; readonly kind: string } | undefined
  readonly canUndo: boolean
  readonly canRedo: boolean
  readonly isStored: boolean
}

export const selectionOf = (chosen: State | Transition): Selection =>
  'trigger' in chosen ? { transition: chosen.id } : { state: chosen.path }

/** What is selected. The root stands in for what is no longer there. */
export function selectedIn({ outline, selection }: Status): State | Transition {
  const found =
    'state' in selection
      ? stateAt(outline, selection.state)
      : outline.transitions.find(({ id }) => id === selection.transition)
  return found ?? outline.root
}
