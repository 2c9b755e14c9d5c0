import { query } from 'bitecs'
import { defineEvent, defineMachine, random } from 'bitstate'
import { spawnCreep } from './creeps.ts'
import { CASTLE, type Game, MOST_CREEPS, TICK_RATE } from './world.ts'

export const WAVES = [
  { creeps: 30, health: 12 },
  { creeps: 120, health: 16 },
  { creeps: 350, health: 22 },
  { creeps: 900, health: 30 },
  { creeps: 2000, health: 40 },
]
const SPAWN_TICKS = 8 * TICK_RATE
const WAVE_GOLD = 40

/** Skips to the last wave. */
export const Rush = defineEvent('rush')

const countCreeps = (game: Game) => query(game, [game.Creep]).length
const isCleared = (game: Game) => countCreeps(game) === 0 && game.Castle.lives[CASTLE] > 0
const isLastWave = (game: Game) => game.Castle.wave[CASTLE] === WAVES.length

function spawn(game: Game): void {
  const { wave, unspawned } = game.Castle
  const { creeps, health } = WAVES[wave[CASTLE] - 1]
  const due = Math.floor(creeps / SPAWN_TICKS + random(game))
  const count = Math.min(due, unspawned[CASTLE], MOST_CREEPS - countCreeps(game))
  for (let i = 0; i < count; i++) spawnCreep(game, health)
  unspawned[CASTLE] -= count
}

export const SiegeMachine = defineMachine(
  {
    id: 'siege',
    initial: 'playing',
    states: {
      playing: {
        initial: 'building',
        always: { guard: (game: Game) => game.Castle.lives[CASTLE] === 0, target: 'lost' },
        on: {
          rush: {
            guard: (game) => !isLastWave(game),
            actions: (game) => (game.Castle.wave[CASTLE] = WAVES.length - 1),
            target: '.attacking',
          },
        },
        states: {
          building: { after: { 6000: 'attacking' } },
          attacking: {
            entry: ({ Castle }) => (Castle.unspawned[CASTLE] = WAVES[Castle.wave[CASTLE]++].creeps),
            update: spawn,
            always: { guard: (game) => game.Castle.unspawned[CASTLE] === 0, target: 'clearing' },
          },
          clearing: {
            always: [
              { guard: (game) => isCleared(game) && isLastWave(game), target: '#siege.won' },
              {
                guard: isCleared,
                actions: (game) => (game.Castle.gold[CASTLE] += WAVE_GOLD),
                target: 'building',
              },
            ],
          },
        },
      },
      won: {},
      lost: {},
    },
  },
  { events: [Rush] },
)
