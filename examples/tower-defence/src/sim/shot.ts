import { addEntity } from 'bitecs'
import { addMachine, defineMachine, despawn, isIn, publish, send } from 'bitstate'
import type { Game } from './components.ts'
import { CreepMachine, paceOf } from './creep.ts'
import { Chill, Hit, Stun } from './events.ts'
import { pointOnRoad } from './map.ts'
import { BLAST_MS, MS_PER_TICK, TOWERS } from './rules.ts'

export const ShotMachine = defineMachine(
  {
    id: 'shot',
    context: { kind: 0, tilesPerTickX: 0, tilesPerTickY: 0 },
    initial: 'flying',
    states: {
      flying: {
        update: 'fly',
        after: { flight: [{ guard: 'hasBlast', target: 'bursting' }, { target: 'spent' }] },
      },
      bursting: { entry: 'burst', after: { [BLAST_MS]: 'spent' } },
      spent: { entry: despawn },
    },
  },
  {
    delays: { flight: (_: Game, __, { context }) => TOWERS[context.kind].flightMs },
    guards: { hasBlast: (_, __, { context }) => TOWERS[context.kind].blast > 0 },
    actions: {
      fly(world, eid, { context }) {
        world.components.Position.x[eid] += context.tilesPerTickX
        world.components.Position.y[eid] += context.tilesPerTickY
      },
      burst(world, eid, { context }) {
        const { blast, damage } = TOWERS[context.kind]
        const { x, y } = world.components.Position
        const near = { x: x[eid], y: y[eid], radius: blast }
        if (damage > 0) publish(world, Hit, { from: eid, near, data: { damage } })
        publish(world, damage > 0 ? Stun : Chill, { from: eid, near })
      },
    },
  },
)

export function fire(world: Game, tower: number, kind: number, creep: number) {
  const { Creep, Position } = world.components
  const { blast, damage, flightMs } = TOWERS[kind]
  const flightTicks = flightMs / MS_PER_TICK
  const leadTiles = isIn(world, creep, CreepMachine, 'walking') ? paceOf(world, creep) * flightTicks : 0
  const aim = pointOnRoad(Creep.walked[creep] + leadTiles, Creep.lane[creep])

  const shot = addEntity(world, Position)
  Position.x[shot] = Position.x[tower]
  Position.y[shot] = Position.y[tower]
  const tilesPerTickX = (aim.x - Position.x[tower]) / flightTicks
  const tilesPerTickY = (aim.y - Position.y[tower]) / flightTicks
  addMachine(world, shot, ShotMachine, { context: { kind, tilesPerTickX, tilesPerTickY } })

  // Mail for a creep that dies first is dropped, so it never reaches the next owner of the id.
  if (blast === 0) send(world, creep, Hit, { from: tower, data: { damage }, delay: flightMs })
}
