// Each agent searches, chases and shoots. Its update raises the event that moves it on.
import { addEntity, createWorld, query, type World } from 'bitecs'
import {
  addMachine,
  addSimulation,
  defineEvent,
  defineMachine,
  raise,
  type StateConfig,
  step,
} from 'bitstate'
import { State, StateMachine } from 'yuka'
import { type Suite, seeded, type Trial } from '../suite.ts'
import { addCompany } from './company.ts'

const SEARCHING = 0
const CHASING = 1
const SHOOTING = 2
const SHOT_TICKS = 30
const THREE_STATES = [SEARCHING, CHASING, SHOOTING]
const TEN_STATES = [...THREE_STATES, ...THREE_STATES, ...THREE_STATES, SHOOTING]
const newDistance = (agent: number, shots: number) => seeded(agent, shots, 60, 100)
const sum = (column: Int32Array) => column.reduce((total, value) => total + value, 0)

/** Agents are the entities from 1 up. */
function createHunters(agents: number) {
  const column = () => new Int32Array(agents + 1)
  const Hunter = { distance: column(), reload: column(), shots: column() }
  const world = createWorld()
  for (let i = 0; i < agents; i++) {
    const eid = addEntity(world, Hunter)
    Hunter.distance[eid] = newDistance(eid, 0)
  }
  return { world, Hunter }
}

function bitstate(agents: number, form: 'update' | 'updateAll', ring: number[], machines: number): Trial {
  const { world, Hunter } = createHunters(agents)
  const { distance, reload, shots } = Hunter
  const Next = defineEvent('next')
  const finishShot = (world: World, eid: number) => {
    distance[eid] = newDistance(eid, ++shots[eid])
    raise(world, eid, Next)
  }
  const aim = (_: World, eid: number) => {
    reload[eid] = SHOT_TICKS
  }
  const forms: Record<typeof form, StateConfig[]> = {
    update: [
      {
        update(world, eid) {
          if (--distance[eid] < 50) raise(world, eid, Next)
        },
      },
      {
        update(world, eid) {
          distance[eid] -= 2
          if (distance[eid] < 10) raise(world, eid, Next)
        },
      },
      {
        entry: aim,
        update(world, eid) {
          if (--reload[eid] === 0) finishShot(world, eid)
        },
      },
    ],
    updateAll: [
      {
        updateAll(world, eids) {
          for (let i = 0; i < eids.length; i++) if (--distance[eids[i]] < 50) raise(world, eids[i], Next)
        },
      },
      {
        updateAll(world, eids) {
          for (let i = 0; i < eids.length; i++) {
            const eid = eids[i]
            distance[eid] -= 2
            if (distance[eid] < 10) raise(world, eid, Next)
          }
        },
      },
      {
        entry: aim,
        updateAll(world, eids) {
          for (let i = 0; i < eids.length; i++) if (--reload[eids[i]] === 0) finishShot(world, eids[i])
        },
      },
    ],
  }
  const states: Record<string, StateConfig> = Object.fromEntries(
    ring.map((kind, i) => [`s${i}`, { ...forms[form][kind], on: { next: `s${(i + 1) % ring.length}` } }]),
  )
  const kinds = Array.from({ length: machines }, (_, i) =>
    defineMachine({ id: `hunter${i}`, initial: 's0', states }),
  )
  addSimulation(world)
  for (let eid = 1; eid <= agents; eid++) addMachine(world, eid, kinds[eid % machines])
  if (machines > 1) addCompany(world)
  return { tick: () => step(world), work: () => sum(shots) + sum(distance) }
}

/** An owner with only what it needs. Yuka's `GameEntity` would be slower. */
class Agent {
  readonly id: number
  readonly brain = new StateMachine(this as never)
  distance: number
  reload = 0
  shots = 0

  constructor(id: number) {
    this.id = id
    this.distance = newDistance(id, 0)
  }
}

class RingState extends State<never> {
  next = ''
}

class Searching extends RingState {
  override execute(agent: Agent) {
    if (--agent.distance < 50) agent.brain.changeTo(this.next)
  }
}

class Chasing extends RingState {
  override execute(agent: Agent) {
    agent.distance -= 2
    if (agent.distance < 10) agent.brain.changeTo(this.next)
  }
}

class Shooting extends RingState {
  override enter(agent: Agent) {
    agent.reload = SHOT_TICKS
  }

  override execute(agent: Agent) {
    if (--agent.reload > 0) return
    agent.distance = newDistance(agent.id, ++agent.shots)
    agent.brain.changeTo(this.next)
  }
}

