// One pass through one entity's tree. A function here returns RUNNING, SUCCESS, FAILURE or UNWINDING.
import { grown } from '../collections/columns.ts'
import type { Hook } from '../machine/compile/chart.ts'
import { streamsOf } from '../math/random.ts'
import { shown } from '../world/error.ts'
import { ticksIn } from '../world/time.ts'
import { HEARD } from './grove.ts'
import type { Node } from './program.ts'
import * as marks from './program.ts'
import type { Visit } from './visit.ts'

// V8 folds a module's own constants into the code, but not imported ones.
const { RUNNING, SUCCESS, FAILURE } = marks
/** The tree was cut, or a guard above has refused. Each node returns at once, still marked as running. */
const UNWINDING = -1

export function runNode(visit: Visit, node: Node): number {
  if (visit.acted) {
    visit.acted = false
    if (node.guard !== null && !guardsHold(visit, node.guard)) return UNWINDING
  }
  const at = visit.at + node.index
  const before = visit.grove.marks[at]
  if (visit.sim.tracer !== null) traceStart(visit, node, before)
  visit.grove.marks[at] = RUNNING
  const status = runKind(visit, node, before !== RUNNING)
  if (status === UNWINDING || visit.cut) return UNWINDING
  visit.grove.marks[at] = status
  if (visit.sim.tracer !== null && visit.told[node.depth] !== status) {
    visit.tell(node, visit.told[node.depth] ?? before, status)
  }
  return status
}

/**
 * The trace hears of a start only when an action or a wait begins, and then of the nodes above it too. A branch
 * that is only polled, and answers as it did last time, would otherwise fill the buffer.
 */
function traceStart(visit: Visit, node: Node, before: number): void {
  visit.told[node.depth] = before
  if (node.children.length === 0 && node.kind !== 'condition') tellRunning(visit, node)
}

/** A leaf that was already running makes no entry, but the trace learns whose hooks follow. */
function tellRunning(visit: Visit, node: Node): void {
  const { parent, depth } = node
  if (parent !== null && (visit.told[depth - 1] ?? RUNNING) !== RUNNING) tellRunning(visit, parent)
  visit.tell(node, visit.told[depth], RUNNING)
  visit.told[depth] = RUNNING
}

function runKind(visit: Visit, node: Node, fresh: boolean): number {
  switch (node.kind) {
    case 'action':
      return act(visit, node, fresh)
    case 'condition':
      return visit.call('The condition', node, node.hook as Hook) ? SUCCESS : FAILURE
    case 'sequence':
      return inTurn(visit, node, fresh, SUCCESS)
    case 'selector':
      return inTurn(visit, node, fresh, FAILURE)
    case 'reactiveSequence':
      return fromTheTop(visit, node, fresh, SUCCESS)
    case 'reactiveSelector':
      return fromTheTop(visit, node, fresh, FAILURE)
    case 'guard':
      return guard(visit, node, fresh)
    case 'wait':
      if (fresh) setTimer(visit, node)
      return hasElapsed(visit, node) ? SUCCESS : RUNNING
    case 'waitFor':
      if (!fresh) return visit.grove.cells[visit.cellAt + node.cell] === HEARD ? SUCCESS : RUNNING
      visit.grove.cells[visit.cellAt + node.cell] = 0
      visit.grove.listeners[node.index].add(visit.eid)
      return RUNNING
    case 'repeat':
      return again(visit, node, fresh, SUCCESS)
    case 'retry':
      return again(visit, node, fresh, FAILURE)
    case 'parallel':
      return together(visit, node, fresh)
    case 'choose':
      return choose(visit, node, fresh)
    case 'timeout':
      return timeout(visit, node, fresh)
    case 'cooldown':
      return cooldown(visit, node, fresh)
    case 'subtree':
      return runNode(visit, node.children[0])
    case 'invert': {
      const status = runNode(visit, node.children[0])
      return status === SUCCESS ? FAILURE : status === FAILURE ? SUCCESS : status
    }
  }
}

const isRunning = (visit: Visit, node: Node): boolean => visit.grove.marks[visit.at + node.index] === RUNNING

function act(visit: Visit, node: Node, fresh: boolean): number {
  visit.acted = true
  if (fresh && node.start !== null) {
    visit.call('The start hook', node, node.start)
    if (visit.cut) return UNWINDING
  }
  const result = visit.call('The action', node, node.hook as Hook)
  if (result === 'running') return RUNNING
  if (result === 'success' || result === undefined || result === true) return SUCCESS
  if (result !== 'failure' && result !== false) {
    const found =
      result instanceof Promise ? "a promise. Return 'running' until the work is done" : shown(result)
    visit.complain(
      node,
      `an action returns 'success', 'failure', 'running', a boolean or nothing, not ${found}.`,
    )
  }
  return FAILURE
}

/** The index of the child that a node is resuming. */
function runningChild(visit: Visit, { children }: Node): number {
  let i = 0
  while (i < children.length - 1 && !isRunning(visit, children[i])) i++
  return i
}

