// The kinds that this level offers a designer, and the systems behind their ports.
import { defineEvent, defineMachine, type Implementations, sendNow } from 'bitstate'
import { defineKind, emit, type NodeKind } from 'bitstate/authoring'
import { type Courtyard, DOOR, FIXTURES, GUESTS, PEOPLE, PLATE, TICK_RATE, YARD } from './world.ts'

/** Seconds from off to fully on, or back. */
const EASE_SECONDS = { door: 0.6, lamp: 0.15, fountain: 0.8, bell: 1.5 }

const On = defineEvent('on')
const Off = defineEvent('off')

export const device = {
  events: [On, Off],
  actions: {
    start: (world, eid) => (world.Device.goal[eid] = 1),
    stop: (world, eid) => (world.Device.goal[eid] = 0),
  },
} satisfies Implementations<Courtyard>

export const DeviceMachine = defineMachine(
  {
    id: 'device',
    initial: 'off',
    states: { off: { entry: 'stop', on: { on: 'on' } }, on: { entry: 'start', on: { off: 'off' } } },
  },
  device,
)

const switched = (name: string, input: string) =>
  defineKind<Courtyard>(name, {
    inputs: { [input]: 'boolean' },
    receive: (world, eid, _input, isOn) => sendNow(world, eid, isOn ? On : Off),
  })

export const KINDS = {
  plate: defineKind('plate', { outputs: { pressed: 'boolean', stepped: 'pulse' } }),
  door: switched('door', 'open'),
  lamp: switched('lamp', 'lit'),
  fountain: switched('fountain', 'flow'),
  sign: defineKind<Courtyard>('sign', {
    inputs: { show: 'number' },
    receive: (world, eid, _input, value) => (world.Device.goal[eid] = Number(value)),
  }),
  bell: defineKind<Courtyard>('bell', {
    inputs: { ring: 'pulse' },
    receive: (world, eid) => (world.Device.level[eid] = 1),
  }),
} satisfies Record<string, NodeKind<Courtyard>>

function weigh(world: Courtyard, plate: number): void {
  const { Position, Plate } = world
  let load = 0
  for (const eid of PEOPLE) {
    const dx = Math.abs(Position.x[eid] - Position.x[plate])
    const dy = Math.abs(Position.y[eid] - Position.y[plate])
    if (dx < PLATE.halfWidth && dy < PLATE.halfDepth) load++
  }
  for (let i = Plate.load[plate]; i < load; i++) emit(world, plate, 'stepped')
  emit(world, plate, 'pressed', load > 0)
  Plate.load[plate] = load
}

function isDoorwayTaken({ Walk }: Courtyard): boolean {
  for (const eid of GUESTS) if (Walk.speed[eid] > 0 && Walk.toY[eid] < YARD.wallY) return true
  return false
}

export function FixtureSystem(world: Courtyard): void {
  const { goal, level } = world.Device
  for (let eid = 1; eid <= FIXTURES.length; eid++) {
    const { kind } = FIXTURES[eid - 1]
    if (kind === 'plate') weigh(world, eid)
    // The door never comes down on anyone.
    else if (kind !== 'sign' && !(eid === DOOR && goal[eid] === 0 && isDoorwayTaken(world))) {
      const most = 1 / (EASE_SECONDS[kind] * TICK_RATE)
      const gap = goal[eid] - level[eid]
      level[eid] = Math.abs(gap) <= most ? goal[eid] : level[eid] + (gap > 0 ? most : -most)
    }
  }
}
