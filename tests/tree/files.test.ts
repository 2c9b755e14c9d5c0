import { readFileSync } from 'node:fs'
import { Ajv } from 'ajv'
import { addComponent } from 'bitecs'
import {
  addMachine,
  addTree,
  defineEvent,
  defineMachine,
  defineTree,
  getStates,
  send,
  subscribe,
  trackComponents,
} from 'bitstate'
import { checkFile, graphFile, graphTree, loadMachine, loadTree, writeTree } from 'bitstate/authoring'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { createRig } from './rig.ts'

const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8')
const FIXTURE = read('../fixtures/tree-v1.yaml')
const isValid = new Ajv({ strictTypes: false }).compile(JSON.parse(read('../../schemas/tree.json')))
const Alarm = defineEvent('alarm', { loudness: 'number' })
const Report = defineEvent('report')
const located = (text: string) =>
  checkFile(text).map((found) => `${found.line} ${found.severity} ${found.message}`)

function playSentry(source: string) {
  const { world, eid, log, note, run } = createRig()
  const Sentry = { energy: [0, 1], heard: [0, 0] }
  trackComponents(world, { Sentry })
  addComponent(world, eid, Sentry)
  const tree = loadTree(source, {
    components: { Sentry },
    actions: { walk: () => 'running', setOff: note('set off'), halt: note('halt') },
    guards: { isBlocked: () => false },
    delays: { nap: 20 },
  })
  addTree(world, eid, tree)
  subscribe(world, Report, () => log.push(`report ${Sentry.heard[eid]}`))
  send(world, eid, Alarm, { data: { loudness: 2 }, delay: 20 })
  send(world, eid, Alarm, { data: { loudness: 7 }, delay: 30 })
  return { tree, ticks: run(7), energy: Sentry.energy[eid] }
}

test('the version 1 file runs, and so does its JSON, with a byte order mark and CRLF', () => {
  const { tree, ...played } = playSentry(FIXTURE)
  expect(played).toEqual({ ticks: ['set off', '', 'halt', 'report 7', '', '', 'set off'], energy: 2 })
  expect(new Set(tree.nodes.map(({ kind }) => kind)).size).toBe(17)
  expect(writeTree(tree)).toBe(FIXTURE)
  const json = writeTree(tree, { format: 'json' })
  expect(JSON.parse(json)).toEqual(parse(FIXTURE))
  expect(playSentry(`\uFEFF${json.replaceAll('\n', '\r\n')}`)).toMatchObject(played)
  expect(checkFile(FIXTURE)).toEqual([])
})

test('a tree from code is written by name, and one with a bare function is refused', () => {
  const inner = defineTree({ id: 'inner', root: { wait: 5 } })
  const given = { actions: { go() {} }, events: [Alarm], trees: { inner } }
  const tree = defineTree(
    { id: 'a', root: { sequence: [{ action: 'go' }, { waitFor: Alarm }, { subtree: inner }] } },
    given,
  )
  expect(loadTree(writeTree(tree), given).nodes).toEqual(tree.nodes)
  expect(() => writeTree(defineTree({ id: 'b', root: { invert: { action() {} } } }))).toThrow(
    'root.invert.action',
  )
})

test("a machine file's state runs a tree file", () => {
  const { world, eid, run } = createRig()
  const trees = { nap: loadTree('{ id: nap, root: { wait: 10 } }') }
  const machine = loadMachine('{ id: m, initial: a, states: { a: { tree: nap, onDone: b }, b: {} } }', {
    trees,
  })
  addMachine(world, eid, machine)
  run(2)
  expect(getStates(world, eid, machine)).toEqual(['b'])
})

test('each mistake has its line and the nearest name', () => {
  const text = 'id: t\nroot:\n  sequence:\n    - acton: go\n    - wait: 2s\n    - action: og\n'
  expect(located(text)).toEqual([
    expect.stringMatching(/^4 error .*Did you mean "action"/),
    expect.stringMatching(/^5 error .*no quotes or unit, but found "2s"/),
  ])
  expect(() => loadTree(text, { file: 't.yaml', actions: { go() {} } })).toThrow(
    /t.yaml:6:15: .*Did you mean "go"/,
  )
})

