import { isIn } from 'bitstate'
import { createCrowd, createSprites } from 'bitstate/pixi'
import { type Application, Graphics } from 'pixi.js'
import { CreepMachine } from './sim/creeps.ts'
import { COLUMNS, ROAD, ROWS } from './sim/map.ts'
import { TOWERS, TowerMachine } from './sim/towers.ts'
import type { Game } from './sim/world.ts'

/** Pixels. */
export const CELL = 40
const TOWER_COLORS = [0xfacc15, 0xfb923c, 0x7dd3fc]
const CREEP_COLORS = { healthy: 0xa855f7, weak: 0xf43f5e, stunned: 0xbae6fd }
const WEAK_HEALTH = 10

function drawField(): Graphics {
  const field = new Graphics().rect(0, 0, COLUMNS * CELL, ROWS * CELL).fill(0x3f7a45)
  for (let row = 0; row < ROWS; row++) {
    for (let column = row % 2; column < COLUMNS; column += 2)
      field.rect(column * CELL, row * CELL, CELL, CELL)
  }
  field.fill(0x44824a)
  const corners = ROAD.map(({ x, y }) => ({ x: x * CELL, y: y * CELL }))
  field.poly(corners, false).stroke({ color: 0xcdb88c, width: CELL, join: 'round' })
  const { x, y } = corners[corners.length - 1]
  for (const left of [-20, -5, 10]) field.rect(x + left, y - 34, 10, 12)
  field.rect(x - 20, y - 24, 40, 44).fill(0x9ca3af)
  return field.rect(x - 8, y - 2, 16, 22).fill(0x3b2a1a)
}

function drawTower(kind: number): Graphics {
  const tower = new Graphics().roundRect(-17, -17, 34, 34, 7).fill(0x374151)
  return tower.regularPoly(0, 0, 12, [3, 8, 4][kind]).fill(TOWER_COLORS[kind])
}

export function createView({ stage, renderer }: Application, game: Game) {
  const placed = { position: game.Position, scale: CELL }
  const dot = new Graphics().circle(0, 0, 4).fill(0xffffff).stroke({ color: 0x333333, width: 1 })
  const creeps = createCrowd(game, {
    ...placed,
    query: [game.Creep],
    texture: renderer.generateTexture({ target: dot, resolution: 2, antialias: true }),
    update(particle, eid) {
      if (isIn(game, eid, CreepMachine, 'stunned')) particle.tint = CREEP_COLORS.stunned
      else particle.tint = game.Creep.health[eid] < WEAK_HEALTH ? CREEP_COLORS.weak : CREEP_COLORS.healthy
    },
  })
  const towers = createSprites(game, {
    ...placed,
    query: [game.Tower],
    create: (eid) => drawTower(game.Tower.kind[eid]),
    update: (tower, eid) => tower.scale.set(isIn(game, eid, TowerMachine, 'ready') ? 1 : 0.92),
  })
  const shots = createSprites(game, {
    ...placed,
    query: [game.Shot],
    create(eid) {
      const kind = game.Shot.kind[eid]
      const shot = new Graphics().circle(0, 0, TOWERS[kind].splash > 0 ? 7 : 3.5)
      return shot.fill(TOWER_COLORS[kind]).stroke({ color: 0x1f2937, width: 1.5 })
    },
  })
  const reach = new Graphics()
  const views = [creeps, towers, shots]
  stage.addChild(drawField(), reach, ...views.map(({ container }) => container))

  return {
    draw(alpha: number): void {
      for (const view of views) view.sync(alpha)
    },
    /** The tower or creep at a point in cells, or 0. */
    pick: (x: number, y: number) =>
      towers.pick(x * CELL, y * CELL, CELL / 2) || creeps.pick(x * CELL, y * CELL, CELL / 2),
    /** Shows how far a tower built at a point in cells would shoot. */
    showReach(kind: number, x: number, y: number): void {
      reach.position.set((Math.floor(x) + 0.5) * CELL, (Math.floor(y) + 0.5) * CELL)
      reach
        .clear()
        .circle(0, 0, TOWERS[kind].range * CELL)
        .fill({ color: 0xffffff, alpha: 0.12 })
    },
    hideReach: () => reach.clear(),
  }
}
