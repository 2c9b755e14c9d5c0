import {
  defineEvent,
  defineMachine,
  despawn,
  explain,
  getTrace,
  restore,
  send,
  sendNow,
  snapshot,
  startRecording,
  step,
} from 'bitstate'
import { expect, test } from 'vitest'
import { chainOf, stage } from './stage.ts'

const Go = defineEvent('go')
const Ping = defineEvent('ping')
const LAMP = 1
const Lamp = defineMachine({
  id: 'lamp',
  initial: 'off',
  states: { off: { on: { ping: 'on', go: 'broken' } }, on: { after: { 300: 'off' } }, broken: {} },
})
const Switch = defineMachine({
  id: 'switch',
  initial: 'up',
  states: {
    up: { on: { go: 'down' } },
    down: { entry: (world) => send(world, LAMP, Ping, { delay: 500 }), after: { 1000: 'up' } },
  },
})

function pressed() {
  const staged = stage()
  staged.spawn(Lamp)
  const button = staged.spawn(Switch)
  sendNow(staged.world, button, Go)
  return { ...staged, button }
}

test('a rollback takes the trace back, and mail in flight keeps its cause', () => {
  const { world, spawn, run, button } = pressed()
  run(2)
  const saved = snapshot(world)
  const before = getTrace(world)
  run(3)
  const first = String(explain(world, LAMP))
  despawn(world, button)
  spawn(Switch)
  restore(world, saved)
  expect(getTrace(world)).toEqual(before)
  run(3)
  expect(String(explain(world, LAMP))).toBe(first)
  expect(chainOf(explain(world, LAMP))[1]).toBe('hook 2 up>down go')
  expect(getTrace(world, button)).toHaveLength(2)
})

test('a snapshot of a course that was given up, or one never seen, empties the trace', () => {
  const { world, run } = pressed()
  const early = snapshot(world)
  run(5)
  const late = snapshot(world)
  const lit = getTrace(world).at(-1)
  restore(world, early)
  sendNow(world, LAMP, Go)
  expect(() => explain(world, LAMP, { entry: lit })).toThrow('has undone that entry')
  restore(world, late)
  expect(getTrace(world)).toEqual([])

  run(3)
  restore(world, early.slice())
  expect(getTrace(world)).toEqual([])
  run(5)
  expect(explain(world, LAMP)).toMatchObject({ steps: [{ entry: { to: 'on' } }], complete: false })
})

test('seeking back and forth in a recording keeps the whole past', () => {
  const { world, button } = pressed()
  const recording = startRecording(world, { tick: step })
  for (let tick = 1; tick <= 200; tick++) {
    if (tick % 17 === 0) recording.send(button, Go)
    recording.step()
  }
  const whole = JSON.stringify(getTrace(world))
  for (const tick of [35, 158, 7, 64, 63, 200]) {
    recording.seek(tick)
    expect(getTrace(world)[0]).toMatchObject({ event: 'start', tick: 0 })
    expect(getTrace(world).every((entry) => entry.tick <= tick)).toBe(true)
  }
  expect(JSON.stringify(getTrace(world))).toBe(whole)
})
