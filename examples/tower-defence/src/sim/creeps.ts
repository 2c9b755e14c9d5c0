import { addEntity } from 'bitecs'
import { addMachine, defineEvent, defineMachine, despawn, raise, random } from 'bitstate'
import { pointOnRoad, ROAD_LENGTH } from './map.ts'
import { CASTLE, type Game, Hit, Stun, TICK_RATE } from './world.ts'

export const STUN_MS = 1200
const KILLS_A_COIN = 2
/** How wide the crowd walks, in cells. */
const SPREAD = 0.76

const Arrived = defineEvent('arrived')
const point = { x: 0, y: 0 }

function place({ Position, Creep }: Game, eid: number): void {
  pointOnRoad(Creep.along[eid], point)
  Position.x[eid] = point.x + Creep.offsetX[eid]
  Position.y[eid] = point.y + Creep.offsetY[eid]
}

function die(game: Game, eid: number): void {
  if (++game.Castle.kills[CASTLE] % KILLS_A_COIN === 0) game.Castle.gold[CASTLE]++
  despawn(game, eid)
}

function breach(game: Game, eid: number): void {
  if (game.Castle.lives[CASTLE] > 0) game.Castle.lives[CASTLE]--
  despawn(game, eid)
}

export const CreepMachine = defineMachine(
  {
    id: 'creep',
    initial: 'walking',
    on: {
      hit: [
        { guard: (game, eid, { data }) => data.damage >= game.Creep.health[eid], target: '.dead' },
        { actions: (game, eid, { data }) => (game.Creep.health[eid] -= data.damage) },
      ],
    },
    states: {
      walking: {
        updateAll(game, eids) {
          const { along, speed } = game.Creep
          for (const eid of eids) {
            along[eid] += speed[eid] / TICK_RATE
            place(game, eid)
            if (along[eid] >= ROAD_LENGTH) raise(game, eid, Arrived)
          }
        },
        on: { stun: 'stunned', arrived: 'inside' },
      },
      // It does not answer `stun`, so a second one cannot make the first last longer.
      stunned: { after: { [STUN_MS]: 'walking' } },
      dead: { entry: die },
      inside: { entry: breach },
    },
  },
  { events: [Hit, Stun, Arrived] },
)

export function spawnCreep(game: Game, health: number, along = 0): number {
  const { Creep } = game
  const eid = addEntity(game, game.Position, Creep)
  Creep.health[eid] = health
  Creep.along[eid] = along
  Creep.speed[eid] = 1.4 + 0.9 * random(game)
  Creep.offsetX[eid] = SPREAD * (random(game) - 0.5)
  Creep.offsetY[eid] = SPREAD * (random(game) - 0.5)
  place(game, eid)
  addMachine(game, eid, CreepMachine)
  return eid
}
