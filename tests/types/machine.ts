// Checked by `npm run typecheck`: each line under @ts-expect-error must fail to compile.
import { createWorld } from 'bitecs'
import {
  defineEvent,
  defineMachine,
  despawn,
  type EventOf,
  getStates,
  goTo,
  isIn,
  type Machine,
  type MachineConfig,
  publish,
  raise,
  send,
  sendNow,
  subscribe,
} from 'bitstate'

const world = createWorld({ health: new Float32Array(8) })
type Game = typeof world
const Noise = defineEvent('noise', { loudness: 'number', source: 'entity' })
const Calm = defineEvent('calm')

const Guard = defineMachine(
  {
    id: 'guard',
    initial: 'patrol',
    on: { calm: '.patrol' },
    states: {
      patrol: {
        entry: (game: Game, eid) => game.health[eid]++,
        update: (game, eid) => game.health[eid]--,
        on: {
          noise: [
            { target: 'attack.windup', guard: (game, eid, event) => event.data.loudness > game.health[eid] },
            { target: '#guard.attack', actions: ['shout', { type: 'shout', params: { times: 2 } }] },
          ],
        },
      },
      attack: {
        initial: 'windup',
        after: { 500: '$previous', rest: { target: '.strike' } },
        states: { windup: { always: 'strike' }, strike: {} },
      },
    },
  },
  {
    events: [Noise, Calm],
    actions: { shout: (game, eid, event) => event.type === 'noise' && game.health[eid] + event.data.source },
    delays: { rest: (game, eid) => game.health[eid] },
  },
)

export const anyMachine: Machine = Guard
export const leaves: ('patrol' | 'attack' | 'attack.windup' | 'attack.strike')[] = getStates(world, 1, Guard)
isIn(world, 1, Guard, 'attack.windup')
// @ts-expect-error a misspelt path
isIn(world, 1, Guard, 'attack.windpu')
// @ts-expect-error a misspelt path
goTo(world, 1, Guard, 'windup')

// @ts-expect-error a misspelt initial state
defineMachine({ id: 'm', initial: 'b', states: { a: {} } })
// @ts-expect-error a misspelt nested initial state
defineMachine({ id: 'm', initial: 'a', states: { a: { initial: 'a', states: { b: {} } } } })
// @ts-expect-error a misspelt target
defineMachine({ id: 'm', initial: 'a', states: { a: { on: { go: 'c' } }, b: {} } })
defineMachine({
  id: 'm',
  initial: 'a',
  // @ts-expect-error a misspelt target in a list, beside a hook
  states: { a: { on: { go: [{ target: 'c', guard: (_, e) => e > 1 }] } } },
})
// @ts-expect-error a misspelt target of a timer
defineMachine({ id: 'm', initial: 'a', states: { a: { after: { 10: 'c' } } } })
// @ts-expect-error a misspelt child target
defineMachine({ id: 'm', initial: 'a', always: '.c', states: { a: {} } })
// @ts-expect-error a misspelt event
defineMachine({ id: 'm', initial: 'a', states: { a: { on: { noize: 'a' } } } }, { events: [Noise] })
// @ts-expect-error a misspelt event beside a right one
defineMachine({ id: 'm', on: { noise: {}, clam: {} } }, { events: [Noise, Calm] })
// @ts-expect-error a misspelt field in a hook
defineMachine({ id: 'm', on: { noise: { guard: (_, __, e) => e.data.loud > 1 } } }, { events: [Noise] })
// @ts-expect-error a key that is not supported
defineMachine({ id: 'm', invoke: {} })
// @ts-expect-error no id
defineMachine({ initial: 'a', states: { a: {} } })

defineMachine({
  id: 'annotated',
  on: { noise: { guard: (_: Game, __, event: EventOf<typeof Noise>) => event.data.loudness > 1 }, '*': {} },
  exit: (_, eid, event, params: { by: number }) => eid + event.from + params.by,
})
declare const key: string
defineMachine({ id: 'computed', on: { [key]: {} } }, { events: [Noise] })
isIn(world, 1, defineMachine(JSON.parse('{}')), 'any.path')
declare const loaded: MachineConfig
isIn(world, 1, defineMachine(loaded), 'any.path')

send(world, 1, Noise, { data: { loudness: 3, source: 0 }, delay: 500, via: (game, eid) => game.health[eid] })
send(world, 1, Calm)
raise(world, 1, Noise, { loudness: 3, source: 0 })
subscribe(world, Noise, (game, event) => game.health[event.data.source])
// @ts-expect-error a misspelt field
send(world, 1, Noise, { data: { loudnes: 3, source: 0 } })
// @ts-expect-error no data
publish(world, Noise)
// @ts-expect-error a mistyped field
raise(world, 1, Noise, { loudness: 'loud', source: 0 })
// @ts-expect-error data for an event that has none
sendNow(world, 1, Calm, { data: { loudness: 3 } })

// `despawn` as a hook leaves the world's type to the others, wherever it stands.
defineMachine(
  {
    id: 'mortal',
    initial: 'alive',
    states: {
      lost: { entry: despawn },
      alive: {
        update: (game: Game, eid: number) => game.health[eid]--,
        always: { guard: (game, eid) => game.health[eid] <= 0, target: 'dead' },
        on: { calm: { actions: despawn } },
      },
      dead: { entry: ['mourn', despawn] },
    },
  },
  {
    events: [Calm],
    actions: { despawn, mourn: (game, eid) => game.health[eid] },
    // @ts-expect-error the world is the game's, not `any`
    guards: { isRich: (game, eid) => game.gold[eid] > 0 },
  },
)
defineMachine({ id: 'brief', entry: despawn, exit: (plain, eid) => send(plain, eid, Calm) })
// @ts-expect-error no world
despawn(undefined, 1)
// @ts-expect-error no entity
despawn(world)
defineMachine(
  { id: 'late', entry: despawn, exit: (game, eid) => game.health[eid] },
  { guards: { isWell: (game: Game, eid: number) => game.health[eid] > 0 } },
)

defineMachine(
  { id: 'named', on: { noise: { guard: 'isLoud' } } },
  {
    events: [Noise],
    guards: {
      isLoud: (_, __, event: EventOf<typeof Noise>) => event.data.loudness > 1,
      // @ts-expect-error a named hook may get any event
      isQuiet: (_, __, event) => event.data.loudness < 1,
    },
  },
)
