// One step of one machine of the frame's entity. Every transition is taken here, by running its compiled operations.
// Any hook may take the machine away, which abandons the frame; nothing may touch its row after that.
import type { OpenEvent } from '../../events/channel.ts'
import type { Hook, Op, Plan, Program, State, Timer, Transition } from '../compile/chart.ts'
import { planOf } from '../compile/plan.ts'
import * as ops from '../compile/program.ts'
import { resolveConflicts } from './conflicts.ts'
import { discardDeferred, firstDeferred, requestRecall } from './deferral.ts'
import { announceDone } from './done.ts'
import { labelled, reportThrow } from './errors.ts'
import type { Frame } from './frame.ts'
import { forgetPrevious, recordHistory, recordPrevious } from './history.ts'
import { runtimeOf } from './runtime.ts'
import type { Store } from './store.ts'
import { addTags, removeTags } from './tags.ts'
import { noteTimeLeft, resumeTimer, startPeriod, startTimer, stopAllTimers, stopTimer } from './timers.ts'

/** Takes the transitions that the frame has chosen, less those that lose a conflict. */
export function takeChosen(frame: Frame, store: Store, event: OpenEvent): void {
  if (frame.chosenCount === 1) takeOne(frame, store, frame.chosen[0], event)
  else take(frame, store, frame.plans, resolveConflicts(frame, store), event)
}

export function takeOne(frame: Frame, store: Store, transition: Transition, event: OpenEvent): void {
  takeProgram(
    frame,
    store,
    programFor(frame, store, planOf(store.chart, transition, store.cells, frame.row)),
    event,
  )
}

export function takeProgram(frame: Frame, store: Store, program: Program, event: OpenEvent): void {
  const { tracer } = frame.sim
  if (tracer !== null) {
    frame.turn = 0
    tracer.taking(store, program.plans, 1)
  }
  run(frame, store, program.whole, event)
  if (store.isWatched === true) endStep(frame, store, event)
  if (tracer !== null) tracer.taken()
}

/** Takes the transitions of several regions together: all exits, then all their actions, then all entries. */
export function take(
  frame: Frame,
  store: Store,
  plans: readonly Plan[],
  count: number,
  event: OpenEvent,
): void {
  const { programs, sim } = frame
  const { tracer } = sim
  for (let i = 0; i < count; i++) programs[i] = programFor(frame, store, plans[i])
  tracer?.taking(store, plans, count)
  for (frame.turn = count - 1; frame.turn >= 0; frame.turn--)
    run(frame, store, programs[frame.turn].exits, event)
  for (frame.turn = 0; frame.turn < count; frame.turn++)
    run(frame, store, programs[frame.turn].actions, event)
  for (frame.turn = 0; frame.turn < count; frame.turn++)
    run(frame, store, programs[frame.turn].entries, event)
  frame.turn = count - 1
  if (store.isWatched) endStep(frame, store, event)
  tracer?.taken()
}

function programFor({ state, row }: Frame, { chart }: Store, plan: Plan): Program {
  return ops.programOf(chart, plan, state.cells[row + plan.scopeLane])
}

/** Exits one state that has no active child, from its exit action at `first` on. */
export function exit(frame: Frame, store: Store, state: State, first: number, event: OpenEvent): void {
  run(frame, store, ops.exitOf(state, first), event)
}

export function runExitActions(
  frame: Frame,
  store: Store,
  state: State,
  first: number,
  event: OpenEvent,
): void {
  if (first < state.exit.length) run(frame, store, ops.exitActionsOf(state, first), event)
}

function run(frame: Frame, store: Store, first: Op | null, event: OpenEvent): void {
  const { eid, row } = frame
  for (let op = first; op !== null && frame.abandoned === false; op = op.next) {
    if (op.kind > ops.ACTION) {
      perform(frame, store, op, event)
      continue
    }
    if (op.kind === ops.MOVE) {
      const { cells } = frame.state
      cells[row + op.lane] = op.value
      cells[row + op.cell] = op.enters === 0 ? 0 : frame.sim.tick
      if (store.hasLists === true) store.moveBetweenLists(eid, op)
    }
    const action = op.run
    if (action === null) continue
    try {
      action(frame.world, eid, event, op.params)
    } catch (cause) {
      actionThrew(frame, store, op, eid, event, cause)
    }
  }
}

