// Saves that outlive patches.
import { addComponent, addEntity, createRelation, hasComponent } from 'bitecs'
import {
  addTree,
  BehaviorTreeSystem,
  checksum,
  defineEvent,
  defineMachine,
  defineTree,
  getStates,
  getTrees,
  readSnapshot,
  restore,
  send,
  snapshot,
  timeInState,
  trackComponents,
} from 'bitstate'
import { describe, expect, test } from 'vitest'
import { machineOf, setUp } from '../engine/support.ts'

const column = () => new Float32Array(9)

/** One release of a small game. Entity 1 chops and is about to be hit, 2 is stunned from chopping, and 3 flees. */
function release({ id = 'worker', work = 'working', name = 'Health', event = 'hit', ...changes } = {}) {
  const { fields = { hp: column() }, data = { damage: 'number', by: 'entity' }, flees = true } = changes
  const kit = setUp({ tickRate: 100 })
  const Hit = defineEvent(event, data)
  const Worker = defineMachine(
    {
      id,
      initial: work,
      on: { [event]: { actions: (_, eid, { data }) => kit.log.push(`${eid} ${JSON.stringify(data)}`) } },
      states: {
        [work]: {
          initial: 'walk',
          after: { 1000: 'idle' },
          on: { stun: 'stunned', ...(flees && { scare: 'fleeing' }) },
          states: { walk: { on: { arrive: 'chop' } }, chop: {} },
        },
        stunned: { after: { 500: '$previous' } },
        idle: { after: { 700: work } },
        ...(flees && { fleeing: { initial: 'run', after: { 700: work }, states: { run: {} } } }),
      },
    },
    { events: [Hit, ...['stun', 'scare', 'arrive'].map((name) => defineEvent(name))] },
  )
  trackComponents(kit.world, { [name]: fields })
  const load = (bytes, migrate) => restore(kit.world, bytes, { machines: [Worker], migrate })
  const states = () => [1, 2, 3].map((eid) => getStates(kit.world, eid, Worker)[0] ?? '-').join(' ')
  return { ...kit, Hit, Worker, Health: fields, load, states }
}

function firstSave() {
  const { world, spawn, play, run, Worker, Health, Hit } = release()
  for (const script of [['arrive'], ['arrive', 'stun'], ['scare']]) {
    const eid = spawn(Worker)
    addComponent(world, eid, Health)
    Health.hp[eid] = 10 * eid
    play(eid, Worker, ...script)
  }
  send(world, 1, Hit, { data: { damage: 4, by: 3 }, delay: 450 })
  run(40)
  return snapshot(world, { version: 1 })
}

const saved = firstSave()
const patched = () => ({
  work: 'gathering',
  fields: { hp: column(), armour: column() },
  data: { damage: 'number', by: 'entity', kind: 'number' },
})

test('a renamed state and added fields: timers, $previous and mail follow', () => {
  const { world, load, states, run, heard, Health, Worker } = release(patched())
  load(saved, {
    states: { worker: { working: 'gathering' } },
    fields: { Health: { armour: 5 } },
    events: { hit: { kind: 2 } },
  })
  expect([states(), timeInState(world, 1, Worker, 'gathering'), Health.hp[2], Health.armour[2]]).toEqual([
    'gathering.chop stunned fleeing.run',
    400,
    20,
    5,
  ])
  run(59)
  expect([states(), JSON.parse(heard().slice(2))]).toEqual([
    'gathering.chop gathering.chop gathering.walk',
    { damage: 4, by: 3, kind: 2 },
  ])
  run(1)
  expect(states()).toMatch(/^idle /)
})

test('a save that needs none of a migration is left as it is', () => {
  const migrate = {
    states: { worker: { digging: 'working' } },
    fields: { Health: { hp: 1 } },
    events: { hit: { damage: 0 } },
  }
  const [plain, migrated] = [release(), release()]
  plain.load(saved)
  migrated.load(saved, migrate)
  expect(checksum(migrated.world)).toBe(checksum(plain.world))
})

test.each([
  ['an ordinary patch', patched],
  [
    'renames of everything',
    () => ({ id: 'villager', work: 'toiling', name: 'Life', fields: { points: column() } }),
  ],
  ['deletions', () => ({ flees: false, fields: {}, data: {} })],
  ['other types', () => ({ fields: { hp: new Float64Array(9) }, data: { damage: 'number', by: 'number' } })],
])('one error lists all that %s needs, and its text can be pasted', (_, changes) => {
  const { world, load, run } = release(changes())
  const before = checksum(world)
  let message = ''
  try {
    load(saved)
  } catch (error) {
    message = error.message
  }
  expect([message.match(/^- /gm).length > 1, checksum(world)]).toEqual([true, before])
  load(saved, new Function(`return {${message.slice(message.indexOf('migrate: {'))}}`)().migrate)
  run(100)
})

test('the error reads as documented', () => {
  expect(() => release(patched()).load(saved)).toThrow(
    [
      'migrate: {',
      '  fields: { Health: { armour: 0 } },',
      "  states: { worker: { working: 'gathering' } },",
      '  events: { hit: { kind: 0 } },',
      '}',
    ].join('\n'),
  )
})

