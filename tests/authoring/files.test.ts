import { hasComponent } from 'bitecs'
import {
  BehaviorTreeSystem,
  BitstateError,
  defineEvent,
  defineMachine,
  defineTree,
  getStates,
  sendNow,
  step,
} from 'bitstate'
import {
  checkFile,
  checkMachine,
  FileError,
  graphMachine,
  loadMachine,
  writeMachine,
} from 'bitstate/authoring'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { generate } from '../oracle/generate.ts'
import { createGame, errorsOf, Fleeing, fixture, sentryBindings } from './helpers.ts'

const SENTRY = fixture('machine-v1.yaml')

describe('loading', () => {
  test.each(['machine-v1.yaml', 'machine-v1.json'])('%s runs', (name) => {
    const machine = loadMachine(fixture(name), sentryBindings)
    const { world, spawn, Health } = createGame()
    const eid = spawn(machine)
    const hit = (damage) =>
      sendNow(world, eid, defineEvent('hit', { damage: 'number' }), { data: { damage } })
    hit(85)
    expect([getStates(world, eid, machine), hasComponent(world, eid, Fleeing)]).toEqual([['flee'], true])
    sendNow(world, eid, defineEvent('calm'))
    expect([getStates(world, eid, machine), Health.value[eid]]).toEqual([['duty.patrol'], 100])
    hit(100)
    expect(getStates(world, eid, machine)).toEqual(['dead'])
    expect(machine.config.version).toBe(3)
  })

  test('a chart drawn for XState loads as it is, and compiles to the same machine', () => {
    const implementations = { actions: { note() {} }, guards: { flag: () => true, eventless: () => false } }
    for (let seed = 0; seed < 15; seed++) {
      const { config } = generate(seed)
      const text = JSON.stringify(config)
      expect(graphMachine(loadMachine(text, implementations))).toBe(
        graphMachine(defineMachine(config, implementations)),
      )
      expect(checkFile(text).filter(({ severity }) => severity === 'error')).toEqual([])
    }
  })

  test("a host's action may share a reaction's name", () => {
    const text = '{ id: m, entry: [send, { type: publish, params: { topic: news } }] }'
    const calls = []
    const actions = {
      send: () => calls.push('send'),
      publish: (_w, _e, _event, params) => calls.push(params),
    }
    createGame().spawn(loadMachine(text, { actions }))
    expect(calls).toEqual(['send', { topic: 'news' }])
    expect(checkFile(text).map(({ severity }) => severity)).toEqual(['warning', 'warning'])
  })

  test('trees, updates, weights and delays are bound by name', () => {
    const text = `
      id: m
      initial: try
      states:
        try: { tree: fail, onDone: won, onFailure: [{ target: won, weight: never }, { target: lost, weight: 1 }] }
        lost: { updateAll: count, after: { brief: won } }
        won:`
    let updates = 0
    const machine = loadMachine(text, {
      trees: { fail: defineTree({ id: 'fail', root: { condition: () => false } }) },
      updates: { count: (_, eids) => (updates += eids.length) },
      weights: { never: () => 0 },
      delays: { brief: 50 },
    })
    const { world, spawn } = createGame()
    const eid = spawn(machine)
    BehaviorTreeSystem(world)
    expect(getStates(world, eid, machine)).toEqual(['lost'])
    for (let i = 0; i < 3; i++) step(world)
    expect([getStates(world, eid, machine), updates]).toEqual([['won'], 2])
  })

  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')
  test.each([
    ['a byte order mark', (text) => `\uFEFF${text}`],
    ['a byte order mark in bytes', (text) => Buffer.from(`\uFEFF${text}`)],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['UTF-16', utf16],
    ['big-endian UTF-16', (text) => utf16(text).swap16()],
    ['an ArrayBuffer', (text) => new TextEncoder().encode(text).buffer],
  ])('%s changes nothing', (_, saved) => {
    for (const text of [SENTRY, fixture('machine-v1.json').replaceAll('  ', '\t')]) {
      expect(checkMachine(saved(text), sentryBindings).config).toEqual(parse(SENTRY))
    }
    expect(errorsOf(saved('id: m\ninitial: b\nstates:\n  a: {}\n'))[0]).toMatch(/^2:10 initial/)
  })

  test.each(['__proto__', 'constructor', 'toString', 'à la café', '巡逻', '<b>x</b>', 'true', '<<'])(
    '%s is an ordinary name',
    (name) => {
      const key = JSON.stringify(name)
      const text = `{ "id": ${key}, "initial": "a", "events": { ${key}: { ${key}: "number" } }, "delays": { ${key}: 0 },
      "states": { "a": { "on": { ${key}: { "target": ${key}, "actions": "log" } } }, ${key}: { "after": { ${key}: "a" } } } }`
      for (const source of [text, writeMachine(loadMachine(text, { standIns: true }), { format: 'yaml' })]) {
        const seen = []
        const machine = loadMachine(source, { actions: { log: (_w, _e, { data }) => seen.push(data[name]) } })
        const { world, spawn } = createGame()
        const eid = spawn(machine)
        sendNow(world, eid, machine.events[0], { data: Object.fromEntries([[name, 7]]) })
        expect([getStates(world, eid, machine), seen]).toEqual([[name], [7]])
        step(world)
        expect(getStates(world, eid, machine)).toEqual(['a'])
      }
    },
  )

  test("an object's inherited names are not bindings", () => {
    const text =
      '{ id: m, entry: constructor, always: { guard: toString }, components: __proto__, tree: valueOf }'
    expect(errorsOf(text)).toHaveLength(4)
  })

  test('anchors and merges are followed, and a mistake points at where it is written', () => {
    const text = 'id: m\ninitial: a\nstates:\n  a: &base\n    on: { go: c }\n  b: { <<: *base, tags: x }\n'
    expect(errorsOf(text).map((line) => line.split(':', 2).join(':'))).toEqual([
      '5:15 states.a.on.go',
      '5:15 states.b.on.go',
    ])
  })
})

