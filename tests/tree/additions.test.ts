import { addEntity } from 'bitecs'
import {
  addMachine,
  addTree,
  advance,
  defineEvent,
  defineMachine,
  defineTree,
  getContext,
  getTick,
  getTreeStatus,
  removeTree,
  sendNow,
  setTimeScale,
  step,
} from 'bitstate'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createRig, tick } from './rig.ts'

const Leave = defineEvent('leave')

describe('scoreSelector', () => {
  test('tries the highest first, the first of equals, and scores once in a pass', () => {
    const { act, plant, run, finish, log } = createRig()
    const scored = (name, score, ...results) => ({
      ...act(name, ...results),
      score: () => log.push(`${name}?`) && score,
    })
    const tree = plant({
      scoreSelector: [
        scored('a', -5, 'success'),
        scored('b', 2, 'failure'),
        scored('c', 2, 'running', 'failure'),
      ],
    })
    expect(run(2)).toEqual(['a?, b?, c?, b, c', 'c, a?, a'])
    expect(finish(tree)).toMatch('success')
  })

  test('a score that is not a number is an error, and its child is left out', () => {
    const errors: string[] = []
    const { act, plant, run, statuses } = createRig({ onError: ({ message }) => errors.push(message) })
    const tree = plant({
      scoreSelector: [
        { ...act('a'), score: () => Number.NaN },
        { ...act('b', 'failure'), score: -1 },
      ],
    })
    expect([run(), statuses(tree)]).toEqual([['b'], 'failure idle failure'])
    expect(errors).toEqual([expect.stringContaining('a score must be a finite number, but is NaN')])
  })
})

describe.each([
  ['randomSequence', 'success'],
  ['randomSelector', 'failure'],
] as const)('%s', (kind, onward) => {
  const ordersOf = (weights) => {
    const { world, log } = createRig()
    const orders = new Map<number, string>()
    const step = (name, i) => ({
      sequence: [
        { wait: 10 },
        { action: (_, eid) => orders.set(eid, (orders.get(eid) ?? '') + name) && onward },
      ],
      weight: weights?.[i],
    })
    const tree = defineTree({ id: 'chores', loop: false, root: { [kind]: [...'abc'].map(step) } })
    for (let i = 0; i < 1200; i++) addTree(world, addEntity(world), tree)
    for (let i = 0; i < 5; i++) tick(world)
    expect([getTreeStatus(world, 2, tree), log]).toEqual([onward, []])
    const counts = {}
    for (const order of orders.values()) counts[order] = (counts[order] ?? 0) + 1
    return counts
  }

  test('runs each child once, in every order about as often', () => {
    const counts = ordersOf(undefined)
    expect(Object.keys(counts).sort()).toEqual(['abc', 'acb', 'bac', 'bca', 'cab', 'cba'])
    // 200 are expected, with a standard deviation of 13.
    for (const count of Object.values(counts)) expect(Math.abs(count - 200)).toBeLessThan(52)
  })

  test('a weight favours a child, and 0 leaves it out', () => {
    const counts = ordersOf([3, 1, 0])
    expect(Object.keys(counts).sort()).toEqual(['ab', 'ba'])
    // 900 are expected, with a standard deviation of 15.
    expect(Math.abs(counts.ab - 900)).toBeLessThan(60)
  })

  test('stops at the first child that decides', () => {
    const { act, plant, run, finish } = createRig()
    const result = onward === 'success' ? 'failure' : 'success'
    const tree = plant({ [kind]: [act('a', result), act('b', result)] })
    expect(run()[0]).toMatch(/^[ab]$/)
    expect(finish(tree)).toMatch(result)
  })
})

test.each([
  ['alwaysSucceed', 'failure', 'success'],
  ['alwaysSucceed', 'success', 'success'],
  ['alwaysFail', 'failure', 'failure'],
  ['alwaysFail', 'success', 'failure'],
] as const)('%s waits for a child that ends in %s', (kind, result, expected) => {
  const { act, plant, finish } = createRig()
  expect(finish(plant({ [kind]: act('a', 'running', result) }))).toBe(`${expected} at 2`)
})

describe('until', () => {
  test('repeats its child, and aborts it and succeeds once the guard holds', () => {
    const { act, plant, run, statuses } = createRig()
    const tree = plant({ until: (world) => getTick(world) === 3, child: act('a', 'running', 'success') })
    expect([run(3), statuses(tree)]).toEqual([['a', 'a, a', 'abort a'], 'success aborted'])
  })

  test('is asked between actions, and fails if its child does', () => {
    const { act, plant, run, finish, log } = createRig()
    const first = plant({ until: () => log.includes('a'), child: { sequence: [act('a'), act('b')] } })
    expect([run(), finish(first)]).toEqual([['a'], 'success at 2'])
    expect(finish(plant({ until: () => false, child: act('c', 'failure') }, 'other'))).toBe('failure at 3')
  })
})

