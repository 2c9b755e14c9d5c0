import type { Scene, SceneScope } from 'bitstate'
import { element } from './dom.ts'
import type { SceneEntry } from './entry.ts'
import { createFilePicker } from './files.ts'
import { icon } from './icons.ts'
import { addInspector } from './inspector.ts'
import { createShortcuts } from './keyboard.ts'
import { createControls } from './kit/controls.ts'
import { createHistory } from './kit/history.ts'
import type { Kit } from './kit/kit.ts'
import { asInput, createLoop } from './kit/loop.ts'
import { createSelection } from './kit/selection.ts'
import { createStage } from './kit/stage.ts'
import { traceScene } from './kit/trace.ts'
import { createTransport } from './kit/transport.ts'
import { messageOf, type Notice } from './notice.ts'
import { linkTo, MENU, type Route, withSeed } from './route.ts'

/** What the app lends to a scene. */
export interface Host {
  readonly route: Route
  readonly screen: HTMLElement
  readonly notice: Notice
  showProgress(text: string): void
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

  const shortcuts = createShortcuts()
  shortcuts.bind('Escape', host.pause)
  const stage = await createStage(main, scope)
  const selection = createSelection(stage)
  const loop = createLoop()
  loop.on('run', () => loop.world && traceScene(loop.world))
  loop.on('draw', selection.draw)
  loop.on('draw', stage.render)
  const transport = createTransport(loop, shortcuts.bind, host.restart)
  footer.append(transport.element)

  const kit: Kit = {
    ...createControls(panel, loop),
    seed: host.route.seed,
    params: host.route.params,
    main,
    panel,
    footer,
    loop,
    selection,
    stage: stage.fit,
    text: stage.text,
    legibleSize: stage.legibleSize,
    texture: stage.texture,
    onClick: (listener) => stage.onClick(asInput(loop, listener)),
    run: loop.run,
    selectable: selection.add,
    history: () => createHistory(loop),
    onKey: (key, action) => shortcuts.bind(key, asInput(loop, action)),
    pickFile: createFilePicker(page, host.notice),
    open: host.open,
    showError: host.notice.show,
    hideError: host.notice.hide,
    showProgress: host.showProgress,
    defer: scope.defer,
  }
  await mount(kit)
  const showInspector = await addInspector(kit, entry.name, page, header)

  return {
    name: entry.name,
    create() {
      document.title = `${entry.title} · bitstate`
      host.screen.append(page)
      stage.show()
      showInspector()
      shortcuts.listen()
      host.onShown(kit)
    },
    update(elapsedMs) {
      try {
        loop.frame(elapsedMs)
      } catch (error) {
        host.notice.show(`${entry.title} stopped`, messageOf(error))
        reportError(error)
      }
      transport.refresh()
    },
    freeze: shortcuts.stopListening,
    resume: shortcuts.listen,
    destroy() {
      host.onShown(undefined)
      shortcuts.stopListening()
      page.remove()
    },
  }
}
