import type { World } from 'bitecs'
import { chartOf, stateAt } from '../machine/compile/machine.ts'
import { runtimeOf } from '../machine/run/runtime.ts'
import type { Machine } from '../machine/types.ts'
import { BitstateError, isRecord } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { notAnEntity } from '../world/simulation.ts'
import { CAUSE, type Cause, type Caused, isWithin, type Link } from './cause.ts'
import { recorderOf } from './control.ts'
import type { NodeEntry, TraceEntry } from './entry.ts'
import type { Log } from './log.ts'
import { capitalised, clauseOf, type NameOf, namerOf } from './sentences.ts'

/** The settings of `explain`. */
export interface ExplainOptions<W extends World = World, Path extends string = string> {
  /** Begins at the entity's latest change in this machine, and not in any machine or free-standing tree. */
  machine?: Machine<Path>
  /** Begins at the transition that entered this active state of `machine`. */
  state?: NoInfer<Path>
  /** Begins at this entry of the trace. */
  entry?: TraceEntry
  nameOf?: NameOf<W>
}

/** One link in a chain of causes. */
export interface ExplanationStep {
  readonly entry: TraceEntry
  /** How it led to the step before it in the list; null for the first. */
  readonly link: Link | null
  /** A sentence that reads on from the step before. */
  readonly text: string
}

/** Why an entity is where it is. As a string it is the steps' sentences, one a line. */
export interface Explanation {
  /** The newest first; each is the cause of the one before. */
  readonly steps: readonly ExplanationStep[]
  /** False if the chain goes on beyond the buffer, or through something that was not traced. */
  readonly complete: boolean
  toString(): string
}

const LEAD_INS: Record<Link, string> = {
  hook: 'That came about because',
  update: 'That came from an update, which has run since',
  timer: 'The timer began when',
  state: 'It was in that state because',
  always: 'That followed at once after',
  tree: 'Before that,',
}

/** Follows the causes of an entity's latest change back, across entities and delays. It needs `startTrace`. */
export function explain<W extends World, Path extends string = string>(
  world: W,
  eid: number,
  options: ExplainOptions<W, Path> = {},
): Explanation {
  const { log } = recorderOf(world)
  if (!Number.isInteger(eid)) notAnEntity(eid, 'explain')
  checkOptions('explain', options, ['machine', 'state', 'entry', 'nameOf'])
  const { machine, state, entry: given, nameOf } = options
  if (log.ring.capacity === 0) {
    throw new BitstateError(
      'explain: this world is not traced. Call startTrace(world) before what you ask about.',
    )
  }
  if (given !== undefined && !(isRecord(given) && CAUSE in given)) {
    throw new BitstateError('explain: entry must be one from getTrace or a listener, and not a copy.')
  }
  if (given !== undefined && log.isUndone(given)) {
    throw new BitstateError('explain: a restore has undone that entry. Take one from getTrace again.')
  }
  const name = namerOf(world, nameOf, 'explain')
  const steps: ExplanationStep[] = []
  let entry = (given as Caused | undefined) ?? firstEntry(log, eid, machine, state)
  let link: Link | null = null
  /** Whether the entries in hand are those of a result on its way up a tree. */
  let rising = false
  while (entry !== null) {
    const cause: Cause | null = entry[CAUSE]
    const earlier: Caused | null = cause && log.ring.resolve(cause)
    const decides: boolean = rising && !passesResult(earlier, entry)
    const shows: boolean = link !== 'tree' || decides || isLandmark(entry)
    if (shows) {
      const clause = clauseOf(entry, name)
      const text = link === null ? capitalised(clause) : `${LEAD_INS[link]} ${clause}`
      steps.push({ entry, link, text: `${text}.` })
    }
    rising = (rising || shows) && passesResult(earlier, entry)
    if (cause === null) break
    link = cause.link
    entry = earlier
  }
  const complete = entry !== null
  const lines = steps.map(({ text }) => text)
  if (steps.length === 0)
    lines.push(`The trace holds no such change of ${name(eid, log.latestGenerationOf(eid))}.`)
  else if (!complete) lines.push('The trace does not reach further back.')
  return { steps, complete, toString: () => lines.join('\n') }
}

/** Of all that a tree did earlier in a run, what woke it, what it drew and what began the run explain the most. */
const isLandmark = (entry: Caused): boolean =>
  entry.kind !== 'node' || entry.message !== null || entry.draws.length > 0 || entry[CAUSE]?.find !== 'node'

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

function firstEntry(log: Log, eid: number, machine: Machine | undefined, path: string | undefined) {
  const chart = machine === undefined ? undefined : chartOf(machine, 'explain')
  if (path !== undefined) {
    if (chart === undefined) throw new BitstateError('explain: state needs the machine that it belongs to.')
    const store = runtimeOf(log.sim).storeFor(chart)
    const state = stateAt(store?.chart ?? chart, path, 'explain')
    return store?.isActive(eid, state)
      ? log.ring.resolve(log.entering('state', store, eid, state, false))
      : null
  }
  const generation = log.latestGenerationOf(eid)
  for (let place = log.ring.size - 1; place >= 0; place--) {
    const entry = log.ring.at(place)
    if (entry.entity !== eid || entry.generation !== generation) continue
    if (entry.kind === 'node' && chart === undefined && !isHosted(log, eid, entry.machine)) return entry
    if (
      entry.kind === 'transition' &&
      entry.entered.length > 0 &&
      entry.machine === (chart?.id ?? entry.machine)
    ) {
      return entry
    }
  }
  return null
}
