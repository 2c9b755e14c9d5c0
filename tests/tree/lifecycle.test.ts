import {
  addComponent,
  addEntity,
  addPrefab,
  IsA,
  query,
  removeComponent,
  removeEntity,
  type World,
} from 'bitecs'
import {
  addMachine,
  addTree,
  BehaviorTreeSystem,
  BitstateError,
  defineEvent,
  defineMachine,
  defineTree,
  despawn,
  getStates,
  getTreeStatus,
  getTrees,
  raise,
  removeMachine,
  removeTree,
  send,
  sendNow,
  type Tree,
  type TreeNode,
} from 'bitstate'
import { describe, expect, test } from 'vitest'
import { createRig, tick } from './rig.ts'

const Leave = defineEvent('leave')

describe('in a state', () => {
  function hosting(rig: ReturnType<typeof createRig>, root: TreeNode) {
    const tree = defineTree({ id: 'job', root })
    const machine = defineMachine({
      id: 'worker',
      initial: 'busy',
      states: {
        busy: { tree, onDone: 'won', onFailure: 'lost', exit: rig.note('exit'), on: { leave: 'other' } },
        other: { tree: defineTree({ id: 'rest', root: { wait: 9000 } }), onDone: 'won', onFailure: 'lost' },
        won: {},
        lost: {},
      },
    })
    addMachine(rig.world, rig.eid, machine)
    return { tree, machine, state: () => getStates(rig.world, rig.eid, machine).join() }
  }

  test.each([
    ['success', 'won'],
    ['failure', 'lost'],
  ] as const)('%s drives a transition in the same tick', (result, target) => {
    const rig = createRig()
    const { state } = hosting(rig, rig.act('a', 'running', result))
    expect(rig.run(2)).toEqual(['a', 'a, exit'])
    expect(state()).toBe(target)
    expect(getTrees(rig.world, rig.eid)).toEqual([])
  })

  test("leaving aborts the tree before the state's exit", () => {
    const rig = createRig()
    hosting(rig, rig.act('a', 'running'))
    send(rig.world, rig.eid, Leave, { delay: 20 })
    expect(rig.run(3)).toEqual(['a', 'abort a, exit', ''])
  })

  test.each([raise, sendNow])(
    'the tree ends in the tick in which its state is left: the result is void',
    (post) => {
      const rig = createRig()
      const { state } = hosting(rig, { action: (world, eid) => void post(world, eid, Leave) })
      rig.run(3)
      expect(state()).toBe('other')
    },
  )

  test('nor does a new visit to the same state see it', () => {
    const { world, eid, log, note, run } = createRig()
    const tree = defineTree({ id: 'job', root: { action: { type: 'raise', params: { event: 'leave' } } } })
    const busy = {
      tree,
      entry: note('entry'),
      onDone: 'won',
      on: { leave: { target: 'busy', reenter: true } },
    }
    const machine = defineMachine({ id: 'worker', initial: 'busy', states: { busy, won: {} } })
    addMachine(world, eid, machine)
    log.length = 0
    expect(run(2)).toEqual(['entry', 'entry'])
    expect(getStates(world, eid, machine)).toEqual(['busy'])
  })

  test('a tree hears an event that a machine of the entity takes too, and one that none takes', () => {
    const { world, eid, note, act, run } = createRig()
    const Ping = defineEvent('ping')
    const root = { sequence: [{ waitFor: Leave }, act('a'), { waitFor: Ping }, act('b')] }
    const states = { busy: { tree: defineTree({ id: 'job', root }) } }
    addMachine(world, eid, defineMachine({ id: 'ear', initial: 'busy', states }))
    const flip = { x: { on: { leave: 'y' } }, y: { entry: note('y') } }
    addMachine(world, eid, defineMachine({ id: 'flip', initial: 'x', states: flip }))
    send(world, eid, Leave, { delay: 20 })
    send(world, eid, Ping, { delay: 30 })
    expect(run(3)).toEqual(['', 'y, a', 'b'])
  })

  test('a raised event waits for the end of the pass', () => {
    const rig = createRig()
    hosting(rig, {
      sequence: [{ action: (world, eid) => raise(world, eid, Leave) }, rig.act('b', 'running')],
    })
    expect(rig.run()).toEqual(['b, abort b, exit'])
  })

  test('with no transition for its result, the tree runs once', () => {
    const { world, eid, act, run } = createRig()
    const tree = defineTree({ id: 'job', root: act('a') })
    addMachine(world, eid, defineMachine({ id: 'worker', initial: 'busy', states: { busy: { tree } } }))
    expect(run(2)).toEqual(['a', ''])
    expect(getTreeStatus(world, eid, tree)).toBe('success')
  })

  test('addTree refuses a tree that a state runs, and removeTree leaves it alone', () => {
    const rig = createRig()
    const { tree } = hosting(rig, rig.act('a', 'running'))
    expect(() => addTree(rig.world, rig.eid, tree)).toThrow('already runs tree "job" in state "busy"')
    removeTree(rig.world, rig.eid, tree)
    expect(rig.run()).toEqual(['a'])
  })

  test('removing the machine through bitecs drops the tree with no hook', () => {
    const rig = createRig()
    const { machine } = hosting(rig, rig.act('a', 'running'))
    rig.run()
    removeComponent(rig.world, rig.eid, machine)
    expect(rig.run()).toEqual([''])
  })
})

