import type { World } from 'bitecs'
import { isMachine } from '../machine/compile/machine.ts'
import { runtimeOf } from '../machine/run/runtime.ts'
import type { Machine } from '../machine/types.ts'
import { BitstateError, isRecord } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { notAnEntity } from '../world/simulation.ts'
import { CAUSE, type Caused, enteredAt, type Link } from './cause.ts'
import { type Found, firstEntry, followCauses } from './chain.ts'
import { recorderOf } from './control.ts'
import type { TimeScaleEntry, TraceEntry } from './entry.ts'
import type { Log } from './log.ts'
import { type Namer, numberText, quoted, stateText } from './reasons.ts'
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
  const timeScales = log.hasTimeScales ? log.ring.list().filter((entry) => entry.kind === 'timeScale') : []
  const steps = found.map((step, i) => ({
    entry: step.entry,
    link: step.link,
    count: step.count,
    text: textOf(step, found[i - 1], name) + timeScaleText(step.entry, timeScales),
  }))
  const lines = steps.map(({ text }) => text)
  if (steps.length === 0) {
    lines.push(`The trace holds no such change of ${name(eid, log.latestGenerationOf(eid))}.`)
    lines.push(...presentText(log, eid, machine))
  } else if (!complete) lines.push('The trace does not reach further back.')
  return { steps, complete, toString: () => lines.join('\n') }
}

function textOf(step: Found, later: Found | undefined, name: Namer): string {
  const clause = clauseOf(step.entry, name, step.count > 1 ? step : undefined)
  if (step.link === null) return `${capitalised(clause)}.`
  const followsRun = step.link === 'timer' && later !== undefined && later.count > 1
  return `${followsRun ? 'The first timer began when' : LEAD_INS[step.link]} ${clause}.`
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
