// Random trees of the nodes that both libraries have, run on the same script of answers.
import { addTree, defineTree, getTick, getTreeStatus, type TreeNode } from 'bitstate'
import fc from 'fast-check'
import { BehaviourTree, State } from 'mistreevous'
import { expect, test } from 'vitest'
import { createRig, type Result, tick } from './rig.ts'

const TICK_MS = 10
const STATES = { success: State.SUCCEEDED, failure: State.FAILED, running: State.RUNNING }

/** `script` is a leaf's or a guard's answers, used round and round. */
type Shape = { kind: string; count: number; script: number[]; children: Shape[] }

function shapes(leaves: string[], decorators: string[], composites: string[]): fc.Arbitrary<Shape> {
  const shape = (kinds: string[], children: fc.Arbitrary<Shape[]>) =>
    fc.record({
      kind: fc.constantFrom(...kinds),
      count: fc.integer({ min: 1, max: 3 }),
      script: fc.array(fc.nat(4), { minLength: 1, maxLength: 7 }),
      children,
    })
  const upTo = (depth: number): fc.Arbitrary<Shape> => {
    const leaf = shape(leaves, fc.constant([]))
    if (depth === 0) return leaf
    const below = upTo(depth - 1)
    const composite = shape(composites, fc.array(below, { minLength: 1, maxLength: 4 }))
    return fc.oneof(leaf, shape(decorators, fc.tuple(below)), composite, composite)
  }
  return upTo(4)
}

/** One library's hooks. An action's answer follows its calls; a guard's the tick and, if `fickle`, the actions run. */
function createAgent(now: () => number, fickle: boolean) {
  const log: string[] = []
  const calls: number[] = []
  let actions = 0
  const next = (id: number, script: number[]) => {
    calls[id] = (calls[id] ?? 0) + 1
    log.push(`call ${id}`)
    return script[calls[id] % script.length]
  }
  return {
    log,
    act(id: number, script: number[]): Result {
      if (fickle) actions++
      return (['success', 'success', 'running', 'running', 'failure'] as const)[next(id, script)]
    },
    ask: (id: number, script: number[]) => next(id, script) < 3,
    holds: (script: number[]) => script[(now() + actions) % script.length] < 4,
  }
}
type Agent = ReturnType<typeof createAgent>

function ours({ kind, count, script, children }: Shape, agent: Agent, ids = { next: 0 }): TreeNode {
  const id = ids.next++
  const all = children.map((child) => ours(child, agent, ids))
  const [child] = all
  const note = (what: string) => () => agent.log.push(`${what} ${id}`)
  const forms: Record<string, TreeNode> = {
    action: { action: () => agent.act(id, script), start: note('start'), abort: note('abort') },
    condition: { condition: () => agent.ask(id, script) },
    wait: { wait: count * TICK_MS },
    sequence: { sequence: all },
    selector: { selector: all },
    parallel: { parallel: all },
    race: { parallel: all, need: 1 },
    lotto: { choose: all.map((node, i) => ({ ...node, weight: i === count % all.length ? 1 : 0 })) },
    flip: { invert: child },
    while: { guard: () => agent.holds(script), child },
    repeat: { repeat: count, child },
    retry: { retry: count, child },
  }
  return forms[kind]
}

function theirs(shape: Shape, agent: Agent, hooks: Record<string, unknown>, ids = { next: 0 }): object {
  const { kind, count, script, children } = shape
  const id = ids.next++
  const all = children.map((child) => theirs(child, agent, hooks, ids))
  const hook = (name: string, run: (end: { aborted: boolean }) => unknown) => {
    hooks[name + id] = run
    return { call: name + id }
  }
  const forms: Record<string, object> = {
    action: {
      ...hook('act', () => STATES[agent.act(id, script)]),
      entry: hook('start', () => agent.log.push(`start ${id}`)),
      exit: hook('end', ({ aborted }) => aborted && agent.log.push(`abort ${id}`)),
    },
    condition: hook('ask', () => agent.ask(id, script)),
    wait: { duration: count * TICK_MS + TICK_MS / 2 },
    lotto: { children: [all[count % all.length]] },
    flip: { child: all[0] },
    while: { type: 'sequence', children: all, while: hook('holds', () => agent.holds(script)) },
    repeat: { child: all[0], iterations: count },
    retry: { child: all[0], attempts: count },
  }
  return { type: kind, ...(forms[kind] ?? { children: all }) }
}

/** Runs both to their first result. `stamped` also logs the end of each tick. */
function compare(shape: Shape, stamped: boolean, fickle = false): void {
  const { world, eid } = createRig()
  const mine = createAgent(() => getTick(world), fickle)
  const tree = defineTree({ id: 'random', root: ours(shape, mine) })
  addTree(world, eid, tree)
  do {
    tick(world)
    if (stamped) mine.log.push('tick')
  } while (getTreeStatus(world, eid, tree) === 'running' && (!stamped || getTick(world) < 60))

  let ticks = 0
  const other = createAgent(() => ticks, fickle)
  const hooks = {}
  const definition = { type: 'root', child: theirs(shape, other, hooks) }
  const peer = new BehaviourTree(definition as never, hooks, { getDeltaTime: () => TICK_MS / 1000 })
  do {
    ticks++
    peer.step()
    if (stamped) other.log.push('tick')
  } while (peer.isRunning() && (!stamped || ticks < 60))

  expect(mine.log).toEqual(other.log)
  expect(STATES[getTreeStatus(world, eid, tree) as Result]).toBe(peer.getState())
}

test('every call, abort and result agrees tick for tick', () => {
  const trees = shapes(
    ['action', 'action', 'condition', 'wait'],
    ['flip', 'while'],
    ['sequence', 'selector', 'parallel', 'race', 'lotto'],
  )
  fc.assert(
    fc.property(trees, (shape) => compare(shape, true)),
    { seed: 5, numRuns: 1000 },
  )
})

// No parallels here: if a guard refuses on the tick that one began, mistreevous does not abort its children.
test('so they do when actions change what the guards answer', () => {
  const trees = shapes(['action', 'action', 'wait'], ['while', 'while', 'flip'], ['sequence', 'selector'])
  fc.assert(
    fc.property(trees, (shape) => compare(shape, true, true)),
    { seed: 5, numRuns: 1000 },
  )
})

// mistreevous spends a tick between rounds and one after the last, so only the order is compared.
test('with repeat and retry, the order of calls and the result agree', () => {
  const ends = ({ script, children }: Shape): Shape['script'] =>
    children.length > 0 ? script : [...script, 0]
  const ending = (shape: Shape): Shape => ({
    ...shape,
    script: ends(shape),
    children: shape.children.map(ending),
  })
  const trees = shapes(
    ['action', 'condition', 'wait'],
    ['flip', 'repeat', 'retry'],
    ['sequence', 'selector', 'lotto'],
  )
  fc.assert(
    fc.property(trees, (shape) => compare(ending(shape), false)),
    { seed: 5, numRuns: 1000 },
  )
})
