// One world of 30,000 colliders against ten of 3,000, for mixes that defeat a simple grid. Linear cost makes the
// ratio 1, and trying every pair would make it 0.1.
import { addEntity, createWorld } from 'bitecs'
import {
  addCollider,
  addCollision,
  addSimulation,
  type ColliderOptions,
  CollisionSystem,
  ContactBegin,
  EventQueueSystem,
  subscribe,
} from 'bitstate'
import { type Suite, seeded, type Trial } from '../suite.ts'

/** Metres. The field grows with its colliders, so that each has as many real contacts at any size. */
const METRES_A_COLLIDER = 20
/** Each probe paces to and fro at up to this many metres a tick. */
const TOP_SPEED = 0.1
const PACE_TICKS = 30
const LANE = 8
const UNIT = { radius: 0.5, probe: true, mask: 1 }

/** Gives a collider and its place, from a draw in [0, 1), a place in the field and the field's side. */
type Mix = (draw: number, x: number, y: number, side: number) => [ColliderOptions, number, number]

const MIXES: Record<string, Mix> = {
  'equal units': (_, x, y) => [UNIT, x, y],
  'sight circles': (draw, x, y) => [
    draw < 0.05 ? { ...UNIT, radius: 10, sensor: true, layer: 2 } : UNIT,
    x,
    y,
  ],
  'sizes from 0.01 to 10': (draw, x, y) => [{ ...UNIT, radius: 0.01 * 1000 ** draw }, x, y],
  // A tenth of the colliders run across the field and a tenth down it, between the lanes where the units pace.
  'long walls': (draw, x, y, side) => {
    const [laneX, laneY] = [x - (x % LANE), y - (y % LANE)]
    if (draw < 0.1) return [{ width: side, depth: 0.1 }, side / 2, laneY + LANE / 2]
    if (draw < 0.2) return [{ width: 0.1, depth: side }, laneX + LANE / 2, side / 2]
    return [UNIT, laneX, laneY]
  },
  'ten far clusters': (draw, x, y) => [UNIT, x / 20 + 1e6 * Math.floor(draw * 10), y / 20],
  'a cloud of masked bullets': (draw, x, y, side) =>
    draw < 0.5 ? [{ ...UNIT, layer: 2 }, x / side - 9, y / side] : [UNIT, x, y],
}

function oneWorld(colliders: number, mix: Mix, firstSeed = 0): Trial {
  const side = Math.sqrt(colliders) * METRES_A_COLLIDER
  const column = () => new Float64Array(colliders + 1)
  const [x, y, dx, dy] = [column(), column(), column(), column()]
  const world = createWorld()
  addSimulation(world)
  addCollision(world, { position: { x, y }, publish: true })
  for (let i = 0; i < colliders; i++) {
    const eid = addEntity(world)
    const fraction = (draw: number) => seeded(firstSeed + eid, draw, 0, 999_999) / 1e6
    const [collider, atX, atY] = mix(fraction(0), side * fraction(1), side * fraction(2), side)
    x[eid] = atX
    y[eid] = atY
    dx[eid] = collider.probe ? TOP_SPEED * (2 * fraction(3) - 1) : 0
    dy[eid] = collider.probe ? TOP_SPEED * (2 * fraction(4) - 1) : 0
    addCollider(world, eid, collider)
  }
  let ticks = 0
  let contacts = 0
  subscribe(world, ContactBegin, () => contacts++)
  return {
    tick() {
      const way = Math.floor(ticks++ / PACE_TICKS) % 2 === 0 ? 1 : -1
      for (let eid = 1; eid <= colliders; eid++) {
        x[eid] += way * dx[eid]
        y[eid] += way * dy[eid]
      }
      CollisionSystem(world)
      EventQueueSystem(world)
    },
    work: () => contacts,
  }
}

function tenWorlds(colliders: number, mix: Mix): Trial {
  const worlds = Array.from({ length: 10 }, (_, i) => oneWorld(colliders / 10, mix, (i * colliders) / 10))
  return {
    tick() {
      for (const world of worlds) world.tick()
    },
    work: () => worlds.reduce((total, world) => total + world.work(), 0),
  }
}

export const suite: Suite = {
  contenders: Object.fromEntries(
    Object.entries(MIXES).flatMap(([name, mix]) => [
      [`one world, ${name}`, (colliders: number) => oneWorld(colliders, mix)],
      [`ten worlds, ${name}`, (colliders: number) => tenWorlds(colliders, mix)],
    ]),
  ),
  comparisons: Object.keys(MIXES).map((name) => ({
    title: `collision growth: ${name}, 30,000 against ten worlds of 3,000`,
    ours: `one world, ${name}`,
    theirs: `ten worlds, ${name}`,
    agents: 30_000,
    ticks: 40,
    unlike: true,
  })),
}
