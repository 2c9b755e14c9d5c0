// One pass through one entity's tree. A function here returns RUNNING, SUCCESS, FAILURE or UNWINDING.
import type { Hook } from '../machine/compile/chart.ts'
import { shown } from '../world/error.ts'
import { bestChild, drawnChild, measureChildren } from './choice.ts'
import type { TreeFrame } from './frame.ts'
import type { Node } from './program.ts'
import * as marks from './program.ts'

// V8 folds a module's own constants into the code, but not imported ones.
const { RUNNING, SUCCESS, FAILURE, HEARD } = marks
/** The tree was cut, or a guard above has refused. Each node returns at once, still marked as running. */
const UNWINDING = -1

export function runNode(frame: TreeFrame, node: Node): number {
  if (frame.acted) {
    frame.acted = false
    if (node.guard !== null && !guardsHold(frame, node.guard)) return UNWINDING
  }
  const at = frame.at + node.index
  const before = frame.state.marks[at]
  if (frame.sim.tracer !== null) traceStart(frame, node, before)
  frame.state.marks[at] = RUNNING
  const status = runKind(frame, node, before !== RUNNING)
  if (status === UNWINDING || frame.cut) return UNWINDING
  frame.state.marks[at] = status
  if (frame.sim.tracer !== null && frame.told[node.depth] !== status) {
    frame.tell(node, frame.told[node.depth] ?? before, status)
  }
  return status
}

/**
 * The trace hears of a start only when an action or a wait begins, and then of the nodes above it too. A branch
 * that is only polled, and answers as it did last time, would otherwise fill the buffer.
 */
function traceStart(frame: TreeFrame, node: Node, before: number): void {
  frame.told[node.depth] = before
  if (node.children.length === 0 && node.kind !== 'condition') tellRunning(frame, node)
}

/** A leaf that was already running makes no entry, but the trace learns whose hooks follow. */
function tellRunning(frame: TreeFrame, node: Node): void {
  const { parent, depth } = node
  if (parent !== null && (frame.told[depth - 1] ?? RUNNING) !== RUNNING) tellRunning(frame, parent)
  frame.tell(node, frame.told[depth], RUNNING)
  frame.told[depth] = RUNNING
}

function runKind(frame: TreeFrame, node: Node, fresh: boolean): number {
  switch (node.kind) {
    case 'action':
      return act(frame, node, fresh)
    case 'condition':
      return frame.ask('The condition', node, node.hook as Hook) ? SUCCESS : FAILURE
    case 'sequence':
      return node.lasts ? resuming(frame, node, fresh) : inTurn(frame, node, fresh, SUCCESS)
    case 'selector':
      return inTurn(frame, node, fresh, FAILURE)
    case 'reactiveSequence':
      return fromTheTop(frame, node, fresh, SUCCESS)
    case 'reactiveSelector':
      return fromTheTop(frame, node, fresh, FAILURE)
    case 'guard':
    case 'until':
      return guarded(frame, node, fresh)
    case 'wait':
      if (fresh) setTimer(frame, node)
      return hasElapsed(frame, node) ? SUCCESS : RUNNING
    case 'waitFor':
      if (!fresh) return frame.state.cells[frame.cellAt + node.cell] === HEARD ? SUCCESS : RUNNING
      frame.state.cells[frame.cellAt + node.cell] = 0
      frame.store.listenersAt(node).add(frame.eid)
      return RUNNING
    case 'repeat':
      return again(frame, node, fresh, SUCCESS)
    case 'retry':
      return again(frame, node, fresh, FAILURE)
    case 'parallel':
      return together(frame, node, fresh)
    case 'choose':
      return choose(frame, node, fresh)
    case 'scoreSelector':
    case 'randomSelector':
      return inChosenOrder(frame, node, fresh, FAILURE)
    case 'randomSequence':
      return inChosenOrder(frame, node, fresh, SUCCESS)
    case 'timeout':
      return timeout(frame, node, fresh)
    case 'cooldown':
      return cooldown(frame, node, fresh)
    case 'subtree':
      return runNode(frame, node.children[0])
    case 'invert':
      return withResults(frame, node, FAILURE, SUCCESS)
    case 'alwaysSucceed':
      return withResults(frame, node, SUCCESS, SUCCESS)
    case 'alwaysFail':
      return withResults(frame, node, FAILURE, FAILURE)
  }
}

