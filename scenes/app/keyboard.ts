// Who gets a key: the focused control, or the scene's shortcuts.

const TAKES_TYPING = 'input:not([type=checkbox], [type=radio], [type=range]), textarea, [contenteditable]'
const TAKES_SPACE = 'button, summary, input[type=checkbox], input[type=radio]'
/** Other lists also take letters, to find an option by its name. */
const SPEED_LIST = '.transport select'
const LIST_KEY = /^(Arrow\w+|Page\w+|Home|End|Enter| )$/

/** A key's action. One that returns false leaves the key to the action that was bound before it. */
export type KeyAction = () => unknown

/** The control that has the focus only because it was clicked. It keeps no key that a shortcut could want. */
let clicked: WeakRef<Element> | undefined

function targetOf(event: Event): HTMLElement | undefined {
  const [target] = event.composedPath()
  return target instanceof HTMLElement ? target : undefined
}

const wasClicked = (event: Event) => clicked !== undefined && clicked.deref() === targetOf(event)

/** A dialog gives the focus back as it closes, so what is clicked in one does not count. */
const isInDialog = (event: Event) => Boolean(targetOf(event)?.closest('dialog'))

function notePress(event: Event): void {
  if (isInDialog(event)) return
  const path = event.composedPath().filter((node) => node instanceof HTMLElement)
  const control = path.find((node) => node.matches(`${TAKES_SPACE}, select, label`))
  const focused = control instanceof HTMLLabelElement ? control.control : control
  clicked = focused ? new WeakRef(focused) : undefined
}

function noteFocus(event: Event): void {
  if (!wasClicked(event) && !isInDialog(event)) clicked = undefined
}

/** Focus that moves within a shadow root is not heard from outside it. */
function noteTab({ key }: KeyboardEvent): void {
  if (key === 'Tab') clicked = undefined
}

/** Call once, for the page's life. */
export function watchFocus(): void {
  addEventListener('pointerdown', notePress, { capture: true })
  addEventListener('focusin', noteFocus, { capture: true })
  addEventListener('keydown', noteTab, { capture: true })
}

function belongsToControl(event: KeyboardEvent): boolean {
  const target = targetOf(event)
  if (!target) return false
  if (target.closest(TAKES_TYPING)) return true
  if (wasClicked(event)) return false
  if (target.matches(SPEED_LIST)) return LIST_KEY.test(event.key)
  return target.closest(event.key === ' ' ? `select, ${TAKES_SPACE}` : 'select') !== null
}

/** The lower-case key, or '' if the press belongs to the browser or to the focused control. */
export function shortcutOf(event: KeyboardEvent): string {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return ''
  return belongsToControl(event) ? '' : event.key.toLowerCase()
}

/** One scene's shortcuts. They are heard between `listen` and `stopListening`. */
export function createShortcuts() {
  const actions = new Map<string, KeyAction[]>()

  function onKeyDown(event: KeyboardEvent): void {
    const key = shortcutOf(event)
    const isTaken = actions.get(key)?.some((action) => action() !== false)
    // Once clicked, it would otherwise answer to the arrows long after the viewer has moved on.
    const isStray = wasClicked(event) && targetOf(event)?.matches(SPEED_LIST) && LIST_KEY.test(event.key)
    if (!isTaken && !isStray) return
    event.preventDefault()
    // The browser would now ring the control, as if the keys were its own.
    if (wasClicked(event)) targetOf(event)?.blur()
  }

  return {
    bind(key: string, action: KeyAction): void {
      actions.set(key.toLowerCase(), [action, ...(actions.get(key.toLowerCase()) ?? [])])
    },
    listen: () => addEventListener('keydown', onKeyDown),
    stopListening: () => removeEventListener('keydown', onKeyDown),
  }
}
