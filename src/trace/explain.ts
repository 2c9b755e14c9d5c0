import type { World } from 'bitecs'
import { chartOf, isMachine, stateAt } from '../machine/compile/machine.ts'
import { runtimeOf } from '../machine/run/runtime.ts'
import type { Machine } from '../machine/types.ts'
import { BitstateError, isRecord } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { notAnEntity } from '../world/simulation.ts'
import { CAUSE, type Cause, type Caused, enteredAt, isWithin, type Link } from './cause.ts'
import { recorderOf } from './control.ts'
import type { NodeEntry, TimeScaleEntry, TraceEntry } from './entry.ts'
import type { Log } from './log.ts'
import { type Namer, numberText, quoted, stateText } from './reasons.ts'
import { repeats } from './repeats.ts'
import { fits } from './ring.ts'
import { capitalised, clauseOf, type NameOf, namerOf } from './sentences.ts'
import { deepestStatesOf } from './states.ts'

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
  /** How many like re-entries of one state it stands for, of which `entry` is the newest; else 1. */
  readonly count: number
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

/** How many of a timer's time scales a sentence lists. */
const MAX_RATES = 5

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
  // A machine has no enumerable key, so it would pass for empty options.
  if (isMachine(options))
    throw new BitstateError('explain: a machine is not an option by itself. Pass { machine }.')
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
  const first = (given as Caused | undefined) ?? firstEntry(log, eid, machine, state)
  const { found, complete } = followCauses(log, first, given)
  const timeScales = log.ring.list().filter((entry) => entry.kind === 'timeScale')
  const steps = found.map((step) => ({
    entry: step.entry,
    link: step.link,
    count: step.count,
    text: textOf(step, name) + timeScaleText(step.entry, timeScales),
  }))
  const lines = steps.map(({ text }) => text)
  if (steps.length === 0) {
    lines.push(`The trace holds no such change of ${name(eid, log.latestGenerationOf(eid))}.`)
    lines.push(...presentText(log, eid, machine))
  } else if (!complete) lines.push('The trace does not reach further back.')
  return { steps, complete, toString: () => lines.join('\n') }
}

/** A step before it is put into words. */
interface Found {
  readonly entry: Caused
  readonly link: Link | null
  count: number
  firstTick: number
}

/** An entry that was asked about by itself is never folded with those before it. */
function followCauses(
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

function textOf(step: Found, name: Namer): string {
  const clause = clauseOf(step.entry, name, step.count > 1 ? step : undefined)
  const text = step.link === null ? capitalised(clause) : `${LEAD_INS[step.link]} ${clause}`
  return `${text}.`
}

/** Why a timer was early or late: the rates that its entity's time had while it ran. */
function timeScaleText(entry: TraceEntry, changes: readonly TimeScaleEntry[]): string {
  const startTick = entry.message?.how === 'after' ? entry.message.sentTick : null
  if (startTick === null) return ''
  const rates: string[] = []
  for (let i = changes.length - 1; i >= 0; i--) {
    const change = changes[i]
    if (change.entity !== entry.entity || change.generation !== entry.generation || change.id > entry.id)
      continue
    if (change.tick > startTick) rates.unshift(`${numberText(change.to)} from tick ${change.tick}`)
    else {
      if (change.to !== 1) rates.unshift(`${numberText(change.to)} at first`)
      break
    }
  }
  if (rates.length > MAX_RATES) rates.splice(1, rates.length - MAX_RATES, '…')
  return rates.length === 0 ? '' : ` Its time scale was ${rates.join(', then ')}.`
}

/** What the engine knows without a trace: where the entity is, and since when. */
function presentText({ sim }: Log, eid: number, machine: Machine | undefined): string[] {
  const stores = runtimeOf(sim).stores.filter(({ chart }) => chart.id === (machine ?? chart).id)
  return stores.flatMap((store) =>
    deepestStatesOf(store, eid).map(
      (state) =>
        `It has been in ${stateText(state.path)} of ${quoted(store.chart.id)} since tick ${enteredAt(store, eid, state, false)}.`,
    ),
  )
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

function firstEntry(log: Log, eid: number, machine: Machine | undefined, path: string | undefined) {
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
