// When what has been typed in a field goes into the file. A press elsewhere takes the focus away at once, but an edit
// then would move or replace what is under the pointer, and the click would be lost. So it waits for the release,
// by which time the browser has chosen what to click, and it is drawn before the click is handled.
import { flushSync } from 'react-dom'
import { Store } from './store.ts'

/** These act on the press, and get no release while a list is open. */
const ACTS_ON_PRESS = 'select, input:not([type=checkbox])'

export class Typing {
  /** Puts the typing into the file. Undefined while there is none. */
  readonly pending = new Store<(() => void) | undefined>(undefined)
  private isPressed = false

  finish(): void {
    const commit = this.pending.value
    if (!commit) return
    this.pending.set(undefined)
    commit()
  }

  /** For when the field loses the focus. */
  leave(): void {
    if (!this.isPressed) this.finish()
  }

  listen(signal: AbortSignal): void {
    const onPress = ({ button, target }: MouseEvent) => {
      this.isPressed = button === 0 && !(target instanceof Element && target.closest(ACTS_ON_PRESS))
    }
    const onRelease = () => {
      if (this.isPressed) flushSync(() => this.finish())
      this.isPressed = false
    }
    addEventListener('mousedown', onPress, { capture: true, signal })
    addEventListener('mouseup', onRelease, { capture: true, signal })
    addEventListener('pagehide', () => this.finish(), { signal })
  }
}
