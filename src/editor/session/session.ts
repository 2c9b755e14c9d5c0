// One open file. Every change is a change of its text; all else is worked out from that.
import { redo, redoDepth, undo, undoDepth } from '@codemirror/commands'
import { setDiagnostics } from '@codemirror/lint'
import { EditorView } from '@codemirror/view'
import {
  keysOf,
  type Outline,
  outlineOf,
  ownerOf,
  pathBelow,
  type State,
  type Transition,
} from '../../authoring/edit/outline.ts'
import {
  checkMachine,
  editFile,
  type FileEdit,
  type FileProblem,
  moveState,
  removeState,
} from '../../authoring/index.ts'
import { BitstateError } from '../../world/error.ts'
import { addState, freeName, removeTransition } from '../model/edits.ts'
import { changedStarts, type Moves, migrationBetween, movesBetween, pathAfter } from '../model/moves.ts'
import { isStored, openDraft, storeDraft, watchDraft } from './drafts.ts'
import type { Preview } from './preview.ts'
import { type Selection, type Status, selectionOf } from './status.ts'
import { Store } from './store.ts'
import { EXTENSIONS, replacement } from './text.ts'
import { Typing } from './typing.ts'

/** Typing is checked once it has paused for this long. */
const TYPING_PAUSE_MS = 250

export class Session {
  /** Names its draft. */
  readonly key: string
  readonly preview: Preview
  readonly view: EditorView
  readonly status: Store<Status>
  readonly typing = new Typing()
  private timer: ReturnType<typeof setTimeout> | undefined
  /** From the outline before this one. */
  private moves: Moves = {}
  private readonly stopWatching: () => void

  /** `text` is for a file that has no draft yet. */
  constructor(key: string, text: string, preview: Preview) {
    this.key = key
    this.preview = preview
    this.view = new EditorView({
      state: openDraft(key, text, EXTENSIONS),
      dispatchTransactions: (transactions, view) => {
        view.update(transactions)
        if (!transactions.some(({ docChanged }) => docChanged)) return
        storeDraft(key, view.state)
        clearTimeout(this.timer)
        this.timer = setTimeout(() => this.check(), TYPING_PAUSE_MS)
      },
    })
    this.stopWatching = watchDraft(key, () => {
      this.view.setState(openDraft(key, this.text, EXTENSIONS))
      this.check()
    })
    const blank: Partial<Status> = { outline: outlineOf({}), selection: { state: '' }, paths: [], visit: 0 }
    this.status = new Store(blank as Status)
    this.check()
  }

  get text(): string {
    return this.view.state.doc.toString()
  }

  private get outline(): Outline {
    return this.status.value.outline
  }

  private update(changed: Partial<Status>): void {
    this.status.set({ ...this.status.value, ...changed })
  }

  /** Checks the text again, as is needed when a file that it uses has changed. */
  check(selection?: Selection): void {
    clearTimeout(this.timer)
    const { text, view, preview } = this
    const old = this.status.value
    const report = checkMachine(text, preview.bindings)
    const outline = report.config ? outlineOf(report.config) : old.outline
    this.moves = movesBetween(old.outline, outline)
    preview.monitor.noteRenames(migrationBetween(old.outline, outline))
    if (report.machine) preview.run(report.machine, text, outline)
    const isHere = ({ file }: FileProblem) => file === preview.bindings.file
    const problems = report.problems.filter(isHere)
    const diagnostics = problems.map(({ range, severity, message }) => {
      const [from, to] = range.map((offset) => Math.min(offset, text.length))
      return { from, to, severity, message }
    })
    view.dispatch(setDiagnostics(view.state, diagnostics))
    const path = 'state' in old.selection ? old.selection.state : ''
    const followed = pathAfter(this.moves, path)
    this.update({
      text,
      outline,
      isParsed: report.config !== null,
      paths: report.machine?.paths ?? old.paths.map((each) => pathAfter(this.moves, each)),
      problems,
      usedProblems: report.problems.filter((problem) => !isHere(problem)),
      selection: selection ?? (followed === path ? old.selection : { state: followed }),
      message: undefined,
      canUndo: undoDepth(view.state) > 0,
      canRedo: redoDepth(view.state) > 0,
      isStored: isStored(this.key),
    })
  }

