import { addEntity, createWorld, hasComponent, removeEntity, type World } from 'bitecs'
import {
  addMachine,
  addSimulation,
  addTree,
  checksum,
  defineEvent,
  defineMachine,
  defineTree,
  getStates,
  getTick,
  getTreeStatus,
  getTrees,
  publish,
  random,
  reloadMachine,
  reloadTree,
  removeTree,
  restore,
  sendNow,
  setTimeScale,
  snapshot,
  type Tree,
  type TreeNode,
} from 'bitstate'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createRig, tick } from './rig.ts'

const Bell = defineEvent('bell')
const once = (root: TreeNode) => defineTree({ id: 'test', loop: false, root })
const hosting = (tree?: Tree) =>
  defineMachine({ id: 'host', initial: 'busy', states: { busy: { tree, onDone: 'done' }, done: {} } })

describe('restore', () => {
  test("saved during the second of a sequence's three children, it resumes there", () => {
    const { world, eid, act, plant, run } = createRig()
    const tree = plant({ sequence: [act('a'), { wait: 50 }, act('c')] })
    expect(run(3)).toEqual(['a', '', ''])
    const bytes = snapshot(world)
    expect(run(4)).toEqual(['', '', 'c', ''])
    removeTree(world, eid, tree)
    restore(world, bytes)
    expect(hasComponent(world, eid, tree)).toBe(true)
    expect(run(4)).toEqual(['', '', 'c', ''])
  })

  test('a tree added after the save is gone, and no hook runs', () => {
    const { world, eid, act, plant, run } = createRig()
    const bytes = snapshot(world)
    const before = checksum(world)
    const tree = plant(act('a', 'running'))
    run()
    restore(world, bytes)
    expect(hasComponent(world, eid, tree)).toBe(false)
    expect(checksum(world)).toBe(before)
    expect(run()).toEqual([''])
  })

  test('progress is found by path; a running node or a tree that is gone is an error that names it', () => {
    const first = createRig()
    first.plant({ sequence: [{ name: 'nap', wait: 30 }, first.act('b')] })
    first.run(2)
    const bytes = snapshot(first.world)

    const { world, act, run } = createRig()
    const untouched = checksum(world)
    expect(() => restore(world, bytes)).toThrow('List the trees')
    expect(() => restore(world, bytes, { trees: [once({ sequence: [act('b')] })] })).toThrow('the wait "nap"')
    expect([checksum(world), getTrees(world)]).toEqual([untouched, []])
    restore(world, bytes, { trees: [once({ sequence: [act('a'), { name: 'nap', wait: 999 }, act('c')] })] })
    expect(run(2)).toEqual(['', 'c'])
  })

  test('a state that has gained a tree since the save starts it', () => {
    const first = createRig()
    addMachine(first.world, first.eid, hosting())
    const { world, eid, act, run } = createRig()
    const machine = hosting(once(act('a')))
    restore(world, snapshot(first.world), { machines: [machine] })
    expect(run()).toEqual(['a'])
    expect(getStates(world, eid, machine)).toEqual(['done'])
  })

  const luck = (world: World, eid: number) => random(world, eid) < 0.8
  const rare = (world: World, eid: number) => !luck(world, eid)
  const { node } = fc.letrec<{ node: TreeNode }>((tie) => {
    const child = tie('node')
    const children = fc.array(child, { minLength: 1, maxLength: 3 })
    const ms = fc.integer({ min: 0, max: 90 })
    const times = fc.constantFrom<number | 'forever'>(2, 3, 'forever')
    const lists = [
      'sequence',
      'selector',
      'reactiveSequence',
      'reactiveSelector',
      'parallel',
      'choose',
      'randomSequence',
      'randomSelector',
    ]
    const leaves: TreeNode[] = [
      { condition: luck },
      { waitFor: Bell, when: luck },
      { action: (world, eid) => (luck(world, eid) ? 'running' : luck(world, eid)), abort: luck },
      { action: (world, eid) => void sendNow(world, (eid % 2) + 1, Bell) },
    ]
    return {
      node: fc.oneof(
        { maxDepth: 4 },
        fc.oneof(fc.constantFrom(...leaves), fc.record({ wait: ms })),
        ...lists.map((kind) => children.map((list) => ({ [kind]: list }) as TreeNode)),
        fc.oneof(fc.record({ repeat: times, child }), fc.record({ retry: times, child })),
        fc.oneof(fc.record({ timeout: ms, child }), fc.record({ cooldown: ms, child })),
        fc.oneof(
          fc.record({ guard: fc.constant(luck), child }),
          fc.record({ until: fc.constant(rare), child }),
        ),
        fc.record({ sequence: children, resume: fc.constant(true) }),
        children.map((list) => ({ scoreSelector: list.map((each) => ({ ...each, score: random })) })),
        fc.oneof(fc.record({ alwaysSucceed: child }), fc.record({ alwaysFail: child })),
      ),
    }
  })

  test('any tree, saved at any tick, goes on as it would have, in the same world or a fresh one', () => {
    const property = fc.property(node, node, fc.nat(25), (alone, hosted, savedAt) => {
      const tree = defineTree({ id: 'alone', root: alone })
      const again = { target: 'busy', reenter: true }
      const busy = { tree: once(hosted), onDone: 'idle', onFailure: again, after: { 150: again } }
      const machine = defineMachine({
        id: 'host',
        initial: 'busy',
        states: { busy, idle: { after: { 20: 'busy' } } },
      })
      const equip = (world: World, eid: number) => {
        addTree(world, eid, tree)
        addMachine(world, eid, machine)
      }
      const play = (world: World, ticks: number) =>
        Array.from({ length: ticks }, () => {
          if (getTick(world) % 7 === 3) publish(world, Bell)
          if (getTick(world) % 5 === 1) setTimeScale(world, 1, [0.3, 0, 1, 2.5][getTick(world) % 4])
          if (getTick(world) % 17 === 9) {
            removeEntity(world, 2)
            equip(world, addEntity(world))
          }
          tick(world)
          return checksum(world)
        })
      const { world, eid } = createRig()
      for (const each of [eid, addEntity(world)]) equip(world, each)
      play(world, savedAt)
      const bytes = snapshot(world)
      const expected = play(world, 20)
      restore(world, bytes)
      expect(play(world, 20)).toEqual(expected)
      const fresh = createWorld()
      addSimulation(fresh, { tickRate: 100 })
      restore(fresh, bytes, { machines: [machine], trees: [tree] })
      expect(play(fresh, 20)).toEqual(expected)
    })
    fc.assert(property, { seed: 5, numRuns: 150 })
  })

  test('a sleeper wakes exactly when a tree that is polled would move on', () => {
    const property = fc.property(node, (child) => {
      const [asleep, polled] = [
        { invert: { invert: child } },
        { guard: () => true, child: { sequence: [child] } },
      ].map((root) => {
        const { world, eid, plant, statuses } = createRig()
        addEntity(world)
        const tree = plant(root)
        return Array.from({ length: 40 }, (_, at) => {
          if (at % 7 === 3) publish(world, Bell)
          if (at % 5 === 1) setTimeScale(world, eid, [0.3, 0, 1, 2.5][at % 4])
          tick(world)
          return `${statuses(tree).split(' ').slice(2)} ${random(world, eid)}`
        })
      })
      expect(asleep).toEqual(polled)
    })
    fc.assert(property, { seed: 5, numRuns: 300 })
  })
})

