import { query, removeEntity } from 'bitecs'
import { defineEvent, defineMachine, getStates, raise, sendNow } from 'bitstate'
import { expect, test } from 'vitest'
import { machineOf, setUp } from './support.ts'

const Go = defineEvent('go')

test('ten entities that change state and query in an update are each updated once', () => {
  const { world, spawn, run, log } = setUp()
  const update = (_, eid) => {
    log.push(eid)
    raise(world, eid, Go)
    query(world, [M])
  }
  const M = machineOf({ a: { update, on: { go: 'b' } }, b: { update, on: { go: 'a' } } })
  const eids = Array.from({ length: 10 }, () => spawn(M))
  run(2)
  expect(log).toEqual([...eids, ...eids])
})

test('updates go by machine id, then state in document order, then entity; always comes after', () => {
  const { spawn, run, log, heard, play } = setUp()
  const named = (name) => ({ update: (_, eid) => log.push(name + eid) })
  const Z = defineMachine({ id: 'z', ...named('z') })
  const always = { guard: (_, eid) => void log.push(`always${eid}`) }
  const A = machineOf(
    { x: { ...named('x'), on: { go: 'y' } }, y: named('y') },
    { id: 'a', ...named('root'), always },
  )
  play(spawn(Z, A), A, 'go')
  spawn(A)
  heard()
  run(1)
  expect(heard()).toBe('root1 root2 x2 y1 z1 always1 always2')
})

test('an entity that has left the state, even to return, or whose id was reused, is not updated', () => {
  const { world, spawn, run, log } = setUp()
  const update = (_, eid) => {
    log.push(eid)
    if (eid !== 1) return
    sendNow(world, 2, Go)
    removeEntity(world, 3)
    spawn(M)
  }
  const M = machineOf({ a: { update, on: { go: { target: 'a', reenter: true } } } })
  for (let i = 0; i < 4; i++) spawn(M)
  run(1)
  expect(log).toEqual([1, 4])
})

test('updateAll gets one unchanging list, its raises wait for its return, and it is not called empty', () => {
  const { world, spawn, run, log } = setUp()
  const updateAll = (_, eids) => {
    for (const eid of eids) raise(world, eid, Go)
    removeEntity(world, 2)
    log.push([...eids], getStates(world, 1, M))
  }
  const M = machineOf({ a: { updateAll, on: { go: 'b' } }, b: { entry: (_, eid) => log.push(eid) } })
  for (let i = 0; i < 3; i++) spawn(M)
  run(3)
  expect(log).toEqual([[1, 2, 3], ['a'], 1, 3])
})

test.each(['update', 'updateAll'])('events raised in %s run first raised, first handled', (form) => {
  const { world, spawn, run, say, heard } = setUp()
  const raising =
    (...names) =>
    () =>
      names.map((name) => raise(world, 1, defineEvent(name)))
  const on = { a: { actions: [say('a'), raising('c')] }, b: { actions: say('b') }, c: { actions: say('c') } }
  spawn(defineMachine({ id: 'm', [form]: raising('a', 'b'), on }))
  run(1)
  expect(heard()).toBe('a b c')
})
