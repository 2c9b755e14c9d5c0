import type { Scene, SceneScope } from 'bitstate'
import { element, shortcutOf } from './dom.ts'
import type { SceneEntry } from './entry.ts'
import { icon } from './icons.ts'
import { addInspectorButton } from './inspector.ts'
import { createControls } from './kit/controls.ts'
import type { Kit } from './kit/kit.ts'
import { createLoop } from './kit/loop.ts'
import { createSelection } from './kit/selection.ts'
import { createStage } from './kit/stage.ts'
import { createTransport } from './kit/transport.ts'
import type { Notice } from './notice.ts'
import { linkTo, MENU, type Route, withSeed } from './route.ts'

/** What the app lends to one visit of a scene. */
export interface Host {
  readonly route: Route
  readonly screen: HTMLElement
  readonly notice: Notice
  open(search: string): void
  restart(): void
  pause(): void
  onShown(kit: Kit | undefined): void
}

function createHeader(entry: SceneEntry, host: Host): HTMLElement {
  const seed = element('input', { value: host.route.seed, size: 6, spellcheck: false })
  seed.onchange = () => host.open(withSeed(host.route, seed.value))
  const toMenu = { className: 'button', href: linkTo(MENU), title: 'All scenes', ariaLabel: 'All scenes' }
  return element(
    'header',
    {},
    element('a', toMenu, icon('menu')),
    element('h1', {}, entry.title),
    element('label', { className: 'seed' }, 'Seed', seed),
    element('button', { onclick: host.pause, title: 'Options (Esc)', ariaLabel: 'Options' }, icon('options')),
  )
}

/** Lays out a scene's page, hands its view the kit, and wraps the result for the scene manager. */
export async function playScene(
  entry: SceneEntry,
  mount: (kit: Kit) => void | Promise<void>,
  scope: SceneScope,
  host: Host,
): Promise<Scene> {
  const header = createHeader(entry, host)
  const main = element('div', { className: 'main' })
  const footer = element('div', { className: 'footer' })
  const panel = element('aside', { className: 'panel' }, element('p', { className: 'blurb' }, entry.blurb))
  const page = element('main', { className: 'play' }, header, main, footer, panel)
  page.dataset.scene = entry.name

  const keys = new Map<string, () => void>([['escape', host.pause]])
  const stage = await createStage(main, scope)
  const selection = createSelection(stage)
  const loop = createLoop(() => {
    selection.draw()
    stage.render()
  })
  const transport = createTransport(loop, keys, host.restart)
  footer.append(transport.element)

  const kit: Kit = {
    ...createControls(panel),
    seed: host.route.seed,
    params: host.route.params,
    main,
    panel,
    footer,
    loop,
    selection,
    stage: stage.fit,
    text: stage.text,
    texture: stage.texture,
    onClick: stage.onClick,
    run: loop.run,
    selectable: selection.add,
    onKey: (key, action) => keys.set(key.toLowerCase(), action),
    showError: host.notice.show,
    defer: scope.defer,
  }
  await mount(kit)
  addInspectorButton(kit, page, header)

  function onKeyDown(event: KeyboardEvent): void {
    const action = keys.get(shortcutOf(event))
    if (!action) return
    event.preventDefault()
    action()
  }
  const listen = () => addEventListener('keydown', onKeyDown)
  const stopListening = () => removeEventListener('keydown', onKeyDown)

  return {
    name: entry.name,
    create() {
      document.title = `${entry.title} · bitstate`
      host.screen.append(page)
      stage.show()
      listen()
      host.onShown(kit)
    },
    update(elapsedMs) {
      try {
        loop.frame(elapsedMs)
      } catch (error) {
        host.notice.show(`${entry.title} stopped`, error instanceof Error ? error.message : String(error))
        reportError(error)
      }
      transport.refresh()
    },
    freeze: stopListening,
    resume: listen,
    destroy() {
      host.onShown(undefined)
      stopListening()
      page.remove()
    },
  }
}
