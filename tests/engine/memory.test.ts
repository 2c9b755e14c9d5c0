import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import {
  addMachine,
  cancel,
  countDeadLetters,
  defineEvent,
  defineMachine,
  despawn,
  publish,
  removeMachine,
  send,
} from 'bitstate'
import { expect, test } from 'vitest'
import { machineOf, setUp } from './support.ts'

setFlagsFromString('--expose-gc')
const collect = runInNewContext('gc')

function heldBytes() {
  collect()
  collect()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}

const TICKS = Number(process.env.TICKS ?? 200_000)

test(`${TICKS} ticks of spawning, mail and removal leave memory flat`, () => {
  const { world, spawn, run } = setUp()
  const Note = defineEvent('note', { text: 'string', about: 'entity' })
  let sent = 0
  const entry = (_, eid) => {
    const data = { text: `note ${sent++}`, about: eid }
    send(world, eid, Note, { data, delay: 500, priority: sent, via: () => 0 })
    cancel(world, publish(world, Note, { data, delay: 1e9 + sent }))
  }
  const Mayfly = machineOf({
    young: { entry, update() {}, after: { 100: 'old', 1e9: 'old' } },
    old: { after: { 100: { actions: despawn } } },
  })
  const live = (ticks) => {
    for (let i = 0; i < ticks; i++) run(spawn(Mayfly) && 1)
    return heldBytes()
  }
  const settled = live(20_000)
  // A leak of even one word a tick would be well past this.
  expect(live(TICKS) - settled).toBeLessThan(400_000)
  expect(countDeadLetters(world)).toBeGreaterThan(TICKS)
})

test('hooks that add and remove a machine on every move leave memory flat', () => {
  const { world, spawn, run } = setUp()
  const Flip = defineEvent('flip')
  const Glow = defineMachine({ id: 'glow' })
  const Lamp = machineOf({
    on: { entry: (_, eid) => addMachine(world, eid, Glow), on: { flip: 'off' } },
    off: { entry: (_, eid) => removeMachine(world, eid, Glow), on: { flip: 'on' } },
  })
  const lamp = spawn(Lamp)
  const live = (ticks) => {
    for (let i = 0; i < ticks; i++) run(send(world, lamp, Flip) && 1)
    return heldBytes()
  }
  const settled = live(20_000)
  expect(live(200_000) - settled).toBeLessThan(400_000)
})

test('memory follows the entities that run a machine, however many kinds there are', () => {
  const AGENTS = 20_000
  const bytesAnAgent = (kinds) => {
    const { world, spawn, run } = setUp()
    const walking = {
      update() {},
      after: { 60000: 'resting' },
      always: { guard: () => false, target: 'resting' },
    }
    const machines = Array.from({ length: kinds }, (_, i) =>
      machineOf({ walking, resting: {} }, { id: `kind${i}` }),
    )
    const Poison = defineMachine({ id: 'poison' })
    const eids = Array.from({ length: AGENTS }, () => spawn())
    heldBytes()
    const before = process.memoryUsage().arrayBuffers
    for (const eid of eids) addMachine(world, eid, machines[eid % kinds])
    for (const eid of eids.slice(0, kinds)) addMachine(world, eid, Poison)
    run(1)
    heldBytes()
    const bytes = process.memoryUsage().arrayBuffers - before
    return despawn(world, eids[0]) ?? bytes / AGENTS
  }
  // A column over all ids for each kind would add 200 bytes an agent for every byte of its width.
  expect(bytesAnAgent(200) - bytesAnAgent(1)).toBeLessThan(20)
})
