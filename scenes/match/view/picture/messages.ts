import { getTick, onTrace } from 'bitstate'
import { AWAY, HOME, type Match, PLAYERS, REFEREE, TICK_RATE } from '../../sim/index.ts'

/** How long a message stays on screen. */
export const MESSAGE_TICKS = 1.2 * TICK_RATE
const SPEAKERS = new Set([...PLAYERS, HOME, AWAY, REFEREE])

interface Message {
  readonly tick: number
  readonly event: string
  readonly sender: number
  readonly receiver: number
}

/** The latest mail to each player and to the referee. Tracing costs time, so it listens only while asked to. */
export function createEavesdropper(match: Match) {
  const latest = new Map<number, Message>()
  let stop: (() => void) | undefined

  function listen(isOn: boolean): void {
    if (isOn === (stop !== undefined)) return
    stop?.()
    stop = undefined
    latest.clear()
    if (!isOn) return
    stop = onTrace(match, (_, { tick, message }) => {
      if (message?.how !== 'send' || !SPEAKERS.has(message.sender) || !SPEAKERS.has(message.receiver)) return
      const { event, sender, receiver } = message
      latest.set(receiver, { tick, event, sender, receiver })
    })
  }

  return {
    listen,
    recent: () =>
      [...latest.values()].filter(
        ({ tick }) => tick <= getTick(match) && getTick(match) - tick < MESSAGE_TICKS,
      ),
  }
}
