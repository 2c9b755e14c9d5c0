// Flat states with countdowns, a global state for death, and immediate messages.
import { MessageDispatcher, State, StateMachine, type Telegram } from 'yuka'
import type { Trial } from '../../suite.ts'
import * as rules from './rules.ts'

/** An owner with only what it needs. Yuka's `GameEntity` would be slower. */
class Agent {
  readonly id: number
  readonly brain = new StateMachine(this as never)
  health = rules.FULL_HEALTH
  left = 0
  draws = 0
  trips = 0
  isDead = false

  constructor(id: number) {
    this.id = id
  }

  handleMessage(telegram: Telegram): boolean {
    return this.brain.handleMessage(telegram)
  }

  /** A wait that begins in an update counts that tick too, as a timer would. */
  arriveToWait(state: string): void {
    this.brain.changeTo(state)
    this.left--
  }
}

const hurt = (agent: Agent, { data }: Telegram) => {
  agent.health -= (data as { damage: number }).damage
}

class Working extends State<never> {
  override enter(agent: Agent) {
    agent.left = rules.ticksOf(agent.id, agent.draws++)
  }

  override onMessage(agent: Agent, telegram: Telegram) {
    hurt(agent, telegram)
    agent.brain.changeTo('fight')
    return true
  }
}

class Walk extends Working {
  override execute(agent: Agent) {
    if (--agent.left === 0) agent.arriveToWait('gather')
  }
}

class Gather extends Working {
  override execute(agent: Agent) {
    if (--agent.left === 0) agent.brain.changeTo('carry')
  }
}

class Carry extends Working {
  override execute(agent: Agent) {
    if (--agent.left !== 0) return
    if (agent.trips++ % 4 === 3) agent.arriveToWait('rest')
    else agent.brain.changeTo('walk')
  }
}

class Rest extends Working {
  override enter(agent: Agent) {
    agent.left = rules.REST_TICKS
  }

  override execute(agent: Agent) {
    if (--agent.left === 0) agent.brain.changeTo('walk')
  }
}

class Fight extends State<never> {
  override enter(agent: Agent) {
    agent.left = rules.FIGHT_TICKS
  }

  override execute(agent: Agent) {
    if (--agent.left === 0) agent.brain.revert()
  }
}

class Dead extends State<never> {
  override enter(agent: Agent) {
    agent.isDead = true
    agent.left = rules.DEAD_TICKS
  }

  override execute(agent: Agent) {
    if (--agent.left === 0) agent.brain.changeTo('walk')
  }

  override exit(agent: Agent) {
    agent.isDead = false
    agent.health = rules.FULL_HEALTH
  }
}

class Mortal extends State<never> {
  override execute(agent: Agent) {
    if (agent.health <= 0 && !agent.isDead) agent.brain.changeTo('dead')
  }

  override onMessage(agent: Agent, telegram: Telegram) {
    if (!agent.isDead) hurt(agent, telegram)
    return true
  }
}

class Lamp {
  readonly brain = new StateMachine(this as never)
  left = 0
}

class Blink extends State<never> {
  next = ''

  override enter(lamp: Lamp) {
    lamp.left = rules.BLINK_TICKS
  }

  override execute(lamp: Lamp) {
    if (--lamp.left === 0) lamp.brain.changeTo(this.next)
  }
}

export function yuka(agents: number): Trial {
  const kinds = Array.from({ length: rules.KINDS }, () => ({
    global: new Mortal(),
    states: {
      walk: new Walk(),
      gather: new Gather(),
      carry: new Carry(),
      rest: new Rest(),
      fight: new Fight(),
      dead: new Dead(),
    },
  }))
  const all = Array.from({ length: agents }, (_, i) => {
    const agent = new Agent(i + 1)
    const { global, states } = kinds[rules.kindOf(agent.id)]
    for (const [name, state] of Object.entries(states)) agent.brain.add(name, state)
    agent.brain.globalState = global
    agent.brain.changeTo('walk')
    return agent
  })
  const [lit, dark] = ['dark', 'lit'].map((next) => Object.assign(new Blink(), { next }))
  const lamps = all.filter(({ id }) => rules.blinks(id)).map(() => new Lamp())
  for (const { brain } of lamps) brain.add('lit', lit).add('dark', dark).changeTo('lit')
  const dispatcher = new MessageDispatcher()
  let tick = 0
  return {
    tick() {
      tick++
      for (let hit = 0; hit < rules.hitsATick(agents); hit++) {
        const victim = all[rules.victimOf(hit, tick, agents) - 1]
        dispatcher.dispatch(all[0] as never, victim as never, 'hit', 0, { damage: rules.damageOf(hit, tick) })
      }
      for (let i = 0; i < all.length; i++) all[i].brain.update()
      for (let i = 0; i < lamps.length; i++) lamps[i].brain.update()
    },
    work: () => all.reduce((total, { trips }) => total + trips, 0),
  }
}
