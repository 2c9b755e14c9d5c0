// One step of one machine: all exits, then all transition actions, then all entries.
import type { OpenEvent } from '../../events/channel.ts'
import { ROOT, type State, type Transition } from '../compile/chart.ts'
import { enter, exitBelow, runActions, runExitActions, startTimer } from './enter-exit.ts'
import type { Frame } from './frame.ts'
import { recordHistory, recordPrevious } from './history.ts'
import type { Runtime } from './runtime.ts'
import type { Store } from './store.ts'

/** Takes one transition. Most machines need nothing but its ready-made plan, unless they are traced. */
export function take(
  rt: Runtime,
  frame: Frame,
  store: Store,
  transition: Transition,
  event: OpenEvent,
): void {
  const { scope, plan, actions } = transition
  if (plan === null || !transition.plain || rt.sim.tracer !== null) {
    frame.chosen[0] = transition
    frame.chosenCount = 1
    takeChosen(rt, frame, store, event)
    return
  }
  if (scope !== null && !exitBelow(rt, frame, store, scope, event)) return
  if (actions.length > 0 && !runActions(rt, frame, store, transition.source, actions, event)) return
  for (let i = 0; i < plan.length; i++) if (!enter(rt, frame, store, plan[i], event)) return
}

/** Takes the frame's chosen transitions together, less those that lose a conflict. */
export function takeChosen(rt: Runtime, frame: Frame, store: Store, event: OpenEvent): void {
  const planner = frame.planner
  planner.states = store.states
  planner.rows = store.rows
  planner.at = frame.eid * store.stride
  const count = settleConflicts(frame)
  planAll(frame, store, count)
  frame.finishing = false
  if (frame.completed.length > 0) frame.completed.length = 0
  const tracer = rt.sim.tracer
  tracer?.taking(store, count)
  carryOut(rt, frame, store, count, event)
  tracer?.taken()
}

function carryOut(rt: Runtime, frame: Frame, store: Store, count: number, event: OpenEvent): void {
  const { chosen, scopes, planEnds, planner } = frame
  for (let i = count - 1; i >= 0; i--) {
    frame.turn = i
    const scope = scopes[i]
    if (scope !== null && !exitBelow(rt, frame, store, scope, event)) return
  }
  for (let i = 0; i < count; i++) {
    frame.turn = i
    if (!runActions(rt, frame, store, chosen[i].source, chosen[i].actions, event)) return
  }
  for (let i = 0; i < count; i++) {
    frame.turn = i
    const { plan, source, toPrevious } = chosen[i]
    if (chosen[i].repeats && !repeatEntries(rt, frame, store, chosen[i], scopes[i], event)) return
    const entries = plan ?? planner.entries.items
    const end = plan === null ? planEnds[i] : plan.length
    frame.returning = toPrevious && store.rows[planner.at + source.previousCell] !== 0
    for (let j = plan === null && i > 0 ? planEnds[i - 1] : 0; j < end; j++) {
      if (!enter(rt, frame, store, entries[j], event)) return
    }
  }
  if (frame.finishing) finish(rt, frame, store, event)
}

/** Two transitions conflict when both would exit some state. A descendant source wins, else the earlier. */
function settleConflicts({ chosen, scopes, planner, chosenCount }: Frame): number {
  let kept = 0
  for (let i = 0; i < chosenCount; i++) {
    const transition = chosen[i]
    const scope = transition.scope ?? (transition.plan === null ? planner.scopeOf(transition) : null)
    let rivals = 0
    let beaten = false
    for (let j = 0; j < kept && !beaten; j++) {
      if (!overlap(scope, scopes[j])) continue
      rivals++
      beaten = chosen[j].source === transition.source || !chosen[j].source.contains(transition.source)
    }
    if (beaten) continue
    if (rivals > 0) {
      const before = kept
      kept = 0
      for (let j = 0; j < before; j++) {
        if (overlap(scope, scopes[j])) continue
        chosen[kept] = chosen[j]
        scopes[kept++] = scopes[j]
      }
    }
    chosen[kept] = transition
    scopes[kept++] = scope
  }
  return kept
}

const exitsAny = (scope: State): boolean => scope.last > scope.index

const overlap = (a: State | null, b: State | null): boolean =>
  a !== null && b !== null && (a.contains(b) || b.contains(a)) && exitsAny(a) && exitsAny(b)

function isLeftByAnother(scope: State, scopes: readonly (State | null)[], count: number): boolean {
  for (let i = 0; i < count; i++) if (scopes[i] !== scope && scopes[i]?.contains(scope)) return true
  return false
}

function planAll({ eid, chosen, scopes, planEnds, planner }: Frame, store: Store, count: number): void {
  const entries = planner.entries
  entries.count = 0
  for (let i = 0; i < count; i++) {
    const transition = chosen[i]
    const scope = scopes[i]
    // A leaf that targets itself exits nothing, so it conflicts with nothing, yet another may be about to exit it.
    if (scope !== null && count > 1 && isLeftByAnother(scope, scopes, count)) scopes[i] = null
    else if (scope !== null && store.chart.remembers) {
      const start = entries.count
      recordHistory(store, eid, scope)
      if (transition.plan === null) planner.plan(transition, scope)
      if (scope.childReturns)
        recordPrevious(store, eid, transition, scope, transition.plan?.[0] ?? entries.items[start])
    }
    planEnds[i] = entries.count
  }
}

/**
 * As in XState, a history target enters every state between its parent and what it recalls, and a target that is
 * the root enters the root. Those that never exited run their entry actions again, and start any spent timers.
 */
function repeatEntries(
  rt: Runtime,
  frame: Frame,
  store: Store,
  transition: Transition,
  state: State | null,
  event: OpenEvent,
): boolean {
  if (state === null || !isRepeated(transition, state)) return true
  if (!repeatEntries(rt, frame, store, transition, state.parent, event)) return false
  if (!runActions(rt, frame, store, state, state.entry, event)) return false
  for (const timer of state.timers) {
    if (store.rows[frame.eid * store.stride + timer.cell] === 0)
      startTimer(rt, frame, store, state, timer, event)
    if (frame.abandoned) return false
  }
  return true
}

function isRepeated({ targets, source }: Transition, state: State): boolean {
  for (const { kind, parent } of targets) {
    if (parent === null) return state.index === ROOT && source !== state
    if (kind === 'history' && parent !== state && parent.contains(state)) return true
  }
  return false
}

/** A finished machine runs its exit actions but keeps its states, so that they can still be read. */
function finish(rt: Runtime, frame: Frame, store: Store, event: OpenEvent): void {
  const eid = frame.eid
  store.leaveSets(eid)
  rt.stopTimers(store, eid)
  store.rows[eid * store.stride + store.finishedCell] = 1
  for (const state of store.activeStates(eid).reverse()) {
    if (!runExitActions(rt, frame, store, state, 0, event)) return
  }
}
