// Checked by `npm run typecheck`: each line under @ts-expect-error must fail to compile.
import { createWorld } from 'bitecs'
import {
  type Action,
  addMachine,
  addTree,
  defineEvent,
  defineMachine,
  defineTree,
  despawn,
  type EventOf,
  type Guard,
  getContext,
  getStates,
  isIn,
  type Machine,
  type MachineConfig,
  provide,
  type StateConfig,
} from 'bitstate'

const world = createWorld({ health: new Float32Array(8) })
type Game = typeof world
const Hit = defineEvent('hit', { damage: 'number' })
const Stun = defineEvent('stun', { power: 'number' })

export const Archer = defineMachine(
  {
    id: 'archer',
    context: {
      ammo: 6,
      name: 'Robin',
      isHidden: false,
      target: '$entity',
      route: [] as number[],
      home: { x: 0, y: 0 },
      marks: [1, 2],
      mood: 'calm' as 'calm' | 'angry',
    },
    types: {},
    initial: 'aiming',
    states: {
      aiming: {
        defer: ['stun'],
        every: 'think',
        resume: true,
        update: (game: Game, eid: number) => game.health[eid]--,
        entry(game, eid, { context }) {
          context.ammo = game.health[eid]
          context.name = 'Marian'
          context.isHidden = true
          context.target = eid
          context.route.push(1)
          context.marks.push(3)
          context.home.x = 4
          context.mood = 'angry'
          // @ts-expect-error not one of the annotated values
          context.mood = 'sad'
          // @ts-expect-error a misspelt field
          context.amo = 1
          // @ts-expect-error a mistyped value
          context.ammo = 'six'
        },
        on: {
          hit: [
            { score: (_, __, { data, context }) => data.damage - context.ammo, target: 'hiding' },
            { score: 'nerve', guard: (_, __, event: EventOf<typeof Hit>) => event.data.damage > 1 },
          ],
        },
        always: {
          target: 'hiding',
          guard: {
            type: 'and',
            params: {
              guards: [
                'isHurt',
                { type: 'not', params: { guard: (_, __, { context }) => context.ammo > 0 } },
              ],
            },
          },
        },
      },
      hiding: { update: (_, __, { context }) => context.ammo++ },
    },
  },
  {
    events: [Hit, Stun],
    guards: { isHurt: (game, eid, { data }: EventOf<typeof Hit>) => data.damage > game.health[eid] },
    delays: { think: (_, __, { context }) => context.ammo * 10 },
    scores: {
      nerve: (_, __, { context }) => context.ammo,
      // @ts-expect-error a misspelt field in a named hook
      fear: (_, __, { context }) => context.amo,
    },
  },
)
export const anyMachine: Machine = Archer

// @ts-expect-error a machine with no context has no fields
defineMachine({ id: 'm', entry: (_, __, { context }) => context.ammo })
// @ts-expect-error only the root has a context
defineMachine({ id: 'm', initial: 'a', states: { a: { context: {} } } })
// @ts-expect-error a misspelt deferred event
defineMachine({ id: 'm', initial: 'a', states: { a: { defer: ['hti'] } } }, { events: [Hit] })
// @ts-expect-error a guard cannot be asynchronous
defineMachine({ id: 'm', always: { guard: async () => true } })
defineMachine({ id: 'm', type: 'parallel', initial: 'a', states: { a: {} } })

// Hooks and states that are built apart.
const reload: Action<Game, EventOf, { ammo: number }> = (_, __, { context }) => context.ammo++
const isWell: Guard<Game> = (game, eid) => game.health[eid] > 0
const stunnable: StateConfig<Game, typeof Stun> = {
  entry: (game, eid, event) => event.type === 'stun' && game.health[eid] + event.data.power,
  on: { stun: { target: 'b', guard: (game, eid, { data }) => data.power > game.health[eid] } },
}
const armed: StateConfig<Game, typeof Hit, { ammo: number }> = {
  always: { guard: (_, __, { context }) => context.ammo > 0 },
}
const plain: StateConfig<Game> = { always: { guard: isWell } }
defineMachine({ id: 'm', initial: 'a', states: { a: stunnable, b: plain } }, { events: [Stun, Hit] })
defineMachine({ id: 'm', initial: 'a', states: { a: stunnable, b: {} } }, { events: [Stun] })
defineMachine({ id: 'm', initial: 'a', states: { a: stunnable, b: {} } })
defineMachine(
  {
    id: 'm',
    context: { ammo: 6, arrows: 2 },
    initial: 'a',
    states: { a: stunnable, b: armed },
    exit: reload,
  },
  { events: [Stun, Hit], guards: { isWell } },
)
// @ts-expect-error the state names an event that the machine does not list
defineMachine({ id: 'm', initial: 'a', states: { a: stunnable, b: {} } }, { events: [Hit] })
const apart: MachineConfig<Game, typeof Hit, { target: number }> = { id: 'm', context: { target: '$entity' } }
defineMachine(apart, { events: [Hit], actions: { drop: (_, __, { context }) => context.target.toFixed() } })

