// One step of one machine of the frame's entity. Every transition is taken here, from its compiled plan.
// Any hook may take the machine away, which abandons the frame; nothing may touch its row after that.
import type { OpenEvent } from '../../events/channel.ts'
import { type Hook, type Plan, ROOT, type State } from '../compile/chart.ts'
import { discardDeferred, firstDeferred, requestRecall } from './deferral.ts'
import { announceDone } from './done.ts'
import { labelled, reportThrow } from './errors.ts'
import type { Frame } from './frame.ts'
import { forgetPrevious, remember } from './history.ts'
import { runtimeOf } from './runtime.ts'
import type { Store } from './store.ts'
import { addTags, removeTags } from './tags.ts'
import { noteTimeLeft, resumeTimer, startPeriod, startTimer, stopAllTimers, stopTimers } from './timers.ts'

/** Takes the first `count` plans together: all exits, then all transition actions, then all entries. */
export function take(
  frame: Frame,
  store: Store,
  plans: readonly Plan[],
  count: number,
  event: OpenEvent,
): void {
  const { tracer } = frame.sim
  for (let i = 0; store.remembers === true && i < count; i++) {
    remember(store.states, frame.state.cells, frame.row, plans[i])
  }
  if (tracer !== null) tracer.taking(store, plans, count)
  for (let i = count - 1; i >= 0 && frame.abandoned === false; i--) {
    const { scope } = plans[i]
    frame.turn = i
    if (scope !== null) exitBelow(frame, store, scope, event)
  }
  for (let i = 0; i < count; i++) {
    const plan = plans[i]
    frame.turn = i
    if (plan.actions.length !== 0) runActions(frame, store, plan.transition.source, plan.actions, event)
  }
  frame.completedCount = 0
  for (let i = 0; i < count; i++) {
    const plan = plans[i]
    const { repeated, entries } = plan
    frame.turn = i
    for (let j = 0; j < repeated.length; j++) enterAgain(frame, store, repeated[j], event)
    for (let j = 0; j < entries.length && frame.abandoned === false; j++)
      enter(frame, store, entries[j], plan, event)
  }
  if (frame.finishing === true) finish(frame, store, event)
  if (store.isWatched === true && frame.abandoned === false) afterStep(frame, store)
  if (tracer !== null) tracer.taken()
}

function afterStep(frame: Frame, store: Store): void {
  store.writeColumns(frame.eid, frame.row)
  if (firstDeferred(store, frame.row) !== 0) requestRecall(frame)
}

function runActions(
  frame: Frame,
  store: Store,
  state: State,
  actions: readonly Hook[],
  event: OpenEvent,
): void {
  const { eid } = frame
  for (let i = 0; i < actions.length && frame.abandoned === false; i++) {
    const action = actions[i]
    try {
      action.run(frame.world, eid, event, action.params)
    } catch (cause) {
      actionThrew(frame, store, state, action, eid, event, cause)
    }
  }
}

function actionThrew(
  { sim }: Frame,
  store: Store,
  state: State,
  action: Hook,
  eid: number,
  event: OpenEvent,
  cause: unknown,
) {
  const kind = state.entry.includes(action)
    ? 'entry action'
    : state.exit.includes(action)
      ? 'exit action'
      : 'action'
  reportThrow(sim, labelled(`The ${kind}`, action.name), [store, state, eid, event], cause)
}

/** A state is active during its own entry actions. */
function enter(frame: Frame, store: Store, state: State, plan: Plan, event: OpenEvent): void {
  const { row } = frame
  const { cells } = frame.state
  const set = store.sets[state.index]
  cells[row + state.lane] = state.index
  cells[row + state.sinceCell] = frame.sim.tick
  if (set !== null) set.add(frame.eid)
  if (state.elaborate === true) enterElaborate(frame, store, state, plan, event)
  else if (state.entry.length !== 0) runActions(frame, store, state, state.entry, event)
}

