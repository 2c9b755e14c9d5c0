import type { Session } from './session/session.ts'
import { selectedIn } from './session/status.ts'

const TAKES_TYPING = 'input:not([type=checkbox]), textarea, [contenteditable]'

/** The step of the history that a key asks for, if any. */
export function stepOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): 'undo' | 'redo' | undefined {
  const letter = ctrlKey || metaKey ? key.toLowerCase() : ''
  if (letter === 'z') return shiftKey ? 'redo' : 'undo'
  return letter === 'y' ? 'redo' : undefined
}

/** Undo, redo and Delete. The text editor takes its own keys before this. */
export function listenForKeys(session: Session, signal: AbortSignal): void {
  function onKeyDown(event: KeyboardEvent): void {
    const [target] = event.composedPath()
    const isIn = (selector: string) => target instanceof Element && target.closest(selector) !== null
    if (event.defaultPrevented || isIn('dialog')) return
    const step = stepOf(event)
    // A form's field has its own undo only while something has been typed in it.
    const isTyping = isIn('.properties') ? session.typing.pending.value !== undefined : isIn(TAKES_TYPING)
    if (step && !isTyping) {
      event.preventDefault()
      session.step(step)
    }
    // Deleting selects the parent, which a key that is held down would delete too.
    if (!['Delete', 'Backspace'].includes(event.key) || event.repeat || isIn(`${TAKES_TYPING}, select`))
      return
    const status = session.status.value
    if ('state' in status.selection && status.selection.to !== undefined) session.select(selectedIn(status))
    else session.remove(selectedIn(status))
  }
  addEventListener('keydown', onKeyDown, { signal })
}
