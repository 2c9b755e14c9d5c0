import type { World } from 'bitecs'
import { notAnEntity } from '../world/simulation.ts'
import { html, setText } from './dom.ts'
import { errorText } from './format.ts'
import { checkInspectorOptions, type InspectorOptions } from './options.ts'
import { createControlPanel } from './panels/control.ts'
import { createEntityPanel } from './panels/entity.ts'
import { createMachinesPanel } from './panels/machines.ts'
import { createMessagesPanel } from './panels/messages.ts'
import { createSystemsPanel } from './panels/systems.ts'
import { createWhyPanel } from './panels/why.ts'
import { createPicker } from './picker.ts'
import { Rewind } from './rewind.ts'
import { type Panel, Session, type Tab } from './session.ts'
import { STYLES } from './styles.ts'
import { createToolbar } from './toolbar.ts'

const REDRAW_MS = 200
const TYPED_INTO = 'input, select'

/** An inspector on the page. */
export interface Inspector {
  /** The selected entity; 0 for none, as it becomes once that entity is removed. */
  readonly selected: number
  /** Shows an entity, such as the one clicked in the game; 0 for none. It does not call `onSelect`. */
  select(eid: number): void
  /** For a loop that calls its systems without `advance`: ask once before each tick, and skip it on false. */
  mayTick(): boolean
  /** Takes it off the page, and ends its tracing and its own pause. */
  remove(): void
}

/** Puts an inspector for this world on the page. Looking never changes the simulation. */
export function mountInspector<W extends World>(world: W, options: InspectorOptions<W> = {}): Inspector {
  checkInspectorOptions(options)
  const session = new Session(world, options as InspectorOptions)
  const rewind = new Rewind(session)
  const panels: Record<Tab, Panel> = {
    Machines: createMachinesPanel(session),
    Entity: createEntityPanel(session),
    Why: createWhyPanel(session),
    Messages: createMessagesPanel(session),
    Control: createControlPanel(session, rewind),
    Systems: createSystemsPanel(session),
  }
  const tabs = (Object.keys(panels) as Tab[]).map((tab) => ({
    tab,
    button: html('button', { role: 'tab', onclick: () => session.open(tab) }, tab),
  }))
  /** The two looks exclude each other. */
  const lookButton = (look: 'large' | 'folded', label: string, text: string) => {
    const onclick = () => {
      frame.dataset.look = frame.dataset.look === look ? '' : look
      for (const button of looks) button.ariaPressed = String(button.value === frame.dataset.look)
      session.redraw()
    }
    return html(
      'button',
      { value: look, 'aria-label': label, title: label, 'aria-pressed': 'false', onclick },
      text,
    )
  }
  const looks: HTMLButtonElement[] = [lookButton('large', 'Fill the window', '⤢')]
  if (options.container === undefined) looks.push(lookButton('folded', 'Fold away', '▴'))
  const toolbar = createToolbar(session, rewind, looks)
  const picker = createPicker(session)
  const problem = html('p', { class: 'banner bad', role: 'alert', hidden: true })
  const body = html('div', { class: 'body', role: 'tabpanel' })
  const tablist = html('nav', { role: 'tablist' }, ...tabs.map(({ button }) => button))
  const frame = html(
    'section',
    { class: 'frame', 'aria-label': 'Inspector' },
    toolbar.element,
    problem,
    picker.element,
    tablist,
    body,
  )
  frame.classList.toggle('floating', options.container === undefined)
  // What is typed into a field is not for the game's keys.
  frame.onkeydown = (event) => {
    if (event.target instanceof Element && event.target.matches(TYPED_INTO)) event.stopPropagation()
  }

  const host = html('bitstate-inspector' as 'div')
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(STYLES)
  const root = host.attachShadow({ mode: 'open' })
  root.adoptedStyleSheets = [sheet]
  root.append(frame)
  ;(options.container ?? document.body).append(host)

  let shown: Panel | undefined
  let drawnAtMs = 0
  let removed = false

  function draw(): void {
    const panel = frame.dataset.look === 'folded' ? undefined : panels[session.tab]
    if (panel !== shown) {
      shown?.hide?.()
      shown = panel
      if (panel) body.replaceChildren(panel.element)
      for (const { tab, button } of tabs) button.ariaSelected = String(tab === session.tab)
    }
    session.keepTracing()
    for (const part of [toolbar, picker, panel]) part?.draw()
  }

  /** The game's own code runs in here, in `nameOf` and in a seek. Its errors are shown, and end nothing. */
  function guarded(work: () => void): boolean {
    try {
      work()
      return true
    } catch (error) {
      setText(problem, errorText(error))
      problem.hidden = false
      return false
    }
  }

  session.redraw = () => {
    drawnAtMs = performance.now()
    if (!removed && guarded(draw)) problem.hidden = true
  }
  let request = requestAnimationFrame(function onFrame() {
    request = requestAnimationFrame(onFrame)
    if (guarded(() => rewind.update()) && performance.now() - drawnAtMs >= REDRAW_MS) session.redraw()
  })
  session.redraw()

  return {
    get selected() {
      return session.selected
    },
    select(eid) {
      if (!Number.isInteger(eid)) notAnEntity(eid, 'inspector.select')
      if (removed) return
      session.select(eid)
      drawnAtMs = 0
    },
    mayTick: () => removed || session.probe.mayTick(),
    remove() {
      if (removed) return
      removed = true
      cancelAnimationFrame(request)
      host.remove()
      session.end()
    },
  }
}
