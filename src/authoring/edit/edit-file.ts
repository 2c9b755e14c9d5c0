import type { Place } from '../../machine/define/problems.ts'
import { BitstateError, isRecord, shown } from '../../world/error.ts'
import { Draft } from './draft.ts'
import { plainData } from './plain-data.ts'

/** One change to a file. A path is keys and list positions from the top, as in a `FileProblem`. */
export type FileEdit =
  | { readonly set: Place; readonly value: unknown }
  | { readonly remove: Place }
  | { readonly move: Place; readonly to: Place }

/**
 * Makes the edits in order, and returns the new text of a file of any kind. JSON stays JSON; YAML keeps its
 * comments, quotes and anchors. The file may have mistakes, as long as it parses.
 */
export function editFile(text: string, edits: readonly FileEdit[]): string {
  const draft = new Draft(text)
  for (const edit of Array.isArray(edits) ? (edits as unknown[]) : [null]) {
    const { set, value, remove, move, to } = isRecord(edit) ? edit : ({} as Record<string, unknown>)
    if (Array.isArray(set) && value !== undefined) draft.set(set, plainData(value, set))
    else if (Array.isArray(set ?? remove)) draft.remove((set ?? remove) as Place)
    else if (Array.isArray(move) && Array.isArray(to)) draft.move(move, to)
    else {
      throw new BitstateError(
        `editFile takes a list of { set: path, value }, { remove: path } or { move: path, to: path }, but got ${shown(edit ?? edits)}.`,
      )
    }
  }
  return draft.toString()
}
