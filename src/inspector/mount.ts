import type { World } from 'bitecs'
import { BitstateError, listed, shown } from '../world/error.ts'
import { notAnEntity } from '../world/simulation.ts'
import { html, setText } from './dom/elements.ts'
import { errorText } from './dom/format.ts'
import { createFrame } from './dom/frame.ts'
import { createControlPanel } from './panels/control.ts'
import { createEntityPanel } from './panels/entity.ts'
import { createMachinesPanel } from './panels/machines.ts'
import { createMessagesPanel } from './panels/messages.ts'
import { createPicker } from './panels/picker.ts'
import { createSystemsPanel } from './panels/systems.ts'
import { createToolbar } from './panels/toolbar.ts'
import { createWhyPanel } from './panels/why.ts'
import { type Breakpoint, checkInspectorOptions, type InspectorOptions } from './session/options.ts'
import { Rewind } from './session/rewind.ts'
import { type Panel, Session, type Tab } from './session/session.ts'

const REDRAW_MS = 200

/** An inspector on the page. */
export interface Inspector {
  /** The selected entity; 0 for none, as it becomes once that entity is removed. */
  readonly selected: number
  /** Shows an entity, such as the one clicked in the game; 0 for none. It does not call `onSelect`. */
  select(eid: number): void
  /** Shows a tab. */
  open(tab: Tab): void
  /** While hidden it is off the page and pauses nothing, but it goes on tracing and keeping history. */
  hidden: boolean
  /** Plain data, to store or to give to the next `mountInspector`. */
  readonly breakpoints: readonly Breakpoint[]
  /** Keeps the world as it is now in the history. Call it after changing the world between two ticks. */
  capture(): void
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
  const frame = createFrame(options.container, () => session.redraw())
  const toolbar = createToolbar(session, rewind, frame.buttons)
  const picker = createPicker(session)
  const problem = html('p', { class: 'banner bad', role: 'alert', hidden: true })
  const body = html('div', { class: 'body', role: 'tabpanel' })
  const tablist = html('nav', { role: 'tablist' }, ...tabs.map(({ button }) => button))
  frame.element.append(toolbar.element, problem, picker.element, tablist, body)

  let onShow: Panel | undefined
  let drawnAtMs = 0
  let removed = false

  function draw(): void {
    const panel = session.hidden || frame.isFolded ? undefined : panels[session.tab]
    if (panel !== onShow) {
      onShow?.hide?.()
      onShow = panel
      if (panel) body.replaceChildren(panel.element)
      for (const { tab, button } of tabs) button.ariaSelected = String(tab === session.tab)
    }
    session.keepTracing()
    if (!session.hidden) for (const part of [toolbar, picker, panel]) part?.draw()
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
  if (!session.hidden) frame.show()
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
    open(tab) {
      if (!Object.hasOwn(panels, tab)) {
        throw new BitstateError(
          `inspector.open: there is no tab ${shown(tab)}. Use ${listed(Object.keys(panels))}.`,
        )
      }
      session.tab = tab
      drawnAtMs = 0
    },
    get hidden() {
      return removed || session.hidden
    },
    set hidden(hidden) {
      if (removed || Boolean(hidden) === session.hidden) return
      session.setHidden(Boolean(hidden))
      if (hidden) frame.hide()
      else frame.show()
      drawnAtMs = 0
    },
    get breakpoints() {
      return structuredClone(session.breakpoints)
    },
    capture() {
      if (!removed) rewind.capture()
    },
    mayTick: () => removed || session.probe.mayTick(),
    remove() {
      if (removed) return
      removed = true
      cancelAnimationFrame(request)
      frame.hide()
      session.end()
    },
  }
}
