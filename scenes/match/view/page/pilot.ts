import { getTick } from 'bitstate'
import * as sim from 'bitstate/match'
import { element, setText } from '../../../app/dom.ts'
import { shortcutOf } from '../../../app/keyboard.ts'
import type { Kit } from '../../../app/kit/kit.ts'
import type { Playback } from '../playback/playback.ts'
import type { Session } from '../playback/session.ts'

/** By `KeyboardEvent.code`, so that W, A, S and D keep their places on any layout. In pitch axes. */
const DIRECTIONS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  KeyW: [0, 1],
  KeyS: [0, -1],
}
const ACTIONS = [
  { action: 'pass', label: 'Pass', keys: ['z', 'j'] },
  { action: 'lob', label: 'Lob', keys: ['x', 'k'] },
  { action: 'shoot', label: 'Shoot', keys: ['c', 'l'] },
] as const
/** How far from the stick's middle a finger must be to run, and to sprint, as shares of its radius. */
const STICK = { run: 0.25, sprint: 0.95, directions: 16 }
const STILL = { x: 0, y: 0, sprint: false }

const canBePiloted = (match: sim.Match, eid: number) =>
  sim.PLAYERS.includes(eid) && !sim.isKeeper(eid) && !match.Player.sentOff[eid]

function nearestToBall(match: sim.Match, side: sim.Side): number {
  const { x, y } = match.Position
  const away = (eid: number) => Math.hypot(x[eid] - x[sim.BALL], y[eid] - y[sim.BALL])
  const squad = sim.PLAYERS.filter((eid) => sim.sideOf(eid) === side && canBePiloted(match, eid))
  return squad.sort((a, b) => away(a) - away(b))[0]
}

/** A pad for a finger. `onMove` gets pitch axes. */
function createStick(onMove: (steer: typeof STILL | undefined) => void): HTMLElement {
  const stick = element('div', { className: 'stick', role: 'img', ariaLabel: 'Drag to run' })
  stick.onpointerdown = stick.onpointermove = (event) => {
    if (event.buttons === 0) return
    stick.setPointerCapture(event.pointerId)
    const radius = stick.clientWidth / 2
    const [right, up] = [event.offsetX / radius - 1, 1 - event.offsetY / radius]
    const reach = Math.hypot(right, up)
    const notch = (2 * Math.PI) / STICK.directions
    const angle = Math.round(Math.atan2(up, right) / notch) * notch
    const steer =
      reach < STICK.run ? STILL : { x: Math.cos(angle), y: Math.sin(angle), sprint: reach > STICK.sprint }
    stick.style.backgroundPosition = `${50 + 50 * steer.x}% ${50 - 50 * steer.y}%`
    onMove(steer)
  }
  stick.onlostpointercapture = () => {
    stick.style.backgroundPosition = ''
    onMove(undefined)
  }
  return stick
}

/**
 * Lets the viewer play. His keys reach the match only as recorded inputs. An input at an earlier tick replaces the
 * rest of the recording, so there the match is not told of a take-over until he runs or kicks.
 */
export function createPilot(kit: Kit, session: Session, playback: Playback, onTakeOver: () => void) {
  const { match, recording } = session
  const tick = () => getTick(match)
  const held = new Set<string>()
  let touch: typeof STILL | undefined
  let isSprinting = false
  /** The last direction that the match was given, and the tick of the last `TakeOver`. */
  let steered = ''
  let takenAt = -1
  /** A take-over that the match has not been told of. It counts only while the viewer is playing. */
  let pending: { readonly follow: boolean; player(): number } | undefined

  const isListening = () => session.isPlaying && playback.mode !== 'replay' && !sim.isOver(match)

  function sendPending(): void {
    if (!pending) return
    session.send(sim.VIEWER, sim.TakeOver, { data: { player: pending.player(), follow: pending.follow } })
    pending = undefined
    takenAt = tick()
    steered = ''
  }

  /** The selected player stays his. With nobody selected, he has whichever home player is on the ball. */
  function takeOver(): void {
    const { eid } = kit.selection
    const follow = !canBePiloted(match, eid)
    const side = sim.PLAYERS.includes(eid) ? sim.sideOf(eid) : 0
    pending = { follow, player: () => (follow ? nearestToBall(match, side) : eid) }
    // A list would keep the arrows to itself.
    if (document.activeElement instanceof HTMLSelectElement) document.activeElement.blur()
    onTakeOver()
  }

  /** The session hands the player back, on the next tick that it records. */
  function toggle(): void {
    const wasPlaying = session.isPlaying
    if (playback.mode === 'seeking') playback.seek(tick())
    playback.endReplay()
    session.isPlaying = !wasPlaying && !sim.isOver(match)
    button.ariaPressed = String(session.isPlaying)
    if (session.isPlaying) takeOver()
  }

  function onKey(event: KeyboardEvent): void {
    isSprinting = event.shiftKey
    if (event.type === 'keyup') held.delete(event.code)
    else if (session.isPlaying && event.code in DIRECTIONS && shortcutOf(event)) {
      held.add(event.code)
      event.preventDefault()
    }
  }
  const listening = new AbortController()
  const { signal } = listening
  addEventListener('keydown', onKey, { signal, capture: true })
  addEventListener('keyup', onKey, { signal })
  addEventListener('blur', () => held.clear(), { signal })
  kit.defer(() => listening.abort())

  const button = kit.button('Take over', toggle)
  button.title = 'Play as the selected player, or as the home team (T)'
  kit.onKey('t', toggle)
  const actions = ACTIONS.map(({ action, label, keys }) => {
    function act(): void {
      if (!isListening()) return
      sendPending()
      session.send(sim.VIEWER, sim.Act, { data: { action } })
    }
    for (const key of keys) kit.onKey(key, act)
    return element('button', { onclick: act }, label, element('kbd', {}, keys[0].toUpperCase()))
  })
  const stick = createStick((steer) => {
    touch = steer
  })
  const hint = element('p', {}, 'Arrows run · Shift sprints · any kick tackles')
  const pad = kit.main.appendChild(
    element('div', { className: 'pad', hidden: true }, stick, hint, ...actions),
  )
  const waiting = kit.main.appendChild(
    element('p', { className: 'waiting', hidden: true }, 'The recording plays on until you run or kick.'),
  )

  return {
    /** Before each beat. */
    steer(): void {
      if (!isListening()) return
      // He has been sent off.
      if (!pending && !sim.getPilot(match) && tick() > takenAt) {
        session.isPlaying = false
        return
      }
      const along = (axis: number) =>
        Math.sign([...held].reduce((sum, code) => sum + DIRECTIONS[code][axis], 0))
      const steer = touch ?? { x: along(0), y: along(1), sprint: isSprinting }
      if (pending && tick() < recording.end && steer.x === 0 && steer.y === 0) return
      sendPending()
      const wanted = JSON.stringify(steer)
      if (wanted !== steered) session.send(sim.VIEWER, sim.Steer, { data: steer })
      steered = wanted
    },
    draw(): void {
      setText(button, session.isPlaying ? 'Hand back' : 'Take over')
      button.ariaPressed = String(session.isPlaying)
      button.disabled = sim.isOver(match)
      pad.hidden = !isListening()
      waiting.hidden = pad.hidden || !pending || tick() >= recording.end
    },
    /** The player who is, or is about to be, the viewer's; 0 for none. */
    get player(): number {
      return pending && isListening() ? pending.player() : sim.getPilot(match)
    },
  }
}
