// Three parallel regions, nested three deep. One event a tick moves all three, in turn at each level.
import { addEntity, createWorld } from 'bitecs'
import {
  addMachine,
  addSimulation,
  defineEvent,
  defineMachine,
  type MachineConfig,
  send,
  step,
} from 'bitstate'
import { createActor, createMachine } from 'xstate'
import type { Suite, Trial } from '../suite.ts'

function chart(entry: () => void) {
  const level = (path: string, depth: number, after: string): object => {
    if (depth === 0) return { id: path, entry, on: { poke: `#${after}` } }
    const states = { a: level(`${path}a`, depth - 1, `${path}b`), b: level(`${path}b`, depth - 1, after) }
    return { id: path, entry, initial: 'a', states }
  }
  const states = Object.fromEntries(
    ['legs', 'arms', 'head'].map((name) => [name, level(name, 3, `${name}a`)]),
  )
  return { id: 'body', type: 'parallel', states }
}

function bitstate(agents: number): Trial {
  let entries = 0
  const Poke = defineEvent('poke')
  const Body = defineMachine(chart(() => void entries++) as MachineConfig)
  const world = createWorld()
  addSimulation(world)
  for (let i = 0; i < agents; i++) addMachine(world, addEntity(world), Body)
  return {
    tick() {
      for (let eid = 1; eid <= agents; eid++) send(world, eid, Poke)
      step(world)
    },
    work: () => entries,
  }
}

function xstate(agents: number): Trial {
  let entries = 0
  const machine = createMachine(chart(() => void entries++) as Parameters<typeof createMachine>[0])
  const actors = Array.from({ length: agents }, () => createActor(machine).start())
  const poke = { type: 'poke' }
  return {
    tick() {
      for (let i = 0; i < actors.length; i++) actors[i].send(poke)
    },
    work: () => entries,
  }
}

export const suite: Suite = {
  contenders: { bitstate, XState: xstate },
  comparisons: [
    {
      title: 'regions: against XState',
      ours: 'bitstate',
      theirs: 'XState',
      agents: 10_000,
      ticks: 16,
    },
  ],
}