describe('removal', () => {
  const ways: [string, (world: World, eid: number, tree: Tree) => void, string][] = [
    ['removeTree', removeTree, ', abort a'],
    ['despawn', despawn, ', abort a'],
    ['removeEntity', (world, eid) => removeEntity(world, eid), ''],
    ['removeComponent', removeComponent, ''],
  ]
  const places: [string, (hook: () => true) => TreeNode][] = [
    ['an action', (action) => ({ action })],
    ['a start hook', (start) => ({ start, action: () => expect.unreachable() })],
    ['a condition', (condition) => ({ condition })],
    ['a guard', (guard) => ({ guard, child: { action: () => expect.unreachable() } })],
    ['a delay', (hook) => ({ timeout: () => Number(hook()), child: { action: () => expect.unreachable() } })],
    [
      'a weight',
      (hook) => ({ choose: [{ weight: () => Number(hook()), action: () => expect.unreachable() }] }),
    ],
  ]

  describe.each(ways)('%s', (_, remove, aborts) => {
    test.each(places)('inside %s ends the pass', (__, nodeWith) => {
      const { world, eid, act, plant, run } = createRig()
      const hook = () => {
        remove(world, eid, tree)
        return true as const
      }
      const tree: Tree = plant({ parallel: [act('a', 'running'), nodeWith(hook), act('b')] })
      expect(run(2)).toEqual([`a${aborts}`, ''])
      expect([...query(world, [tree])]).toEqual([])
    })

    test('inside an abort hook runs no hook twice', () => {
      const { world, eid, log, act, plant, run } = createRig()
      const abort = () => {
        log.push('first')
        remove(world, eid, tree)
      }
      const tree: Tree = plant({ parallel: [{ action: () => 'running', abort }, act('a', 'running')] })
      run()
      removeTree(world, eid, tree)
      expect(run()).toEqual([`first${aborts}`])
    })
  })

  test.each(['despawn', 'removeMachine', 'leaving'])(
    "%s runs every abort of a state's tree, though each despawns",
    (how) => {
      const { world, eid, log, run } = createRig()
      const busy = (name: string): TreeNode => ({
        action: () => 'running',
        abort: () => log.push(name) && despawn(world, eid),
      })
      const tree = defineTree({ id: 'job', root: { parallel: [...'abc'].map(busy) } })
      const states = { on: { tree, exit: () => log.push('exit'), on: { leave: 'off' } }, off: {} }
      const machine = defineMachine({ id: 'm', initial: 'on', states })
      addMachine(world, eid, machine)
      run()
      if (how === 'leaving') sendNow(world, eid, Leave)
      else if (how === 'despawn') despawn(world, eid)
      else removeMachine(world, eid, machine)
      expect(log).toEqual(['a', 'b', 'c', 'exit'])
    },
  )

  test('despawn runs the aborts and exits of whatever its hooks add or remove', () => {
    const { world, eid, log, note, act, plant, run } = createRig()
    const Late = defineMachine({ id: 'late', entry: note('entry'), exit: note('exit') })
    const abort = () => {
      removeTree(world, eid, second)
      plant(act('unstarted'), 'a')
      addMachine(world, eid, Late)
    }
    plant({ action: () => 'running', abort }, 'b')
    const second = plant(act('c', 'running'), 'c')
    plant(act('d', 'running'), 'd')
    run()
    despawn(world, eid)
    expect(log).toEqual(['abort c', 'entry', 'abort d', 'exit'])
  })

  test('a newcomer with a reused id inherits no wait, cooldown or event', () => {
    const { world, eid, act, plant, run } = createRig()
    const root = {
      sequence: [{ cooldown: 900, child: act('a') }, { parallel: [{ wait: 20 }, { waitFor: Leave }] }],
    }
    const tree = plant(root)
    run()
    removeEntity(world, eid)
    expect(addEntity(world)).toBe(eid)
    expect(sendNow(world, eid, Leave)).toBe(false)
    expect(run(3)).toEqual(['', '', ''])
    addTree(world, eid, tree)
    expect(run()).toEqual(['a'])
  })
})

