// What a new definition, by reload or across a save, leaves of the old one.
import { addEntity, hasComponent } from 'bitecs'
import {
  addMachine,
  addTree,
  checksum,
  defineEvent,
  defineMachine,
  defineTree,
  getStates,
  getTrees,
  reloadMachine,
  reloadTree,
  restore,
  sendNow,
  snapshot,
} from 'bitstate'
import { describe, expect, test } from 'vitest'
import { createRig } from './rig.ts'

const Go = defineEvent('go')
const job = (root, id = 'job') => defineTree({ id, loop: false, root })
const npc = (tree?, state = 'work') =>
  defineMachine({ id: 'npc', initial: state, states: { [state]: { tree, on: { go: 'rest' } }, rest: {} } })

describe('reloads', () => {
  test("going back to an earlier machine goes back to its tree, and that machine's saves open", () => {
    const { world, eid, act, run } = createRig()
    const [first, second] = ['dig', 'chop'].map((name) => npc(job({ sequence: [act(name, 'running')] })))
    addMachine(world, eid, first)
    run()
    const bytes = snapshot(world)
    reloadMachine(world, second)
    run()
    reloadMachine(world, first)
    restore(world, bytes)
    expect(run()).toEqual(['abort chop, dig'])
  })

  test('a machine that is reloaded with the tree that it had does not undo reloadTree', () => {
    const { world, eid, act, run } = createRig()
    const tree = job(act('old', 'running'))
    addMachine(world, eid, npc(tree))
    reloadTree(world, job(act('edited', 'running')))
    reloadMachine(world, npc(tree))
    expect(run()).toEqual(['edited'])
  })

  test('a tree that is reloaded before its first use is the one that runs, alone or in a state', () => {
    const { world, eid, act, run } = createRig()
    const edited = job(act('edited'))
    reloadTree(world, edited)
    const imported = job(act('imported'))
    addTree(world, eid, imported)
    addMachine(world, addEntity(world), npc(job(act('hosted'))))
    expect(run()).toEqual(['edited, edited'])
    expect([hasComponent(world, eid, imported), hasComponent(world, eid, edited)]).toEqual([true, true])
  })

  test.each([
    ['the same nodes', () => [{ waitFor: Go }, { wait: 900 }], ['', 'heard']],
    ['a new child to start', (act) => [{ waitFor: Go }, { wait: 900 }, act('new')], ['new, heard', '']],
  ])('with %s, a reload and a restore leave the same entities asleep', (_, childrenOf, expected) => {
    const { world, eid, act, note, run } = createRig()
    const soldier = (children) =>
      job(
        { sequence: [{ parallel: children, need: children.length - 1 }, { action: note('heard') }] },
        'soldier',
      )
    addTree(world, eid, soldier([{ waitFor: Go }, { wait: 900 }]))
    run()
    reloadTree(world, soldier(childrenOf(act)))
    addTree(world, addEntity(world), job({ action: () => void sendNow(world, eid, Go) }, 'captain'))
    const bytes = snapshot(world)
    expect(run(2)).toEqual(expected)
    restore(world, bytes)
    expect(run(2)).toEqual(expected)
  })

  test('a tree that is taken out of its state leaves nothing, and its id is free again', () => {
    const rootOf = ({ act }) => ({ sequence: [{ cooldown: 900, child: act('a') }, { waitFor: Go }] })
    const [rig, never] = [createRig(), createRig()]
    addMachine(rig.world, rig.eid, npc(job(rootOf(rig))))
    addMachine(never.world, never.eid, npc())
    for (const each of [rig, never]) each.run()
    reloadMachine(rig.world, npc())
    expect([getTrees(rig.world), checksum(rig.world)]).toEqual([[], checksum(never.world)])
    addTree(rig.world, rig.eid, job(rootOf(rig)))
    expect(rig.run()).toEqual(['a'])
  })

  test("a state that is renamed keeps its tree's progress, and still aborts it", () => {
    const { world, eid, act, run } = createRig()
    const tree = job({ sequence: [act('a'), act('b', 'running')] })
    addMachine(world, eid, npc(tree))
    run()
    reloadMachine(world, npc(tree, 'toil'), { migrate: { states: { npc: { work: 'toil' } } } })
    expect(run()).toEqual(['b'])
    sendNow(world, eid, Go)
    expect(run()).toEqual(['abort b'])
  })

  test('a place to resume at follows its child', () => {
    const { world, eid, act, run } = createRig()
    let isCalm = true
    const version = (...sequence) =>
      defineTree({ id: 'job', root: { guard: () => isCalm, child: { resume: true, sequence } } })
    addTree(world, eid, version(act('a'), act('b', 'running')))
    run()
    isCalm = false
    run()
    reloadTree(world, version(act('new'), act('a'), act('b', 'running')))
    isCalm = true
    expect(run()).toEqual(['b'])
  })
})

describe('a save from before a patch', () => {
  function savedWith(equip) {
    const rig = createRig()
    equip(rig)
    rig.run(2)
    return snapshot(rig.world)
  }
  const napping = (name, then) => ({ sequence: [{ name, wait: 30 }, then] })

  test('opens without a tree that only states had, be it running or cooling down', () => {
    const bytes = savedWith(({ world, eid, act, run }) => {
      const machine = npc(job({ sequence: [{ cooldown: 900, child: act('a') }, { wait: 900 }] }))
      for (const each of [eid, addEntity(world)]) addMachine(world, each, machine)
      run()
      sendNow(world, eid, Go)
    })
    const { world } = createRig()
    const machine = npc()
    restore(world, bytes, { machines: [machine] })
    expect([getStates(world, 1, machine), getStates(world, 2, machine), getTrees(world)]).toEqual([
      ['rest'],
      ['work'],
      [],
    ])
  })

  test.each([
    [
      'a renamed tree and node keep their time',
      { trees: { job: 'task' }, nodes: { job: { nap: 'doze' } } },
      ['', 'woke', '', ''],
    ],
    [
      'a dropped node starts the tree again',
      { trees: { job: 'task' }, nodes: { job: { nap: null } } },
      ['', '', '', 'woke'],
    ],
    ['a dropped tree is gone', { trees: { job: null } }, ['', '', '', '']],
  ])('%s', (_, rename, expected) => {
    const bytes = savedWith(({ world, eid, act }) => addTree(world, eid, job(napping('nap', act('old')))))
    const { world, act, run } = createRig()
    restore(world, bytes, { trees: [job(napping('doze', act('woke')), 'task')], migrate: { rename } })
    expect(run(4)).toEqual(expected)
  })

  test("a renamed state keeps its tree's progress", () => {
    const bytes = savedWith(({ world, eid, act }) =>
      addMachine(world, eid, npc(job(napping('nap', act('old'))))),
    )
    const { world, act, run } = createRig()
    const machines = [npc(job(napping('nap', act('woke'))), 'toil')]
    restore(world, bytes, { machines, migrate: { states: { npc: { work: 'toil' } } } })
    expect(run(2)).toEqual(['', 'woke'])
  })
})
