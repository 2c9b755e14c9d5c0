import { createWorld } from 'bitecs'
import {
  addMachine,
  addSimulation,
  advance,
  defineEvent,
  publish,
  raise,
  send,
  sendNow,
  subscribe,
} from 'bitstate'
import { expect, test } from 'vitest'
import { listenerOf, setUp } from './support.ts'

const Boom = defineEvent('boom')
const Bomb = listenerOf({})

test.each([
  ['delayMs', 'delay', (world, eid, options) => send(world, eid, Boom, { delay: 1, ...options })],
  ['prority', 'priority', (world, _, options) => publish(world, Boom, options)],
  ['form', 'from', (world, eid, options) => sendNow(world, eid, Boom, options)],
  ['contxt', 'context', (world, eid, options) => addMachine(world, eid, Bomb, options)],
  ['timeScale', 'scale', (world, _, options) => advance(world, 1, options)],
  ['tickrate', 'tickRate', (_, __, options) => addSimulation(createWorld(), options)],
])('the option %s is refused, and %s suggested', (wrong, right, call) => {
  const { world, spawn } = setUp()
  expect(() => call(world, spawn(), { [wrong]: 5 })).toThrow(
    `"${wrong}" is not an option. Did you mean "${right}"?`,
  )
})

test('an option of publish is not one of send', () => {
  const { world, spawn } = setUp()
  expect(() => send(world, spawn(), Boom, { near: { x: 0, y: 0, radius: 1 } })).toThrow(
    /"near" is not an option/,
  )
})

test('raise refuses the options of send, and a machine is not taken for options', () => {
  const { world, spawn } = setUp()
  expect(() => raise(world, spawn(), Boom, { delay: 500 })).toThrow(/no options such as "delay"/)
  expect(() => addMachine(world, spawn(), Bomb, Bomb)).toThrow(/options must be an object such as/)
})

test('a subscriber can keep its event', () => {
  const { world, run } = setUp()
  const Scored = defineEvent('scored', { points: 'number' })
  const feed = []
  subscribe(world, Scored, (_, event) => feed.push(event))
  for (const points of [1, 2, 3]) publish(world, Scored, { data: { points } })
  run(1)
  expect(feed.map(({ data }) => data.points)).toEqual([1, 2, 3])
})
