// A save outlives changes to its machines.
import { hasComponent } from 'bitecs'
import { checksum, getStates, restore, snapshot, timeInState } from 'bitstate'
import { expect, test } from 'vitest'
import { machineOf, setUp } from '../engine/support.ts'

const work = (states = { saw: { on: { next: 'sand' } }, sand: {} }) => ({
  initial: Object.keys(states)[0],
  on: { hit: 'stunned', rest: 'rest' },
  states: { ...states, back: { type: 'history' } },
})
const stunned = { after: { 1000: '$previous' } }
const rest = { on: { resume: 'work.back' } }
const First = machineOf({ work: work(), stunned, rest })

/** Entity 1 is stunned and 2 rests, both from `work.sand`, for 400 ms. */
function save() {
  const { world, spawn, play, run } = setUp({ tickRate: 100 })
  play(spawn(First), First, 'next', 'hit')
  play(spawn(First), First, 'next', 'rest')
  run(40)
  return { bytes: snapshot(world), sum: checksum(world) }
}

function load(machine) {
  const kit = setUp({ tickRate: 100 })
  restore(kit.world, save().bytes, { machines: [machine] })
  return kit
}

test('states that were reordered, added or deleted unused are matched by name', () => {
  const machine = machineOf({
    rest,
    fresh: { after: { 5: 'rest' } },
    stunned,
    work: work({ drill: {}, sand: {} }),
  })
  const { world, play, run } = load(machine)
  expect([checksum(world), timeInState(world, 1, machine, 'stunned')]).toEqual([save().sum, 400])
  run(59)
  expect(play(1, machine)).toBe('stunned')
  run(1)
  expect([play(1, machine), play(2, machine, 'resume')]).toEqual(['work.sand', 'work.sand'])
})

test.each([
  [{ work: { ...work(), on: {} }, rest }, /entity 1 is in state "stunned" .* machine "m" no longer has/],
  [{ work: work({ saw: {} }), stunned, rest }, /entity 1 recalls state "work.sand"/],
  [{ work: work(), stunned, rest: { type: 'final' } }, /entity 2 is in state "rest" .* another type/],
])('a saved state that is gone is an error that names it', (states, message) => {
  expect(() => load(machineOf(states))).toThrow(message)
})

test('new states below a saved one are active with their timers and components, and no entry action', () => {
  const Lying = {}
  const entry = () => expect.unreachable()
  const lying = { entry, components: [Lying], after: { 100: 'up' } }
  const machine = machineOf({ work: work(), stunned, rest: { initial: 'lying', states: { lying, up: {} } } })
  const { world, run } = load(machine)
  expect([getStates(world, 2, machine), hasComponent(world, 2, Lying)]).toEqual([['rest.lying'], true])
  run(10)
  expect([getStates(world, 2, machine), hasComponent(world, 2, Lying)]).toEqual([['rest.up'], false])
})

test('a changed delay counts from the entry of its state', () => {
  const machine = machineOf({ work: work(), stunned: { after: { 500: 'rest' } }, rest })
  const { play, run } = load(machine)
  run(9)
  expect(play(1, machine)).toBe('stunned')
  run(1)
  expect(play(1, machine)).toBe('rest')
})
