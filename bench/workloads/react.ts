// Each agent is sent one event a tick, which changes its state and runs an entry action.
import { addEntity, createWorld, type World } from 'bitecs'
import { addMachine, addSimulation, defineEvent, defineMachine, type StateConfig, send, step } from 'bitstate'
import { createActor, createMachine } from 'xstate'
import { MessageDispatcher, State, StateMachine, type Telegram } from 'yuka'
import type { Suite, Trial } from '../suite.ts'
import { addCompany } from './company.ts'

const ring = <Entry>(size: number, entry: Entry) =>
  Object.fromEntries(
    Array.from({ length: size }, (_, i) => [`s${i}`, { entry, on: { poke: `s${(i + 1) % size}` } }]),
  )

function bitstate(agents: number, size: number, machines: number): Trial {
  const Poke = defineEvent('poke')
  const entries = new Int32Array(agents + 1)
  const states: Record<string, StateConfig> = ring(size, (_: World, eid: number) => {
    entries[eid]++
  })
  const kinds = Array.from({ length: machines }, (_, i) =>
    defineMachine({ id: `poked${i}`, initial: 's0', states }),
  )
  const world = createWorld()
  addSimulation(world)
  for (let i = 1; i <= agents; i++) addMachine(world, addEntity(world), kinds[i % machines])
  if (machines > 1) addCompany(world)
  return {
    tick() {
      for (let eid = 1; eid <= agents; eid++) send(world, eid, Poke)
      step(world)
    },
    work: () => entries.reduce((total, count) => total + count, 0),
  }
}

/** A receiver with only what it needs. Yuka's `GameEntity` would be slower. */
class Agent {
  readonly brain = new StateMachine(this as never)
  entries = 0

  handleMessage(telegram: Telegram): boolean {
    return this.brain.handleMessage(telegram)
  }
}

const NO_DATA = {}

class Poked extends State<never> {
  next = ''

  override enter(agent: Agent) {
    agent.entries++
  }

  override onMessage(agent: Agent, { message }: Telegram) {
    if (message !== 'poke') return false
    agent.brain.changeTo(this.next)
    return true
  }
}

function yuka(agents: number, size: number, machines: number): Trial {
  const names = Array.from({ length: size }, (_, i) => `s${i}`)
  const kinds = Array.from({ length: machines }, () =>
    names.map((_, i) => Object.assign(new Poked(), { next: names[(i + 1) % size] })),
  )
  const dispatcher = new MessageDispatcher()
  const all = Array.from({ length: agents }, (_, i) => {
    const agent = new Agent()
    for (const [place, state] of kinds[i % machines].entries()) agent.brain.add(names[place], state)
    agent.brain.changeTo(names[0])
    return agent
  })
  return {
    tick() {
      for (let i = 0; i < all.length; i++)
        dispatcher.dispatch(all[0] as never, all[i] as never, 'poke', 0, NO_DATA)
    },
    work: () => all.reduce((total, { entries }) => total + entries, 0),
  }
}

function xstate(agents: number): Trial {
  let entries = 0
  const machine = createMachine({ initial: 's0', states: ring(2, () => void entries++) })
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
  contenders: {
    bitstate: (agents) => bitstate(agents, 2, 1),
    Yuka: (agents) => yuka(agents, 2, 1),
    XState: xstate,
    'bitstate, 20 machines': (agents) => bitstate(agents, 10, 20),
    'Yuka, 20 machines': (agents) => yuka(agents, 10, 20),
  },
  comparisons: [
    {
      title: 'react: queued against Yuka, immediate',
      ours: 'bitstate',
      theirs: 'Yuka',
      agents: 100_000,
      ticks: 200,
    },
    {
      title: 'react: against XState',
      ours: 'bitstate',
      theirs: 'XState',
      agents: 10_000,
      ticks: 80,
    },
    {
      title: 'react, 20 machines: against Yuka',
      ours: 'bitstate, 20 machines',
      theirs: 'Yuka, 20 machines',
      agents: 100_000,
      ticks: 100,
    },
  ],
}
