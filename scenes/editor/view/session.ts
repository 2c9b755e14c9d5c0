// One open file. Every change is a change of its text; all else is worked out from that.
import { redo, redoDepth, undo, undoDepth } from '@codemirror/commands'
import { setDiagnostics } from '@codemirror/lint'
import { EditorView } from '@codemirror/view'
import { BitstateError } from 'bitstate'
import { editFile, type FileEdit, type FileProblem, moveState, removeState } from 'bitstate/authoring'
import { createContext, use } from 'react'
import { addState, freeName, removeTransition } from '../model/edits.ts'
import {
  keysOf,
  type Outline,
  outlineOf,
  ownerOf,
  pathBelow,
  type State,
  stateAt,
  type Transition,
} from '../model/outline.ts'
import { isSaved, openDraft, saveDraft } from './drafts.ts'
import type { Preview } from './preview/preview.ts'
import { Store, useStore } from './store.ts'
import { EXTENSIONS, replacement } from './text.ts'

/** Typing is checked once it has paused for this long. */
const TYPING_PAUSE_MS = 250

/** With `to`, a transition from that state is being drawn, and is not in the file yet. */
export type Selection =
  { readonly state: string; readonly to?: string; readonly isNew?: boolean } | { readonly transition: string }

export interface Status {
  readonly text: string
  /** Of the last text that could be parsed. */
  readonly outline: Outline
  readonly isParsed: boolean
  readonly problems: readonly FileProblem[]
  readonly selection: Selection
  /** Why the last action was refused. */
  readonly refusal: string
  readonly canUndo: boolean
  readonly canRedo: boolean
  readonly isSaved: boolean
}

export class Session {
  readonly key: string
  readonly preview: Preview
  readonly view: EditorView
  readonly status: Store<Status>
  private timer: ReturnType<typeof setTimeout> | undefined

  constructor(key: string, preview: Preview) {
    this.key = key
    this.preview = preview
    this.view = new EditorView({
      state: openDraft(key, preview.original ?? '', EXTENSIONS),
      dispatchTransactions: (transactions, view) => {
        view.update(transactions)
        if (!transactions.some(({ docChanged }) => docChanged)) return
        saveDraft(key, view.state)
        clearTimeout(this.timer)
        this.timer = setTimeout(() => this.check(), TYPING_PAUSE_MS)
      },
    })
    const blank = { outline: outlineOf({}), selection: { state: '' } }
    this.status = new Store(blank as Status)
    this.check()
  }

  get text(): string {
    return this.view.state.doc.toString()
  }

  private update(changed: Partial<Status>): void {
    this.status.set({ ...this.status.value, refusal: '', ...changed })
  }

  private check(selection = this.status.value.selection): void {
    clearTimeout(this.timer)
    const { text, view } = this
    const { config, problems } = this.preview.take(text)
    const diagnostics = problems.map(({ range, severity, message }) => {
      const [from, to] = range.map((offset) => Math.min(offset, text.length))
      return { from, to, severity, message }
    })
    view.dispatch(setDiagnostics(view.state, diagnostics))
    this.update({
      text,
      outline: config ? outlineOf(config) : this.status.value.outline,
      isParsed: config !== null,
      problems,
      selection,
      canUndo: undoDepth(view.state) > 0,
      canRedo: redoDepth(view.state) > 0,
      isSaved: isSaved(this.key),
    })
  }

  select(selection: Selection): void {
    this.update({ selection })
  }

  refuse(refusal: string): void {
    this.update({ refusal })
  }

  /** Makes one step of the history. If `rewrite` throws, nothing changes and the designer is told why. */
  change(rewrite: (text: string) => string, selection?: Selection): void {
    try {
      const text = rewrite(this.text)
      if (text !== this.text) this.view.dispatch(replacement(this.view.state, text))
      this.check(selection)
    } catch (error) {
      if (!(error instanceof BitstateError)) throw error
      this.refuse(error.message.replace(/^\w+State: /, ''))
    }
  }

  edit(edits: readonly FileEdit[], selection?: Selection): void {
    this.change((text) => editFile(text, edits), selection)
  }

  step(direction: 'undo' | 'redo'): void {
    if ({ undo, redo }[direction](this.view)) this.check()
  }

  addState(parent: State): void {
    const key = freeName('state', keysOf(parent.config.states))
    this.edit(addState(parent, key), { state: pathBelow(parent, key), isNew: true })
  }

  /** Renames a state, gives it another parent, or both. */
  moveState(state: State, parent: State, key: string): void {
    const path = pathBelow(parent, key)
    if (key.includes('.')) this.refuse('A state’s name cannot hold a full stop.')
    else this.change((text) => moveState(text, state.path, path), { state: path })
  }

  remove(doomed: State | Transition): void {
    if ('trigger' in doomed) this.edit(removeTransition(doomed), { state: doomed.source.path })
    else if (doomed.parent)
      this.change((text) => removeState(text, doomed.path), { state: doomed.parent.path })
  }

  /** Selects a problem's place, in the text and on the diagram. */
  reveal({ range, path }: FileProblem): void {
    const [anchor, head] = range.map((offset) => Math.min(offset, this.view.state.doc.length))
    this.view.dispatch({ selection: { anchor, head }, scrollIntoView: true })
    this.view.focus()
    this.select(selectionOf(ownerOf(this.status.value.outline, path)))
  }

  destroy(): void {
    clearTimeout(this.timer)
    this.view.destroy()
  }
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

export const SessionContext = createContext<Session | undefined>(undefined)

/** The session and its current status, for a component inside the editor. */
export function useSession(): Status & { readonly session: Session } {
  const session = use(SessionContext)
  if (!session) throw new Error('This component must be inside a SessionContext.')
  return { ...useStore(session.status), session }
}
