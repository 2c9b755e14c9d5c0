// All that castle.yaml can name. The `bitstate` command loads this module too, so it must run in Node.
import { query } from 'bitecs'
import { createComponents, type Game } from './components.ts'
import { spawnCreep } from './creep.ts'
import { Breach, CallHorde, Slain } from './events.ts'
import { WAVES } from './rules.ts'

export const countCreeps = (world: Game) => query(world, [world.components.Creep]).length
export const isLastWave = (world: Game) => world.components.Castle.wave[world.castle] === WAVES.length

export const bindings = {
  file: 'castle.yaml',
  events: [Slain, Breach, CallHorde],
  components: { Castle: createComponents().Castle },
  guards: {
    hasWavesLeft: (world: Game) => !isLastWave(world),
    isClear: (world: Game) => countCreeps(world) === 0,
  },
  actions: {
    nextWave(world: Game, eid: number) {
      const wave = WAVES[world.components.Castle.wave[eid]++]
      for (let i = 0; i < wave.creeps; i++) spawnCreep(world, wave, (-i / wave.creeps) * wave.lengthTiles)
    },
    skipToHorde(world: Game, eid: number) {
      world.components.Castle.wave[eid] = WAVES.length - 1
    },
  },
}
