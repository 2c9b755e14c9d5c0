import { readFileSync } from 'node:fs'
import { openRecording } from 'bitstate'
import { expect, test } from 'vitest'
import { prepare, tick } from './pinball.ts'

test('a version 1 recording agrees, with the probes that it began with and those added since', () => {
  const world = prepare()
  const bytes = readFileSync(new URL('../fixtures/pinball-recording-v1.bin', import.meta.url))
  const recording = openRecording(world, bytes, { tick })
  for (const at of [60, 25, 60]) recording.seek(at)
  const recorded = [
    9.60720157623291, 4.5669660568237305, -2.591057538986206, -4.167764663696289, 6.247734069824219,
    -1.7811031341552734,
  ]
  expect([...world.position.x.slice(4, 10)]).toEqual(recorded)

  const today = prepare()
  for (let i = 0; i < 60; i++) tick(today)
  expect([...today.position.x.slice(4, 10)]).not.toEqual(recorded)
})
