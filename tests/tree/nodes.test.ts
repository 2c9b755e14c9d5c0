import { addEntity, type World } from 'bitecs'
import {
  addTree,
  advance,
  defineEvent,
  defineTree,
  type EventOf,
  getTick,
  getTreeStatus,
  publish,
  random,
  removeTree,
  send,
  sendNow,
} from 'bitstate'
import { describe, expect, test } from 'vitest'
import { createRig, tick } from './rig.ts'

const yes = () => true
const no = () => false

describe('composites', () => {
  test('a sequence resumes at its running child and stops at a failure', () => {
    const { act, plant, run, statuses } = createRig()
    const tree = plant({ sequence: [act('a'), act('b', 'running', 'failure'), act('c')] })
    expect(run(3)).toEqual(['a, b', 'b', ''])
    expect(statuses(tree)).toBe('failure success failure idle')
  })

  test("a selector's first child is refused by its guard: the second runs once", () => {
    const { act, plant, run } = createRig()
    plant({ selector: [{ guard: no, child: act('a') }, act('b'), act('c')] })
    expect(run(2)).toEqual(['b', ''])
  })

  test.each([
    ['reactiveSelector', 'failure'],
    ['reactiveSequence', 'success'],
  ] as const)('an earlier child of a %s starts running: the later is aborted once', (kind, onward) => {
    const { world, act, plant, run, statuses } = createRig()
    const children = [{ action: () => (getTick(world) < 3 ? onward : 'running') }, act('b', 'running')]
    const tree = plant(
      kind === 'reactiveSelector' ? { reactiveSelector: children } : { reactiveSequence: children },
    )
    expect(run(5)).toEqual(['b', 'b', 'abort b', '', ''])
    expect(statuses(tree)).toBe('running running aborted')
  })

  test('a reactive sequence watches its condition during a wait', () => {
    const { world, plant, finish } = createRig()
    const tree = plant({ reactiveSequence: [{ condition: () => getTick(world) < 5 }, { wait: 1000 }] })
    expect(finish(tree)).toBe('failure at 5')
  })

  test('a parallel ends once enough children succeed, or too many fail', () => {
    for (const [need, expected, last] of [
      [1, 'success at 2', 'abort c'],
      [2, 'success at 3', 'c'],
      [3, 'failure at 1', 'abort c'],
    ] as const) {
      const { act, plant, finish, log } = createRig()
      const children = [
        act('a', 'failure'),
        act('b', 'running', 'success'),
        act('c', 'running', 'running', 'success'),
      ]
      expect(finish(plant({ parallel: children, need }))).toBe(expected)
      expect(log.filter((line) => line === 'a')).toHaveLength(1)
      expect(log.at(-1)).toBe(last)
    }
  })

  test('weights 50, 30, 20 and 0 come out within a point in 100,000 draws', () => {
    const { world, eid } = createRig()
    const counts = [0, 0, 0, 0]
    const choose = [50, () => 30, 20, 0].map((weight, i) => ({ weight, action: () => void counts[i]++ }))
    addTree(world, eid, defineTree({ id: 'dice', root: { choose } }))
    for (let i = 0; i < 100_000; i++) tick(world)
    for (const [i, share] of [50, 30, 20].entries())
      expect(Math.abs(counts[i] / 1000 - share)).toBeLessThan(1)
    expect(counts[3]).toBe(0)
  })

  test("a choice comes from the entity's own stream and holds while its child runs", () => {
    const draws = (disturbed: boolean) => {
      const { world, eid, act, run } = createRig()
      const other = addEntity(world)
      const choose = [act('a', 'running', 'success'), act('b', 'running', 'success')]
      addTree(world, eid, defineTree({ id: 'dice', root: { choose } }))
      return Array.from({ length: 20 }, () => {
        if (disturbed) random(world, other) + random(world)
        return run(2).join('')
      })
    }
    expect(new Set(draws(false))).toEqual(new Set(['aa', 'bb']))
    expect(draws(true)).toEqual(draws(false))
  })

  test('a choice among weights of 0 fails', () => {
    const { act, plant, finish } = createRig()
    expect(finish(plant({ choose: [{ weight: 0, ...act('a') }] }))).toBe('failure at 1')
  })
})

