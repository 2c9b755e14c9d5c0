import { entityExists, hasComponent, removeEntity } from 'bitecs'
import {
  checksum,
  countDeadLetters,
  defineEvent,
  getStates,
  publish,
  reloadMachine,
  restore,
  send,
  sendNow,
  snapshot,
  step,
  subscribe,
} from 'bitstate'
import { defineReaction, editFile, listReactions, loadMachine } from 'bitstate/authoring'
import { expect, test } from 'vitest'
import { createComponents, createGame, errorsOf, fixture, sentryBindings } from './helpers.ts'

const Poke = defineEvent('poke')
const Hit = defineEvent('hit', { damage: 'number' })
const Say = defineEvent('say', { text: 'string', loud: 'boolean', about: 'entity' })
const heal = defineReaction({
  description: 'Give back health.',
  params: {
    amount: 'number',
    who: { kind: 'entity', default: 'self' },
    how: { kind: 'string', options: ['spell', 'herb'], optional: true },
  },
  run: (world, _eid, params) => world.healed.push({ ...params }),
})
const bindings = { components: createComponents(), events: [Poke, Hit, Say], reactions: { heal } }
const fileFor = (actions) =>
  `id: m\non:\n  hit: { actions: { expr: Health.value -= event.damage } }\n  poke:\n    actions: ${actions}`

/** Entity 2 pokes entity 1, which runs the actions. */
function poke(actions: string, prepare = (_game) => {}) {
  const game = createGame()
  game.world.healed = []
  const machine = loadMachine(fileFor(actions), bindings)
  for (const health of [100, 50]) game.spawn(machine, health)
  send(game.world, 1, Poke, { from: 2 })
  prepare(game)
  step(game.world)
  return game
}

test('send waits for its delay, and a reply to the dead is a dead letter', () => {
  const reply =
    '{ type: send, params: { event: hit, to: event.from, delay: 10 + 20, data: { damage: Health.value / 10 } } }'
  const { world, Health } = poke(reply)
  const healths = [1, 2].map(() => [Health.value[2], step(world)][0])
  expect([...healths, Health.value[2]]).toEqual([50, 50, 40])
  const stale = poke('{ type: send, params: { event: poke, to: 2 } }', ({ world }) => removeEntity(world, 2))
  expect(countDeadLetters(stale.world)).toBe(1)
})

test('publish carries each kind of field, and the sender', () => {
  const heard = []
  const listen = ({ world }) => subscribe(world, Say, (_, { from, data }) => heard.push({ from, ...data }))
  const say = (text) =>
    `{ type: publish, params: { event: say, data: { text: ${text}, loud: Health.value, about: event.from } } }`
  poke(`[${say('self')}, ${say('{ expr: event.type }')}]`, listen)
  expect(heard).toEqual(['self', 'poke'].map((text) => ({ from: 1, text, loud: true, about: 2 })))
})

test('raise, set, tags and despawn', () => {
  expect(poke('{ type: raise, params: { event: hit, data: { damage: 1 + 2 } } }').Health.value[1]).toBe(97)
  expect(
    poke("{ type: set, params: { field: 'Health.value[event.from]', value: Health.max } }").Health.value[2],
  ).toBe(100)
  const tag = (type, entity) => `{ type: ${type}, params: { tag: Shield, entity: ${entity} } }`
  const { world, Shield } = poke(
    `[${tag('addTag', 'self')}, ${tag('addTag', 'event.from')}, ${tag('removeTag', 'self')}, ${tag('addTag', 0)}]`,
  )
  expect([1, 2].map((eid) => hasComponent(world, eid, Shield))).toEqual([false, true])
  const gone = poke('[despawn, { expr: Score = 1 }]')
  expect([entityExists(gone.world, 1), gone.Score[1]]).toEqual([false, 0])
})

test("the host's reaction gets typed parameters and defaults", () => {
  const { world } = poke(
    '[{ type: heal, params: { amount: Health.max / 4 } }, { type: heal, params: { amount: 1, who: event.from, how: herb } }]',
  )
  expect(world.healed).toEqual([
    { amount: 25, who: 1 },
    { amount: 1, who: 2, how: 'herb' },
  ])
})

test('a reaction that sets itself off keeps its own parameters', () => {
  const seen = []
  const relay = defineReaction({
    params: { id: 'number' },
    run(world, eid, params) {
      if (eid === 1) sendNow(world, 2, Poke)
      seen.push(params.id)
    },
  })
  const machine = loadMachine('{ id: m, on: { poke: { actions: { type: relay, params: { id: self } } } } }', {
    reactions: { relay },
  })
  const { world, spawn } = createGame()
  sendNow(world, [spawn(machine), spawn(machine)][0], Poke)
  expect(seen).toEqual([2, 1])
})

