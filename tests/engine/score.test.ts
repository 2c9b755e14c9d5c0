import { defineEvent, defineMachine, getStates, sendNow } from 'bitstate'
import { expect, test } from 'vitest'
import { machineOf, setUp } from './support.ts'

const Choose = defineEvent('choose')

function chosenAmong(candidates) {
  const { world, spawn } = setUp()
  const choose = candidates.map((candidate, i) => ({ ...candidate, target: 'abc'[i] }))
  const Chooser = machineOf({ idle: { on: { choose } }, a: {}, b: {}, c: {} })
  const eid = spawn(Chooser)
  sendNow(world, eid, Choose)
  return getStates(world, eid, Chooser)[0]
}

test.each([
  ['the highest', [{ score: 1 }, { score: () => 3 }, { score: 2 }], 'b'],
  ['the first of equals', [{ score: 1 }, { score: 2 }, { score: 2 }], 'b'],
  ['the highest whose guard passes', [{ score: 9, guard: () => false }, { score: -2 }, { score: -1 }], 'c'],
  ['none if no guard passes', [{ score: 9, guard: () => false }], 'idle'],
])('scores choose %s', (_, candidates, state) => {
  expect(chosenAmong(candidates)).toBe(state)
})

test('a score that is not a finite number is an error', () => {
  expect(() => chosenAmong([{ score: () => Number.NaN }, { score: 1 }])).toThrow(
    /a score must be a finite number/,
  )
})

test('an always that wins where it already is stays there, until another need is higher', () => {
  const { spawn, run, log } = setUp()
  const needs = { eat: 2, sleep: 1 }
  const names = Object.keys(needs)
  spawn(
    defineMachine({
      id: 'pet',
      initial: 'eat',
      always: names.map((name) => ({ target: `.${name}`, score: () => needs[name] })),
      states: Object.fromEntries(names.map((name) => [name, { entry: () => log.push(name) }])),
    }),
  )
  run(3)
  needs.sleep = 3
  run(3)
  expect(log).toEqual(['eat', 'sleep'])
})

test('so does one that leads to history, whose timers then run their course', () => {
  const { spawn, run, heard, logged } = setUp({ tickRate: 1000 })
  const work = {
    initial: 'dig',
    states: {
      back: { type: 'history' },
      dig: { ...logged('dig'), after: { 3: 'haul' } },
      haul: logged('haul'),
    },
  }
  const always = [
    { target: '.work.back', score: 2 },
    { target: '.rest', score: 1 },
  ]
  spawn(machineOf({ rest: {}, work }, { always }))
  run(6)
  expect(heard()).toBe('+dig -dig +haul')
})
