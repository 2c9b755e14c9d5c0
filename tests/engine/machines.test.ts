import { hasComponent, query } from 'bitecs'
import {
  defineEvent,
  defineMachine,
  entitiesIn,
  getStates,
  goTo,
  isIn,
  random,
  send,
  sendNow,
  timeInState,
} from 'bitstate'
import { describe, expect, test } from 'vitest'
import { machineOf, setUp } from './support.ts'

const Go = defineEvent('go')

test('a machine added and sent an event in one tick enters its initial state first', () => {
  const { world, spawn, run, logged, heard } = setUp()
  send(world, spawn(machineOf({ a: { ...logged('a'), on: { go: 'b' } }, b: logged('b') })), Go)
  run(1)
  expect(heard()).toBe('+a -a +b')
})

test('A to B to A within a tick is listed once in A and not in B', () => {
  const { world, spawn, play } = setUp()
  const M = machineOf({ a: { on: { go: 'b' } }, b: { on: { go: 'a' } } })
  const eid = spawn(M)
  const lists = () => ['a', 'b'].map((path) => [...entitiesIn(world, M, path)])
  expect(lists()).toEqual([[eid], []])
  play(eid, M, 'go', 'go')
  expect(lists()).toEqual([[eid], []])
})

test.each([
  [false, '', 'b'],
  [true, '-a +a', 'a'],
])('a state that targets itself with reenter %s', (reenter, actions, after) => {
  const { spawn, run, logged, heard, play } = setUp({ tickRate: 1000 })
  const M = machineOf({
    a: { ...logged('a'), on: { go: { target: 'a', reenter } }, after: { 10: 'b' } },
    b: {},
  })
  const eid = spawn(M)
  run(5)
  heard()
  play(eid, M, 'go')
  expect(heard()).toBe(actions)
  run(5)
  expect(play(eid, M)).toBe(after)
})

test('reads know parents, the time in each state, and absence', () => {
  const { world, spawn, run, play } = setUp({ tickRate: 10 })
  const M = machineOf({
    attack: { initial: 'windup', states: { windup: { after: { 300: 'strike' } }, strike: {} } },
    rest: {},
  })
  const [eid, bare] = [spawn(M), spawn()]
  run(5)
  expect(
    ['attack', 'attack.windup', 'attack.strike'].map((path) => timeInState(world, eid, M, path)),
  ).toEqual([500, 0, 200])
  expect([
    isIn(world, eid, M, 'attack'),
    isIn(world, eid, M, 'rest'),
    isIn(world, bare, M, 'attack'),
  ]).toEqual([true, false, false])
  expect([play(eid, M), getStates(world, bare, M), getStates(world, 9999, M)]).toEqual([
    'attack.strike',
    [],
    [],
  ])
  expect([[...entitiesIn(world, M, 'attack')], [...query(world, [M])]]).toEqual([[eid], [eid]])
})

test('columns grow: the last of many entities works like the first', () => {
  const { world, spawn, run } = setUp()
  const M = machineOf({ a: { after: { 1: 'b' }, update() {} }, b: {} })
  for (let i = 0; i < 70_000; i++) spawn(M)
  run(1)
  expect(entitiesIn(world, M, 'b')).toEqual(Uint32Array.from({ length: 70_000 }, (_, i) => i + 1))
})

test('names such as __proto__ and constructor are ordinary', () => {
  const { spawn, play } = setUp()
  const M = defineMachine(
    JSON.parse(
      '{"id":"m","initial":"__proto__","states":{"__proto__":{"on":{"constructor":"toString"}},"toString":{}}}',
    ),
  )
  expect(play(spawn(M), M, 'valueOf', 'constructor')).toBe('toString')
})

