// The recent messages of a trace, as the rows and lifelines of a sequence diagram.
import type { TraceEntry, TraceMessage } from '../../trace/entry.ts'
import type { Log } from '../../trace/log.ts'

export type Outcome = 'taken' | 'deferred' | 'unheard' | 'unhandled' | 'dead' | 'cancelled'

/** One entity, or with id 0 the game (generation 0) or the listeners of a published event (generation 1). */
export interface Party {
  readonly eid: number
  readonly generation: number
}

export interface Row {
  entry: TraceEntry
  readonly from: Party
  readonly to: Party
  outcome: Outcome
  /** Of a published event: the entities that took it. */
  readonly takers: Set<number>
}

export interface Filter {
  /** 0 for all. */
  readonly entity: number
  readonly problemsOnly: boolean
  /** Whether to show timers and other events of an entity to itself. */
  readonly ownEvents: boolean
}

export const LISTENERS: Party = { eid: 0, generation: 1 }
export const keyOf = ({ eid, generation }: Party): string => `${eid}.${generation}`

function outcomeOf(entry: TraceEntry): Outcome {
  const { kind } = entry
  if (kind === 'published') return entry.taken ? 'taken' : 'unheard'
  return kind === 'transition' || kind === 'node' || kind === 'timeScale' ? 'taken' : kind
}

const isProblem = (outcome: Outcome): boolean => outcome !== 'taken' && outcome !== 'deferred'

function rowOf(entry: TraceEntry, message: TraceMessage, shared: boolean): Row {
  const to = shared ? LISTENERS : { eid: entry.entity, generation: entry.generation }
  const isOwn = message.sender === 0 && (message.how === 'after' || message.how === 'done')
  const from = isOwn ? to : { eid: message.sender, generation: message.senderGeneration }
  return { entry, from, to, outcome: outcomeOf(entry), takers: new Set() }
}

/** The newest rows that fit, oldest first. A published event is one row, but for the entity asked about. */
export function recentRows(log: Log, filter: Filter, maxRows: number, maxParties: number): Row[] {
  const rows: Row[] = []
  const parties = new Set<string>()
  const seen = new Map<TraceMessage, Row>()
  const { entity } = filter
  const generation = log.generationOf(entity)
  for (let place = log.ring.size - 1; place >= 0; place--) {
    const entry = log.ring.at(place)
    const { message } = entry
    if (message === null) continue
    const receives = entry.entity === entity && entry.generation === generation
    const sends = message.sender === entity && message.senderGeneration === generation
    const outcome = outcomeOf(entry)
    if ((entity !== 0 && !receives && !sends) || (filter.problemsOnly && !isProblem(outcome))) continue
    const shared =
      message.how === 'publish' && (entry.entity === 0 || !(filter.problemsOnly || (entity !== 0 && !sends)))
    let row = seen.get(message)
    if (row === undefined || (shared ? row.to !== LISTENERS : row.to.eid !== entry.entity)) {
      row = rowOf(entry, message, shared)
      if (!filter.ownEvents && outcome === 'taken' && keyOf(row.from) === keyOf(row.to)) continue
      parties.add(keyOf(row.from)).add(keyOf(row.to))
      if (rows.length === maxRows || parties.size > maxParties) break
      rows.push(row)
      seen.set(message, row)
    }
    if (entry.kind === 'published') {
      row.entry = entry
      row.outcome = outcome
    } else if (outcome === 'taken') {
      row.outcome = 'taken'
      row.takers.add(entry.entity)
    }
  }
  return rows.reverse()
}