describe('decorators', () => {
  test('invert swaps the results and passes on running', () => {
    const { act, plant, finish } = createRig()
    const root = { sequence: [{ invert: { condition: no } }, { invert: act('a', 'running', 'success') }] }
    expect(finish(plant(root))).toBe('failure at 2')
  })

  test('a repeated wait does not drift, and a child that takes no time runs once a tick', () => {
    const slow = createRig()
    expect(slow.finish(slow.plant({ repeat: 3, child: { wait: 100 } }))).toBe('success at 31')
    const { act, plant, run } = createRig()
    plant({ repeat: 'forever', child: { repeat: 'forever', child: act('a') } })
    expect(run(3)).toEqual(['a', 'a', 'a'])
  })

  test('retry gives up after its attempts, and stops at a success', () => {
    const { act, plant, finish } = createRig()
    expect(finish(plant({ retry: 3, child: act('a', 'failure') }))).toBe('failure at 3')
    const { world, ...lucky } = createRig()
    expect(lucky.finish(lucky.plant({ retry: 5, child: { condition: () => getTick(world) === 2 } }))).toBe(
      'success at 2',
    )
  })

  test('a timeout aborts a slow child, and allows one that takes exactly its time', () => {
    const { act, plant, run } = createRig()
    plant({ timeout: 20, child: act('a', 'running') })
    expect(run(4)).toEqual(['a', 'a', 'a, abort a', ''])
    for (const [wait, expected] of [
      [100, 'success at 11'],
      [101, 'failure at 11'],
    ] as const) {
      const rig = createRig()
      expect(rig.finish(rig.plant({ timeout: 100, child: { wait } }))).toBe(expected)
    }
  })

  test('a cooldown refuses after a success, even if the tree is started again', () => {
    const { world, eid, act, run } = createRig()
    const tree = defineTree({
      id: 'gun',
      root: { selector: [{ cooldown: 30, child: act('fire') }, act('no')] },
    })
    addTree(world, eid, tree)
    expect(run(4)).toEqual(['fire', 'no', 'no', 'fire'])
    removeTree(world, eid, tree)
    addTree(world, eid, tree)
    expect(run(3)).toEqual(['no', 'no', 'fire'])
  })

  test("an action makes its ancestor's guard false: the next action does not run", () => {
    const { act, plant, run, statuses } = createRig()
    let allowed = true
    const spoil = () => {
      allowed = false
    }
    const inner = { guard: yes, child: { parallel: [act('a', 'running'), { action: spoil }, act('b')] } }
    const tree = plant({ selector: [{ guard: () => allowed, child: inner }, act('c')] })
    expect(run(2)).toEqual(['a, abort a, c', ''])
    expect(statuses(tree)).toBe('success failure aborted aborted aborted success idle success')
  })

  test('a guard is asked on every tick of a wait below it', () => {
    const { world, plant, finish } = createRig()
    expect(finish(plant({ guard: () => getTick(world) < 7, child: { wait: 1000 } }))).toBe('failure at 7')
  })

  test('a subtree keeps its own names, and each use has its own progress', () => {
    const { world, eid, note, run } = createRig()
    const inner = defineTree(
      { id: 'inner', root: { sequence: [{ wait: 10 }, { action: 'say' }] } },
      { actions: { say: note('inner') } },
    )
    const outer = defineTree(
      {
        id: 'outer',
        loop: false,
        root: { sequence: [{ subtree: inner }, { subtree: 'local' }, { subtree: 'given' }] },
        subtrees: { local: { action: 'say' } },
      },
      { actions: { say: note('outer') }, trees: { given: inner } },
    )
    addTree(world, eid, outer)
    expect(run(4)).toEqual(['', 'inner, outer', 'inner', ''])
    expect(outer.nodes.map(({ path }) => path)).toContain('given.sequence.say')
  })
})

