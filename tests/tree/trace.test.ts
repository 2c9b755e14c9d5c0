import { addMachine, defineMachine, defineTree, explain, getTick, getTrace, startTrace } from 'bitstate'
import { expect, test } from 'vitest'
import { createRig } from './rig.ts'

test('the trace has each start, result and abort, and nothing for a poll that answers as before', () => {
  const { world, act, plant, run } = createRig()
  startTrace(world)
  plant({ reactiveSelector: [{ name: 'late', condition: () => getTick(world) >= 9 }, act('a', 'running')] })
  run(12)
  const lines = getTrace(world).map(
    (entry) => entry.kind === 'node' && `${entry.tick} ${entry.node} ${entry.to}`,
  )
  expect(lines).toEqual([
    '1 late failure',
    '1  running',
    '1 a running',
    '9 late success',
    '9 a aborted',
    '9  success',
  ])
})

test('explain goes from a state back through the tree whose failure led there', () => {
  const { world, eid, act, run } = createRig()
  startTrace(world)
  const tree = defineTree({ id: 'job', root: { sequence: [{ wait: 10 }, act('pick', 'failure')] } })
  const states = { busy: { tree, onFailure: 'sulking' }, sulking: {} }
  addMachine(world, eid, defineMachine({ id: 'thief', initial: 'busy', states }))
  run(2)
  const { steps } = explain(world, eid)
  expect(steps[0].entry).toMatchObject({ kind: 'transition', to: 'sulking' })
  expect(steps[1].entry).toMatchObject({ kind: 'node', machine: 'job', to: 'failure' })
  expect(steps.at(-1)?.entry).toMatchObject({ kind: 'transition', to: 'busy' })
})

test('explain gives the scores by which a child was chosen', () => {
  const { world, eid, act, run } = createRig()
  startTrace(world)
  const root = {
    scoreSelector: [
      { ...act('nap'), score: 1.5 },
      { ...act('eat'), score: () => 4 },
    ],
  }
  const states = { busy: { tree: defineTree({ id: 'job', root }), onDone: 'fed' }, fed: {} }
  addMachine(world, eid, defineMachine({ id: 'pet', initial: 'busy', states }))
  run()
  expect(String(explain(world, eid))).toContain('scores "nap" 1.5, "eat" 4')
})
