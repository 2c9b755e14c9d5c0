import { defineEvent, defineMachine, getTick, isIn, sendNow } from 'bitstate'
import { expect, test } from 'vitest'
import { listenerOf, machineOf, setUp } from './support.ts'

const FORMS = {
  update: (note) => ({ update: (_, eid) => note(eid) }),
  updateAll: (note) => ({ updateAll: (_, eids) => eids.forEach(note) }),
  always: (note) => ({ always: { guard: (_, eid) => note(eid) && false, target: 'near' } }),
}

test.each(Object.keys(FORMS).flatMap((form) => [1, 12].map((stride) => [form, stride])))(
  'each entity has one %s a period, spread evenly, with one id in %i running it',
  (form, stride) => {
    const { world, spawn, run } = setUp()
    let turns = []
    const Far = machineOf({
      far: { every: 200, ...FORMS[form]((eid) => turns.push([eid, getTick(world)])) },
      near: {},
    })
    const Other = listenerOf({}, 'other')
    for (let i = 0; i < 600 * stride; i++) spawn(i % stride === 0 ? Far : Other)
    turns = []
    run(24)
    const last = new Map()
    const byTick = Array(25).fill(0)
    for (const [eid, tick] of turns) {
      if (last.has(eid)) expect(tick - last.get(eid)).toBe(12)
      last.set(eid, tick)
      byTick[tick]++
    }
    expect([last.size, turns.length]).toEqual([600, 1200])
    for (const count of byTick.slice(1)) expect(Math.abs(count - 50)).toBeLessThanOrEqual(5)
  },
)

test('a delay function gives each entity its own period', () => {
  const { spawn, run } = setUp({ tickRate: 1000 })
  const counts = [0, 0, 0, 0]
  const config = { id: 'far', every: 'distance', update: (_, eid) => counts[eid]++ }
  const Far = defineMachine(config, { delays: { distance: (_, eid) => eid * 2 } })
  for (let i = 0; i < 3; i++) spawn(Far)
  run(24)
  expect(counts).toEqual([0, 12, 6, 4])
})

test("an event still checks the state's always at once, and its parent's is polled on every tick", () => {
  const { world, spawn, run } = setUp()
  let isNear = false
  let polls = 0
  const Far = defineMachine({
    id: 'far',
    initial: 'far',
    always: { guard: () => polls++ < 0, actions: () => {} },
    states: { far: { every: 1e9, always: { guard: () => isNear, target: 'near' } }, near: {} },
  })
  const eid = spawn(Far)
  isNear = true
  polls = 0
  run(10)
  expect([polls, isIn(world, eid, Far, 'far')]).toEqual([10, true])
  sendNow(world, eid, defineEvent('anything'))
  expect(isIn(world, eid, Far, 'near')).toBe(true)
})
