import { getTick } from 'bitstate'
import { element, setText } from '../dom.ts'
import { icon } from '../icons.ts'
import type { Kit } from './kit.ts'
import type { Loop } from './loop.ts'

/** Pause, step, restart and speed. `refresh` runs each frame, as a view or the inspector may drive the loop too. */
export function createTransport(loop: Loop, onKey: Kit['onKey'], restart: () => void) {
  const togglePause = () => {
    loop.paused = !loop.paused
  }
  const pause = element('button', {
    className: 'primary',
    title: 'Pause or play (Space)',
    onclick: togglePause,
  })
  const speed = element('select', { ariaLabel: 'Speed', title: 'Speed' })
  speed.onchange = () => {
    loop.speed = Number(speed.value)
  }
  const tick = element('span', { className: 'tick' })
  const bar = element(
    'div',
    { className: 'transport', hidden: true },
    pause,
    element('button', { ariaLabel: 'Step', title: 'One tick (.)', onclick: loop.step }, icon('step')),
    element('button', { ariaLabel: 'Restart scene', title: 'Restart', onclick: restart }, icon('restart')),
    speed,
    tick,
  )
  let shownSpeed: number | undefined

  function refresh(): void {
    if (!loop.world) return
    const action = loop.paused ? 'Play' : 'Pause'
    if (pause.ariaLabel !== action) {
      pause.ariaLabel = action
      pause.replaceChildren(icon(action.toLowerCase()))
    }
    if (shownSpeed !== loop.speed) {
      shownSpeed = loop.speed
      const speeds = [...new Set([...loop.speeds, loop.speed])].sort((a, b) => a - b)
      speed.replaceChildren(...speeds.map((value) => new Option(`${value}×`, String(value))))
      speed.value = String(loop.speed)
    }
    setText(tick, `tick ${getTick(loop.world).toLocaleString('en')}`)
  }

  loop.on('run', () => {
    bar.hidden = false
    shownSpeed = undefined
    onKey(' ', togglePause)
    onKey('.', loop.step)
    refresh()
  })
  return { element: bar, refresh }
}