test('trees run by id and then by ascending entity; one added meanwhile waits for the next run', () => {
  const { world, log, run } = createRig()
  const named = (id: string) => defineTree({ id, root: { action: (_, who) => void log.push(id + who) } })
  const [a, b] = [named('a'), named('b')]
  const [second, third] = [addEntity(world), addEntity(world)]
  addTree(world, third, b)
  addTree(world, second, b)
  addTree(world, third, a)
  addTree(world, second, defineTree({ id: 'aa', loop: false, root: { action: () => addTree(world, 1, b) } }))
  expect(run(2)).toEqual(['a3, b2, b3', 'a3, b1, b2, b3'])
})

test('a hook may add enough entities to grow the columns in mid-pass', () => {
  const { world, act, plant, run, statuses } = createRig()
  const spawn = () => {
    for (let i = 0; i < 3000; i++) addTree(world, addEntity(world), tree)
  }
  const tree: Tree = plant({ sequence: [{ action: spawn }, act('a'), { wait: 50 }] })
  expect(run()).toEqual(['a'])
  expect(statuses(tree)).toBe('running success success running')
})

test("a tree is a component: added through bitecs or a prefab it runs, and the prefab doesn't", () => {
  const { world, eid, log, run } = createRig()
  const tree = defineTree({ id: 'say', root: { action: (_, who) => void log.push(`${who}`) } })
  const prefab = addPrefab(world)
  addTree(world, prefab, tree)
  addComponent(world, eid, tree)
  addEntity(world, IsA(prefab))
  expect(run()).toEqual(['1, 3'])
})

