import type { TraceEntry } from '../../trace/entry.ts'
import { html, patch, setText } from '../dom/elements.ts'
import { wholeText } from '../dom/format.ts'
import type { Breakpoint } from '../session/options.ts'
import type { Rewind } from '../session/rewind.ts'
import type { Hit, Panel, Session } from '../session/session.ts'

export const breakpointText = ({ machine, name }: Breakpoint): string =>
  machine === null ? `event "${name}"` : `state "${name}" of "${machine}"`

/** What the breakpoint stopped on: the selected entity's transition if it has one, else the first. */
function entryOf({ log, selected }: Session, { breakpoint: { machine, name }, firstId, tick }: Hit) {
  const matches = (entry: TraceEntry) =>
    machine === null
      ? entry.event === name
      : entry.kind === 'transition' && entry.machine === machine && entry.entered.includes(name)
  const found = log.ring
    .list()
    .filter((entry) => entry.id >= firstId && entry.tick === tick && matches(entry))
  return found.find(({ entity }) => entity !== 0 && entity === selected) ?? found[0]
}

/** Pause, step and rewind, and under them what the game has stopped on. */
export function createToolbar(session: Session, rewind: Rewind, extras: readonly HTMLElement[]): Panel {
  const { probe, sim } = session
  const { loop } = probe
  const act = (action: () => void) => () => {
    action()
    session.redraw()
  }
  const toggle = act(() => {
    rewind.capture()
    loop.paused = !loop.paused
  })
  const step = act(() => {
    rewind.capture()
    loop.paused = true
    loop.step()
  })
  const keepHistory = act(() => {
    rewind.forced = true
  })
  const pause = html('button', { class: 'pause', onclick: toggle })
  const back = html(
    'button',
    { title: 'Rewind to the moment before', onclick: act(() => rewind.goTo(rewind.place - 1)) },
    'Back',
  )
  const slider = html('input', {
    type: 'range',
    'aria-label': 'Rewind',
    oninput: act(() => rewind.goTo(slider.valueAsNumber)),
  })
  // One tick on is seldom a moment that was kept, and the slider would spring back.
  slider.onkeydown = (event) => {
    if (event.key !== 'ArrowRight' && event.key !== 'ArrowUp') return
    event.preventDefault()
    rewind.goTo(rewind.next)
    session.redraw()
  }
  const history = html(
    'button',
    { class: 'wide', title: 'Snapshots of a large world cost frames', onclick: keepHistory },
    'Keep history to rewind',
  )
  const clock = html('output', { 'aria-label': 'Tick', 'aria-live': 'off' })
  const banner = html('div', { role: 'status' })
  const stepButton = html('button', { title: 'Run one tick', onclick: step }, 'Step')
  const bar = html('div', { class: 'bar' }, pause, back, stepButton, slider, history, clock, ...extras)

  function bannerOf(): HTMLElement | null {
    const { hit } = session
    if (probe.ignored) {
      const advice =
        'The game is still running. Run it with advance(), check inspector.mayTick(), or pass a loop.'
      return html('p', { class: 'banner' }, advice)
    }
    if (hit === null && rewind.problem !== '')
      return html('p', { class: 'banner' }, `No rewinding. ${rewind.problem}`)
    if (hit === null || hit.tick !== sim.tick || !loop.paused) return null
    const why = () => {
      const entry = entryOf(session, hit)
      if (entry) session.ask(entry)
      else session.open('Why')
    }
    const text = `Stopped on ${breakpointText(hit.breakpoint)}${hit.eid === 0 ? '' : `: ${session.nameOf(hit.eid)}`}`
    return html('p', { class: 'banner' }, html('span', {}, text), html('button', { onclick: why }, 'Why?'))
  }

  return {
    element: html('header', {}, bar, banner),
    draw() {
      setText(pause, loop.paused ? 'Run' : 'Pause')
      setText(clock, `tick ${wholeText(sim.tick)}`)
      history.hidden = rewind.isOn || rewind.problem !== ''
      slider.hidden = !history.hidden
      slider.disabled = !rewind.isOn
      slider.min = String(rewind.first)
      slider.max = String(rewind.last)
      slider.value = String(rewind.place)
      back.disabled = !rewind.isOn || rewind.place <= rewind.first
      patch(banner, [bannerOf()])
    },
  }
}
