import { addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, defineEvent, defineMachine, entitiesIn, sendNow } from 'bitstate'
import { loadMachine, oddsOf } from 'bitstate/authoring'
import { expect, test } from 'vitest'
import { weightedChart } from './weighted-charts.ts'

const machineOf = (config) => loadMachine(JSON.stringify({ id: 'm', ...config }), { standIns: true })
const odds = (config, events) =>
  Object.fromEntries(
    oddsOf(machineOf(config), events).flatMap(({ path, fraction }) =>
      fraction === '0' ? [] : [[path, fraction]],
    ),
  )
const draw = (weights) => Object.entries(weights).map(([target, weight]) => ({ target, weight }))
const raise = (event) => ({ type: 'raise', params: { event } })

test('60/40 followed by 70/30', () => {
  const states = {
    a: { on: { go: draw({ b: 60, c: '40' }) } },
    b: { on: { go: draw({ a: 0.7, c: 0.3 }) }, after: { 0: 'a' } },
    c: {},
  }
  expect(odds({ initial: 'a', states }, [])).toEqual({ a: '1' })
  expect(oddsOf(machineOf({ initial: 'a', states }), ['go', 'go'])).toEqual([
    { path: 'a', probability: 0.42, fraction: '21/50' },
    { path: 'b', probability: 0, fraction: '0' },
    { path: 'c', probability: 0.58, fraction: '29/50' },
  ])
})

test('history and $previous bring back what was drawn earlier', () => {
  const work = {
    initial: 'pick',
    states: { pick: { always: draw({ dig: 1, saw: 3 }) }, dig: {}, saw: {}, last: { type: 'history' } },
    on: { bell: 'lunch' },
  }
  const lunch = { on: { bell: draw({ 'work.last': 1, $previous: 1, 'work.dig': 2 }) } }
  expect(odds({ initial: 'work', states: { work, lunch } }, ['bell', 'bell'])).toEqual({
    work: '1',
    'work.dig': '5/8',
    'work.saw': '3/8',
  })
})

test('regions that depend on each other, through raised events and stateIn', () => {
  const coin = {
    initial: 'up',
    states: { up: { on: { toss: draw({ heads: 1, tails: 2 }) } }, heads: { entry: raise('won') }, tails: {} },
  }
  const guard = { type: 'stateIn', params: { state: 'coin.heads' } }
  const mood = {
    initial: 'flat',
    states: {
      flat: { on: { won: draw({ glad: 1, flat: 1 }), ask: { guard, target: 'smug' } } },
      glad: {},
      smug: {},
    },
  }
  expect(odds({ type: 'parallel', states: { coin, mood } }, ['toss', 'ask'])).toMatchObject({
    'mood.flat': '2/3',
    'mood.glad': '1/6',
    'mood.smug': '1/6',
  })
})

test('a draw that may be made again is summed over any number of rounds', () => {
  const states = {
    a: { always: draw({ b: 1, x: 1 }) },
    b: { entry: raise('roll'), on: { roll: draw({ a: 1, y: 1 }) } },
    x: {},
    y: {},
  }
  expect(odds({ initial: 'a', states }, [])).toEqual({ x: '2/3', y: '1/3' })
})

test('fixed scores, and guards that combine stateIn', () => {
  const isIn = (state) => ({ type: 'stateIn', params: { state } })
  const isTails = {
    type: 'not',
    params: { guard: { type: 'or', params: { guards: [isIn('coin.up'), isIn('coin.heads')] } } },
  }
  const coin = {
    initial: 'up',
    states: { up: { always: draw({ heads: 1, tails: 2 }) }, heads: {}, tails: {} },
  }
  const ask = [
    { target: 'low', score: -1 },
    { target: 'high', score: 5, guard: isTails },
  ]
  const mood = { initial: 'flat', states: { flat: { on: { ask } }, low: {}, high: {} } }
  expect(odds({ type: 'parallel', states: { coin, mood } }, ['ask'])).toMatchObject({
    'mood.low': '1/3',
    'mood.high': '2/3',
  })
})

