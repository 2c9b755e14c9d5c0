import {
  addStateColumn,
  defineEvent,
  defineMachine,
  despawn,
  reloadMachine,
  restore,
  sendNow,
  snapshot,
} from 'bitstate'
import { expect, test } from 'vitest'
import { setUp } from './support.ts'

const Flip = defineEvent('flip')
const lamp = { initial: 'off', states: { off: { on: { flip: 'lit' } }, lit: { on: { flip: 'off' } } } }
const Lamp = defineMachine({ id: 'lamp', ...lamp })

test('a column follows transitions, removals, restores and reloads', () => {
  const { world, spawn } = setUp()
  const column = new Uint8Array(4)
  const early = spawn(Lamp)
  const paths = addStateColumn(world, Lamp, column)
  const read = () => Array.from(column, (number) => paths[number])
  const saved = snapshot(world)
  sendNow(world, spawn(Lamp), Flip)
  expect(read()).toEqual(['', 'off', 'lit', ''])
  despawn(world, early)
  expect(read()).toEqual(['', '', 'lit', ''])
  restore(world, saved)
  expect(read()).toEqual(['', 'off', '', ''])
  reloadMachine(world, defineMachine({ id: 'lamp', ...lamp, states: { broken: {}, ...lamp.states } }))
  expect([read(), column[early]]).toEqual([['', 'off', '', ''], 2])
})

test('a machine with regions has a column for each', () => {
  const { world, spawn } = setUp()
  const Pair = defineMachine({
    id: 'pair',
    type: 'parallel',
    states: { left: lamp, right: { ...lamp, initial: 'lit' } },
  })
  expect(() => addStateColumn(world, Pair, [])).toThrow(/region one of: "left", "right"/)
  const column = []
  const paths = addStateColumn(world, Pair, column, { region: 'right' })
  expect(paths[column[spawn(Pair)]]).toBe('right.lit')
})

test('a column that is too short is an error, and a function lets the host replace it', () => {
  const { world, spawn } = setUp()
  let column = new Uint8Array(2)
  addStateColumn(world, Lamp, () => column)
  spawn(Lamp)
  expect(() => spawn(Lamp)).toThrow(/no room for entity 2/)
  column = new Uint8Array(8)
  expect(spawn(Lamp)).toBe(3)
  expect(column[3]).toBe(1)
})