test("a deleted state's entities start afresh where they are sent", () => {
  const { world, load, states, run, Worker } = release({ flees: false })
  load(saved, { states: { worker: { fleeing: 'idle' } } })
  expect([states(), timeInState(world, 3, Worker, 'idle')]).toEqual(['working.chop stunned idle', 0])
  run(69)
  expect(states()).toMatch(/ idle$/)
  run(1)
  expect(states()).toMatch(/ working.walk$/)
})

test('machines, components, events and their fields are renamed, and values computed', () => {
  const { load, states, run, heard, Health } = release({
    id: 'villager',
    name: 'Life',
    event: 'blow',
    fields: { points: column(), label: [] },
    data: { force: 'number', hard: 'boolean' },
  })
  load(saved, {
    rename: {
      machines: { worker: 'villager' },
      components: { Health: 'Life' },
      events: { hit: 'blow' },
      fields: { Health: { hp: 'points' } },
      eventFields: { blow: { damage: 'force', by: null } },
    },
    fields: { Life: { label: (old, eid) => ({ text: `${eid}:${old.hp}` }) } },
    events: { blow: { hard: (old) => old.damage > 3 } },
  })
  run(30)
  expect([states(), Health.points[3], Health.label[3], JSON.parse(heard().slice(2))]).toEqual([
    'working.chop working.chop working.walk',
    30,
    { text: '3:30' },
    { force: 4, hard: true },
  ])
})

test('they are dropped', () => {
  const { world, run } = setUp({ tickRate: 100 })
  const rename = { machines: { worker: null }, components: { Health: null }, events: { hit: null } }
  restore(world, saved, { migrate: { rename } })
  const bare = setUp({ tickRate: 100 })
  for (let i = 0; i < 3; i++) bare.spawn()
  run(100)
  bare.run(140)
  expect(checksum(world)).toBe(checksum(bare.world))
})

test("a save tells the game's version, and patches are chained from there", () => {
  const patches = [
    {},
    { states: { worker: { working: 'gathering' } }, fields: { Health: { armour: (old) => old.hp / 2 } } },
    {
      states: { worker: { gathering: 'toiling' } },
      rename: { fields: { Health: { hp: null } } },
      fields: { Health: { hp: (old) => old.hp * 100 + old.armour } },
    },
  ]
  expect(readSnapshot(saved)).toEqual({ version: 1, tick: 40, tickRate: 100, maxId: 3 })
  const { load, states, Health } = release({ work: 'toiling', fields: { hp: column(), armour: column() } })
  load(saved, patches.slice(readSnapshot(saved).version))
  expect([states(), Health.hp[2], Health.armour[2]]).toEqual(['toiling.chop stunned fleeing.run', 2010, 10])
})

test("the fields of a pair's store are migrated too", () => {
  const prepare = (store) => {
    const kit = setUp()
    const Holds = createRelation({ store })
    trackComponents(kit.world, { Holds })
    return { ...kit, Holds }
  }
  const [old, now] = [prepare(() => ({ n: column() })), prepare(() => ({ count: column(), worn: column() }))]
  addComponent(old.world, old.spawn(), old.Holds(old.spawn()))
  old.Holds(2).n[1] = 3
  const migrate = { rename: { fields: { Holds: { n: 'count' } } }, fields: { Holds: { worn: 1 } } }
  restore(now.world, snapshot(old.world), { migrate })
  expect([hasComponent(now.world, 1, now.Holds(2)), now.Holds(2).count[1], now.Holds(2).worn[1]]).toEqual([
    true,
    3,
    1,
  ])
})

