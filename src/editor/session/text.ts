// The YAML editor. Its document is the machine, and its history is the undo of the diagram and the forms too.
import { indentWithTab, isolateHistory } from '@codemirror/commands'
import { yaml } from '@codemirror/lang-yaml'
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language'
import { lintGutter } from '@codemirror/lint'
import type { EditorState, TransactionSpec } from '@codemirror/state'
import { Decoration, EditorView, keymap } from '@codemirror/view'
import { tags } from '@lezer/highlight'
import { basicSetup } from 'codemirror'

const COLOURS = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: 'var(--blue)' },
  { tag: tags.string, color: 'var(--green)' },
  { tag: [tags.labelName, tags.typeName], color: 'var(--violet)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
  { tag: [tags.punctuation, tags.separator, tags.bracket], color: 'var(--muted)' },
])

const THEME = EditorView.theme(
  {
    '&': { height: '100%', fontSize: '12px' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)' },
    '.cm-gutters': { background: 'var(--background)', color: 'var(--muted)', border: 'none' },
    '.cm-activeLine': { background: '#5eead41a' },
  },
  { dark: true },
)

/** In YAML, indentation has a meaning, so the rest of a wrapped line stays to the right of its start. */
const HANGING_INDENT = EditorView.decorations.of(({ viewport, state: { doc } }) => {
  const lines = []
  for (let i = doc.lineAt(viewport.from).number; i <= doc.lineAt(viewport.to).number; i++) {
    const { from, text } = doc.line(i)
    const indent = `${text.length - text.trimStart().length + 4}ch`
    const style = `padding-left: ${indent}; text-indent: -${indent}`
    lines.push(Decoration.line({ attributes: { style } }).range(from))
  }
  return Decoration.set(lines)
})

export const EXTENSIONS = [
  basicSetup,
  EditorView.lineWrapping,
  HANGING_INDENT,
  keymap.of([indentWithTab]),
  yaml(),
  syntaxHighlighting(COLOURS),
  lintGutter(),
  THEME,
  EditorView.contentAttributes.of({ 'aria-label': 'Machine file' }),
]

/** Makes the document `text` in one step of the history. It replaces only what differs, and can scroll there. */
export function replacement(state: EditorState, text: string, scrolls = false): TransactionSpec {
  const old = state.doc.toString()
  const shared = Math.min(old.length, text.length)
  let head = 0
  let tail = 0
  while (head < shared && old[head] === text[head]) head++
  while (tail < shared - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++
  return {
    changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) },
    ...(scrolls && {
      selection: { anchor: head },
      effects: EditorView.scrollIntoView(head, { y: 'nearest' }),
    }),
    annotations: isolateHistory.of('full'),
  }
}
