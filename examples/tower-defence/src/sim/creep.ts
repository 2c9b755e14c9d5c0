import { addEntity } from 'bitecs'
import {
  addCollider,
  addMachine,
  defineMachine,
  despawn,
  type EventOf,
  getTimeScale,
  random,
  send,
} from 'bitstate'
import { ChillMachine } from './chill.ts'
import type { Game } from './components.ts'
import { Breach, Hit, Slain, Stun } from './events.ts'
import { pointOnRoad, ROAD_TILES } from './map.ts'
import { BATTER_MS, STUN_MS, TICKS_PER_SECOND, type Wave } from './rules.ts'

const MIN_TILES_PER_SECOND = 1.3
const MAX_TILES_PER_SECOND = 1.8
const LANE_SPREAD_TILES = 0.7
const RADIUS_TILES = 0.1

export const CreepMachine = defineMachine(
  {
    id: 'creep',
    initial: 'queuing',
    on: { hit: [{ guard: 'isFatal', target: '.slain' }, { actions: 'wound' }] },
    states: {
      // Until it reaches the road it has no collider, so no tower sees it and no blast reaches it.
      queuing: { updateAll: walk, always: { guard: 'isOnRoad', target: 'walking', actions: 'appear' } },
      walking: {
        updateAll: walk,
        always: { guard: 'isAtCastle', target: 'battering' },
        on: { stun: 'stunned' },
      },
      battering: { resume: true, after: { [BATTER_MS]: 'arrived' }, on: { stun: 'stunned' } },
      stunned: { after: { [STUN_MS]: '$previous' } },
      slain: { entry: ['payBounty', despawn] },
      arrived: { entry: ['breach', despawn] },
    },
  },
  {
    events: [Hit, Stun],
    guards: {
      isFatal: (world, eid, { data }: EventOf<typeof Hit>) =>
        data.damage >= world.components.Creep.health[eid],
      isOnRoad: (world, eid) => world.components.Creep.walked[eid] >= 0,
      isAtCastle: (world, eid) => world.components.Creep.walked[eid] >= ROAD_TILES,
    },
    actions: {
      appear: (world, eid) => addCollider(world, eid, { radius: RADIUS_TILES }),
      wound: (world, eid, { data }: EventOf<typeof Hit>) =>
        (world.components.Creep.health[eid] -= data.damage),
      payBounty(world, eid) {
        send(world, world.castle, Slain, { from: eid, data: { bounty: world.components.Creep.bounty[eid] } })
      },
      breach: (world, eid) => send(world, world.castle, Breach, { from: eid }),
    },
  },
)

export const paceOf = (world: Game, eid: number) =>
  world.components.Creep.tilesPerTick[eid] * getTimeScale(world, eid)

function walk(world: Game, eids: Uint32Array) {
  for (const eid of eids) place(world, eid, world.components.Creep.walked[eid] + paceOf(world, eid))
}

function place(world: Game, eid: number, walkedTiles: number) {
  const { Creep, Position } = world.components
  const { x, y } = pointOnRoad(walkedTiles, Creep.lane[eid])
  Creep.walked[eid] = walkedTiles
  Position.x[eid] = x
  Position.y[eid] = y
}

export function spawnCreep(world: Game, wave: Wave, walkedTiles: number) {
  const { Creep, Position } = world.components
  const eid = addEntity(world, Creep, Position)
  const speed = MIN_TILES_PER_SECOND + random(world) * (MAX_TILES_PER_SECOND - MIN_TILES_PER_SECOND)
  Creep.health[eid] = wave.health
  Creep.bounty[eid] = wave.bounty
  Creep.tilesPerTick[eid] = speed / TICKS_PER_SECOND
  Creep.lane[eid] = (random(world) - 0.5) * LANE_SPREAD_TILES
  place(world, eid, walkedTiles)
  addMachine(world, eid, CreepMachine)
  addMachine(world, eid, ChillMachine)
  return eid
}
