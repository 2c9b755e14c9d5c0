import { addComponent, removeEntity, type World } from 'bitecs'
import {
  addMachine,
  defineEvent,
  defineMachine,
  describeEntry,
  explain,
  getTick,
  getTrace,
  onTrace,
  publish,
  restore,
  send,
  sendNow,
  snapshot,
  startTrace,
  subscribe,
  trackComponents,
} from 'bitstate'
import { loadMachine } from 'bitstate/authoring'
import { describe, expect, test } from 'vitest'
import { chainOf, stage } from './stage.ts'

const Go = defineEvent('go')
const Order = defineEvent('order')
const [yes, no] = [() => true, () => false]
const firstText = (world: World, eid: number) => explain(world, eid).steps[0].text

describe('guards', () => {
  test('the one that passed is named before those that refused', () => {
    const { world, spawn, run } = stage()
    const always = [
      { guard: 'hasArrived', target: 'fleeing' },
      { guard: 'isDead', target: 'dead' },
    ]
    const boar = spawn(
      defineMachine(
        { id: 'boar', initial: 'charging', states: { charging: { always }, fleeing: {}, dead: {} } } as never,
        { guards: { hasArrived: no, isDead: (w) => getTick(w) > 1 } },
      ),
    )
    run(3)
    expect(firstText(world, boar)).toBe(
      'Entity 1 went from "charging" to "dead" of "boar" at tick 2, by an always, as guard "isDead" passed ' +
        '(guard "hasArrived" refused "fleeing").',
    )
  })

  test('each region names its own, and a transition without one names none', () => {
    const { world, spawn } = stage()
    const region = (guard?: string) => ({
      initial: 'a',
      states: { a: { on: { go: { guard, target: 'b' } } }, b: {} },
    })
    const states = { one: region('first'), two: region(), three: region('third') }
    const Wide = defineMachine(
      { id: 'wide', type: 'parallel', states },
      { guards: { first: yes, third: yes } },
    )
    sendNow(world, spawn(Wide), Go)
    expect(getTrace(world).map(({ passed }) => passed?.guard)).toEqual([
      undefined,
      'first',
      undefined,
      'third',
    ])
  })

  test('an or says which side passed, and leaves out the side that it never asked', () => {
    const { world, spawn } = stage()
    const not = { type: 'not', params: { guard: 'isFed' } }
    const guard = { type: 'or', params: { guards: ['isHurt', not, 'isBored'] } }
    const Wolf = defineMachine(
      { id: 'wolf', initial: 'den', states: { den: { on: { go: { guard, target: 'hunt' } } }, hunt: {} } },
      { guards: { isHurt: no, isFed: no, isBored: yes } },
    )
    const wolf = spawn(Wolf)
    sendNow(world, wolf, Go)
    expect(firstText(world, wolf)).toMatch(/isBored" passed with isHurt = false and isFed = false\.$/)
  })
})

test('every score is shown, with the guard of the winner only', () => {
  const { world, spawn } = stage()
  const go = [
    { target: 'eat', score: 0.8001, guard: 'hasFood' },
    { target: 'sleep', score: () => 0.8002, guard: 'hasBed' },
    { target: 'work', score: 9, guard: 'hasJob' },
    { target: 'idle', score: -1 },
  ]
  const Pawn = defineMachine(
    {
      id: 'pawn',
      initial: 'think',
      states: { think: { on: { go } }, eat: {}, sleep: {}, work: {}, idle: {} },
    } as never,
    { guards: { hasFood: yes, hasBed: yes, hasJob: no } },
  )
  const pawn = spawn(Pawn)
  sendNow(world, pawn, Go)
  expect(firstText(world, pawn)).toContain(
    'as guard "hasBed" passed (guard "hasJob" refused "work"; scores "eat" 0.8001, "sleep" 0.8002, "idle" -1).',
  )
  expect(getTrace(world)[1].rankings[0].scores.map(({ score }) => score)).toEqual([0.8001, 0.8002, null, -1])
})

test('expressions give the values that they read, each to its own guard or score', () => {
  const { world, spawn, run } = stage()
  const Health = { value: [] as number[] }
  trackComponents(world, { Health })
  const text = `
id: boar
context: { rage: 2 }
initial: calm
states:
  calm:
    always:
      - { target: graze, guard: { expr: Health.value > 50 }, score: 1 }
      - { target: charge, guard: { expr: Health.value < 5 && time > 150 }, score: { expr: context.rage * 2 } }
  graze: {}
  charge: {}
`
  const boar = spawn()
  addComponent(world, boar, Health)
  Health.value[boar] = 3
  addMachine(world, boar, loadMachine(text, { components: { Health } }))
  run(3)
  expect(firstText(world, boar)).toContain(
    'as guard "Health.value < 5 && time > 150" passed with Health.value = 3 and time = 200 ' +
      '(guard "Health.value > 50" refused "graze" with Health.value = 3; scores "charge" 4 with context.rage = 2).',
  )
})

describe('a via chain', () => {
  const officer = (id: string, order?: object) =>
    defineMachine(
      { id, initial: 'idle', states: { idle: { on: order ? { order } : {} }, busy: {} } },
      { guards: { isFree: no } },
    )

  test.each(['all', 'the taker'])('shows why each member declined, when %s is traced', (traced) => {
    const { world, spawn, run } = stage()
    const first = spawn(officer('private'))
    const gone = spawn()
    spawn(officer('sergeant', { guard: 'isFree', target: 'busy' }))
    spawn()
    const captain = spawn(officer('captain', { target: 'busy' }))
    if (traced !== 'all') startTrace(world, { entities: [captain] })
    send(world, first, Order, { via: (_, at) => (at < captain ? at + 1 : 0) })
    removeEntity(world, gone)
    run(1)
    expect(firstText(world, captain)).toContain(
      'and passed on from entity 1 (entity 1 had no transition for it in "idle"; entity 2 was gone; ' +
        'entity 3 declined, as guard "isFree" refused "busy"; entity 4 ran no machine).',
    )
  })

  test('keeps its decliners while a member in mid-transition holds it, and shows a first receiver that is gone', () => {
    const { world, spawn, run } = stage()
    const deaf = spawn(officer('private'))
    const entry = (w: World, eid: number) =>
      sendNow(w, deaf, Order, { via: (_, at) => (at === deaf ? eid : 0) })
    const boss = spawn(
      defineMachine({
        id: 'boss',
        initial: 'a',
        states: { a: { entry, on: { order: 'b' } }, b: { on: { order: 'c' } }, c: {} },
      }),
    )
    expect(firstText(world, boss)).toContain('(entity 1 had no transition for it in "idle")')
    send(world, deaf, Order, { via: (_, at) => (at === deaf ? boss : 0) })
    removeEntity(world, deaf)
    run(1)
    expect(firstText(world, boss)).toContain('(entity 1 was gone)')
  })
})

test('a run of re-entries is one step', () => {
  const { world, spawn, run } = stage()
  const Sentry = defineMachine({
    id: 'sentry',
    initial: 'off',
    states: {
      off: { on: { go: 'pace' } },
      pace: { after: { 200: { target: 'pace', reenter: true } }, on: { go: 'off' } },
    },
  })
  const sentry = spawn(Sentry)
  sendNow(world, sentry, Go)
  run(41)
  expect(explain(world, sentry).steps.map(({ count }) => count)).toEqual([20, 1, 1])
  sendNow(world, sentry, Go)
  const why = explain(world, sentry)
  expect(chainOf(why)).toEqual([
    '1 pace>off go',
    'state 1 pace>pace after 200',
    'timer 1 off>pace go',
    'state 1 >off start',
  ])
  expect(why.steps[1].text).toContain('re-entered "pace" of "sentry" 20 times from tick 2 to tick 40')
  expect(why.steps[2].text).toMatch(/^The first timer began when/)
})

test('a published event says whether anybody took it, by the time a listener hears of it', () => {
  const { world, spawn, run } = stage()
  const heard: string[] = []
  onTrace(world, (w, entry) => entry.kind === 'published' && heard.push(describeEntry(w, entry)))
  const listener = (id: string, go: object, always?: object) =>
    spawn(defineMachine({ id, initial: 'a', states: { a: { on: { go }, always }, b: {} } }))
  const announce = () => {
    publish(world, Go)
    run(1)
    return heard.at(-1)?.endsWith('and nobody took it.')
  }
  expect(announce(), 'with no listener').toBe(true)
  listener('picky', { guard: no, target: 'b' })
  expect(announce(), 'when a guard refuses').toBe(true)
  listener(
    'restless',
    { guard: no },
    { guard: (_: World, __: number, { type }: { type: string }) => type === 'go', target: 'b' },
  )
  listener('keen', { target: 'b' })
  expect(announce(), 'when the last takes it').toBe(false)
  subscribe(world, Go, () => {})
  expect(announce(), 'with a subscriber').toBe(false)
  expect(heard).toHaveLength(4)
})

describe('with no entry in the buffer', () => {
  const Lamp = defineMachine({
    id: 'lamp',
    initial: 'off',
    states: { off: { on: { go: 'on' } }, on: { on: { go: 'off' } } },
  })

  test('an entity that has long been still keeps its latest change, but not one that was rolled back', () => {
    const { world, spawn } = stage()
    startTrace(world, { capacity: 4 })
    const [still, busy] = [spawn(Lamp), spawn(Lamp)]
    const before = snapshot(world)
    sendNow(world, still, Go)
    for (let i = 0; i < 20; i++) sendNow(world, busy, Go)
    expect(chainOf(explain(world, still))).toEqual(['1 off>on go'])
    expect(chainOf(explain(world, still, { machine: Lamp, state: 'on' }))).toEqual(['1 off>on go'])
    restore(world, before)
    sendNow(world, busy, Go)
    expect(explain(world, still).steps).toEqual([])
  })

  test('explain says where the entity is, and since when', () => {
    const { world, spawn, run } = stage(false)
    const lamp = spawn(Lamp)
    run(3)
    sendNow(world, lamp, Go)
    startTrace(world)
    expect(String(explain(world, lamp))).toBe(
      'The trace holds no such change of entity 1.\nIt has been in "on" of "lamp" since tick 3.',
    )
  })
})
