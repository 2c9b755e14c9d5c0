import type { World } from 'bitecs'
import {
  addTree,
  BehaviorTreeSystem,
  defineEvent,
  defineMachine,
  defineTree,
  describeEntry,
  explain,
  getTrace,
  send,
  sendNow,
  step,
} from 'bitstate'
import { expect, test } from 'vitest'
import { chainOf, stage } from './stage.ts'

const Go = defineEvent('go')
const Ping = defineEvent('ping')
const Lamp = defineMachine({ id: 'lamp', initial: 'off', states: { off: { on: { ping: 'on' } }, on: {} } })

function tick(world: World): void {
  step(world)
  BehaviorTreeSystem(world)
}

const hosting = (tree: ReturnType<typeof defineTree>) =>
  defineMachine({
    id: 'host',
    initial: 'idle',
    states: { idle: { on: { go: 'busy' } }, busy: { tree, onFailure: 'sad', on: { go: 'idle' } }, sad: {} },
  })

test("a state's failure goes back to the node that failed, what woke the tree, and the state's entry", () => {
  const { world, spawn, run } = stage()
  const Enter = defineTree({
    id: 'enter',
    root: {
      sequence: [
        { name: 'knock', action: () => true },
        { name: 'listen', waitFor: Ping },
        { name: 'try', sequence: [{ name: 'unlocked', condition: () => false }] },
      ],
    },
  })
  const eid = spawn(hosting(Enter))
  sendNow(world, eid, Go)
  run(5, tick)
  send(world, eid, Ping)
  run(2, tick)
  const chain = chainOf(explain(world, eid))
  expect(chain.slice(0, 3)).toEqual(['1 busy>sad failure', 'hook 1 :failure', 'tree 1 try.unlocked:failure'])
  expect(chain[3]).toMatch(/^tree 1 listen:\w+ ping$/)
  expect(chain.slice(-3)).toEqual(['tree 1 :running', 'tree 1 idle>busy go', 'state 1 >idle start'])
})

test('an event sent by one of two running actions goes back to that one, and to the draw that chose it', () => {
  const { world, spawn, run } = stage()
  const lamp = spawn(Lamp)
  let ticks = 0
  const sender = (w: World) => {
    if (++ticks === 4) send(w, lamp, Ping)
    return 'running' as const
  }
  const both = {
    name: 'both',
    weight: 3,
    parallel: [
      { name: 'sender', action: sender },
      { name: 'other', wait: 9000 },
    ],
  }
  addTree(
    world,
    spawn(),
    defineTree({ id: 'work', root: { choose: [{ name: 'never', weight: 0, wait: 1 }, both] } }),
  )
  run(5, tick)
  const why = explain(world, lamp)
  expect(chainOf(why)[1]).toBe('hook 2 both.sender:running')
  expect(why.steps.flatMap(({ entry }) => entry.draws)).toMatchObject([
    {
      machine: 'work',
      weights: [
        { target: 'never', weight: 0 },
        { target: 'both', weight: 3 },
      ],
    },
  ])
  expect(why.complete).toBe(true)
})

test('an abort goes back to the transition that left the state', () => {
  const { world, spawn, run } = stage()
  const eid = spawn(hosting(defineTree({ id: 'nap', root: { wait: 9000 } })))
  sendNow(world, eid, Go)
  run(2, tick)
  sendNow(world, eid, Go)
  const entry = getTrace(world).at(-1)
  expect(chainOf(explain(world, eid, { entry })).slice(0, 2)).toEqual(['1 :aborted', 'hook 1 busy>idle go'])
  expect(chainOf(explain(world, eid))[0]).toBe('1 busy>idle go')
})

test('a score selector shows every score and what it has tried, and a condition names its guard', () => {
  const { world, spawn, run } = stage()
  const nap = { randomSequence: [{ name: 'toss', alwaysFail: { wait: 200 } }] }
  const root = {
    scoreSelector: [
      { name: 'eat', score: 0.9, condition: 'hasFood' },
      { name: 'nap', score: () => 0.5, until: 'isRested', child: nap },
      { name: 'idle', score: 0.1, wait: 9000 },
    ],
  }
  const eid = spawn()
  addTree(
    world,
    eid,
    defineTree({ id: 'day', root }, { guards: { hasFood: () => false, isRested: () => false } }),
  )
  run(4, tick)
  const [idling, began] = explain(world, eid).steps
  expect(idling.text).toContain(
    'started "idle" of tree "day" at tick 3 (scores "idle" 0.1 after trying "eat" and "nap")',
  )
  expect(began.text).toContain(
    'scores "eat" 0.9, "nap" 0.5, "idle" 0.1; scores "nap" 0.5, "idle" 0.1 after trying "eat"; rolled',
  )
  const told = getTrace(world).map((entry) => describeEntry(world, entry))
  expect(told[0]).toContain('failed in "eat" of tree "day" at tick 1 (guard "hasFood" refused;')
  expect(told, 'an until fails because its child did').toContain(
    'Entity 1 failed in "nap" of tree "day" at tick 3.',
  )
})