describe('after', () => {
  test('a named delay is read on each entry', () => {
    const { spawn, run, say, log } = setUp({ tickRate: 1000 })
    const waits = [3, 1, 100]
    spawn(
      machineOf(
        { a: { after: { wait: { target: 'a', reenter: true, actions: say('woke') } } } },
        {},
        { delays: { wait: () => waits.shift() } },
      ),
    )
    expect([1, 1, 1, 1, 1].map(() => run(1) ?? log.length)).toEqual([0, 0, 1, 2, 2])
  })

  test('0 is a later step, and a failed guard does not start the timer again', () => {
    const { spawn, run, play, say, heard } = setUp()
    const M = machineOf({
      a: { after: { 0: 'b' } },
      b: { after: { 20: { target: 'a', guard: say('asked') } } },
    })
    const eid = spawn(M)
    expect(play(eid, M)).toBe('a')
    run(30)
    expect([play(eid, M), heard()]).toEqual(['b', 'asked'])
  })
})

describe('always', () => {
  test('a root always whose guard stays true enters once, and the timer there fires', () => {
    const { spawn, run, say, heard } = setUp()
    let dead = false
    const dying = { entry: say('dying'), after: { 100: { actions: say('timer') } } }
    spawn(machineOf({ alive: {}, dying }, { always: { target: '.dying', guard: () => dead } }))
    run(2)
    dead = true
    run(20)
    expect(heard()).toBe('dying timer')
  })

  test('it is checked again after an event that nothing took', () => {
    const { spawn, play } = setUp()
    const M = machineOf({
      a: { always: { target: 'b', guard: (_, __, event) => event.type === 'other' } },
      b: {},
    })
    expect(play(spawn(M), M, 'other')).toBe('b')
  })
})

describe('weights', () => {
  const weighted = (weights, rest = {}) =>
    machineOf(
      {
        a: { on: { go: weights.map((weight, i) => ({ target: `s${i}`, ...weight })) } },
        s0: {},
        s1: {},
        s2: {},
        s3: {},
      },
      rest,
    )

  test('50, 30, 20 and 0 each come within a point in 100,000 draws', () => {
    const { world, spawn } = setUp({ seed: 'weights' })
    const M = weighted([{ weight: 50 }, { weight: () => 30 }, { weight: 20 }, { weight: 0 }], {
      on: { go: '.a' },
    })
    const eids = Array.from({ length: 1000 }, () => spawn(M))
    const shares = [0, 0, 0, 0]
    for (let round = 0; round < 200; round++) {
      for (const eid of eids) sendNow(world, eid, Go)
      for (const i of shares.keys()) shares[i] += entitiesIn(world, M, `s${i}`).length / 1000
    }
    for (const [i, share] of [50, 30, 20].entries()) expect(Math.abs(shares[i] - share)).toBeLessThan(1)
    expect(shares[3]).toBe(0)
  })

  test('only candidates whose guards pass are drawn, and a sum of 0 leaves the event to the parent', () => {
    const { spawn, play } = setUp()
    const Guarded = weighted([{ weight: 1e9, guard: () => false }, { weight: 1 }])
    const Empty = weighted([{ weight: 0 }], { id: 'empty', on: { go: '.s3' } })
    expect([Guarded, Empty].map((M) => play(spawn(M), M, 'go'))).toEqual(['s1', 's3'])
  })

  test("the draw uses the entity's own stream", () => {
    const outcomes = (noisy) => {
      const { world, spawn, play } = setUp({ seed: 3 })
      const M = weighted([{ weight: 1 }, { weight: 1 }], { on: { back: '.a' } })
      const [eid, other] = [spawn(M), spawn(M)]
      return Array.from({ length: 30 }, () => {
        if (noisy) play(other, M, 'back', 'go') + random(world)
        return play(eid, M, 'back', 'go')
      })
    }
    expect(outcomes(true)).toEqual(outcomes(false))
  })
})