describe('a sequence with resume', () => {
  test('goes on at the child that was aborted, and starts from the top once it has ended', () => {
    const { world, eid, act, run } = createRig()
    const work = { resume: true, sequence: [act('a'), act('b', 'running', 'success'), act('c')] }
    const root = { reactiveSelector: [{ condition: () => getTick(world) === 2 }, work] }
    addTree(world, eid, defineTree({ id: 'job', root }))
    expect(run(5)).toEqual(['a, b', 'abort b', 'b', 'b, c', 'a, b'])
  })

  test('does not repeat a child that had ended when a guard stopped it', () => {
    const { world, eid, act, run, log } = createRig()
    const root = { guard: () => !log.includes('a'), child: { resume: true, sequence: [act('a'), act('b')] } }
    addTree(world, eid, defineTree({ id: 'job', root }))
    expect(run(2)).toEqual(['a', 'b'])
  })

  test('keeps its place while its state is left', () => {
    const { world, eid, act, run } = createRig()
    const tree = defineTree({ id: 'job', root: { resume: true, sequence: [act('a'), act('b', 'running')] } })
    const states = { work: { tree, on: { leave: 'raid' } }, raid: { after: { 20: 'work' } } }
    addMachine(world, eid, defineMachine({ id: 'worker', initial: 'work', states }))
    run()
    sendNow(world, eid, Leave)
    expect(run(2)).toEqual(['abort b', 'b'])
  })
})

test("a subtree's hooks get its params, or else those from further out, up to the state's", () => {
  const { world, eid, log, run } = createRig()
  const say = (name) => (_, __, ___, params) => log.push(`${name} ${params}`) && 0
  const Go = defineTree(
    {
      id: 'go',
      root: {
        sequence: [
          { condition: { type: 'not', params: { guard: 'isThere' } } },
          { wait: say('wait') },
          { action: { type: 'walk', params: 'own' } },
        ],
      },
    },
    { guards: { isThere: say('guard') }, actions: { walk: (...call) => void say('walk')(...call) } },
  )
  const tree = defineTree({
    id: 'trip',
    root: { sequence: [{ subtree: Go, params: 'well' }, { subtree: Go }] },
  })
  const Trip = defineMachine({ id: 'trip', tree })
  addMachine(
    world,
    eid,
    defineMachine({ id: 'm', initial: 'a', states: { a: { use: Trip, params: 'home' } } }),
  )
  expect(run()).toEqual(['guard well, wait well, walk own, guard home, wait home, walk own'])
})

test("every hook of a state's tree has the machine's context, and a tree that runs alone has none", () => {
  const { world, eid, log, run } = createRig()
  const count = (_, __, { context }) => void context.calls++
  const Ping = defineEvent('ping')
  const tree = defineTree({
    id: 'job',
    root: {
      parallel: [
        { waitFor: Ping, receive: count },
        { start: count, action: () => 'running', abort: count },
      ],
    },
  })
  const states = { busy: { tree, on: { leave: 'idle' } }, idle: {} }
  const Worker = defineMachine({ id: 'a', context: { calls: 0 }, initial: 'busy', states })
  addMachine(world, eid, Worker)
  addMachine(world, eid, defineMachine({ id: 'z', context: { calls: 0 }, on: { ping: {} } }))
  const keys = (_, __, { context }) => void log.push(`[${Object.keys(context)}]`)
  addTree(world, eid, defineTree({ id: 'own', loop: false, root: { waitFor: Ping, receive: keys } }))
  run()
  sendNow(world, eid, Ping)
  sendNow(world, eid, Leave)
  expect([getContext(world, eid, Worker).calls, log]).toEqual([3, ['[]']])
})

describe('setTimeScale', () => {
  test('a running wait ends when the scaled time adds up, however often the scale changes', () => {
    const scales = fc.array(fc.constantFrom(0, 1, 2, 3, 4, 7, 12), { maxLength: 40 })
    const property = fc.property(fc.integer({ min: 1, max: 20 }), scales, (ticks, twelfths) => {
      const { world, eid, plant, statuses } = createRig()
      const tree = plant({ wait: ticks * 10 })
      tick(world)
      for (let i = 0, passed = 0; passed < ticks * 12; i++) {
        expect(statuses(tree)).toBe('running')
        setTimeScale(world, eid, (twelfths[i] ?? 30) / 12)
        passed += twelfths[i] ?? 30
        tick(world)
      }
      expect(statuses(tree)).toBe('success')
    })
    fc.assert(property, { seed: 3, numRuns: 150 })
  })

  test('a timeout slows, and a cooldown stays frozen even while the tree is away', () => {
    const { world, eid, act, plant, run, finish } = createRig()
    setTimeScale(world, eid, 0.5)
    expect(finish(plant({ timeout: 20, child: { waitFor: Leave } }, 'slow'))).toBe('failure at 5')
    const tree = defineTree({ id: 'gun', root: { cooldown: 20, child: act('fire') } })
    addTree(world, eid, tree)
    expect(run()).toEqual(['fire'])
    removeTree(world, eid, tree)
    setTimeScale(world, eid, 0)
    run(9)
    setTimeScale(world, eid, 1)
    addTree(world, eid, tree)
    expect(run(2)).toEqual(['', 'fire'])
  })
})

describe('a world that never runs BehaviorTreeSystem', () => {
  test('is told so once, for a tree alone or in a state', () => {
    const alone = createRig()
    alone.plant({ wait: 10 })
    expect(() => advance(alone.world, 200)).toThrow(/Tree "test" has never run.*Call BehaviorTreeSystem/)
    advance(alone.world, 200)
    const { world, eid } = createRig()
    addMachine(world, eid, defineMachine({ id: 'm', tree: defineTree({ id: 'job', root: { wait: 10 } }) }))
    expect(() => advance(world, 200)).toThrow('Tree "job" has never run')
  })

  test('but one that runs it less often than once a tick is not', () => {
    const { world, plant, statuses } = createRig()
    const tree = plant({ wait: 10 })
    for (let i = 1; i <= 60; i++) (i % 6 === 0 ? tick : step)(world)
    expect(statuses(tree)).toBe('success')
  })
})
