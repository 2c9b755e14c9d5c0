import { addEntity, query } from 'bitecs'
import { addMachine, defineMachine, entitiesIn, queryInOrder, sendNow } from 'bitstate'
import { isOver } from './castle.ts'
import { touchesCreep } from './collision.ts'
import type { Game } from './components.ts'
import { Sighted } from './events.ts'
import { isOnMap, isRoad, type Point } from './map.ts'
import { TOWERS } from './rules.ts'
import { fire } from './shot.ts'

const rulesOf = (world: Game, tower: number) => TOWERS[world.components.Tower.kind[tower]]

export const TowerMachine = defineMachine(
  {
    id: 'tower',
    initial: 'ready',
    states: {
      ready: {
        on: {
          sighted: { target: 'reloading', actions: (world, eid, { data }) => fire(world, eid, data.creep) },
        },
      },
      reloading: { after: { reload: 'ready' } },
    },
  },
  { events: [Sighted], delays: { reload: (world: Game, eid: number) => rulesOf(world, eid).reloadMs } },
)

export function AimSystem(world: Game) {
  const { Creep } = world.components
  const creeps = queryInOrder(world, [Creep])
  for (const tower of entitiesIn(world, TowerMachine, 'ready')) {
    const { range } = rulesOf(world, tower)
    let leader = 0
    for (const creep of creeps) {
      if (!touchesCreep(world, tower, range, creep)) continue
      if (!leader || Creep.walked[creep] > Creep.walked[leader]) leader = creep
    }
    if (leader) sendNow(world, tower, Sighted, { data: { creep: leader } })
  }
}

export function towerAt(world: Game, { x, y }: Point) {
  const { Position, Tower } = world.components
  return query(world, [Tower]).find((eid) => Position.x[eid] === x && Position.y[eid] === y)
}

export function refusalToBuild(world: Game, kind: number, tile: Point) {
  if (isOver(world)) return 'The game is over.'
  if (!isOnMap(tile)) return 'That is off the map.'
  if (isRoad(tile)) return 'You cannot build on the road.'
  if (towerAt(world, tile)) return 'A tower already stands there.'
  if (world.components.Castle.gold[world.castle] < TOWERS[kind].cost) return 'Not enough gold.'
}

/** Returns the reason if it refuses. */
export function buildTower(world: Game, kind: number, tile: Point) {
  const refusal = refusalToBuild(world, kind, tile)
  if (refusal) return refusal
  const { Castle, Position, Tower } = world.components
  const eid = addEntity(world, Tower, Position)
  Castle.gold[world.castle] -= TOWERS[kind].cost
  Tower.kind[eid] = kind
  Position.x[eid] = tile.x
  Position.y[eid] = tile.y
  addMachine(world, eid, TowerMachine)
}
