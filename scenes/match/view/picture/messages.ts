import { getTick, getTrace } from 'bitstate'
import { AWAY, HOME, type Match, PLAYERS, REFEREE, TICK_RATE } from 'bitstate/match'

/** How long a message stays on screen. */
export const MESSAGE_TICKS = 1.2 * TICK_RATE
const SPEAKERS = new Set([...PLAYERS, HOME, AWAY, REFEREE])

interface Message {
  readonly tick: number
  readonly event: string
  readonly sender: number
  readonly receiver: number
}

/** The latest mail to each player and to the referee, of that which the trace has from the last `MESSAGE_TICKS`. */
export function recentMessages(match: Match): Message[] {
  const trace = getTrace(match)
  const first = trace.findLastIndex(({ tick }) => getTick(match) - tick >= MESSAGE_TICKS) + 1
  const latest = new Map<number, Message>()
  for (const { tick, message } of trace.slice(first)) {
    if (message?.how !== 'send' || !SPEAKERS.has(message.sender) || !SPEAKERS.has(message.receiver)) continue
    const { event, sender, receiver } = message
    latest.set(receiver, { tick, event, sender, receiver })
  }
  return [...latest.values()]
}