  /** What a state of the diagram is called now, as the diagram may be one edit behind. */
  current(old: State): State {
    const { byPath, root } = this.outline
    return byPath.get(old.path) ?? byPath.get(pathAfter(this.moves, old.path)) ?? root
  }

  /** With `to`, it opens the form for a new transition from that state, and null leaves the target to be picked. */
  select(chosen: State | Transition, to?: State | null): void {
    this.typing.finish()
    if (!('trigger' in chosen)) {
      this.visit({ state: this.current(chosen).path, to: to === null ? '' : to && this.current(to).path })
      return
    }
    const source = this.current(chosen.source)
    const found = source.transitions.find(({ id }) => id === chosen.id)
    this.visit(selectionOf(found ?? source.transitions[chosen.source.transitions.indexOf(chosen)] ?? source))
  }

  private visit(selection: Selection): void {
    this.update({ selection, visit: this.status.value.visit + 1 })
  }

  /** Shows a message until the text next changes. */
  say(text: string, kind: 'error' | 'warning' | 'fine' = 'error'): void {
    this.update({ message: { text, kind } })
  }

  /** Makes one step of the history. If `rewrite` throws, nothing changes and the designer is told why. */
  change(rewrite: (text: string) => string, selection?: Selection): boolean {
    try {
      const text = rewrite(this.text)
      const { state, hasFocus } = this.view
      // A click in the text, which finishes the typing in a field, must keep the cursor that it has placed.
      if (text !== this.text) this.view.dispatch(replacement(state, text, !hasFocus))
      this.check(selection)
      return true
    } catch (error) {
      if (!(error instanceof BitstateError)) throw error
      this.say(error.message.replace(/^\w+State: /, ''))
      return false
    }
  }

  /** Edits that may be refused as they are worked out are given as a function. */
  edit(edits: readonly FileEdit[] | (() => readonly FileEdit[]), selection?: Selection): boolean {
    return this.change((text) => editFile(text, typeof edits === 'function' ? edits() : edits), selection)
  }

  step(direction: 'undo' | 'redo'): void {
    this.typing.finish()
    if ({ undo, redo }[direction](this.view)) this.check()
  }

  addState(parent: State): void {
    const key = freeName('state', keysOf(parent.config.states))
    if (this.edit(addState(parent, key))) this.visit({ state: pathBelow(parent, key), isNew: true })
  }

  /** Renames a state, gives it another parent, or both. */
  moveState(state: State, parent: State, key: string): void {
    const path = pathBelow(parent, key)
    if (key.includes('.')) this.say('A state’s name cannot hold a full stop.')
    else this.changeStates((text) => moveState(text, state.path, path), { state: path })
  }

  remove(doomed: State | Transition): void {
    if ('trigger' in doomed) this.edit(removeTransition(doomed), { state: doomed.source.path })
    else if (doomed.parent)
      this.changeStates((text) => removeState(text, doomed.path), { state: doomed.parent.path })
    this.visit(this.status.value.selection)
  }

  private changeStates(rewrite: (text: string) => string, selection: Selection): void {
    const before = this.outline
    const starts = this.change(rewrite, selection) ? changedStarts(before, this.outline) : []
    if (starts.length > 0) this.say(starts.join(' '), 'warning')
  }

  /** Selects a problem's place, in the text and on the diagram. */
  reveal({ range, path }: FileProblem): void {
    const [anchor, head] = range.map((offset) => Math.min(offset, this.view.state.doc.length))
    this.view.dispatch({ selection: { anchor, head }, scrollIntoView: true })
    this.view.focus()
    this.select(ownerOf(this.outline, path))
  }

  destroy(): void {
    this.typing.finish()
    clearTimeout(this.timer)
    this.stopWatching()
    this.view.destroy()
  }
}
