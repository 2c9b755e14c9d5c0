import { createSceneManager, type SceneLoader, type SceneManager } from 'bitstate'
import { element, setText } from './dom.ts'
import type { SceneEntry } from './entry.ts'
import { watchFocus } from './keyboard.ts'
import type { Kit } from './kit/kit.ts'
import { menuScene } from './menu.ts'
import { createNotice, messageOf } from './notice.ts'
import { pauseScene } from './pause.ts'
import { MENU, parseRoute, searchOfClick } from './route.ts'

const FADE_MS = 140
/** A longer frame (a hidden tab, a breakpoint) is not caught up. */
const LONGEST_FRAME_MS = 100

export interface App {
  readonly scenes: SceneManager
  /** The kit of the scene on screen; none in the menu. */
  readonly kit: Kit | undefined
  /** Follows a query such as `?scene=swarm&seed=3` as a link would. Gives whether the scene opened. */
  open(search: string): Promise<boolean>
}

export function startApp(root: HTMLElement, entries: readonly SceneEntry[], defaultScene: string): App {
  const fadeMs = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : FADE_MS
  const scenes = createSceneManager({ fadeMs })
  const screen = root.appendChild(element('div', { className: 'screen' }))
  const notice = createNotice(root)
  const progress = root.appendChild(element('p', { className: 'progress', role: 'status' }))
  let kit: Kit | undefined

  function loaderOf(search: string): SceneLoader {
    const route = parseRoute(search, defaultScene)
    if (route.scene === MENU) return () => menuScene(screen, entries)
    return async (scope) => {
      const entry = entries.find(({ name }) => name === route.scene)
      if (!entry)
        throw new Error(`There is no such scene. Try ${entries.map(({ name }) => name).join(', ')}.`)
      const [{ playScene }, view] = await Promise.all([import('./play.ts'), entry.load()])
      const restart = () => show(search)
      return playScene(entry, view.mount, scope, {
        route,
        screen,
        notice,
        showProgress: (text) => setText(progress, text),
        open,
        restart,
        pause: () => scenes.push(() => pauseScene(screen, scenes, route, restart)),
        onShown(shown) {
          kit = shown
        },
      })
    }
  }

  async function show(search: string): Promise<boolean> {
    notice.hide()
    try {
      return await scenes.change(loaderOf(search))
    } catch (error) {
      const cause = error instanceof Error ? (error.cause ?? error) : error
      const { scene } = parseRoute(search, defaultScene)
      const isKnown = entries.some(({ name }) => name === scene)
      if (isKnown) console.warn(cause)
      // A modal overlay would cover the notice.
      if (scenes.stack.length > 1) scenes.pop()
      if (scenes.stack.length === 0) scenes.change(() => menuScene(screen, entries))
      notice.show(`Could not open “${scene}”`, messageOf(cause), isKnown ? search : undefined)
      return false
    }
  }

  /** The address changes only once the scene is there, so a failed load leaves no entry in the history. */
  async function open(search: string): Promise<boolean> {
    const opened = await show(search)
    if (opened && search !== location.search) history.pushState(null, '', search)
    if (opened) scrollTo(0, 0)
    return opened
  }

  root.addEventListener('click', (event) => {
    const search = searchOfClick(event)
    if (search === undefined) return
    event.preventDefault()
    open(search)
  })
  watchFocus()
  addEventListener('popstate', () => show(location.search))

  let lastFrameMs: number | undefined
  function frame(nowMs: number): void {
    requestAnimationFrame(frame)
    const elapsedMs = Math.min(LONGEST_FRAME_MS, Math.max(0, nowMs - (lastFrameMs ?? nowMs)))
    lastFrameMs = nowMs
    scenes.update(elapsedMs)
    screen.style.opacity = String(1 - scenes.fade)
    root.classList.toggle('loading', scenes.loading)
    if (!scenes.loading) setText(progress, '')
  }
  requestAnimationFrame(frame)
  show(location.search)

  return {
    scenes,
    open,
    get kit() {
      return kit
    },
  }
}