test('check warns of what can never run', () => {
  const text = `id: t
root:
  sequence:
    - { repeat: forever, child: { subtree: patorl } }
    - choose: [{ weight: 0, wait: 1 }]
subtrees:
  patrol: { wait: 1 }`
  expect(located(text)).toEqual([
    expect.stringMatching(/^4 warning .*Did you mean "patrol"/),
    expect.stringMatching(/^5 warning this never runs/),
    expect.stringMatching(/^5 warning every weight is 0/),
    expect.stringMatching(/^7 warning nothing uses/),
  ])
})

test('check warns of a node after one that always ends the other way', () => {
  expect(located('id: t\nroot:\n  selector:\n    - alwaysSucceed: { wait: 1 }\n    - wait: 1')).toEqual([
    expect.stringMatching(/^5 warning this never runs, as "alwaysSucceed" before it never fails/),
  ])
})

test('a graph has every node and edge, and names stay text', () => {
  const text = `{ id: t, root: { choose: [{ weight: 2, action: 'a"]) --> <b>' }, { weight: 1, invert: { wait: 5 } }] } }`
  expect(graphFile(text).trim().split('\n')).toEqual([
    'flowchart TD',
    '  n0["choose"]',
    '  n1(["a#quot;#93;) --#gt; #lt;b#gt;"])',
    '  n0 -->|"weight 2"| n1',
    '  n2{{"invert"}}',
    '  n0 -->|"weight 1"| n2',
    '  n3(["wait 5 ms"])',
    '  n2 --> n3',
  ])
  expect(graphTree(loadTree(text, { standIns: true }))).toBe(graphFile(text))
})

test('the schema and the loader agree', () => {
  expect(isValid(parse(FIXTURE))).toBe(true)
  const wait = { wait: 1 }
  const roots = [
    {},
    { sequence: [] },
    { ...wait, action: 'a' },
    { ...wait, child: wait },
    { ...wait, need: 1 },
    { wait: -1 },
    { repeat: 0, child: wait },
    { timeout: 5 },
    { action: { params: {} } },
    { ...wait, name: 'a.b' },
    { ...wait, params: {} },
    { ...wait, resume: true },
    { ...wait, weight: 1 },
    { ...wait, score: 1 },
    { wait: '2s' },
    { waitFor: '*' },
    { until: 'a' },
    { scoreSelector: [wait] },
    { sequence: [{ ...wait, score: 1 }] },
    { choose: [{ ...wait, weight: '90%' }] },
    { choose: [{ ...wait, weight: 1 }, wait] },
    { scoreSelector: [{ ...wait, score: 1, weight: 1 }] },
    { condition: { type: 'and', params: { guards: [] } } },
    { condition: { type: 'not', params: { guard: 5 } } },
  ]
  for (const root of roots) {
    expect(isValid({ id: 't', root }), JSON.stringify(root)).toBe(false)
    expect(() => loadTree(JSON.stringify({ id: 't', root }), { standIns: true })).toThrow('error')
  }
})

test('a file has every newer node, with params and the context of its machine', () => {
  const text = `id: errands
root:
  resume: true
  sequence:
    - scoreSelector:
        - { score: -1, action: { expr: context.coins = 100 } }
        - { score: { expr: context.coins }, subtree: pay, params: { price: { expr: params.budget / 2 } } }
        - { score: mood, alwaysFail: { wait: 0 } }
    - randomSequence: [{ alwaysSucceed: { condition: { expr: false } } }]
    - randomSelector:
        - until: { type: not, params: { guard: { expr: context.coins > 0 } } }
          child: { action: { expr: context.coins -= 1 } }
subtrees:
  pay: { action: { type: send, params: { event: alarm, to: { expr: self }, data: { loudness: { expr: params.price } } } } }`
  const { world, eid, log, run } = createRig()
  const tree = loadTree(text, { scores: { mood: 9 }, events: [Alarm] })
  const Shopper = defineMachine({
    id: 'shopper',
    context: { coins: 2 },
    initial: 'out',
    on: { alarm: { actions: (_, __, { data }) => log.push(`paid ${data.loudness}`) } },
    states: { out: { tree, params: { budget: 8 }, onDone: 'home' }, home: {} },
  })
  addMachine(world, eid, Shopper)
  expect([run(3), getStates(world, eid, Shopper)]).toEqual([['', 'paid 4', ''], ['home']])
  expect(isValid(parse(text))).toBe(true)
  expect(graphTree(tree)).toContain('n1 -->|"score context.coins"| n3')
})
