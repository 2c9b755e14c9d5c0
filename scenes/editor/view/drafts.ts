// Drafts, each with its undo history, in the browser's localStorage.
import { historyField } from '@codemirror/commands'
import { EditorState, type Extension } from '@codemirror/state'

/** The 1 is the version of what is stored: CodeMirror's own JSON of a state and its history. */
const PREFIX = 'bitstate.editor/1/'
const FIELDS = { history: historyField }
/** A draft's key is `scene/id` for a gallery machine, or this and the name for any other file. */
export const FILE = 'file/'

/** What storage had no room for. It lasts until the page is closed. */
const unsaved = new Map<string, string>()

function read(key: string): { doc: string } | undefined {
  try {
    const draft = JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? '')
    return typeof draft.doc === 'string' ? draft : undefined
  } catch {
    return undefined
  }
}

export const draftText = (key: string): string | undefined => read(key)?.doc

/** The draft, or else `text` with no history. */
export function openDraft(key: string, text: string, extensions: Extension): EditorState {
  const draft = read(key)
  try {
    return EditorState.fromJSON(draft, { extensions }, FIELDS)
  } catch {
    return EditorState.create({ doc: draft?.doc ?? text, extensions })
  }
}

/** Gives whether it will outlast the page. */
export function saveDraft(key: string, state: EditorState): boolean {
  const json = JSON.stringify(state.toJSON(FIELDS))
  try {
    localStorage.setItem(PREFIX + key, json)
    unsaved.delete(key)
  } catch {
    unsaved.set(key, json)
  }
  return !unsaved.has(key)
}

export const isSaved = (key: string): boolean => !unsaved.has(key)

export function dropDraft(key: string): void {
  if (!unsaved.delete(key) || draftText(key) !== undefined) localStorage.removeItem(PREFIX + key)
}

/** The keys of the drafts that belong to no scene. */
export function listFiles(): string[] {
  const keys = new Set(unsaved.keys())
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length))
  } catch {
    // Storage is switched off, which `saveDraft` reports.
  }
  return [...keys].filter((key) => key.startsWith(FILE)).sort()
}