describe('errors', () => {
  test('all are given at once, with file, line, column, path and the nearest name', () => {
    const text = SENTRY.replace('target: flee', 'target: fle')
      .replace('entry: lookAround', 'entry: lookAbout')
      .replace('      calm:\n', '      clam:\n')
      .replace('after: { 3000', 'aftre: { 3000')
    const load = () => loadMachine(text, { ...sentryBindings, file: 'sentry.yaml' })
    expect(load).toThrow(FileError)
    expect(load).toThrow(BitstateError)
    expect(load).toThrow(
      [
        'sentry.yaml:26:15: error: states.duty.always.target: there is no state "fle". Did you mean "flee"?',
        'sentry.yaml:29:16: error: states.duty.states.patrol.entry: there is no action "lookAbout". Did you mean "lookAround"?',
        'sentry.yaml:39:9: error: states.duty.states.search.aftre: there is no key "aftre". Did you mean "after"?',
        'sentry.yaml:48:7: error: states.flee.on.clam: there is no listed event "clam". Did you mean "calm"?',
      ].join('\n'),
    )
    const { machine, config, problems } = checkMachine(text, sentryBindings)
    expect([machine, config.id]).toEqual([null, 'sentry'])
    expect(problems.map(({ range, nearest }) => [text.slice(...range), nearest])[0]).toEqual(['fle', 'flee'])
  })

  test.each([
    ['', 'the file is empty'],
    ['- a', 'holds a list'],
    ['{ "id": "m", ', 'not valid YAML or JSON'],
    ['// A guard.\n{ "id": "m" }', 'A comment starts with #'],
    ['id: m\nid: n', '2:1 id: "id" is given twice'],
    ['id: m\n---\nid: n', 'one document only'],
    ['id: m\non:\n  go: #there', 'Put the id in quotes'],
    ['id: m\nalways:\n  guard: { expr: !has(Shield) }', 'Put text in quotes'],
    ['id: m\nalways: { guard: Health.value < 20 }', 'For an expression, write { expr: "Health.value < 20" }'],
    ['id: m\nalways: { guard: { exp: a } }', 'Did you mean "expr"?'],
    ['initial: a\nstates: { a: {} }', 'this chart has no id'],
    ['id: m\nalways: { weight: 90% }', '90 and 10 mean 90% and 10%'],
    ['id: m\nevent: {}', 'Did you mean "events"?'],
    ['id: m\ninvoke: {}', 'Start the work in entry'],
    ['id: m\nevents: { hit: { damage: nubmer } }', 'Did you mean "number"?'],
    ['id: m\nevents: { hit: host }', 'there is no event of the host'],
    ['id: m\ndelays: { rest: -1 }', 'delays.rest: expected 0 or more milliseconds'],
    ['bitstate: machine/2\nid: m', 'Upgrade bitstate to read machine/2'],
    ['bitstate: 1\nid: m', 'Valid here: "machine/1"'],
    ['bitstate: tree/1\nid: m', 'this is a tree file'],
    [Buffer.from('id: café', 'latin1'), '1:8 : this is not UTF-8 text'],
  ])('%j', (text, words) => {
    expect(errorsOf(text)).toEqual([expect.stringContaining(words)])
  })

  test("a declared event must agree with the host's", () => {
    const events = [defineEvent('hit', { damage: 'number' })]
    expect(errorsOf('id: m\nevents: { hit: { harm: number } }', { events })[0]).toContain(
      '{ damage: number }',
    )
    expect(loadMachine('id: m\nevents: { hit: host }', { events }).events).toEqual(events)
  })

  test('a mistake in the bindings is thrown, with its name', () => {
    expect(() => checkMachine('id: m', { action: {} })).toThrow(
      'bindings.action: there is no key "action". Did you mean "actions"?',
    )
    expect(() => loadMachine({ id: 'm' })).toThrow('JSON.stringify')
  })

  test('a name cannot break a line of the report', () => {
    expect(() => loadMachine('id: m\n"a\\nb\\u001b": 1')).toThrow(/^\P{Cc}+$/u)
  })
})

