import type { Game } from './components.ts'

const CREEP_RADIUS_TILES = 0.1

export function touchesCreep(world: Game, centre: number, radiusTiles: number, creep: number) {
  const { x, y } = world.components.Position
  const dx = x[creep] - x[centre]
  const dy = y[creep] - y[centre]
  const reach = radiusTiles + CREEP_RADIUS_TILES
  // A creep that has yet to reach the start of the road is out of play.
  return dx * dx + dy * dy <= reach * reach && world.components.Creep.walked[creep] >= 0
}
