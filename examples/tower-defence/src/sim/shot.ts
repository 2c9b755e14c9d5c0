import { addEntity } from 'bitecs'
import { addMachine, defineMachine, despawn, isIn, queryInOrder, send } from 'bitstate'
import { touchesCreep } from './collision.ts'
import type { Game } from './components.ts'
import { CreepMachine } from './creep.ts'
import { Hit, Stun } from './events.ts'
import { pointOnRoad } from './map.ts'
import { BLAST_MS, MS_PER_TICK, TOWERS } from './rules.ts'

const rulesOf = (world: Game, shot: number) => TOWERS[world.components.Shot.kind[shot]]

export const ShotMachine = defineMachine(
  {
    id: 'shot',
    initial: 'flying',
    states: {
      flying: {
        update(world: Game, eid: number) {
          const { Position, Shot } = world.components
          Position.x[eid] += Shot.tilesPerTickX[eid]
          Position.y[eid] += Shot.tilesPerTickY[eid]
        },
        after: { flight: [{ guard: 'hasBlast', target: 'bursting' }, { target: 'spent' }] },
      },
      bursting: { entry: burst, after: { [BLAST_MS]: 'spent' } },
      spent: { entry: despawn },
    },
  },
  {
    delays: { flight: (world, eid) => rulesOf(world, eid).flightMs },
    guards: { hasBlast: (world, eid) => rulesOf(world, eid).blast > 0 },
  },
)

function burst(world: Game, shot: number) {
  const { blast, damage, stuns } = rulesOf(world, shot)
  for (const creep of queryInOrder(world, [world.components.Creep])) {
    if (!touchesCreep(world, shot, blast, creep)) continue
    if (stuns) send(world, creep, Stun, { from: shot })
    else send(world, creep, Hit, { from: shot, data: { damage } })
  }
}

export function fire(world: Game, tower: number, creep: number) {
  const { Creep, Position, Shot, Tower } = world.components
  const { blast, damage, flightMs } = TOWERS[Tower.kind[tower]]
  const flightTicks = flightMs / MS_PER_TICK
  const leadTiles = isIn(world, creep, CreepMachine, 'walking') ? Creep.tilesPerTick[creep] * flightTicks : 0
  const aim = pointOnRoad(Creep.walked[creep] + leadTiles, Creep.lane[creep])

  const shot = addEntity(world, Shot, Position)
  Shot.kind[shot] = Tower.kind[tower]
  Position.x[shot] = Position.x[tower]
  Position.y[shot] = Position.y[tower]
  Shot.tilesPerTickX[shot] = (aim.x - Position.x[tower]) / flightTicks
  Shot.tilesPerTickY[shot] = (aim.y - Position.y[tower]) / flightTicks
  addMachine(world, shot, ShotMachine)

  // The shot keeps no target id, which bitecs may reuse. Mail for a creep that dies first is dropped.
  if (blast === 0) send(world, creep, Hit, { from: tower, data: { damage }, delay: flightMs })
}
