import { entitiesIn, getContext, getStates, goTo, isIn, reloadMachine, sendNow } from 'bitstate'
import { editFile, loadMachine, writeMachine } from 'bitstate/authoring'
import { describe, expect, test } from 'vitest'
import { distanceBetween } from '../../scenes/common/sim/body.ts'
import { LeaderMachine } from '../../scenes/hunters/sim/command.ts'
import { HunterMachine, hunter, RANGE, SIGHT } from '../../scenes/hunters/sim/hunter.ts'
import { headless } from '../../scenes/hunters/sim/index.ts'
import { PreyMachine } from '../../scenes/hunters/sim/prey.ts'
import { BOARS, CHIEF, CLEARING, Hit, HUNTERS, LEADERS } from '../../scenes/hunters/sim/world.ts'
import { arrowsOf, SEEDS, shareOf, watch } from './watch.ts'

describe.each(SEEDS)('seed %s', (seed) => {
  const { world, entries, moves, play } = watch(headless, seed)
  const farthest = { chasing: 0, shooting: 0 }
  const anyHurt: boolean[] = []
  let strays = 0
  play(300, () => {
    for (const state of ['chasing', 'shooting'] as const) {
      for (const eid of entitiesIn(world, HunterMachine, state)) {
        farthest[state] = Math.max(
          farthest[state],
          distanceBetween(world, eid, getContext(world, eid, HunterMachine).target),
        )
      }
    }
    const { x, y } = world.Position
    const isInside = (eid: number) =>
      x[eid] >= 0 && x[eid] <= CLEARING.width && y[eid] >= 0 && y[eid] <= CLEARING.height
    if (![...HUNTERS, ...BOARS, ...LEADERS].every(isInside)) strays++
    anyHurt.push(HUNTERS.some((eid) => world.Health.value[eid] < 20))
  })

  test('hunters search, chase, shoot, chase again and search again', () => {
    expect(arrowsOf(moves('hunter'))).toEqual([
      'chasing > searching',
      'chasing > shooting',
      'searching > chasing',
      'shooting > chasing',
      'shooting > searching',
      'shooting > shooting',
    ])
    // He gives up a quarter beyond each, and the two may part a little more before he next looks.
    expect(farthest.shooting).toBeLessThan(1.25 * RANGE + 0.2)
    expect(farthest.chasing).toBeLessThan(1.25 * SIGHT + 0.2)
    expect(strays).toBe(0)
  })

  test('grazing prey flee or freeze, die, and respawn three seconds later', () => {
    const all = moves('prey')
    expect(arrowsOf(all)).toEqual(
      expect.arrayContaining(['alive.grazing > alive.fleeing', 'alive.grazing > alive.frozen']),
    )
    const respawns = all.filter(({ from }) => from === 'dead')
    expect(respawns.length).toBeGreaterThan(50)
    for (const { entity, tick, to } of respawns) {
      expect(to).toBe('alive.grazing')
      expect(
        all.some((move) => move.to === 'dead' && move.entity === entity && move.tick === tick - 180),
      ).toBe(true)
    }
  })

  test('each alarm is handled once, by the hunter, his own leader or the chief', () => {
    const taken = (event: string) =>
      entries.filter((entry) => entry.kind === 'transition' && entry.event === event)
    const wounds = taken('hit').filter(({ entity }) => HUNTERS.includes(entity))
    const ranks = taken('alarm').map(({ entity, message }) => {
      const caller = message?.sender ?? 0
      return [caller, world.Rank.boss[caller], CHIEF].indexOf(entity)
    })
    expect(ranks.length).toBe(wounds.length)
    expect(new Set(ranks)).toEqual(new Set([0, 1, 2]))
  })

  test('most of the time some hunter has less than 20 health', () => {
    expect(shareOf(anyHurt, Boolean)).toBeGreaterThan(0.75)
  })
})

test('startled prey flee 65 times in 100', () => {
  const { moves, play } = watch(headless, 'startled')
  play(1500)
  const startled = moves('prey').filter(({ from, event }) => from === 'alive.grazing' && event === 'always')
  expect(startled.length).toBeGreaterThan(500)
  expect(shareOf(startled, ({ to }) => to === 'alive.fleeing')).toBeCloseTo(0.65, 1)
})

test.each([
  { wound: 'a scratch', damage: 10, isLeaderBusy: false, handler: HUNTERS[0] },
  { wound: 'a cut', damage: 60, isLeaderBusy: false, handler: LEADERS[0] },
  { wound: 'a cut while the leader is busy', damage: 60, isLeaderBusy: true, handler: CHIEF },
  { wound: 'a deep wound', damage: 90, isLeaderBusy: false, handler: CHIEF },
])('$wound is handled by entity $handler, and heals', ({ damage, isLeaderBusy, handler }) => {
  const { world, play } = watch(headless, '1')
  if (isLeaderBusy) goTo(world, LEADERS[0], LeaderMachine, 'bandaging')
  sendNow(world, HUNTERS[0], Hit, { data: { damage } })
  const health = world.Health.value[HUNTERS[0]]
  play(0.5)
  expect(world.Call.answeredBy[HUNTERS[0]]).toBe(handler)
  expect(world.Health.value[HUNTERS[0]]).toBeGreaterThan(health)
})

test('a dead boar comes back at full health', () => {
  const { world, playUntil } = watch(headless, '1')
  sendNow(world, BOARS[0], Hit, { data: { damage: 100 } })
  expect(getStates(world, BOARS[0], PreyMachine)).toEqual(['dead'])
  playUntil(() => isIn(world, BOARS[0], PreyMachine, 'alive'))
  expect(world.Health.value[BOARS[0]]).toBe(100)
})

describe.each([{ update: 'flee' }, { entry: 'fleeToCamp', update: 'rest' }])(
  '"flee when hurt" with %o',
  (hooks) => {
    test.each(SEEDS)('is entered within seconds of the edit, and left again: seed %s', (seed) => {
      const { world, moves, play, playUntil } = watch(headless, seed)
      play(20)
      const text = editFile(writeMachine(HunterMachine), [
        { set: ['always'], value: { guard: { expr: 'Health.value < 20' }, target: '.fleeing' } },
        {
          set: ['states', 'fleeing'],
          value: { ...hooks, always: { guard: 'hasRecovered', target: 'searching' } },
        },
      ])
      reloadMachine(world, loadMachine(text, { ...hunter, components: { Health: world.Health } }))
      playUntil(() => moves('hunter').some(({ to }) => to === 'fleeing'), 5)
      playUntil(() => moves('hunter').some(({ from }) => from === 'fleeing'), 40)
      expect(arrowsOf(moves('hunter'))).toContain('fleeing > searching')
    })
  },
)