function yuka(agents: number, ring: number[], machines: number): Trial {
  const names = ring.map((_, i) => `s${i}`)
  const kinds = Array.from({ length: machines }, () =>
    ring.map((kind, i) =>
      Object.assign(new [Searching, Chasing, Shooting][kind](), { next: names[(i + 1) % ring.length] }),
    ),
  )
  const all = Array.from({ length: agents }, (_, i) => {
    const agent = new Agent(i + 1)
    for (const [place, state] of kinds[agent.id % machines].entries()) agent.brain.add(names[place], state)
    agent.brain.changeTo(names[0])
    return agent
  })
  return {
    tick() {
      for (let i = 0; i < all.length; i++) all[i].brain.update()
    },
    work: () => all.reduce((total, { shots, distance }) => total + shots + distance, 0),
  }
}

function handWritten(agents: number): Trial {
  const { world, Hunter } = createHunters(agents)
  const { distance, reload, shots } = Hunter
  const state = new Uint8Array(agents + 1)
  return {
    tick() {
      const eids = query(world, [Hunter])
      for (let i = 0; i < eids.length; i++) {
        const eid = eids[i]
        switch (state[eid]) {
          case SEARCHING:
            if (--distance[eid] < 50) state[eid] = CHASING
            break
          case CHASING:
            distance[eid] -= 2
            if (distance[eid] >= 10) break
            state[eid] = SHOOTING
            reload[eid] = SHOT_TICKS
            break
          default:
            if (--reload[eid] > 0) break
            distance[eid] = newDistance(eid, ++shots[eid])
            state[eid] = SEARCHING
        }
      }
    },
    work: () => sum(shots) + sum(distance),
  }
}

/** The floor: a list of agents for each state, with no engine, events or fixed order. */
function bareLists(agents: number): Trial {
  const { distance, reload, shots } = createHunters(agents).Hunter
  const [searching, chasing, shooting] = THREE_STATES.map(() => new Uint32Array(agents))
  const sizes = Int32Array.of(agents, 0, 0)
  for (let i = 0; i < agents; i++) searching[i] = i + 1
  return {
    tick() {
      const [wereSearching, wereChasing, wereShooting] = sizes
      for (let i = wereSearching - 1; i >= 0; i--) {
        const eid = searching[i]
        if (--distance[eid] >= 50) continue
        searching[i] = searching[--sizes[SEARCHING]]
        chasing[sizes[CHASING]++] = eid
      }
      for (let i = wereChasing - 1; i >= 0; i--) {
        const eid = chasing[i]
        distance[eid] -= 2
        if (distance[eid] >= 10) continue
        reload[eid] = SHOT_TICKS
        chasing[i] = chasing[--sizes[CHASING]]
        shooting[sizes[SHOOTING]++] = eid
      }
      for (let i = wereShooting - 1; i >= 0; i--) {
        const eid = shooting[i]
        if (--reload[eid] > 0) continue
        distance[eid] = newDistance(eid, ++shots[eid])
        shooting[i] = shooting[--sizes[SHOOTING]]
        searching[sizes[SEARCHING]++] = eid
      }
    },
    work: () => sum(shots) + sum(distance),
  }
}

const sized = { agents: 100_000, ticks: 600 }

export const suite: Suite = {
  contenders: {
    updateAll: (agents) => bitstate(agents, 'updateAll', THREE_STATES, 1),
    update: (agents) => bitstate(agents, 'update', THREE_STATES, 1),
    Yuka: (agents) => yuka(agents, THREE_STATES, 1),
    switch: handWritten,
    'bare lists': bareLists,
    'updateAll, 20 machines': (agents) => bitstate(agents, 'updateAll', TEN_STATES, 20),
    'update, 20 machines': (agents) => bitstate(agents, 'update', TEN_STATES, 20),
    'Yuka, 20 machines': (agents) => yuka(agents, TEN_STATES, 20),
    'bare bitecs'(agents) {
      const hunters = createHunters(agents)
      return { tick() {}, work: () => sum(hunters.Hunter.distance) }
    },
  },
  comparisons: [
    { title: 'think: updateAll against Yuka', ours: 'updateAll', theirs: 'Yuka', ...sized },
    {
      title: 'think: updateAll against a switch',
      ours: 'updateAll',
      theirs: 'switch',
      ...sized,
    },
    { title: 'think: update against Yuka', ours: 'update', theirs: 'Yuka', ...sized },
    {
      title: 'think, 20 machines: updateAll against Yuka',
      ours: 'updateAll, 20 machines',
      theirs: 'Yuka, 20 machines',
      ...sized,
    },
    {
      title: 'think, 20 machines: update against Yuka',
      ours: 'update, 20 machines',
      theirs: 'Yuka, 20 machines',
      ...sized,
    },
    {
      title: 'think: bytes above bare bitecs',
      ours: 'updateAll',
      theirs: 'bare bitecs',
      agents: 1_000_000,
      ticks: 200,
      measure: 'overhead',
      unlike: true,
    },
  ],
}
