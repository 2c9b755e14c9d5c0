import { entityExists, query } from 'bitecs'
import { checksum, countDeadLetters, entitiesIn, getStates, isIn, send, sendNow, snapshot } from 'bitstate'
import { expect, test } from 'vitest'
import { CastleMachine, isOver } from '../../examples/tower-defence/src/sim/castle.ts'
import { countCreeps } from '../../examples/tower-defence/src/sim/castle-bindings.ts'
import { ChillMachine } from '../../examples/tower-defence/src/sim/chill.ts'
import { CreepMachine, spawnCreep } from '../../examples/tower-defence/src/sim/creep.ts'
import { CallHorde, Chill, Hit, Stun } from '../../examples/tower-defence/src/sim/events.ts'
import { createGame, loadGame, tick } from '../../examples/tower-defence/src/sim/game.ts'
import { ROAD_TILES } from '../../examples/tower-defence/src/sim/map.ts'
import {
  BATTER_MS,
  CHILL_MS,
  CHILL_SCALE,
  HORDE,
  MS_PER_TICK,
  START_GOLD,
  STUN_MS,
  TOWERS,
} from '../../examples/tower-defence/src/sim/rules.ts'
import { fire, ShotMachine } from '../../examples/tower-defence/src/sim/shot.ts'
import { buildTower } from '../../examples/tower-defence/src/sim/tower.ts'

const [ARCHER, MORTAR, FROST] = [0, 1, 2]
const FLIGHT_TICKS = TOWERS[ARCHER].flightMs / MS_PER_TICK
const MAX_GAME_TICKS = 20_000

function run(world, ticks) {
  for (let i = 0; i < ticks; i++) tick(world)
}

// The castle stands in for a tower, so that there is only this one shot.
function shootOnce() {
  const world = createGame()
  const creep = spawnCreep(world, HORDE, 1)
  fire(world, world.castle, ARCHER, creep)
  return { world, creep, health: world.components.Creep.health }
}

function playOut(plan) {
  const world = createGame()
  for (let i = 0; i < MAX_GAME_TICKS && !isOver(world); i++) {
    if (plan.length && !buildTower(world, plan[0][0], { x: plan[0][1], y: plan[0][2] })) plan.shift()
    tick(world)
  }
  return getStates(world, world.castle, CastleMachine)
}

test('a shot lands on time', () => {
  const { world, creep, health } = shootOnce()
  run(world, FLIGHT_TICKS - 1)
  expect(health[creep]).toBe(HORDE.health)
  expect(query(world, [ShotMachine])).toHaveLength(1)
  tick(world)
  expect(health[creep]).toBe(HORDE.health - TOWERS[ARCHER].damage)
  expect(query(world, [ShotMachine])).toHaveLength(0)
})

test("a shot whose target dies spares the id's next owner", () => {
  const { world, creep, health } = shootOnce()
  sendNow(world, creep, Hit, { data: { damage: HORDE.health } })
  expect(entityExists(world, creep)).toBe(false)
  expect(spawnCreep(world, HORDE, 1)).toBe(creep)
  run(world, FLIGHT_TICKS)
  expect(health[creep]).toBe(HORDE.health)
  expect(countDeadLetters(world)).toBe(1)
})

test('a shell whose target dies in flight still hurts those near where it lands', () => {
  const world = createGame()
  const { Creep } = world.components
  const [target, near, far] = [1, 1, 12].map((walked) => spawnCreep(world, HORDE, walked))
  for (const field of Object.values(Creep)) field[near] = field[target]
  fire(world, world.castle, MORTAR, target)
  sendNow(world, target, Hit, { data: { damage: HORDE.health } })
  run(world, TOWERS[MORTAR].flightMs / MS_PER_TICK + 1)
  expect([Creep.health[near], Creep.health[far]]).toEqual([
    HORDE.health - TOWERS[MORTAR].damage,
    HORDE.health,
  ])
})