describe('waiting', () => {
  test.each([7, 1000 / 60, 100, 310])('three 100 ms waits take 300 ms with frames of %d ms', (frameMs) => {
    const { world, plant } = createRig({ tickRate: 60 })
    const ticks: number[] = []
    const stamp = { action: (at: World) => void ticks.push(getTick(at)) }
    plant({ sequence: [stamp, { wait: 100 }, { wait: 100 }, { wait: 100 }, stamp] })
    for (let ms = 0; ms < 400; ms += frameMs) advance(world, frameMs, { tick })
    expect(((ticks[1] - ticks[0]) * 1000) / 60).toBe(300)
  })

  test('a wait of 0 takes no time, and a function is asked once', () => {
    const { plant, finish } = createRig()
    let asked = 0
    expect(finish(plant({ sequence: [{ wait: 0 }, { wait: () => 50 + asked++ }] }))).toBe('success at 6')
    expect(asked).toBe(1)
  })

  const Knock = defineEvent('knock', { times: 'number' })

  test('waitFor takes the first event that its guard accepts, and none from before it began', () => {
    const { world, eid, log, act, plant, run } = createRig()
    const when = (_: World, __: number, { data }: EventOf<typeof Knock>) => data.times > 1
    plant({
      sequence: [
        { waitFor: Knock, when, receive: (_, __, { data }) => log.push(`got ${data.times}`) },
        act('open'),
      ],
    })
    send(world, eid, Knock, { data: { times: 9 } })
    expect(run(2)).toEqual(['', ''])
    for (const times of [1, 2, 3]) send(world, eid, Knock, { data: { times } })
    expect(run(2)).toEqual(['got 2, open', ''])
  })

  test('a published event reaches those who wait in ascending order, and one who takes it ends a chain', () => {
    const { world, eid, log, run } = createRig()
    const tree = defineTree({
      id: 'ear',
      root: { waitFor: 'knock', receive: (_, who) => log.push(`${who}`) },
    })
    const [second, third] = [addEntity(world), addEntity(world)]
    for (const who of [third, second]) addTree(world, who, tree)
    run()
    publish(world, Knock, { data: { times: 1 } })
    expect(run(2)).toEqual(['2, 3', ''])
    expect(sendNow(world, eid, Knock, { data: { times: 1 }, via: (_, who) => (who + 1) % 4 })).toBe(true)
    expect(log).toEqual(['2'])
  })

  test('a waitFor that timed out no longer listens', () => {
    const { world, eid, plant, finish } = createRig()
    expect(finish(plant({ timeout: 50, child: { waitFor: Knock } }))).toBe('failure at 6')
    expect(sendNow(world, eid, Knock, { data: { times: 1 } })).toBe(false)
  })
})

test('one tree finishes three times on two entities: the same trace each time, and an unchanged definition', () => {
  const { world, eid, act, run } = createRig()
  const tree = defineTree({
    id: 'again',
    root: {
      sequence: [
        { repeat: 2, child: act('a') },
        { parallel: [act('b', 'running', 'success'), { wait: 20 }] },
        { invert: { retry: 2, child: act('c', 'failure') } },
      ],
    },
  })
  const before = JSON.stringify(tree)
  const once = ['a', 'a, b', 'b', 'c', 'c']
  for (const who of [eid, addEntity(world)]) {
    addTree(world, who, tree)
    expect(run(15)).toEqual([...once, ...once, ...once])
    expect(getTreeStatus(world, who, tree)).toBe('success')
    removeTree(world, who, tree)
  }
  expect(JSON.stringify(tree)).toBe(before)
})