defineMachine(
  {
    id: 'm',
    initial: 'a',
    states: {
      a: {
        on: {
          hit: 'a',
          // @ts-expect-error the misspelt key is blamed, and not its target
          stnu: {
            target: 'a',
          },
        },
      },
    },
  },
  { events: [Hit, Stun] },
)

// Paths through `use`.
const GoTo = defineMachine({
  id: 'goTo',
  context: { distance: 0 },
  initial: 'walking',
  states: { walking: { initial: 'far', states: { far: {} } }, there: { type: 'final' } },
})
export const Worker = defineMachine({
  id: 'worker',
  context: { load: 0 },
  initial: 'fetching',
  states: {
    fetching: { use: GoTo, params: { to: 'well' }, onDone: 'resting', on: { again: '.walking.far' } },
    resting: { after: { 100: 'fetching.walking' } },
  },
})
export const leaves: ('resting' | 'fetching' | `fetching.${'walking' | 'walking.far' | 'there'}`)[] =
  getStates(world, 1, Worker)
isIn(world, 1, Worker, 'fetching.walking.far')
// @ts-expect-error a misspelt path inside the used machine
isIn(world, 1, Worker, 'fetching.walkng')
// @ts-expect-error a misspelt target inside the used machine
defineMachine({ id: 'm', initial: 'a', states: { a: { use: GoTo }, b: { always: 'a.walkng' } } })
// @ts-expect-error not a machine
defineMachine({ id: 'm', initial: 'a', states: { a: { use: 'goTo' } } })

const Timid = provide(Archer, {
  guards: { isHurt: (game, eid, { context }) => game.health[eid] < context.ammo },
})
isIn(world, 1, Timid, 'hiding')
// @ts-expect-error it keeps the paths
isIn(world, 1, Timid, 'hidng')
// @ts-expect-error a misspelt table
provide(Archer, { gaurds: {} })

// The context as hosts see it, and the world that a machine needs.
addMachine(world, 1, Archer, { context: { ammo: 3, target: 2 } })
getContext(world, 1, Archer).route.push(getContext(world, 1, Archer).ammo)
getContext(world, 1, Worker).load = getContext(world, 1, Worker).distance
// @ts-expect-error a misspelt field
getContext(world, 1, Worker).distanse
// @ts-expect-error a misspelt first value
addMachine(world, 1, Archer, { context: { amo: 3 } })
// @ts-expect-error a mistyped first value
addMachine(world, 1, Archer, { context: { ammo: '3' } })
addMachine(createWorld({ health: new Float32Array(8), gold: [0] }), 1, Archer)
addMachine(createWorld(), 1, Worker)
addMachine(createWorld(), 1, anyMachine)
// @ts-expect-error a world that lacks what the hooks read
addMachine(createWorld(), 1, Archer)
// @ts-expect-error the same, for a replaced machine
addMachine(createWorld({ gold: [0] }), 1, Timid)
// @ts-expect-error the same, through a used machine
addMachine(createWorld(), 1, defineMachine({ id: 'm', initial: 'a', states: { a: { use: Archer } } }))
export const Herd = defineMachine({
  id: 'herd',
  context: { steps: 0 },
  updateAll(game: Game, eids: Uint32Array) {
    for (const eid of eids) getContext(game, eid, Herd).steps++
  },
})

// `despawn` as the only typed hook asks nothing of the world.
addMachine(world, 1, defineMachine({ id: 'brief', entry: despawn }))
addMachine(
  world,
  1,
  defineMachine({ id: 'brief', entry: despawn, exit: (plain, eid) => despawn(plain, eid) }),
)
addTree(world, 1, defineTree({ id: 'brief', root: { action: despawn } }))
addMachine(world, 1, provide(defineMachine({ id: 'brief', entry: 'end' }, { actions: { end: despawn } }), {}))

// With no hook that is annotated throughout, the first gives the world's type.
defineMachine(
  {
    id: 'first',
    context: { ammo: 1 },
    entry: (game: Game, eid, { context }) => game.health[eid] + context.ammo,
    exit: despawn,
  },
  { delays: { rest: (game, eid, { context }) => game.health[eid] * context.ammo } },
)
