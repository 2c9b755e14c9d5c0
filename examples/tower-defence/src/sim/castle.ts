import { addEntity, query } from 'bitecs'
import { addMachine, defineMachine, isIn } from 'bitstate'
import type { Game } from './components.ts'
import { spawnCreep } from './creep.ts'
import { Breach, CallHorde, Slain } from './events.ts'
import { REST_MS, START_GOLD, START_LIVES, WAVES } from './rules.ts'

export const countCreeps = (world: Game) => query(world, [world.components.Creep]).length
export const isLastWave = (world: Game) => world.components.Castle.wave[world.castle] === WAVES.length

export const CastleMachine = defineMachine(
  {
    id: 'castle',
    initial: 'standing',
    states: {
      standing: {
        initial: 'resting',
        always: { guard: 'hasFallen', target: 'lost' },
        on: {
          slain: { actions: (world, eid, { data }) => (world.components.Castle.gold[eid] += data.bounty) },
          breach: { actions: (world, eid) => world.components.Castle.lives[eid]-- },
          callHorde: { guard: 'hasWavesLeft', target: '.fighting', actions: 'skipToHorde' },
        },
        states: {
          resting: { after: { [REST_MS]: 'fighting' } },
          fighting: { entry: nextWave, always: { guard: 'isClear', target: 'cleared' } },
          cleared: { always: [{ guard: 'hasWavesLeft', target: 'resting' }, { target: '#castle.won' }] },
        },
      },
      won: { type: 'final' },
      lost: { type: 'final' },
    },
  },
  {
    events: [Slain, Breach, CallHorde],
    guards: {
      hasFallen: (world: Game, eid: number) => world.components.Castle.lives[eid] <= 0,
      hasWavesLeft: (world) => !isLastWave(world),
      isClear: (world) => countCreeps(world) === 0,
    },
    actions: { skipToHorde: (world, eid) => (world.components.Castle.wave[eid] = WAVES.length - 1) },
  },
)

function nextWave(world: Game, eid: number) {
  const wave = WAVES[world.components.Castle.wave[eid]++]
  for (let i = 0; i < wave.creeps; i++) spawnCreep(world, wave, (-i / wave.creeps) * wave.lengthTiles)
}

export const isOver = (world: Game) => !isIn(world, world.castle, CastleMachine, 'standing')

export function addCastle(world: Game) {
  const { Castle } = world.components
  world.castle = addEntity(world, Castle)
  Castle.lives[world.castle] = START_LIVES
  Castle.gold[world.castle] = START_GOLD
  addMachine(world, world.castle, CastleMachine)
}
