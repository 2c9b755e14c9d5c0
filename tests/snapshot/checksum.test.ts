import { addComponent, addEntity, createRelation, query, removeComponent, removeEntity } from 'bitecs'
import {
  ClockSystem,
  cancel,
  checksum,
  defineEvent,
  EventQueueSystem,
  entitiesIn,
  random,
  removeMachine,
  send,
  sendNow,
  trackComponents,
} from 'bitstate'
import { expect, test } from 'vitest'
import { machineOf, setUp } from '../engine/support.ts'

const Say = defineEvent('say', { text: 'string', volume: 'number' })
const Go = defineEvent('go')
const Back = defineEvent('back')
const Door = machineOf({
  shut: {
    initial: 'free',
    on: { go: 'open' },
    states: { free: { on: { back: 'locked' } }, locked: {}, was: { type: 'history' } },
  },
  open: { on: { back: 'shut.was' } },
})

/** The checksum of two entities, of which the first is a door, after `act`. */
function after(act, seed = 1) {
  const kit = setUp({ seed })
  const { world, spawn } = kit
  const parts = { Mass: new Float64Array(9), Bag: [], Tag: {}, Likes: createRelation() }
  trackComponents(world, parts)
  spawn(Door)
  addEntity(world, parts.Mass, parts.Bag)
  const say = (options = {}, text = 'hi') =>
    send(world, 1, Say, { data: { text, volume: 1 }, delay: 100, ...options })
  const tell = (...events) => events.map((event) => sendNow(world, 1, event))
  act({ ...kit, ...parts, say, tell })
  return checksum(world)
}

const nothing = () => {}
const nan =
  (low) =>
  ({ Mass }) =>
    new Uint32Array(Mass.buffer).set([low, 0xfff80000], 4)

test.each([
  ['a cancelled send', ({ world, say }) => cancel(world, say()) && say(), ({ say }) => say()],
  [
    'event types met in another order',
    ({ world, say }) => cancel(world, send(world, 1, Go)) && say(),
    ({ say }) => say(),
  ],
  [
    'sends for different ticks',
    ({ say }) => [say({ delay: 50 }), say()],
    ({ say }) => [say(), say({ delay: 50 })],
  ],
  [
    'a machine met and unused',
    ({ world, spawn }) => removeEntity(world, spawn(machineOf({ a: {} }, { id: 'z' }))),
    nothing,
  ],
  ['an entity that came and went', ({ world, spawn }) => removeEntity(world, spawn()), nothing],
  ['a value that no member holds', ({ Mass }) => Mass.fill(5, 0, 2), nothing],
  ['an untracked component', ({ world }) => addComponent(world, 1, {}), nothing],
  ['a tracked component that nobody has', ({ world }) => trackComponents(world, { Unused: [] }), nothing],
  [
    'a pair that came and went',
    ({ world, Likes }) => [addComponent, removeComponent].map((f) => f(world, 1, Likes(2))),
    nothing,
  ],
  ['reads', ({ world, Mass }) => [query(world, [Mass]), entitiesIn(world, Door, 'open')], nothing],
  ['the bits of a NaN', nan(0), nan(77)],
  [
    'the order of keys',
    ({ Bag }) => Bag.push(0, 0, { a: 1, b: 2 }),
    ({ Bag }) => Bag.push(0, 0, { b: 2, a: 1 }),
  ],
])('the checksum does not see %s', (_, one, other) => {
  expect(after(one)).toBe(after(other))
})

test('the checksum sees every difference that can matter', () => {
  const acts = [
    nothing,
    ({ world }) => ClockSystem(world),
    ({ spawn }) => spawn(),
    ({ world }) => random(world),
    ({ world }) => random(world, 1),
    ({ world }) => random(world, 2),
    ({ world }) => [send(world, 0, Go), EventQueueSystem(world)],
    ({ world }) => removeMachine(world, 1, Door),
    ({ world }) => addComponent(world, 2, Door),
    ({ world, Tag }) => addComponent(world, 1, Tag),
    ({ world, Likes }) => addComponent(world, 1, Likes(2)),
    ({ world, Likes }) => addComponent(world, 2, Likes(1)),
    ({ Mass }) => Mass.fill(1e-300),
    ({ Bag }) => Bag.push(0, 0, ['1']),
    ({ Bag }) => Bag.push(0, 0, [1]),
    ({ tell }) => tell(Go),
    ({ tell }) => tell(Back, Go),
    ({ world, tell }) => [ClockSystem(world), tell(Go)],
    ({ world, tell }) => [tell(Go), ClockSystem(world)],
    ({ say }) => say(),
    ({ say }) => say({}, 'ho'),
    ({ say }) => say({ delay: 200 }),
    ({ say }) => say({ priority: 1 }),
    ({ say }) => say({ from: 2 }),
    ({ say }) => say({ via: (_, eid) => 3 - eid }),
    ({ say }) => [say({}, 'a'), say({}, 'b')],
    ({ say }) => [say({}, 'b'), say({}, 'a')],
    ({ say }) => [say({ delay: 0 }, 'a'), say({ delay: 1 }, 'b')],
    ({ say }) => [say({ delay: 1 }, 'b'), say({ delay: 0 }, 'a')],
    ({ world, spawn }) => [spawn(), spawn(), spawn()].slice(0, 2).map((eid) => removeEntity(world, eid)),
    ({ world, spawn }) =>
      [spawn(), spawn(), spawn()]
        .slice(0, 2)
        .reverse()
        .map((eid) => removeEntity(world, eid)),
  ]
  const sums = [...acts.map((act) => after(act)), after(nothing, 2)]
  expect(sums.map((sum) => sums.indexOf(sum))).toEqual(sums.map((_, i) => i))
  expect(sums[0]).toMatch(/^[0-9a-f]{16}$/)
})
