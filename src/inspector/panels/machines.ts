import { ROOT, type State } from '../../machine/compile/chart.ts'
import type { Store } from '../../machine/run/store.ts'
import { drawMachine } from '../diagram/drawing.ts'
import { layoutMachine } from '../diagram/layout-machine.ts'
import { createViewport } from '../diagram/viewport.ts'
import { html, note, patch, setChoices, table } from '../dom/elements.ts'
import { errorText, wholeText } from '../dom/format.ts'
import { TransitionRates } from '../session/meters.ts'
import type { Panel, Session } from '../session/session.ts'
import { nextEntity } from './picker.ts'

/** The layout runs on the page's thread, so above this many states it waits to be asked for. */
const MAX_DRAWN_STATES = 100
const MAX_LISTED_STATES = 200
const TOO_LARGE = `Laying out more than ${MAX_DRAWN_STATES} states stops the page for seconds, or longer.`
const NO_MACHINE = 'This world has no machine yet. Trees are under Entity.'
const LEGEND =
  '● initial   ▸ from anywhere in a parent   ↻ to itself   · no target\n' +
  'Drag to move, scroll to zoom. Click a state to select an entity in it.'

/** Reads the rows, as a set for each state would slow every transition for good. */
function countStates(store: Store): Uint32Array {
  const { cells, states, chart } = store
  const counts = new Uint32Array(states.length)
  for (const eid of store.members.toArray()) {
    const row = store.rowOf(eid)
    for (let lane = 0; lane < chart.lanes; lane++) counts[cells[row + lane]]++
  }
  for (let index = states.length - 1; index > ROOT; index--) counts[states[index].above] += counts[index]
  return counts
}

/** One machine at a time as a diagram, with its live counts and rates. */
export function createMachinesPanel(session: Session): Panel {
  const { rt, probe } = session
  const viewport = createViewport()
  const list: HTMLSelectElement = html('select', {
    class: 'wide',
    'aria-label': 'Machine',
    onchange: () => show(list.value),
  })
  const instead = html('div', { class: 'scroll' })
  const legend = html('p', { class: 'legend' }, LEGEND)
  /** A reload gives a machine a new store, and so a new drawing. */
  const drawings = new WeakMap<Store, ReturnType<typeof drawMachine> | string>()
  let onShow: object | undefined
  let followed = 0

  function show(id: string): void {
    session.diagram = id
    session.redraw()
  }

  const pick = (store: Store, state: State) =>
    session.choose(nextEntity(session, 1, (eid) => store.isActive(eid, state)) || session.selected)

  async function prepare(store: Store): Promise<void> {
    drawings.set(store, 'Laying out…')
    try {
      const layout = await layoutMachine(store.machine)
      const drawing = drawMachine(store, layout, (state) => pick(store, state))
      drawings.set(store, drawing)
    } catch (error) {
      drawings.set(store, errorText(error))
    }
    session.redraw()
  }

  /** Selecting an entity that does not run the machine on show brings up one that it does. */
  function storeToShow(): Store | undefined {
    const { selected } = session
    let store = rt.storeNamed(session.diagram)
    if (selected !== followed && !store?.has(selected))
      store = rt.stores.find((each) => each.has(selected)) ?? store
    followed = selected
    return store ?? rt.stores.toSorted((a, b) => b.states.length - a.states.length)[0]
  }

  function listStates(store: Store, counts: Uint32Array): HTMLElement {
    const occupied = store.states.slice(ROOT + 1).filter(({ index }) => counts[index] > 0)
    const rows = occupied
      .slice(0, MAX_LISTED_STATES)
      .map((state) => [
        html('button', { class: 'link', onclick: () => pick(store, state) }, state.path),
        wholeText(counts[state.index]),
      ])
    return table(['State', 'Entities'], rows)
  }

  function draw(): void {
    const store = storeToShow()
    setChoices(
      list,
      rt.stores.map(({ chart }) => ({ value: chart.id })),
    )
    if (store && !drawings.has(store) && store.machine.paths.length <= MAX_DRAWN_STATES) prepare(store)
    const drawn = store ? (drawings.get(store) ?? TOO_LARGE) : NO_MACHINE
    const isText = typeof drawn === 'string'
    viewport.picture.classList.toggle('hidden', isText)
    instead.hidden = !isText
    legend.hidden = isText
    const anyway =
      store && drawn === TOO_LARGE && html('button', { onclick: () => prepare(store) }, 'Draw it')
    if (isText) patch(instead, [note(drawn), anyway, store && listStates(store, countStates(store))])
    if (!store) return
    list.value = session.diagram = store.chart.id
    if (probe.rates?.store !== store) probe.rates = new TransitionRates(store)
    if (isText) return
    if (onShow !== drawn) viewport.show(drawn.element, drawn.width, drawn.height)
    onShow = drawn
    const breaks = new Set(
      probe.breakpoints.flatMap(({ machine, name }) => (machine === store.chart.id ? [name] : [])),
    )
    const live = {
      counts: countStates(store),
      rates: probe.rates,
      selected: session.selected,
      breaks,
    }
    drawn.update(live)
    viewport.aim(drawn.focusOf(live), store.has(live.selected))
  }

  const bar = html('div', { class: 'bar' }, list, ...viewport.buttons)
  return {
    element: html('div', { class: 'column' }, bar, viewport.picture, instead, legend),
    draw,
    hide() {
      probe.rates = null
    },
  }
}