test('an editor can list them with their parameters', () => {
  const reactions = listReactions(bindings)
  expect(reactions.map(({ name }) => name)).toEqual([
    'send',
    'publish',
    'raise',
    'set',
    'addTag',
    'removeTag',
    'despawn',
    'setTimeScale',
    'heal',
  ])
  expect(reactions.at(-1).params).toMatchObject([
    { name: 'amount', kind: 'number', required: true },
    { name: 'who', kind: 'entity', required: false, default: 'self' },
    { name: 'how', kind: 'string', required: false, options: ['spell', 'herb'] },
  ])
  expect(() => defineReaction({ params: { amount: 'int' }, run() {} })).toThrow('"amount" has the kind "int"')
})

test.each([
  ['{ type: sned }', 'Did you mean "send"?'],
  ['send', 'send needs the parameter "event"'],
  ['{ type: send, params: { event: pok } }', 'Did you mean "poke"?'],
  ['{ type: send, params: { event: poke, too: self } }', 'Did you mean "to"?'],
  ['{ type: send, params: { event: poke, delay: -5 } }', 'expected 0 or more milliseconds'],
  ['{ type: send, params: { event: hit } }', 'needs data for its field "damage"'],
  ['{ type: send, params: { event: hit, data: { damge: 1 } } }', 'Did you mean "damage"?'],
  ['{ type: send, params: { event: hit, data: { damage: true } } }', 'expected a number'],
  ['{ type: send, params: { event: poke, data: { damage: 1 } } }', 'has no fields'],
  ['{ type: set, params: { field: event.from, value: 1 } }', "or a component's field can be set"],
  ['{ type: addTag, params: { tag: Sheild } }', 'Did you mean "Shield"?'],
  ['{ type: addTag, params: { tag: Health } }', 'is not a tag'],
  ['{ type: heal, params: { amount: 1, how: spel } }', 'Did you mean "spell"?'],
  ['{ expr: Score + 1 }', 'an action assigns to a field'],
])('%s is refused', (actions, words) => {
  expect(errorsOf(fileFor(actions), bindings)).toEqual([expect.stringContaining(words)])
})

test('a rollback is exact, in the same world and in a fresh one', () => {
  const text = editFile(fixture('machine-v1.yaml'), [
    { set: ['states', 'flee', 'after', 'rest'], value: { actions: ['despawn'] } },
    {
      set: ['on', 'help', 'actions'],
      value: [
        { expr: 'Score += random()' },
        { type: 'addTag', params: { tag: 'Shield' } },
        {
          type: 'send',
          params: {
            event: 'hit',
            to: 'event.at',
            delay: 'Score * 100',
            data: { damage: 'has(Shield, event.at) ? 0 : 0.5' },
          },
        },
      ],
    },
  ])
  const machine = loadMachine(text, sentryBindings)
  const play = ({ world, spawn }, ticks) =>
    Array.from({ length: ticks }, (_, tick) => {
      if (tick % 10 === 0) publish(world, Hit, { data: { damage: 4 } })
      if (tick % 25 === 0) spawn(machine, 40)
      step(world)
      return checksum(world)
    })
  const game = createGame({ seed: 5 })
  for (let i = 0; i < 20; i++) game.spawn(machine, 25 + 4 * i)
  play(game, 100)
  const saved = snapshot(game.world)
  const first = play(game, 200)

  expect(game.Score.filter((score) => score > 0).length).toBeGreaterThan(10)
  for (const again of [game, createGame()]) {
    restore(again.world, saved, { machines: [machine] })
    expect(play(again, 200)).toEqual(first)
  }
})

test('a changed file takes over running entities, and a bad one leaves them alone', () => {
  const text = fixture('machine-v1.yaml')
  const machine = loadMachine(text, sentryBindings)
  const { world, spawn } = createGame()
  const eid = spawn(machine, 40)
  const reload = (expr) =>
    reloadMachine(world, loadMachine(text.replace('Health.value < 20', expr), sentryBindings))
  expect(() => reload('Helth.value < 50')).toThrow('Did you mean "Health"?')
  step(world)
  expect(getStates(world, eid, machine)).toEqual(['duty.patrol'])
  reload('Health.value < 50')
  step(world)
  expect(getStates(world, eid, machine)).toEqual(['flee'])
})