describe('$previous', () => {
  const back = { on: { back: '$previous' } }
  const Menu = machineOf(
    {
      home: back,
      walk: { initial: 'slow', states: { slow: { on: { next: 'fast' } }, fast: back } },
      stunned: back,
      options: back,
      graphics: back,
    },
    {
      on: {
        walk: '.walk',
        stun: '.stunned',
        options: '.options',
        graphics: '.graphics',
        reset: { target: '.options', reenter: true },
      },
    },
  )

  test.each([
    ['walk stun stun back', 'walk.slow'],
    ['options graphics back back', 'home'],
    ['walk next stun back', 'walk.fast'],
    ['walk next stun back back', 'walk.slow'],
    ['walk options graphics options back', 'walk.slow'],
    ['walk stun back options stun back', 'options'],
    ['back', 'home'],
    ['walk options reset back', 'home'],
  ])('%s ends in %s', (script, state) => {
    const { spawn, play } = setUp()
    expect(play(spawn(Menu), Menu, ...script.split(' '))).toBe(state)
  })

  test('it brings back every region', () => {
    const { spawn, play } = setUp()
    const region = (event) => ({ initial: 'off', states: { off: { on: { [event]: 'on' } }, on: {} } })
    const M = machineOf({
      busy: { type: 'parallel', states: { x: region('x'), y: region('y') }, on: { stun: 'stunned' } },
      stunned: back,
    })
    expect(play(spawn(M), M, 'y', 'stun', 'back')).toBe('busy.x.off busy.y.on')
  })
})

test("a state's components are held exactly while it, or another that lists them, is active", () => {
  const { world, spawn, play } = setUp()
  const [Hot, Lit] = [{}, {}]
  const inner = { a: { components: [Hot, Lit], on: { go: 'b' } }, b: {} }
  const M = machineOf({
    on: { components: [Hot], initial: 'a', states: inner, on: { stop: 'off' } },
    off: {},
  })
  const eid = spawn(M)
  const after = (...events) =>
    play(eid, M, ...events) && [Hot, Lit].map((tag) => hasComponent(world, eid, tag))
  expect([after(), after('go'), after('stop')]).toEqual([
    [true, true],
    [true, false],
    [false, false],
  ])
})

describe('goTo', () => {
  test('it runs exits and entries, enters an active state again, and leaves other regions alone', () => {
    const { world, spawn, logged, heard } = setUp()
    const region = (name) => ({
      ...logged(name),
      initial: 'a',
      states: { a: logged(`${name}.a`), b: logged(`${name}.b`) },
    })
    const M = defineMachine({ id: 'm', type: 'parallel', states: { x: region('x'), y: region('y') } })
    const eid = spawn(M)
    heard()
    expect(['x.b', 'x.b', 'x'].map((path) => goTo(world, eid, M, path) ?? heard())).toEqual([
      '-x.a +x.b',
      '-x.b +x.b',
      '-x.b -x +x +x.a',
    ])
  })

  test('inside a transition it waits for the end', () => {
    const { world, spawn, say, heard } = setUp()
    const M = machineOf({
      a: { entry: [(_, eid) => goTo(world, eid, M, 'b'), say('a')] },
      b: { entry: say('b') },
    })
    spawn(M)
    expect(heard()).toBe('a b')
  })
})

test('a finished machine has run its exits, stays readable, and gets no updates or mail', () => {
  const { world, spawn, run, logged, say, heard, play } = setUp()
  const Done = {}
  const root = { ...logged('root'), update: say('update'), on: { more: '.a' }, after: { 50: '.a' } }
  const M = machineOf(
    { a: { on: { go: 'end' } }, end: { type: 'final', components: [Done], ...logged('end') } },
    root,
  )
  const eid = spawn(M)
  play(eid, M, 'go', 'more')
  run(10)
  expect([heard(), play(eid, M), [...entitiesIn(world, M, 'end')]]).toEqual([
    '+root +end -end -root',
    'end',
    [eid],
  ])
  expect(hasComponent(world, eid, Done)).toBe(true)
})