describe('errors', () => {
  test('an action that throws fails, the others go on, and the system then throws with the place', () => {
    const { world, log, act, plant } = createRig()
    const cause = new Error('boom')
    const explode = () => {
      throw cause
    }
    const tree = plant({ selector: [{ name: 'risky', action: explode }, act('fallback')] })
    addTree(world, addEntity(world), tree)
    const message =
      'The action "explode" in tree "test", node "risky", entity 1, event "bitstate.tick" threw: boom'
    expect(() => tick(world)).toThrow(expect.objectContaining({ name: 'BitstateError', message, cause }))
    expect(log).toEqual(['fallback', 'fallback'])
  })

  test.each<[TreeNode, string]>([
    [{ action: () => 'done' as 'success' }, 'not "done"'],
    [{ action: (() => Promise.resolve()) as () => void }, 'not a promise'],
    [{ condition: () => Promise.resolve(true) as never }, 'returned a promise'],
    [{ wait: () => Number.NaN }, 'a delay must be a number from 0 up, but is NaN'],
    [{ choose: [{ weight: () => -1, wait: 0 }] }, 'a weight must be a number from 0 up, but is -1'],
    [{ action: BehaviorTreeSystem }, 'cannot run inside a hook'],
  ])('a bad answer goes to onError: %#', (root, message) => {
    const errors: Error[] = []
    const { plant, run } = createRig({ onError: (error) => errors.push(error) })
    plant(root)
    run(2)
    expect(errors.map((error) => error.message)).toEqual([expect.stringContaining(message)])
  })

  test('bad arguments throw, and reads accept a removed entity', () => {
    const { world, eid, plant } = createRig()
    const tree = plant({ sequence: [{ wait: 5 }] })
    expect(() => addTree(world, 99, tree)).toThrow('entity 99 does not exist')
    expect(() => addTree(world, eid, {} as Tree)).toThrow('expected a tree made by defineTree')
    expect(() => plant({ wait: 5 })).toThrow('another tree with the id "test"')
    expect(() => getTreeStatus(world, eid, tree, 'wiat')).toThrow('Its paths: "wait"')
    removeEntity(world, eid)
    removeTree(world, eid, tree)
    expect(getTreeStatus(world, eid, tree)).toBe('idle')
  })

  const define = defineTree as (config: unknown, implementations?: unknown) => Tree
  const nested = (depth: number): TreeNode => (depth === 0 ? { wait: 1 } : { invert: nested(depth - 1) })
  const doubling = Object.fromEntries(
    Array.from({ length: 13 }, (_, i) => [i, { parallel: Array(9).fill({ subtree: `${i + 1}` }) }]),
  )

  test.each<[object, string]>([
    [{}, 'root: expected a node'],
    [{ root: { sequnce: [] } }, 'root.sequnce: there is no kind of node "sequnce"'],
    [{ root: { sequence: [] } }, 'needs at least one child'],
    [{ root: { wait: 1, invert: { wait: 1 } } }, 'a node is of one kind'],
    [{ root: { sequence: [{ wait: -1 }] } }, 'root.sequence.0.wait: expected 0 or more milliseconds'],
    [{ root: { action: 'toString' } }, 'there is no action "toString"'],
    [{ root: { repeat: 1.5, child: { wait: 1 } } }, 'root.repeat: expected a whole number'],
    [{ root: { timeout: 5 } }, 'root.child: expected a node'],
    [{ root: { parallel: [{ wait: 1 }], need: 2 } }, 'root.need: expected a whole number from 1 to 1'],
    [{ root: { choose: [{ wait: 1, weight: 1 }, { wait: 1 }] } }, 'if one child has a weight, all must'],
    [{ root: { wait: 1, weight: 1 } }, 'only a child of choose'],
    [{ root: { sequence: Array(2).fill({ wait: 1, name: 'x' }) } }, 'already called "x"'],
    [{ root: { wait: 1, score: 1 } }, 'root.score: only a child of scoreSelector'],
    [
      { root: { scoreSelector: [{ wait: 1 }] } },
      'root.scoreSelector.0: each child of scoreSelector needs a score',
    ],
    [
      { root: { randomSequence: [{ wait: 1, weight: 1 }, { wait: 1 }] } },
      'if one child has a weight, all must',
    ],
    [{ root: { sequence: [{ wait: 1 }], resume: 1 } }, 'root.resume: expected true or false'],
    [{ root: { selector: [{ wait: 1 }], resume: true } }, 'root.resume: there is no key'],
    [{ root: { subtree: 'a', params() {} }, subtrees: { a: { wait: 1 } } }, 'a function is never called'],
    [{ root: { waitFor: '*' } }, 'waits for one event'],
    [{ root: { subtree: 'a' }, subtrees: { a: { invert: { subtree: 'a' } } } }, 'contains itself'],
    [{ root: { wait: 1 }, subtrees: { spare: { wait: 'x' } } }, 'subtrees.spare.wait: there is no delay "x"'],
    [{ root: nested(32) }, 'at most 32 deep'],
    [{ root: { subtree: '0' }, subtrees: { ...doubling, 13: { wait: 1 } } }, 'at most 4096 nodes'],
  ])('a definition is refused with the path of its mistake: %#', (config, message) => {
    expect(() => define({ id: 'bad', ...config })).toThrow(BitstateError)
    expect(() => define({ id: 'bad', ...config })).toThrow(message)
  })

  test('one error lists every mistake', () => {
    expect(() => define({ root: { sequence: [{ action: 'a' }, { condition: 'b' }] } })).toThrow(
      'has 3 mistakes',
    )
  })
})
