// Saving the queue. Entries are listed in delivery order, and whoever is dead is written as 0.

import { listInOrder, RUN_NUMBERS } from '../../../components/event-queue/contents.ts'
import { NEXT_RUN, TIMER } from '../../../components/event-queue/queue.ts'
import type { Simulation } from '../../../components/simulation.ts'
import { busOf, EVERYONE } from '../../events/bus.ts'
import type { Channel } from '../../events/channel.ts'
import { runtimeOf } from '../../machine/run/runtime.ts'
import { isAlive } from '../../world/simulation.ts'
import type { Hash } from '../codec/hash.ts'
import { EventWriter } from './events.ts'
import { LoadedMail } from './load-mail.ts'
import type { Section } from './section.ts'
import { workspaceOf } from './workspace.ts'

interface Mail {
  /** In order of first use: `[name, fields]` for an event, `[machine, path, key]` for a timer. */
  readonly kinds: unknown[]
  readonly runs: Float64Array
  /** Two words an entry: its kind, and its target. */
  readonly entries: Int32Array
  readonly handles: Float64Array
  /** The contents of the events; see events.ts. */
  readonly numbers: Float64Array
  readonly texts: string[]
  /** For each event that was published with `near`: its place among the entries, and its x, y and radius. */
  readonly circles: Float64Array
}

const kindOf = ({ name, declared, local }: Channel): unknown =>
  local === null ? [name, declared] : [local.machine, local.path, local.delay]

/** Its columns last until the next save, restore or checksum. */
function gatherMail(sim: Simulation): Mail {
  const { queue, channels } = busOf(sim)
  const records = workspaceOf(sim).records.take(queue.size)
  const runs = listInOrder(queue, records)
  const entries = workspaceOf(sim).entries.take(records.length * 2)
  const handles = workspaceOf(sim).handles.take(records.length)
  const kinds: unknown[] = []
  /** By channel: its place among the kinds, plus 1. */
  const places = new Int32Array(channels.length)
  const events = new EventWriter(sim)
  const circles: number[] = []
  for (let i = 0; i < records.length; i++) {
    const record = records[i]
    const channel = queue.channelOf(record)
    const target = queue.targetOf(record)
    if (places[channel] === 0) places[channel] = kinds.push(kindOf(channels[channel]))
    entries[2 * i] = places[channel] - 1
    entries[2 * i + 1] = target
    handles[i] = queue.handleOf(record)
    if (queue.payloadOf(record) === TIMER) continue
    if (target !== EVERYONE && !isAlive(sim, target, queue.generationOf(record))) entries[2 * i + 1] = 0
    const payload = queue.payloadOf(record)
    const { payloads } = channels[channel]
    events.write(channels[channel], payload)
    if (payloads.hasCircle(payload))
      circles.push(i, ...payloads.circles.subarray(3 * payload, 3 * payload + 3))
  }
  return {
    kinds,
    runs,
    entries,
    handles,
    numbers: new Float64Array(events.numbers),
    texts: events.texts,
    circles: new Float64Array(circles),
  }
}

function saveMail(sim: Simulation): unknown {
  const { deadLetters, queue } = busOf(sim)
  const { kinds, runs, entries, handles, numbers, texts, circles } = gatherMail(sim)
  return [deadLetters, queue.nextHandle, kinds, runs, entries, handles, numbers, texts, circles]
}

/**
 * Handles count only for the order that they give. The list shows that order, but for undelayed mail, which will
 * merge with the entries of whichever tick the queue next runs on.
 */
function digestMail(sim: Simulation, hash: Hash): void {
  const { kinds, runs, entries, handles, numbers, texts, circles } = gatherMail(sim)
  hash.value([busOf(sim).deadLetters, kinds, runs, entries, numbers, texts])
  if (circles.length > 0) hash.value(circles)
  const undelayed = new Map<number, Float64Array>()
  for (let run = 0, start = 0; run < runs.length; start += runs[run + 2], run += RUN_NUMBERS) {
    const end = start + runs[run + 2]
    const rivals = undelayed.get(runs[run + 1])
    if (runs[run] === NEXT_RUN) undelayed.set(runs[run + 1], handles.subarray(start, end))
    else if (rivals) for (let i = start; i < end; i++) hash.word(countBelow(rivals, handles[i]))
  }
}

function countBelow(ascending: Float64Array, value: number): number {
  let count = 0
  for (let step = 1 << (31 - Math.clz32(ascending.length)); step > 0; step >>= 1) {
    if (count + step <= ascending.length && ascending[count + step - 1] < value) count += step
  }
  return count
}

export const mail: Section = {
  name: 'mail',
  save: ({ sim }) => saveMail(sim),
  digest: ({ sim, add }) => add('mail', (hash) => digestMail(sim, hash)),

  load(saved, loading) {
    const loaded = new LoadedMail(saved, loading)
    return { finish: () => loaded.write(runtimeOf(loading.sim)) }
  },
}
