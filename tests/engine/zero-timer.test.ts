import { readFileSync } from 'node:fs'
import { getTick, openRecording, step, timeInState } from 'bitstate'
import { expect, test } from 'vitest'
import { machineOf, setUp } from './support.ts'

test('a recording of version 1 still agrees, although its timer of 0 ms went off within the tick', () => {
  const { world, spawn } = setUp({ tickRate: 10 })
  const Relay = machineOf(
    { wait: { after: { 300: 'pass' } }, pass: { after: { 0: 'wait' } } },
    { id: 'relay' },
  )
  const eid = spawn(Relay)
  const bytes = readFileSync(new URL('../fixtures/zero-timer-v1.bin', import.meta.url))
  const recording = openRecording(world, bytes, { tick: step })
  while (getTick(world) < recording.end) recording.step()
  // 33 rounds of three ticks, and one tick more.
  expect([getTick(world), timeInState(world, eid, Relay, 'wait')]).toEqual([100, 100])
})