/** A sequence or a selector: goes on to the next child for as long as they answer `onward`. */
function inTurn(visit: Visit, node: Node, fresh: boolean, onward: number): number {
  const children = node.children
  for (let i = fresh ? 0 : runningChild(visit, node); i < children.length; i++) {
    const status = runNode(visit, children[i])
    if (status === onward) continue
    if (fresh && !visit.cut) visit.skip(children[i].end, node.end)
    return status
  }
  return onward
}

function fromTheTop(visit: Visit, node: Node, fresh: boolean, onward: number): number {
  const children = node.children
  const resumed = fresh ? children.length : runningChild(visit, node)
  for (let i = 0; i < children.length; i++) {
    const status = runNode(visit, children[i])
    if (status === onward) continue
    if (i < resumed && status !== UNWINDING) {
      visit.skip(children[i].end, node.end)
      if (!fresh) visit.abort(children[resumed].index, node.end)
    }
    return status
  }
  return onward
}

/** Every unfinished child runs before the result is decided, so their order does not change it. */
function together(visit: Visit, node: Node, fresh: boolean): number {
  const children = node.children
  let successes = 0
  let failures = 0
  for (let i = 0; i < children.length; i++) {
    const mark = visit.grove.marks[visit.at + children[i].index]
    const status = fresh || (mark !== SUCCESS && mark !== FAILURE) ? runNode(visit, children[i]) : mark
    if (status === UNWINDING) return status
    if (status === SUCCESS) successes++
    else if (status === FAILURE) failures++
  }
  if (successes < node.count && children.length - failures >= node.count) return RUNNING
  visit.abort(node.index + 1, node.end)
  return successes >= node.count ? SUCCESS : FAILURE
}

function choose(visit: Visit, node: Node, fresh: boolean): number {
  const children = node.children
  if (!fresh) return runNode(visit, children[runningChild(visit, node)])
  visit.skip(node.index + 1, node.end)
  visit.amounts = grown(visit.amounts, children.length)
  const weights = visit.amounts
  let total = 0
  for (let i = 0; i < children.length; i++) {
    visit.measure('weight', children[i], children[i].weight, i)
    if (visit.cut) return UNWINDING
    total += weights[i]
  }
  const roll = total === 0 ? -1 : streamsOf(visit.sim).roll(visit.eid)
  visit.sim.tracer?.drew(visit.grove.program, children, weights, roll)
  if (total === 0) return FAILURE
  let rest = roll * total
  let drawn = 0
  for (let i = 0; i < children.length && rest >= 0; i++) {
    if (weights[i] > 0) drawn = i
    rest -= weights[i]
  }
  return runNode(visit, children[drawn])
}

/** A repeat or a retry. The next round begins at once, unless the last one also began in this pass. */
function again(visit: Visit, node: Node, fresh: boolean, onward: number): number {
  const child = node.children[0]
  const cell = visit.cellAt + node.cell
  if (fresh) visit.grove.cells[cell] = 0
  for (let resumed = isRunning(visit, child); ; resumed = false) {
    const status = runNode(visit, child)
    if (status !== onward) return status
    if (node.count < Number.POSITIVE_INFINITY && ++visit.grove.cells[cell] >= node.count) return status
    if (!resumed) return RUNNING
  }
}

function setTimer(visit: Visit, node: Node): void {
  const sim = visit.sim
  visit.measure('delay', node, node.delay, 0)
  if (!visit.cut) visit.grove.cells[visit.cellAt + node.cell] = sim.tick + ticksIn(sim, visit.amounts[0])
}

const hasElapsed = (visit: Visit, node: Node): boolean =>
  visit.grove.cells[visit.cellAt + node.cell] <= visit.sim.tick

/** The child still runs on the last tick, so one that takes exactly the time allowed is in time. */
function timeout(visit: Visit, node: Node, fresh: boolean): number {
  if (fresh) setTimer(visit, node)
  const status = visit.cut ? UNWINDING : runNode(visit, node.children[0])
  if (status !== RUNNING || !hasElapsed(visit, node)) return status
  visit.abort(node.index + 1, node.end)
  return FAILURE
}

function cooldown(visit: Visit, node: Node, fresh: boolean): number {
  if (fresh && !hasElapsed(visit, node)) {
    visit.skip(node.index + 1, node.end)
    return FAILURE
  }
  const status = runNode(visit, node.children[0])
  if (status === SUCCESS) setTimer(visit, node)
  return status
}

function guard(visit: Visit, node: Node, fresh: boolean): number {
  const holds = visit.call('The guard', node, node.hook as Hook)
  if (visit.cut) return UNWINDING
  if (holds) {
    const status = runNode(visit, node.children[0])
    if (visit.refusal !== node || visit.cut) return status
    visit.refusal = null
  } else if (fresh) visit.skip(node.index + 1, node.end)
  visit.abort(node.index + 1, node.end)
  return FAILURE
}

/** Asks a guard and those above it again, outermost first. */
function guardsHold(visit: Visit, node: Node): boolean {
  if (node.guard !== null && !guardsHold(visit, node.guard)) return false
  if (!visit.call('The guard', node, node.hook as Hook)) visit.refusal = node
  return visit.refusal === null && !visit.cut
}