function withResults(frame: TreeFrame, node: Node, forSuccess: number, forFailure: number): number {
  const status = runNode(frame, node.children[0])
  return status === SUCCESS ? forSuccess : status === FAILURE ? forFailure : status
}

const isRunning = (frame: TreeFrame, node: Node): boolean => frame.markOf(node) === RUNNING

function act(frame: TreeFrame, node: Node, fresh: boolean): number {
  frame.acted = true
  if (fresh && node.start !== null) {
    frame.call('The start hook', node, node.start)
    if (frame.cut) return UNWINDING
  }
  const result = frame.call('The action', node, node.hook as Hook)
  if (result === 'running') {
    frame.working = node.index
    return RUNNING
  }
  if (result === 'success' || result === undefined || result === true) return SUCCESS
  if (result !== 'failure' && result !== false) {
    const found =
      result instanceof Promise ? "a promise. Return 'running' until the work is done" : shown(result)
    frame.complain(
      node,
      `an action returns 'success', 'failure', 'running', a boolean or nothing, not ${found}.`,
    )
  }
  return FAILURE
}

/** The index of the child that a node is resuming. */
function runningChild(frame: TreeFrame, { children }: Node): number {
  let i = 0
  while (i < children.length - 1 && !isRunning(frame, children[i])) i++
  return i
}

/** A sequence or a selector: goes on to the next child for as long as they answer `onward`. */
function inTurn(frame: TreeFrame, node: Node, fresh: boolean, onward: number): number {
  const children = node.children
  for (let i = fresh ? 0 : runningChild(frame, node); i < children.length; i++) {
    const status = runNode(frame, children[i])
    if (status === onward) continue
    if (fresh && !frame.cut) frame.skip(children[i].end, node.end)
    return status
  }
  return onward
}

/** A sequence whose cell keeps the index of the child that it has reached, until it ends by itself. */
function resuming(frame: TreeFrame, node: Node, fresh: boolean): number {
  const { children } = node
  const cell = frame.cellAt + node.cell
  let i = 0
  while (i < children.length - 1 && children[i].index < frame.state.cells[cell]) i++
  if (fresh) frame.skip(children[i].index, node.end)
  let status: number = SUCCESS
  for (; i < children.length && status === SUCCESS; i++) {
    frame.state.cells[cell] = children[i].index
    status = runNode(frame, children[i])
  }
  if (status === SUCCESS || status === FAILURE) frame.state.cells[cell] = 0
  return status
}

function fromTheTop(frame: TreeFrame, node: Node, fresh: boolean, onward: number): number {
  const children = node.children
  const resumed = fresh ? children.length : runningChild(frame, node)
  for (let i = 0; i < children.length; i++) {
    const status = runNode(frame, children[i])
    if (status === onward) continue
    if (i < resumed && status !== UNWINDING) {
      frame.skip(children[i].end, node.end)
      if (!fresh) frame.abort(children[resumed].index, node.end)
    }
    return status
  }
  return onward
}

/** Every unfinished child runs before the result is decided, so their order does not change it. */
function together(frame: TreeFrame, node: Node, fresh: boolean): number {
  const children = node.children
  let successes = 0
  let failures = 0
  for (let i = 0; i < children.length; i++) {
    const mark = frame.markOf(children[i])
    const status = fresh || (mark !== SUCCESS && mark !== FAILURE) ? runNode(frame, children[i]) : mark
    if (status === UNWINDING) return status
    if (status === SUCCESS) successes++
    else if (status === FAILURE) failures++
  }
  if (successes < node.count && children.length - failures >= node.count) return RUNNING
  frame.abort(node.index + 1, node.end)
  return successes >= node.count ? SUCCESS : FAILURE
}

