// Drafts, each with its undo history, in the browser's localStorage.
import { history, historyField, redo, redoDepth, undo, undoDepth } from '@codemirror/commands'
import { EditorState, type Extension } from '@codemirror/state'
import { replacement } from './text.ts'

/** The 1 is the version of what is stored: CodeMirror's own JSON of a state and its history. */
const PREFIX = 'bitstate.editor/1/'
const FIELDS = { history: historyField }

/** What storage had no room for. It lasts until the page is closed. */
const unstored = new Map<string, string>()

function read(key: string): { doc: string } | undefined {
  try {
    const draft = JSON.parse(unstored.get(key) ?? localStorage.getItem(PREFIX + key) ?? '')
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

export function storeDraft(key: string, state: EditorState): void {
  const json = JSON.stringify(state.toJSON(FIELDS))
  try {
    localStorage.setItem(PREFIX + key, json)
    unstored.delete(key)
  } catch {
    unstored.set(key, json)
  }
}

/** Stores a text with no history. */
export const storeText = (key: string, doc: string): void =>
  storeDraft(key, EditorState.create({ doc, extensions: history() }))

/** Whether the draft will outlast the page. */
export const isStored = (key: string): boolean => !unstored.has(key)

export function dropDraft(key: string): void {
  if (!unstored.delete(key) || draftText(key) !== undefined) localStorage.removeItem(PREFIX + key)
}

export function listDrafts(): string[] {
  const keys = new Set(unstored.keys())
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length))
  } catch {
    // Storage is switched off, which `isStored` reports.
  }
  return [...keys].sort()
}

/** Calls `listener` when another tab changes the draft, so that neither tab writes over the other's work. */
export function watchDraft(key: string, listener: () => void): () => void {
  const onStorage = (event: StorageEvent) => event.key === PREFIX + key && event.newValue && listener()
  addEventListener('storage', onStorage)
  return () => removeEventListener('storage', onStorage)
}

/** A draft with no text editor on it. */
export class StoredDraft {
  readonly key: string
  private state: EditorState

  /** `text` is for a draft that does not exist yet. */
  constructor(key: string, text: string) {
    this.key = key
    this.state = openDraft(key, text, history())
  }

  get text(): string {
    return this.state.doc.toString()
  }

  can(direction: 'undo' | 'redo'): boolean {
    return { undo: undoDepth, redo: redoDepth }[direction](this.state) > 0
  }

  /** Makes one step of the history. */
  set(text: string): void {
    if (text !== this.text) this.take(this.state.update(replacement(this.state, text)).state)
  }

  /** Gives whether there was a step to take. */
  step(direction: 'undo' | 'redo'): boolean {
    return { undo, redo }[direction]({ state: this.state, dispatch: ({ state }) => this.take(state) })
  }

  /** Takes up what another tab does to it, and then calls `listener`. Gives the function that stops this. */
  watch(listener: () => void): () => void {
    return watchDraft(this.key, () => {
      this.state = openDraft(this.key, this.text, history())
      listener()
    })
  }

  private take(state: EditorState): void {
    this.state = state
    storeDraft(this.key, state)
  }
}