/** Timers start after the entry actions, so that a delay can read what those wrote. */
function enterElaborate(frame: Frame, store: Store, state: State, plan: Plan, event: OpenEvent): void {
  const { timers } = state
  if (state.changesPoll) store.polled.touch(frame.eid)
  if (state.childReturns && !plan.isReturn) forgetPrevious(frame.state.cells, frame.row, state)
  if (state.additions.length !== 0) addTags(frame, store, state, event)
  if (state.entry.length !== 0) runActions(frame, store, state, state.entry, event)
  if (state.everyCell >= 0 && !frame.abandoned) startPeriod(frame, store, state, event)
  const resumes = state.resumes && plan.recalled.includes(state)
  for (let i = 0; i < timers.length && !frame.abandoned; i++) {
    if (resumes) resumeTimer(frame, store, state, timers[i], event)
    else startTimer(frame, store, state, timers[i], event)
  }
  if (state.kind === 'final' && !frame.abandoned) announceDone(frame, store, state)
}

function enterAgain(frame: Frame, store: Store, state: State, event: OpenEvent): void {
  runActions(frame, store, state, state.entry, event)
  for (const timer of state.timers) {
    if (!frame.abandoned && store.cells[frame.row + timer.cell] === 0)
      startTimer(frame, store, state, timer, event)
  }
}

/** Exits every active state below `scope`, in reverse document order. */
function exitBelow(frame: Frame, store: Store, scope: State, event: OpenEvent): void {
  let state = store.states[frame.state.cells[frame.row + scope.lane]]
  if (state.hasRegions === true) exitRegions(frame, store, state, event)
  while (state !== scope && state.index >= ROOT && frame.abandoned === false) {
    exit(frame, store, state, 0, event)
    state = store.states[state.above]
  }
}

function exitRegions(frame: Frame, store: Store, { children }: State, event: OpenEvent): void {
  for (let i = children.length - 1; i >= 0 && !frame.abandoned; i--) {
    exitBelow(frame, store, children[i].outside as State, event)
  }
}

/** A state is active until its exit actions end. `first` is the first of those to run. */
export function exit(frame: Frame, store: Store, state: State, first: number, event: OpenEvent): void {
  if (first < state.exit.length && !runExitActions(frame, store, state, first, event)) return
  const { row } = frame
  const { cells } = frame.state
  const set = store.sets[state.index]
  cells[row + state.lane] = state.above
  cells[row + state.sinceCell] = 0
  if (set !== null) set.delete(frame.eid)
  if (state.elaborate === true) exitElaborate(frame, store, state, event)
}

function exitElaborate(frame: Frame, store: Store, state: State, event: OpenEvent): void {
  if (state.changesPoll) store.polled.touch(frame.eid)
  if (state.everyCell >= 0) store.cells[frame.row + state.everyCell] = 0
  if (state.resumes) noteTimeLeft(frame, store, state, event)
  stopTimers(frame, state)
  if (state.components.length !== 0) removeTags(runtimeOf(frame.sim), store, frame.eid, state, event)
}

/** The frame notes its progress, so that a `despawn` from one exit action runs only the rest. False if abandoned. */
export function runExitActions(
  frame: Frame,
  store: Store,
  state: State,
  first: number,
  event: OpenEvent,
): boolean {
  const { eid } = frame
  frame.exiting = state.index
  for (let i = first; i < state.exit.length && !frame.abandoned; i++) {
    const action = state.exit[i]
    frame.exitAt = i + 1
    try {
      action.run(frame.world, eid, event, action.params)
    } catch (cause) {
      actionThrew(frame, store, state, action, eid, event, cause)
    }
  }
  frame.exiting = 0
  return !frame.abandoned
}

/** A finished machine runs its exit actions but keeps its states, so that they can still be read. */
function finish(frame: Frame, store: Store, event: OpenEvent): void {
  const { eid, row } = frame
  frame.finishing = false
  if (frame.abandoned) return
  store.delist(eid, row)
  stopAllTimers(frame.bus, store, row)
  discardDeferred(frame.bus, store, row)
  store.cells[row + store.finishedCell] = 1
  store.enlist(eid, row)
  for (const state of store.activeStates(eid).reverse()) runExitActions(frame, store, state, 0, event)
}
