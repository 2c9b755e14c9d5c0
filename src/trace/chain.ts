import { chartOf, stateAt } from '../machine/compile/machine.ts'
import { runtimeOf } from '../machine/run/runtime.ts'
import type { Machine } from '../machine/types.ts'
import { BitstateError } from '../world/error.ts'
import { CAUSE, type Cause, type Caused, isWithin, type Link } from './cause.ts'
import type { NodeEntry, TraceEntry } from './entry.ts'
import type { Log } from './log.ts'
import { repeats } from './repeats.ts'
import { fits } from './ring.ts'

/** A step before it is put into words. */
export interface Found {
  readonly entry: Caused
  readonly link: Link | null
  count: number
  firstTick: number
}

/** An entry that was asked about by itself is never folded with those before it. */
export function followCauses(
  log: Log,
  first: Caused | null,
  alone: TraceEntry | undefined,
): { found: Found[]; complete: boolean } {
  const found: Found[] = []
  let entry = first
  let link: Link | null = null
  /** Whether the entries in hand are those of a result on its way up a tree. */
  let rising = false
  while (entry !== null) {
    const cause: Cause | null = entry[CAUSE]
    const earlier: Caused | null = cause && log.ring.resolve(cause)
    const decides: boolean = rising && !passesResult(earlier, entry)
    const shows: boolean = link !== 'tree' || decides || isLandmark(entry)
    const later = found.at(-1)
    if (later !== undefined && later.entry !== alone && repeats(later.entry, entry)) {
      later.count++
      later.firstTick = entry.tick
    } else if (shows) found.push({ entry, link, count: 1, firstTick: entry.tick })
    rising = (rising || shows) && passesResult(earlier, entry)
    if (cause === null) break
    link = cause.link
    entry = earlier
  }
  return { found, complete: entry !== null }
}

/** Of all that a tree did earlier in a run, what woke it, what it drew or scored and what began the run explain the most. */
const isLandmark = (entry: Caused): boolean =>
  entry.kind !== 'node' ||
  entry.message !== null ||
  entry.draws.length + entry.rankings.length > 0 ||
  entry[CAUSE]?.find !== 'node'

const isResult = (entry: TraceEntry | null): entry is NodeEntry =>
  entry?.kind === 'node' && (entry.to === 'success' || entry.to === 'failure')

const passesResult = (child: TraceEntry | null, parent: TraceEntry): boolean =>
  isResult(child) && isResult(parent) && child.tick === parent.tick && isWithin(child.node, parent.node)

/** A tree that a state runs is a detail of that state, whose entry is what a person asks about. */
const isHosted = ({ sim }: Log, eid: number, id: string): boolean =>
  runtimeOf(sim).stores.some(
    (store) =>
      store.has(eid) &&
      store.chart.hosting.some(({ tree }) => tree !== null && (tree.definition as { id: string }).id === id),
  )

/** Where an explanation begins: the entry of one active state, or else the entity's latest change. */
export function firstEntry(log: Log, eid: number, machine: Machine | undefined, path: string | undefined) {
  const chart = machine === undefined ? undefined : chartOf(machine, 'explain')
  if (path !== undefined) {
    if (chart === undefined) throw new BitstateError('explain: state needs the machine that it belongs to.')
    const store = runtimeOf(log.sim).storeFor(chart)
    const state = stateAt(store?.chart ?? chart, path, 'explain')
    if (!store?.isActive(eid, state)) return null
    const cause = log.entering('state', store, eid, state, false)
    return log.ring.latestOf(eid, (entry) => fits(entry, cause))
  }
  const generation = log.latestGenerationOf(eid)
  return log.ring.latestOf(eid, (entry) => {
    if (entry.generation !== generation) return false
    if (entry.kind === 'node') return chart === undefined && !isHosted(log, eid, entry.machine)
    return (
      entry.kind === 'transition' &&
      entry.entered.length > 0 &&
      entry.machine === (chart?.id ?? entry.machine)
    )
  })
}
