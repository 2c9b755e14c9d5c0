import { getContext, isIn } from 'bitstate'
import { createCrowd, createSprites } from 'bitstate/pixi'
import { type Application, Graphics } from 'pixi.js'
import { ChillMachine } from '../sim/chill.ts'
import type { Game } from '../sim/components.ts'
import { CreepMachine } from '../sim/creep.ts'
import type { Point } from '../sim/map.ts'
import { TOWERS } from '../sim/rules.ts'
import { ShotMachine } from '../sim/shot.ts'
import { refusalToBuild, TowerMachine, towerAt } from '../sim/tower.ts'
import { COLOURS, drawCastle, drawGround, drawTower, TILE_PX, TOWER_COLOURS } from './art.ts'

const PICK_RADIUS_PX = 20
const RING_RADIUS_PX = 14
const SHOT_RADIUS_PX = 4
const WOUNDED_HEALTH = 5

export function createField(app: Application, world: Game) {
  const { Creep, Position } = world.components
  const towerKind = (eid: number) => getContext(world, eid, TowerMachine).kind
  const shotKind = (eid: number) => getContext(world, eid, ShotMachine).kind
  const placing = { position: Position, scale: TILE_PX }
  const towerArt = TOWERS.map((_, kind) => drawTower(kind))

  const towers = createSprites(world, {
    ...placing,
    query: [TowerMachine],
    create: (eid) => new Graphics(towerArt[towerKind(eid)]),
  })
  const creeps = createCrowd(world, {
    ...placing,
    query: [Creep],
    texture: app.renderer.generateTexture(new Graphics().circle(0, 0, 5).fill('white').stroke('black')),
    update(particle, eid) {
      const colour = Creep.health[eid] > WOUNDED_HEALTH ? COLOURS.creep : COLOURS.wounded
      if (isIn(world, eid, CreepMachine, 'stunned')) particle.tint = COLOURS.stunned
      else particle.tint = isIn(world, eid, ChillMachine, 'chilled') ? COLOURS.chilled : colour
    },
  })
  const shots = createSprites(world, {
    ...placing,
    query: [ShotMachine],
    create: (eid) => new Graphics().circle(0, 0, TILE_PX).fill(TOWER_COLOURS[shotKind(eid)]),
    update(disc, eid) {
      const isBursting = isIn(world, eid, ShotMachine, 'bursting')
      disc.scale = isBursting ? TOWERS[shotKind(eid)].blast : SHOT_RADIUS_PX / TILE_PX
      disc.alpha = isBursting ? 0.45 : 1
    },
  })
  const cursor = new Graphics()
  const ring = new Graphics().circle(0, 0, RING_RADIUS_PX).stroke({ color: 'white', width: 3 })
  const shapeOf = (eid: number) => towers.get(eid) ?? creeps.get(eid)
  let marked = { eid: 0, shape: shapeOf(0) }
  app.stage.position.set(TILE_PX / 2)
  app.stage.addChild(drawGround(), towers.container, creeps.container, drawCastle(), shots.container)
  app.stage.addChild(ring, cursor)

  return {
    draw(alpha: number, kind: number, tile?: Point) {
      for (const view of [towers, creeps, shots]) view.sync(alpha)
      // The id's next owner has another shape, so the ring does not pass to it.
      const shape = shapeOf(marked.eid)
      ring.visible = shape !== undefined && shape === marked.shape
      if (shape) ring.position.set(shape.x, shape.y)
      cursor.clear()
      if (!tile) return
      const tower = towerAt(world, tile)
      const { range } = TOWERS[tower ? towerKind(tower) : kind]
      const color = refusalToBuild(world, kind, tile) ? COLOURS.refused : 'white'
      cursor.position.set(tile.x * TILE_PX, tile.y * TILE_PX)
      cursor.rect(-TILE_PX / 2, -TILE_PX / 2, TILE_PX, TILE_PX).stroke({ color, width: 2 })
      cursor.circle(0, 0, range * TILE_PX).stroke({ color, alpha: 0.6 })
    },
    mark(eid: number) {
      marked = { eid, shape: shapeOf(eid) }
    },
    pick({ x, y }: Point) {
      const at = [x * TILE_PX, y * TILE_PX, PICK_RADIUS_PX] as const
      return towers.pick(...at) || creeps.pick(...at)
    },
  }
}
