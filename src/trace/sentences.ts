import type { World } from 'bitecs'
import { BitstateError, isRecord, shown } from '../world/error.ts'
import { recorderOf } from './control.ts'
import type {
  Draw,
  MailEntry,
  NodeEntry,
  Refusal,
  TraceEntry,
  TraceMessage,
  TransitionEntry,
} from './entry.ts'

/** What to call a live entity in a sentence. It is never asked about one that is gone. */
export type NameOf<W extends World = World> = (world: W, eid: number) => string | undefined

type Namer = (eid: number, generation: number) => string

/** An id is named by the host only while its entity lives, as the name would otherwise be a stranger's. */
export function namerOf<W extends World>(world: W, nameOf: NameOf<W> | undefined, call: string): Namer {
  if (nameOf !== undefined && typeof nameOf !== 'function') {
    throw new BitstateError(`${call}: nameOf must be (world, eid) => name, but is ${shown(nameOf)}.`)
  }
  const { log } = recorderOf(world)
  return (eid, generation) => {
    if (eid === 0) return 'nobody'
    if (generation !== log.generationOf(eid)) return `entity ${eid} (now gone)`
    return String(nameOf?.(world, eid) ?? `entity ${eid}`).replace(/^The /, 'the ')
  }
}

const quoted = (name: string): string => `"${name}"`
const stateText = (path: string): string => (path === '' ? 'the root state' : quoted(path))
const rounded = (value: number): number => Number(value.toPrecision(3))
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)

/** The event and where it came from: `"goal" published by the referee at tick 40`. */
function mailText(message: TraceMessage, { tick, entity }: TraceEntry, name: Namer): string {
  const { event, how, sender, senderGeneration, receiver, receiverGeneration, sentTick, system } = message
  const verb = { publish: 'published', raise: 'raised' }[how as string] ?? 'sent'
  const earlier = sentTick !== null && sentTick !== tick ? ` at tick ${sentTick}` : ''
  if (how === 'after') return `its timer ${quoted(event)}${earlier && `, started${earlier}`}`
  if (how === 'done') return quoted(event)
  const parts = [how === 'goTo' ? 'a goTo' : quoted(event)]
  if (system === 'CollisionSystem' && sender !== 0)
    parts.push(`with ${name(sender, senderGeneration)}${earlier}`)
  else if (sender === entity && how === 'raise') parts.push('that it raised')
  else if (sender !== 0)
    parts.push(
      `${verb} by ${sender === entity && senderGeneration === receiverGeneration ? 'itself' : name(sender, senderGeneration)}${earlier}`,
    )
  else if (sentTick === null) parts.push(`${verb} before the trace began`)
  else parts.push(`${verb} by ${system === '' ? 'the game' : system}${earlier}`)
  if (receiver !== 0 && receiver !== entity)
    parts.push(`and passed on from ${name(receiver, receiverGeneration)}`)
  return parts.join(' ')
}

function transitionText(entry: TransitionEntry, name: Namer): string {
  const { machine, from, to, entered, event, message, tick } = entry
  const subject = name(entry.entity, entry.generation)
  if (event === 'start' && message === null) {
    return `${subject} started ${quoted(machine)}${to === '' ? '' : ` in ${quoted(to)}`} at tick ${tick}`
  }
  let move = `went from ${stateText(from)} to ${stateText(to)}`
  if (from === to) move = `${entered.length === 0 ? 'stayed in' : 're-entered'} ${stateText(to)}`
  const reason = message
    ? `on ${mailText(message, entry, name)}`
    : event === 'always'
      ? 'by an always'
      : `on ${quoted(event)}`
  const which = subject.toLowerCase().includes(machine.toLowerCase()) ? '' : ` of ${quoted(machine)}`
  return `${subject} ${move}${which} at tick ${tick}, ${reason}`
}

const NODE_VERBS = new Map([
  ['running', 'started'],
  ['success', 'succeeded in'],
  ['failure', 'failed in'],
  ['aborted', 'broke off'],
])

function nodeText(entry: NodeEntry, name: Namer): string {
  const { node, machine, to, tick, message } = entry
  const what = `${node === '' ? '' : `${quoted(node)} of `}tree ${quoted(machine)}`
  const verb = message !== null && to === entry.from ? 'woke in' : (NODE_VERBS.get(to) ?? 'reset')
  const reason = message === null ? '' : `, on ${mailText(message, entry, name)}`
  return `${name(entry.entity, entry.generation)} ${verb} ${what} at tick ${tick}${reason}`
}

function outcomeText(entry: MailEntry, name: Namer): string {
  const { kind, tick, message } = entry
  const mail = mailText(message, entry, name)
  const receiver =
    message.how === 'publish' && kind !== 'unhandled' ? 'its listeners' : name(entry.entity, entry.generation)
  if (kind === 'unhandled') return `${receiver} had no transition at tick ${tick} for ${mail}`
  if (kind === 'published') return `${mail} went out to ${receiver} at tick ${tick}`
  return `${mail} to ${receiver} was ${kind === 'dead' ? 'dropped' : 'cancelled'} at tick ${tick}`
}

/** A target as its source would write it: without the part of the path that the two share. */
function targetText(target: string, entry: TraceEntry): string {
  const near = entry.kind === 'transition' ? entry.from.slice(0, entry.from.lastIndexOf('.') + 1) : ''
  return target === '' ? 'no target' : quoted(target.startsWith(near) ? target.slice(near.length) : target)
}

const refusalText = ({ guard, target }: Refusal, entry: TraceEntry): string =>
  `${guard === '' ? 'a guard' : `guard ${quoted(guard)}`} refused${target && ` ${targetText(target, entry)}`}`

function drawText({ weights, roll }: Draw, entry: TraceEntry): string {
  if (roll === null) return 'every weight was 0'
  const possible = weights.filter(({ weight }) => weight > 0)
  const listed = possible.map(({ target, weight }) => `${targetText(target, entry)} ${rounded(weight)}`)
  return `rolled ${Math.floor(roll * 1000) / 1000} on weights ${listed.join(', ')}`
}

/** A clause with no capital and no full stop, so that it can follow "because". */
export function clauseOf(entry: TraceEntry, name: Namer): string {
  const refusals = new Set(entry.refused.map((refusal) => refusalText(refusal, entry)))
  const details = [...refusals, ...entry.draws.map((draw) => drawText(draw, entry))].join('; ')
  let text: string
  if (entry.kind === 'transition') text = transitionText(entry, name)
  else text = entry.kind === 'node' ? nodeText(entry, name) : outcomeText(entry, name)
  return details === '' ? text : `${text} (${details})`
}

/** One entry of this world's trace as a sentence. */
export function describeEntry<W extends World>(world: W, entry: TraceEntry, nameOf?: NameOf<W>): string {
  const name = namerOf(world, nameOf, 'describeEntry')
  if (!isRecord(entry) || !Array.isArray(entry.refused)) {
    throw new BitstateError(`describeEntry: expected an entry of a trace, but got ${shown(entry)}.`)
  }
  return `${capitalised(clauseOf(entry, name))}.`
}
