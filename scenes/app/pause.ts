import type { Scene, SceneManager } from 'bitstate'
import { element } from './dom.ts'
import { linkTo, MENU, type Route, withSeed } from './route.ts'

const LARGEST_NEW_SEED = 99_999
const KEYS = 'In a scene, Space pauses, the full stop runs one tick, and Esc opens this menu.'

/** The overlay that freezes a scene. A modal dialog, so the browser traps the focus and Escape closes it. */
export function pauseScene(
  parent: HTMLElement,
  scenes: SceneManager,
  route: Route,
  restart: () => void,
): Scene {
  const newSeed = String(Math.ceil(Math.random() * LARGEST_NEW_SEED))
  const dialog = element(
    'dialog',
    { className: 'pause', ariaLabel: 'Paused' },
    element('h2', {}, 'Paused'),
    element('button', { className: 'primary', onclick: () => dialog.close() }, 'Resume'),
    element('button', { onclick: restart }, 'Restart'),
    element('a', { className: 'button', href: withSeed(route, newSeed) }, 'New seed'),
    element('a', { className: 'button', href: linkTo(MENU) }, 'All scenes'),
    element('p', {}, KEYS),
  )
  return {
    name: 'pause',
    create() {
      dialog.onclose = () => scenes.pop()
      parent.append(dialog)
      dialog.showModal()
    },
    destroy() {
      dialog.onclose = null
      dialog.remove()
    },
  }
}
