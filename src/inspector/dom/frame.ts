import { html } from './elements.ts'
import { STYLES } from './styles.ts'

const MOVING_KEYS = /^(Arrow|Page|Home$|End$)/

/** Whether the control has a use of its own for the key, which is then not for the game. */
function isTakenBy(control: EventTarget | null, key: string): boolean {
  if (key === 'Escape') return false
  if (control instanceof HTMLSelectElement) return true
  if (!(control instanceof HTMLInputElement)) return false
  if (control.type === 'checkbox') return key === ' '
  return control.type !== 'range' || MOVING_KEYS.test(key)
}

/** `large` fills the window, and `folded` shows only the toolbar. */
type Look = 'large' | 'folded' | ''

/** The inspector's outer element, in a shadow root of its own, and the buttons that change its size. */
export function createFrame(container: HTMLElement | undefined, redraw: () => void) {
  const element = html('section', { class: 'frame', 'aria-label': 'Inspector' })
  element.classList.toggle('floating', container === undefined)
  element.onkeydown = (event) => {
    if (isTakenBy(event.target, event.key)) event.stopPropagation()
  }
  const host = html('bitstate-inspector' as 'div')
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(STYLES)
  const root = host.attachShadow({ mode: 'open' })
  root.adoptedStyleSheets = [sheet]
  root.append(element)

  /** It is heard wherever the focus is, and before the game, which may have a use of its own for the key. */
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return
    event.stopImmediatePropagation()
    setLook('')
    redraw()
  }

  function setLook(look: Look): void {
    element.dataset.look = look
    for (const button of buttons) button.ariaPressed = String(button.value === look)
    if (look === 'large') addEventListener('keydown', onKeyDown, { capture: true })
    else removeEventListener('keydown', onKeyDown, { capture: true })
  }

  function lookButton(look: Look, label: string, text: string, title = label): HTMLButtonElement {
    const onclick = () => {
      setLook(element.dataset.look === look ? '' : look)
      redraw()
    }
    return html('button', { value: look, 'aria-label': label, title, 'aria-pressed': 'false', onclick }, text)
  }

  const buttons = [lookButton('large', 'Fill the window', '⤢', 'Fill the window (Esc leaves it)')]
  if (container === undefined) buttons.push(lookButton('folded', 'Fold away', '▴'))

  return {
    element,
    buttons,
    get isFolded(): boolean {
      return element.dataset.look === 'folded'
    },
    show(): void {
      ;(container ?? document.body).append(host)
    },
    hide(): void {
      setLook('')
      host.remove()
    },
  }
}
