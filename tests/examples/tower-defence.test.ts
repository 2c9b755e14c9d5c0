import { entityExists, query } from 'bitecs'
import { checksum, countDeadLetters, entitiesIn, getStates, isIn, send, sendNow, snapshot } from 'bitstate'
import { expect, test } from 'vitest'
import { CreepMachine, STUN_MS, spawnCreep } from '../../examples/tower-defence/src/sim/creeps.ts'
import { createGame, load, tick } from '../../examples/tower-defence/src/sim/game.ts'
import { build, TOWERS } from '../../examples/tower-defence/src/sim/towers.ts'
import { Rush, SiegeMachine } from '../../examples/tower-defence/src/sim/waves.ts'
import { CASTLE, Hit, Stun, TICK_RATE } from '../../examples/tower-defence/src/sim/world.ts'

const [ARROW, MORTAR, FROST] = [0, 1, 2]
const count = (game, component) => query(game, [component]).length
const stateOf = (game) => getStates(game, CASTLE, SiegeMachine)[0]
function run(game, ticks) {
  for (let i = 0; i < ticks; i++) tick(game)
}

/** One tower, which has just fired at the only creep. */
function duel(kind) {
  const game = createGame('duel')
  build(game, kind, 5, 3)
  const creep = spawnCreep(game, 100, 5)
  run(game, 1)
  expect(count(game, game.Shot)).toBe(1)
  return { game, creep }
}

test('an arrow hurts its target as it lands, and not before', () => {
  const { game, creep } = duel(ARROW)
  run(game, TOWERS[ARROW].flightTicks - 1)
  expect(game.Creep.health[creep]).toBe(100)
  run(game, 1)
  expect(game.Creep.health[creep]).toBe(88)
})

test('an arrow whose target dies in flight spares the creep that takes its id', () => {
  const { game, creep } = duel(ARROW)
  sendNow(game, creep, Hit, { data: { damage: 100 } })
  expect(entityExists(game, creep)).toBe(false)
  expect(spawnCreep(game, 100, 50)).toBe(creep)
  run(game, TOWERS[ARROW].flightTicks)
  expect([game.Creep.health[creep], countDeadLetters(game), count(game, game.Shot)]).toEqual([100, 1, 0])
})

test('a shell whose target dies in flight still hurts those near where it lands', () => {
  const { game, creep } = duel(MORTAR)
  const [near, far] = [spawnCreep(game, 100, 5), spawnCreep(game, 100, 12)]
  for (const field of Object.values(game.Creep)) field[near] = field[creep]
  sendNow(game, creep, Hit, { data: { damage: 100 } })
  run(game, TOWERS[MORTAR].flightTicks + 1)
  expect([game.Creep.health[near], game.Creep.health[far]]).toEqual([93, 100])
})

test('frost holds a creep for the time of one stun, however many follow', () => {
  const { game, creep } = duel(FROST)
  run(game, TOWERS[FROST].flightTicks + 1)
  const along = game.Creep.along[creep]
  send(game, creep, Stun, { delay: STUN_MS / 2 })
  run(game, (STUN_MS * TICK_RATE) / 1000 - 1)
  expect([isIn(game, creep, CreepMachine, 'stunned'), game.Creep.along[creep]]).toEqual([true, along])
  run(game, 1)
  expect(game.Creep.along[creep]).toBeGreaterThan(along)
})

test('building is refused on the road, on a tower and without the gold', () => {
  const game = createGame('shop')
  expect([2, 3, 3, 4, 5].map((y) => build(game, MORTAR, 5, y))).toEqual([
    'Towers go on the grass.',
    '',
    'There is a tower there already.',
    '',
    'Mortar costs 60 gold.',
  ])
})

test.each([10, 7 * TICK_RATE])('a rush at tick %i brings 2,000 creeps, and a bare castle falls', (ticks) => {
  const game = createGame('rush')
  run(game, ticks)
  const before = count(game, game.Creep)
  send(game, CASTLE, Rush)
  run(game, 10 * TICK_RATE)
  expect(count(game, game.Creep)).toBe(before + 2000)
  run(game, 40 * TICK_RATE)
  expect(stateOf(game)).toBe('lost')
})

test('a save with shots in flight and stunned creeps plays on the same in a new game', () => {
  const game = createGame('save')
  for (const kind of [ARROW, MORTAR, FROST]) build(game, kind, 12 + kind, 3)
  send(game, CASTLE, Rush)
  run(game, 9 * TICK_RATE)
  const isBusy = () => count(game, game.Shot) > 1 && entitiesIn(game, CreepMachine, 'stunned').length > 0
  for (let i = 0; i < 200 && !isBusy(); i++) tick(game)
  expect([isBusy(), count(game, game.Creep) > 1900]).toEqual([true, true])
  const [saved, atSave] = [snapshot(game), checksum(game)]
  run(game, 150)
  const later = checksum(game)
  expect(later).not.toBe(atSave)
  for (const other of [createGame('another seed'), game]) {
    load(other, saved)
    expect(checksum(other)).toBe(atSave)
    run(other, 150)
    expect(checksum(other)).toBe(later)
  }
})

test('a player who spends all gold between the first two stretches of road wins', () => {
  const game = createGame('first siege')
  const plan = [ARROW, ARROW, MORTAR, FROST, MORTAR, MORTAR, MORTAR, MORTAR]
  for (let second = 0; second < 400 && stateOf(game).startsWith('playing'); second++) {
    const built = count(game, game.Tower)
    build(game, plan[built % plan.length], 4 + ((built * 4) % 15), 3 + ((Math.floor(built / 15) + 1) % 3))
    run(game, TICK_RATE)
  }
  expect([stateOf(game), game.Castle.wave[CASTLE]]).toEqual(['won', 5])
})