describe('reloadTree', () => {
  test('progress and deadlines carry over, and both objects keep working', () => {
    const { world, eid, act, plant, run } = createRig()
    const old = plant({ sequence: [{ wait: 30 }, act('old')] })
    run(2)
    const next = once({ sequence: [{ wait: 900 }, act('new', 'running')] })
    reloadTree(world, next)
    expect(run(2)).toEqual(['', 'new'])
    expect([getTrees(world, eid), hasComponent(world, eid, next)]).toEqual([[next], true])
    expect(getTreeStatus(world, eid, old, 'new')).toBe('running')
    removeTree(world, eid, old)
    expect([hasComponent(world, eid, old), hasComponent(world, eid, next)]).toEqual([false, false])
    expect(run()).toEqual(['abort new'])
  })

  test('an entity in a node that is gone is aborted, and starts again', () => {
    const { world, act, plant, run } = createRig()
    plant({ sequence: [act('a'), act('gone', 'running')] })
    run()
    reloadTree(world, once({ sequence: [act('a'), act('b')] }))
    expect(run()).toEqual(['abort gone, a, b'])
  })

  test("reloading a machine reloads its states' trees", () => {
    const { world, eid, act, run } = createRig()
    const machine = hosting(once({ sequence: [act('a'), { wait: 20 }, act('old')] }))
    addMachine(world, eid, machine)
    run()
    reloadMachine(world, hosting(once({ sequence: [act('a'), { wait: 20 }, act('new')] })))
    expect(run(2)).toEqual(['', 'new'])
    expect(getStates(world, eid, machine)).toEqual(['done'])
  })
})
