// A sentry fights while it has a foe, eats when it is hungry, and otherwise walks a beat and looks about.
// Every agent is awake on every tick, so sleeping earns nothing in the comparison with mistreevous.
import { addEntity, createWorld } from 'bitecs'
import { addSimulation, addTree, BehaviorTreeSystem, defineTree, step, type Tree } from 'bitstate'
import { BehaviourTree, convertMDSLToJSON, State } from 'mistreevous'
import { type Suite, seeded, type Trial } from '../suite.ts'

const AGENTS = 10_000
const PERCENT_FOES = 20
const PERCENT_HUNGRY = 15
const LONGEST_JOB_TICKS = 12

function withTrees(tree: Tree, agents: number): () => void {
  const world = createWorld()
  addSimulation(world)
  for (let i = 0; i < agents; i++) addTree(world, addEntity(world), tree)
  return () => {
    step(world)
    BehaviorTreeSystem(world)
  }
}

function bitstate(agents: number): Trial {
  const draws = new Int32Array(agents + 1)
  const left = new Int32Array(agents + 1)
  let jobs = 0
  const chance = (percent: number) => (_: unknown, eid: number) => seeded(eid, draws[eid]++, 0, 99) < percent
  const job = (_: unknown, eid: number) => {
    if (left[eid] === 0) left[eid] = seeded(eid, draws[eid]++, 1, LONGEST_JOB_TICKS)
    if (--left[eid] > 0) return 'running'
    jobs++
    return 'success'
  }
  const Sentry = defineTree(
    {
      id: 'sentry',
      root: {
        selector: [
          { sequence: [{ condition: 'hasFoe' }, { action: 'chase' }, { action: 'strike' }] },
          { sequence: [{ condition: 'isHungry' }, { action: 'eat' }] },
          { sequence: [{ action: 'walk' }, { action: 'look' }] },
        ],
      },
    },
    {
      guards: { hasFoe: chance(PERCENT_FOES), isHungry: chance(PERCENT_HUNGRY) },
      actions: { chase: job, strike: job, eat: job, walk: job, look: job },
    },
  )
  return { tick: withTrees(Sentry, agents), work: () => jobs }
}

function mistreevous(agents: number): Trial {
  let jobs = 0
  class Sentry {
    [name: string]: unknown
    readonly id: number
    draws = 0
    left = 0

    constructor(id: number) {
      this.id = id
    }

    chance(percent: number): boolean {
      return seeded(this.id, this.draws++, 0, 99) < percent
    }

    job(): State {
      if (this.left === 0) this.left = seeded(this.id, this.draws++, 1, LONGEST_JOB_TICKS)
      if (--this.left > 0) return State.RUNNING
      jobs++
      return State.SUCCEEDED
    }
  }
  const definition = `root { selector {
    sequence { condition [chance, ${PERCENT_FOES}] action [job] action [job] }
    sequence { condition [chance, ${PERCENT_HUNGRY}] action [job] }
    sequence { action [job] action [job] }
  } }`
  const parsed = convertMDSLToJSON(definition)
  const trees = Array.from({ length: agents }, (_, i) => new BehaviourTree(parsed, new Sentry(i + 1)))
  return {
    tick() {
      for (let i = 0; i < trees.length; i++) trees[i].step()
    },
    work: () => jobs,
  }
}

/** A hundred agents are awake among a crowd that waits for an hour, or for an event that never comes. */
function amongSleepers(sleepers: number): Trial {
  let calls = 0
  const awake = 100
  const Crowd = defineTree({
    id: 'crowd',
    root: {
      selector: [
        { sequence: [{ condition: (_, eid) => eid <= awake }, { action: () => void calls++ }] },
        { sequence: [{ condition: (_, eid) => eid % 2 === 0 }, { wait: 3_600_000 }] },
        { waitFor: 'alarm' },
      ],
    },
  })
  return { tick: withTrees(Crowd, awake + sleepers), work: () => calls }
}

const against = { ours: 'bitstate', theirs: 'mistreevous', agents: AGENTS, ticks: 100 }

export const suite: Suite = {
  contenders: { bitstate, mistreevous, amongSleepers, alone: () => amongSleepers(0) },
  comparisons: [
    { title: 'trees: against mistreevous', ...against },
    { title: 'trees: memory against mistreevous', ...against, measure: 'memory' },
    {
      title: 'trees: among sleepers, against alone',
      ours: 'amongSleepers',
      theirs: 'alone',
      agents: 100_000,
      ticks: 20_000,
    },
  ],
}