describe('states that move', () => {
  const nested = (states, rest = {}) => ({ initial: Object.keys(states)[0], states, ...rest })

  function carry(before, script, after, paths) {
    const old = setUp({ tickRate: 100 })
    const machine = machineOf(before)
    old.play(old.spawn(machine), machine, ...script)
    old.run(5)
    const kit = setUp({ tickRate: 100 })
    const next = machineOf(after)
    restore(kit.world, snapshot(old.world), { machines: [next], migrate: { states: { m: paths } } })
    return { ...kit, now: (...events) => kit.play(1, next, ...events) }
  }

  test('into a new parent or out of an old one, with their timers', () => {
    const timed = { after: { 100: '#end' } }
    const [flat, deep] = [
      { a: timed, end: { id: 'end' } },
      { group: nested({ b: {}, a: timed }), end: { id: 'end' } },
    ]
    deep.group.initial = 'a'
    for (const [from, to, paths] of [
      [flat, deep, { a: 'group.a' }],
      [deep, flat, { 'group.a': 'a' }],
    ]) {
      const { now, run } = carry(from, [], to, paths)
      run(4)
      expect(now()).toBe(Object.values(paths)[0])
      run(1)
      expect(now()).toBe('end')
    }
  })

  test('history follows a rename, and two names can be swapped', () => {
    const define = (work, first, second) => ({
      [work]: nested(
        { [first]: { on: { next: second } }, [second]: {}, back: { type: 'history' } },
        { on: { stop: 'rest' } },
      ),
      rest: { on: { go: `${work}.back` } },
    })
    const paths = { work: 'toil', 'work.a': 'toil.b', 'work.b': 'toil.a' }
    expect(carry(define('work', 'a', 'b'), ['next', 'stop'], define('toil', 'b', 'a'), paths).now('go')).toBe(
      'toil.a',
    )
  })

  test('out of a region, which ends the others and their timers', () => {
    const both = (legs) => ({
      type: 'parallel',
      states: { arms: { after: { 100: '#wrong' } }, legs: nested(legs) },
    })
    const rest = { wrong: { id: 'wrong' }, down: {} }
    const { now, run } = carry(
      { up: both({ limp: {} }), ...rest },
      [],
      { up: both({ walk: {} }), ...rest },
      { 'up.legs.limp': 'down' },
    )
    run(20)
    expect(now()).toBe('down')
  })

  test('to a final state, which finishes the machine, or is refused where a parent would wait for it', () => {
    const end = { type: 'final' }
    const { now } = carry({ a: {}, end }, [], { b: {}, end }, { a: 'end' })
    expect(now()).toBe('end')
    expect(() => carry({ a: {} }, [], { job: nested({ on: {}, end }) }, { a: 'job.end' })).toThrow(
      /no done event/,
    )
  })

  test('a $previous that would lead back to itself is forgotten', () => {
    const stunned = { on: { wake: '$previous' } }
    const { now } = carry(
      { idle: { on: { go: 'dazed' } }, dazed: { on: { go: 'stunned' } }, stunned },
      ['go', 'go'],
      { idle: {}, stunned },
      { dazed: 'stunned' },
    )
    expect(now('wake')).toBe('idle')
  })
})

test.each([
  [{ state: {} }, /"state" is not an option\. Did you mean "states"/],
  [{ rename: { machine: {} } }, /migrate\.rename: "machine" is not an option/],
  [{ states: { worker: 'gathering' } }, /migrate\.states\.worker must be an object/],
  [{ states: { worker: { working: null } } }, /migrate\.states\.worker\.working must be a state's path/],
  [{ states: { worker: { working: 'gathring' } } }, /gathring: 'gathering'/],
  [{ fields: { Health: { armour: 'thick' } } }, /gives "thick" for Health\.armour of entity 1/],
  [{ fields: { Health: { armour: (old) => old.health * 2 } } }, /gives NaN for Health\.armour/],
  [
    { fields: { Health: { armour: () => JSON.parse('{') } } },
    /migrate\.fields\.Health\.armour, for entity 1, threw/,
  ],
  [{ events: { hit: { kind: 'sharp' } } }, /gives "sharp" for hit\.kind, which is no number/],
])('a bad migration is refused by name, and changes nothing: %o', (migrate, message) => {
  const { world, load } = release(patched())
  addEntity(world)
  const before = snapshot(world)
  expect(() => load(saved, migrate)).toThrow(message)
  expect(snapshot(world)).toEqual(before)
})

test('mail of an event that no machine lists is checked if the restore lists it', () => {
  const old = setUp()
  send(old.world, old.spawn(), defineEvent('gift'), { delay: 100 })
  const Gift = defineEvent('gift', { to: 'entity' })
  const load = (migrate) => restore(setUp().world, snapshot(old.world), { events: [Gift], migrate })
  expect(() => load()).toThrow('events: { gift: { to: 0 } }')
  expect(() => load({ events: { gift: { to: 7 } } })).toThrow(/gives 7 for gift\.to, which is no entity/)
  load({ events: { gift: { to: (_, eid) => eid } } })
})

test("a changed event is found by the program's own definition, with no list", () => {
  const old = setUp()
  send(old.world, old.spawn(), defineEvent('coin'), { delay: 100 })
  // As if the old definition had gone with the patch.
  const migrate = { rename: { events: { coin: 'payment' } } }
  defineEvent('payment', { amount: 'number' })
  expect(() => restore(setUp().world, snapshot(old.world), { migrate })).toThrow(
    'events: { payment: { amount: 0 } }',
  )
})

test('a tree and its running node are renamed, or the tree is dropped', () => {
  const old = setUp({ tickRate: 100 })
  const job = (id, name, action) => defineTree({ id, root: { sequence: [{ name, wait: 30 }, { action }] } })
  addTree(
    old.world,
    old.spawn(),
    job('chore', 'nap', () => {}),
  )
  const tick = ({ world, run }) => [run(1), BehaviorTreeSystem(world)]
  for (let i = 0; i < 3; i++) tick(old)
  const [now, bare] = [setUp({ tickRate: 100 }), setUp({ tickRate: 100 })]
  const load = (rename) =>
    restore(now.world, snapshot(old.world), {
      trees: [job('task', 'doze', now.say('up'))],
      migrate: { rename },
    })
  expect(() => load({})).toThrow('trees: { chore: ')
  load({ trees: { chore: 'task' }, nodes: { task: { nap: 'doze' } } })
  tick(now)
  expect(now.heard()).toBe('up')
  restore(bare.world, snapshot(old.world), { migrate: { rename: { trees: { chore: null } } } })
  expect(getTrees(bare.world, 1)).toEqual([])
})