function choose(frame: TreeFrame, node: Node, fresh: boolean): number {
  if (!fresh) return runNode(frame, node.children[runningChild(frame, node)])
  frame.skip(node.index + 1, node.end)
  measureChildren(frame, node)
  if (frame.cut) return UNWINDING
  const child = drawnChild(frame, node)
  return child === null ? FAILURE : runNode(frame, child)
}

/** A sequence or a selector whose order is by chance or by score. These are worked out once in a pass. */
function inChosenOrder(frame: TreeFrame, node: Node, fresh: boolean, onward: number): number {
  if (fresh) frame.skip(node.index + 1, node.end)
  else {
    const status = runNode(frame, node.children[runningChild(frame, node)])
    if (status !== onward) return status
  }
  measureChildren(frame, node)
  while (!frame.cut) {
    const child = node.kind === 'scoreSelector' ? bestChild(frame, node) : drawnChild(frame, node)
    if (child === null) return onward
    const status = runNode(frame, child)
    if (status !== onward) return status
  }
  return UNWINDING
}

/** A repeat, a retry or an until. The next round begins at once, unless the last one also began in this pass. */
function again(frame: TreeFrame, node: Node, fresh: boolean, onward: number): number {
  const child = node.children[0]
  const cell = frame.cellAt + node.cell
  if (fresh && node.cell >= 0) frame.state.cells[cell] = 0
  for (let resumed = isRunning(frame, child); ; resumed = false) {
    const status = runNode(frame, child)
    if (status !== onward) return status
    if (node.count < Number.POSITIVE_INFINITY && ++frame.state.cells[cell] >= node.count) return status
    if (!resumed) return RUNNING
  }
}

function setTimer(frame: TreeFrame, node: Node): void {
  frame.measure('delay', node, node.delay, frame.delay, 0)
  if (!frame.cut) frame.store.deadlines.set(frame.eid, frame.cellAt + node.cell, frame.delay)
}

const hasElapsed = (frame: TreeFrame, node: Node): boolean =>
  frame.store.deadlines.hasPassed(frame.eid, frame.cellAt + node.cell)

/** The child still runs on the last tick, so one that takes exactly the time allowed is in time. */
function timeout(frame: TreeFrame, node: Node, fresh: boolean): number {
  if (fresh) setTimer(frame, node)
  const status = frame.cut ? UNWINDING : runNode(frame, node.children[0])
  if (status !== RUNNING || !hasElapsed(frame, node)) return status
  frame.abort(node.index + 1, node.end)
  return FAILURE
}

function cooldown(frame: TreeFrame, node: Node, fresh: boolean): number {
  if (fresh && !hasElapsed(frame, node)) {
    frame.skip(node.index + 1, node.end)
    return FAILURE
  }
  const status = runNode(frame, node.children[0])
  if (status === SUCCESS) setTimer(frame, node)
  return status
}

/** A `guard` lets its child run while its hook says yes, and an `until` while it says no. */
function letsRun(frame: TreeFrame, node: Node): boolean {
  return frame.ask('The guard', node, node.hook as Hook) === (node.kind === 'guard')
}

function guarded(frame: TreeFrame, node: Node, fresh: boolean): number {
  const mayRun = letsRun(frame, node)
  if (frame.cut) return UNWINDING
  if (mayRun) {
    const status =
      node.kind === 'guard' ? runNode(frame, node.children[0]) : again(frame, node, fresh, SUCCESS)
    if (frame.stoppedBy !== node || frame.cut) return status
    frame.stoppedBy = null
  } else if (fresh) frame.skip(node.index + 1, node.end)
  frame.abort(node.index + 1, node.end)
  return node.kind === 'guard' ? FAILURE : SUCCESS
}

/** Asks a guard and those above it again, outermost first. */
function guardsHold(frame: TreeFrame, node: Node): boolean {
  if (node.guard !== null && !guardsHold(frame, node.guard)) return false
  if (!letsRun(frame, node)) frame.stoppedBy = node
  return frame.stoppedBy === null && !frame.cut
}