function perform(frame: Frame, store: Store, op: Op, event: OpenEvent): void {
  const { state } = op
  const { cells } = frame.state
  const { row } = frame
  switch (op.kind) {
    case ops.START_TIMER:
      startTimer(frame, store, state, op.timer as Timer, event)
      break
    case ops.STOP_TIMER:
      stopTimer(frame.bus, cells, row + op.cell)
      break
    case ops.EXIT_ACTION:
      runExitAction(frame, store, op, event)
      break
    case ops.EXIT_REGIONS:
      exitRegions(frame, store, state, event)
      break
    case ops.RECORD_HISTORY:
      recordHistory(store.states, cells, row, state)
      break
    case ops.RECORD_PREVIOUS:
      recordPrevious(store.states, cells, row, state)
      break
    case ops.FORGET_PREVIOUS:
      forgetPrevious(cells, row, state)
      break
    case ops.ADD_TAGS:
      addTags(frame, store, state, event)
      break
    case ops.REMOVE_TAGS:
      removeTags(runtimeOf(frame.sim), store, frame.eid, state, event)
      break
    case ops.START_PERIOD:
      startPeriod(frame, store, state, event)
      break
    case ops.END_PERIOD:
      cells[row + state.everyCell] = 0
      break
    case ops.NOTE_TIME_LEFT:
      noteTimeLeft(frame, store, state, event)
      break
    case ops.RESUME_TIMER:
      resumeTimer(frame, store, state, op.timer as Timer, event)
      break
    case ops.RESTART_TIMER:
      if (cells[row + op.cell] === 0) startTimer(frame, store, state, op.timer as Timer, event)
      break
    default:
      announceDone(frame, store, state)
  }
}

/** The frame notes its progress, so that a `despawn` from one exit action runs only the rest. */
function runExitAction(frame: Frame, store: Store, op: Op, event: OpenEvent): void {
  const { eid } = frame
  const hook = op.hook as Hook
  frame.exiting = op.state.index
  frame.exitAt = op.value + 1
  try {
    hook.run(frame.world, eid, event, hook.params)
  } catch (cause) {
    actionThrew(frame, store, op, eid, event, cause)
  }
  frame.exiting = 0
}

function actionThrew(
  { sim }: Frame,
  store: Store,
  op: Op,
  eid: number,
  event: OpenEvent,
  cause: unknown,
): void {
  const { state, hook } = op
  const kind =
    op.kind === ops.EXIT_ACTION
      ? 'exit action'
      : state.entry.includes(hook as Hook)
        ? 'entry action'
        : 'action'
  reportThrow(sim, labelled(`The ${kind}`, hook?.name ?? ''), [store, state, eid, event], cause)
}

function exitRegions(frame: Frame, store: Store, { children }: State, event: OpenEvent): void {
  for (let i = children.length - 1; i >= 0 && !frame.abandoned; i--) {
    const deepest = store.states[frame.state.cells[frame.row + children[i].lane]]
    run(frame, store, ops.regionExitsOf(store.chart, deepest), event)
  }
}

function endStep(frame: Frame, store: Store, event: OpenEvent): void {
  const { finishing } = frame
  frame.finishing = false
  frame.completedCount = 0
  if (finishing && !frame.abandoned) finish(frame, store, event)
  if (frame.abandoned) return
  store.writeColumns(frame.eid, frame.row)
  if (firstDeferred(store, frame.row) !== 0) requestRecall(frame)
}

/** A finished machine runs its exit actions but keeps its states, so that they can still be read. */
function finish(frame: Frame, store: Store, event: OpenEvent): void {
  const { eid, row } = frame
  store.delist(eid, row)
  stopAllTimers(frame.bus, store, row)
  discardDeferred(frame.bus, store, row)
  store.cells[row + store.finishedCell] = 1
  store.enlist(eid, row)
  for (const state of store.activeStates(eid).reverse()) runExitActions(frame, store, state, 0, event)
}
