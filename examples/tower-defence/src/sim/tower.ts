import { addEntity, query } from 'bitecs'
import { addMachine, defineMachine, queryRadius } from 'bitstate'
import { isOver } from './castle.ts'
import type { Game } from './components.ts'
import { isOnMap, isRoad, type Point } from './map.ts'
import { TOWERS } from './rules.ts'
import { fire } from './shot.ts'

const LOOK_MS = 60

export const TowerMachine = defineMachine(
  {
    id: 'tower',
    context: { kind: 0, target: '$entity' },
    initial: 'ready',
    states: {
      ready: {
        every: LOOK_MS,
        update: 'aim',
        always: { guard: 'hasTarget', target: 'reloading', actions: 'fire' },
      },
      reloading: { after: { reload: 'ready' } },
    },
  },
  {
    delays: { reload: (_: Game, __, { context }) => TOWERS[context.kind].reloadMs },
    guards: { hasTarget: (_, __, { context }) => context.target !== 0 },
    actions: {
      /** Picks the creep in range that is farthest along the road. */
      aim(world, eid, { context }) {
        const { Creep, Position } = world.components
        let leader = 0
        for (const creep of queryRadius(
          world,
          Position.x[eid],
          Position.y[eid],
          TOWERS[context.kind].range,
        )) {
          if (!leader || Creep.walked[creep] > Creep.walked[leader]) leader = creep
        }
        context.target = leader
      },
      fire(world, eid, { context }) {
        fire(world, eid, context.kind, context.target)
        context.target = 0
      },
    },
  },
)

export function towerAt(world: Game, { x, y }: Point) {
  const { Position } = world.components
  return query(world, [TowerMachine]).find((eid) => Position.x[eid] === x && Position.y[eid] === y)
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
  const { Castle, Position } = world.components
  const eid = addEntity(world, Position)
  Castle.gold[world.castle] -= TOWERS[kind].cost
  Position.x[eid] = tile.x
  Position.y[eid] = tile.y
  addMachine(world, eid, TowerMachine, { context: { kind } })
}
