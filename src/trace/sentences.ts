import type { World } from 'bitecs'
import { BitstateError, isRecord, shown } from '../world/error.ts'
import { recorderOf } from './control.ts'
import type { NodeEntry, TraceEntry, TraceMessage, TransitionEntry } from './entry.ts'
import { type Namer, numberText, quoted, reasonsText, stateText } from './reasons.ts'

/** What to call a live entity in a sentence. It is never asked about one that is gone. */
export type NameOf<W extends World = World> = (world: W, eid: number) => string | undefined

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
  if (message.deferred !== undefined) {
    const { deferred } = message
    parts.push(`and deferred${deferred ? ` by ${stateText(deferred.state)} at tick ${deferred.tick}` : ''}`)
  }
  if (receiver !== 0 && receiver !== entity)
    parts.push(`and passed on from ${name(receiver, receiverGeneration)}`)
  return parts.join(' ')
}

/** The like entries that one step stands for, of which its own is the newest. */
export interface Repeats {
  readonly count: number
  readonly firstTick: number
}

function transitionText(entry: TransitionEntry, name: Namer, repeats?: Repeats): string {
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
  if (repeats === undefined) return `${subject} ${move}${which} at tick ${tick}, ${reason}`
  const { count, firstTick } = repeats
  const when = firstTick === tick ? `at tick ${tick}` : `from tick ${firstTick} to tick ${tick}`
  return `${subject} ${move}${which} ${count} times ${when}, the last time ${reason}`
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

function mainText(entry: TraceEntry, name: Namer, repeats?: Repeats): string {
  if (entry.kind === 'transition') return transitionText(entry, name, repeats)
  if (entry.kind === 'node') return nodeText(entry, name)
  const when = `at tick ${entry.tick}`
  const who = name(entry.entity, entry.generation)
  if (entry.kind === 'timeScale')
    return `the time scale of ${who} went from ${numberText(entry.from)} to ${numberText(entry.to)} ${when}`
  const mail = mailText(entry.message, entry, name)
  if (entry.kind === 'deferred')
    return `${who} was in ${stateText(entry.state)} ${when}, and deferred ${mail}`
  if (entry.kind === 'published')
    return entry.taken
      ? `${mail} went out to its listeners ${when}`
      : `${mail} went out ${when}, and nobody took it`
  if (entry.kind === 'unhandled') return `${who} had no transition ${when} for ${mail}`
  const receiver = entry.message.how === 'publish' ? 'its listeners' : who
  return `${mail} to ${receiver} was ${entry.kind === 'dead' ? 'dropped' : 'cancelled'} ${when}`
}

/** A clause with no capital and no full stop, so that it can follow "because". */
export const clauseOf = (entry: TraceEntry, name: Namer, repeats?: Repeats): string =>
  mainText(entry, name, repeats) + reasonsText(entry, name)

/** One entry of this world's trace as a sentence. */
export function describeEntry<W extends World>(world: W, entry: TraceEntry, nameOf?: NameOf<W>): string {
  const name = namerOf(world, nameOf, 'describeEntry')
  if (!isRecord(entry) || !Array.isArray(entry.refused)) {
    throw new BitstateError(`describeEntry: expected an entry of a trace, but got ${shown(entry)}.`)
  }
  return `${capitalised(clauseOf(entry, name))}.`
}