test('a stun holds a creep for its length, which neither a hit nor another stun changes', () => {
  const world = createGame()
  const creep = spawnCreep(world, HORDE, 1)
  sendNow(world, creep, Stun)
  send(world, creep, Stun, { delay: STUN_MS / 2 })
  send(world, creep, Hit, { data: { damage: 1 }, delay: STUN_MS / 2 })
  run(world, STUN_MS / MS_PER_TICK - 1)
  expect(isIn(world, creep, CreepMachine, 'stunned')).toBe(true)
  expect(world.components.Creep.walked[creep]).toBe(1)
  tick(world)
  expect(world.components.Creep.walked[creep]).toBeGreaterThan(1)
})

test('a chill slows a creep for its length, which a second one starts again', () => {
  const world = createGame()
  const { walked, tilesPerTick } = world.components.Creep
  const creep = spawnCreep(world, HORDE, 1)
  const ticks = CHILL_MS / MS_PER_TICK
  for (const slowTicks of [10, ticks - 1]) {
    sendNow(world, creep, Chill)
    run(world, slowTicks)
  }
  run(world, 5)
  expect((walked[creep] - 1) / tilesPerTick[creep]).toBeCloseTo((9 + ticks) * CHILL_SCALE + 5)
})

test.each([
  { event: Stun, lateMs: STUN_MS },
  { event: Chill, lateMs: (BATTER_MS / 2) * (1 / CHILL_SCALE - 1) },
])('a creep that is halfway through the gate keeps its progress after a $event.type', ({ event, lateMs }) => {
  const world = createGame()
  const creep = spawnCreep(world, HORDE, ROAD_TILES)
  run(world, BATTER_MS / 2 / MS_PER_TICK)
  sendNow(world, creep, event)
  run(world, (BATTER_MS / 2 + lateMs) / MS_PER_TICK - 1)
  expect(entityExists(world, creep)).toBe(true)
  tick(world)
  expect(entityExists(world, creep)).toBe(false)
})

test('a refusal to build gives its reason and costs nothing', () => {
  const world = createGame()
  expect(buildTower(world, MORTAR, { x: 1, y: 1 })).toBeUndefined()
  expect(buildTower(world, ARCHER, { x: 1, y: 1 })).toMatch('already')
  expect(buildTower(world, ARCHER, { x: 1, y: 2 })).toMatch('road')
  expect(buildTower(world, ARCHER, { x: 20, y: 0 })).toMatch('off the map')
  expect(buildTower(world, MORTAR, { x: 2, y: 1 })).toMatch('gold')
  expect(world.components.Castle.gold[world.castle]).toBe(START_GOLD - TOWERS[MORTAR].cost)
  world.components.Castle.lives[world.castle] = 0
  tick(world)
  expect(buildTower(world, ARCHER, { x: 2, y: 1 })).toMatch('over')
})

test('the horde is 2,000 creeps at once, and comes only once', () => {
  const world = createGame()
  sendNow(world, world.castle, CallHorde)
  expect(countCreeps(world)).toBe(2000)
  sendNow(world, world.castle, CallHorde)
  run(world, 100)
  expect(countCreeps(world)).toBe(2000)
})

test('a bare castle loses', () => {
  expect(playOut([])).toEqual(['lost'])
})

test('archers first and then mortars between the bends win', () => {
  const archers = [3, 4, 5].map((y) => [ARCHER, 5, y])
  const mortars = [6, 5, 4, 3].flatMap((y) => [7, 11, 6, 12].map((x) => [MORTAR, x, y]))
  expect(playOut([...archers, ...mortars.toSpliced(4, 0, [FROST, 8, 7])])).toEqual(['won'])
})

test('a save with shots in flight and chilled creeps plays on alike in a new world', () => {
  const world = createGame()
  buildTower(world, FROST, { x: 1, y: 1 })
  buildTower(world, ARCHER, { x: 2, y: 1 })
  sendNow(world, world.castle, CallHorde)
  const anyIn = (machine, state) => entitiesIn(world, machine, state).length > 0
  const isBusy = () => anyIn(ShotMachine, 'flying') && anyIn(ChillMachine, 'chilled')
  for (let i = 0; i < 500 && !isBusy(); i++) tick(world)
  expect(isBusy()).toBe(true)

  const copy = createGame('another seed')
  loadGame(copy, snapshot(world))
  expect(checksum(copy)).toBe(checksum(world))
  for (const each of [world, copy]) run(each, 300)
  expect(checksum(copy)).toBe(checksum(world))
})
