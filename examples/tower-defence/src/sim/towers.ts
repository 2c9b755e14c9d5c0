import { addEntity, query, removeEntity } from 'bitecs'
import {
  addMachine,
  defineEvent,
  defineMachine,
  entitiesIn,
  isIn,
  queryInOrder,
  send,
  sendNow,
} from 'bitstate'
import { CreepMachine } from './creeps.ts'
import { creepsNear } from './grid.ts'
import { isGrass, pointOnRoad } from './map.ts'
import { CASTLE, type Game, Hit, Stun, TICK_RATE } from './world.ts'

/** `range` and `splash` are in cells. A shot with no splash hits only its target. */
export const TOWERS = [
  { name: 'Arrow', cost: 20, range: 4, reloadMs: 250, flightTicks: 8, damage: 12, splash: 0, stuns: false },
  {
    name: 'Mortar',
    cost: 60,
    range: 4.5,
    reloadMs: 2000,
    flightTicks: 24,
    damage: 7,
    splash: 0.9,
    stuns: false,
  },
  { name: 'Frost', cost: 40, range: 3, reloadMs: 2500, flightTicks: 12, damage: 1, splash: 1.2, stuns: true },
]

const Fired = defineEvent('fired')
const aim = { x: 0, y: 0 }

export const TowerMachine = defineMachine(
  {
    id: 'tower',
    initial: 'ready',
    states: { ready: { on: { fired: 'reloading' } }, reloading: { after: { reload: 'ready' } } },
  },
  { events: [Fired], delays: { reload: (game: Game, eid) => TOWERS[game.Tower.kind[eid]].reloadMs } },
)

/** Builds in the cell that holds the point. Gives the reason if it cannot, and otherwise ''. */
export function build(game: Game, kind: number, pointX: number, pointY: number): string {
  const { Position, Tower, Castle } = game
  const [x, y] = [Math.floor(pointX) + 0.5, Math.floor(pointY) + 0.5]
  const { name, cost } = TOWERS[kind]
  if (!isGrass(x, y)) return 'Towers go on the grass.'
  if (query(game, [Tower]).some((eid) => Position.x[eid] === x && Position.y[eid] === y))
    return 'There is a tower there already.'
  if (Castle.gold[CASTLE] < cost) return `${name} costs ${cost} gold.`
  Castle.gold[CASTLE] -= cost
  const eid = addEntity(game, Position, Tower)
  Position.x[eid] = x
  Position.y[eid] = y
  Tower.kind[eid] = kind
  addMachine(game, eid, TowerMachine)
  return ''
}

function fire(game: Game, tower: number, target: number): void {
  const { Position, Creep, Shot } = game
  const kind = game.Tower.kind[tower]
  const { flightTicks, damage, splash } = TOWERS[kind]
  const seconds = flightTicks / TICK_RATE
  const lead = isIn(game, target, CreepMachine, 'walking') ? Creep.speed[target] * seconds : 0
  pointOnRoad(Creep.along[target] + lead, aim)

  const shot = addEntity(game, Position, Shot)
  Position.x[shot] = Position.x[tower]
  Position.y[shot] = Position.y[tower]
  Shot.kind[shot] = kind
  Shot.toX[shot] = aim.x + Creep.offsetX[target]
  Shot.toY[shot] = aim.y + Creep.offsetY[target]
  Shot.ticks[shot] = flightTicks
  // The target's id is kept in the mail, not in a component: if it dies first, whoever gets its id is safe.
  if (splash === 0) send(game, target, Hit, { from: tower, data: { damage }, delay: 1000 * seconds })
  sendNow(game, tower, Fired)
}

/** Each loaded tower fires at the creep in range that is nearest to the castle. */
export function TowerSystem(game: Game): void {
  const { along } = game.Creep
  for (const tower of entitiesIn(game, TowerMachine, 'ready')) {
    const near = creepsNear(game, tower, TOWERS[game.Tower.kind[tower]].range)
    if (near.length > 0)
      fire(
        game,
        tower,
        near.reduce((a, b) => (along[b] > along[a] ? b : a)),
      )
  }
}

export function ShotSystem(game: Game): void {
  const { Position, Shot } = game
  for (const shot of queryInOrder(game, [Shot])) {
    const ticks = Shot.ticks[shot]--
    Position.x[shot] += (Shot.toX[shot] - Position.x[shot]) / ticks
    Position.y[shot] += (Shot.toY[shot] - Position.y[shot]) / ticks
    if (ticks > 1) continue
    const { damage, splash, stuns } = TOWERS[Shot.kind[shot]]
    for (const creep of splash > 0 ? creepsNear(game, shot, splash) : []) {
      if (stuns) send(game, creep, Stun)
      send(game, creep, Hit, { data: { damage } })
    }
    removeEntity(game, shot)
  }
}