describe('limits', () => {
  const states = (count) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`s${i}`, {}]))
  const nested = (depth) =>
    depth === 0
      ? { on: { go: [{ actions: [{ type: 'raise', params: { event: 'x' } }] }] } }
      : { initial: 'a', states: { a: nested(depth - 1) } }
  const letters = [...'abcdefghijkl']
  const bomb = letters.map(
    (name, i) => `${name}: &${name} [${Array(9).fill(i ? `*${letters[i - 1]}` : 'x')}]`,
  )

  test.each([
    ['4 MB', `id: m\n#${'x'.repeat(4 << 20)}`, 'over 4 MB'],
    ['4 MB counted in bytes', `id: m\n#${'巡'.repeat(1_500_000)}`, 'over 4 MB'],
    ['4,096 states', JSON.stringify({ id: 'm', initial: 's0', states: states(4097) }), '4096 states at most'],
    ['32 levels', JSON.stringify({ id: 'm', ...nested(33) }), 'nest 32 deep'],
    ['nested lists', '['.repeat(3_000_000), 'nest 200 deep'],
    ['an alias bomb', bomb.join('\n'), 'aliases repeat too much'],
    [
      'one long text, many times',
      `a: &a ${'x'.repeat(100_000)}\nb: [${Array(100).fill('*a')}]`,
      'aliases repeat too much',
    ],
    ['an alias inside itself', 'id: m\nstates: &s { a: { states: *s } }', 'holds itself'],
  ])('%s', (_, text, words) => {
    expect(errorsOf(text).join()).toContain(words)
  })

  test('a machine at the limits loads', () => {
    expect(loadMachine(JSON.stringify({ id: 'm', initial: 's0', states: states(4096) })).paths).toHaveLength(
      4096,
    )
    expect(loadMachine(JSON.stringify({ id: 'm', ...nested(32) })).paths).toHaveLength(32)
  })
})

describe('writing', () => {
  test('a loaded machine gives its text back, or the same data in the other format', () => {
    const machine = loadMachine(SENTRY, sentryBindings)
    expect(writeMachine(machine)).toBe(SENTRY)
    const json = writeMachine(machine, { format: 'json' })
    expect(JSON.parse(json)).toEqual(parse(SENTRY))
    expect(parse(writeMachine(loadMachine(json, sentryBindings), { format: 'yaml' }))).toEqual(parse(SENTRY))
  })

  test('a machine defined in code is written with the names of its functions', () => {
    const Hit = defineEvent('hit', { damage: 'number' })
    const isWeak = () => true
    const machine = defineMachine({
      id: 'm',
      initial: 'a',
      states: {
        a: { on: { poke: { guard: isWeak, target: 'b' }, ignored: undefined } },
        b: { components: [Fleeing], entry: { type: 'raise', params: { event: Hit, data: { damage: 1 } } } },
      },
    })
    const text = writeMachine(machine, { components: { Fleeing } })
    expect(parse(text).events).toEqual({ hit: { damage: 'number' }, poke: 'host', ignored: 'host' })
    const events = [defineEvent('poke'), defineEvent('ignored')]
    const again = loadMachine(text, { guards: { isWeak }, components: { Fleeing }, events })
    expect(graphMachine(again).replace('raise hit', 'raise')).toBe(graphMachine(machine))
    expect(() => writeMachine(machine)).toThrow('states.b.components.0: name this component')
    expect(() => writeMachine(defineMachine({ id: 'm', entry: () => {} }))).toThrow(
      'entry: this function has no name',
    )
    expect(() => writeMachine(defineMachine({ id: 'm', meta: new Map() }))).toThrow(
      'cannot hold a Map, at meta',
    )
  })
})