test('a deferred event is kept only by the outcomes that deferred it', () => {
  const states = {
    start: { on: { toss: draw({ busy: 1, deaf: 3 }) } },
    busy: { defer: 'go', on: { rest: 'idle' } },
    deaf: { on: { rest: 'idle' } },
    idle: { on: { go: draw({ idle: 1, gone: 1 }) } },
    gone: {},
  }
  expect(odds({ initial: 'start', states }, ['toss', 'go', 'go', 'rest'])).toEqual({
    idle: '13/16',
    gone: '3/16',
  })
})

test('a long run of events stays exact', () => {
  const states = { a: { on: { go: draw({ a: 1, b: 9 }) } }, b: {} }
  const [a] = oddsOf(machineOf({ initial: 'a', states }), Array(200).fill('go'))
  expect([a.probability, a.fraction]).toEqual([1e-200, `1/1${'0'.repeat(200)}`])
})

test.each([
  [{ target: 'b', guard: 'hungry' }, 'on "go", the guard "hungry" at states.a.on.go depends on the game'],
  [{ target: 'b', score: 'need' }, 'the score "need" at states.a.on.go'],
  [draw({ b: 'mood' }), 'the weight "mood" at states.a.on.go'],
  [draw({ b: { expr: 'Health.value' } }), 'the weight "Health.value"'],
  [
    { actions: { type: 'send', params: { event: 'go' } } },
    'the reaction "send" at states.a.on.go queues "go"',
  ],
  [{ actions: 'despawn' }, 'the reaction "despawn"'],
  [{ actions: raise('go') }, 'eventless or raised steps'],
  [[1, 2].map((weight) => ({ weight, actions: raise('go') })), 'no way out'],
  [[1, 2].map((weight) => ({ weight, actions: [raise('go'), raise('go')] })), 'raises events faster'],
])('%j is refused by name, once it is reached', (go, words) => {
  const config = { initial: 'a', states: { a: { on: { go, other: 'b' } }, b: {} } }
  expect(() => odds(config, ['go'])).toThrow(words)
  expect(odds(config, ['other', 'go'])).toEqual({ b: '1' })
})

test('a misspelt event is refused', () => {
  expect(() => odds({ on: { noise: {} } }, ['nois'])).toThrow('has no event "nois". Did you mean "noise"?')
})

test('random charts agree with simulation', () => {
  const CROWD = 1500
  let uncertain = 0
  for (let seed = 0; seed < 250; seed++) {
    const { config, events: script } = weightedChart(seed)
    const events = script.slice(0, 6)
    const machine = defineMachine({ ...config, on: { ...config.on, '*': {} } }, { actions: { note() {} } })
    let expected: ReturnType<typeof oddsOf>
    try {
      expected = oddsOf(machine, events)
    } catch (error) {
      expect(error.message).toMatch(/eventless/)
      continue
    }
    const isCertain = expected.every(({ fraction }) => !fraction.includes('/'))
    const crowd = isCertain ? 20 : CROWD
    const world = createWorld()
    addSimulation(world, { seed })
    const definitions = events.map((name) => defineEvent(name))
    for (let i = 0; i < crowd; i++) {
      const eid = addEntity(world)
      addMachine(world, eid, machine)
      for (const event of definitions) sendNow(world, eid, event)
    }
    for (const { path, probability: p } of expected) {
      const error = Math.abs(entitiesIn(world, machine, path).length - crowd * p)
      const allowed = p === 0 || p === 1 ? 0 : 1 + 4.5 * Math.sqrt(crowd * p * (1 - p))
      expect(error, `seed ${seed}, ${path}`).toBeLessThanOrEqual(allowed)
    }
    if (!isCertain) uncertain++
  }
  expect(uncertain).toBeGreaterThan(25)
})
