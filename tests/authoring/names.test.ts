import { readFileSync } from 'node:fs'
import { createRelation } from 'bitecs'
import { defineEvent, defineMachine, defineTree } from 'bitstate'
import {
  checkFile,
  createStandIns,
  decodeFile,
  defineReaction,
  listNames,
  loadMachine,
  parseFile,
  writeMachine,
  writeTypes,
} from 'bitstate/authoring'
import { expect, test } from 'vitest'
import { createComponents } from './helpers.ts'

const bindings = {
  actions: { shout() {} },
  guards: { isArmed: () => true },
  delays: { brief: 50 },
  weights: { mood: () => 1 },
  scores: { hunger: () => 1 },
  updates: { herd() {} },
  trees: { forage: defineTree({ id: 'forage', root: { wait: 1 } }) },
  machines: {
    goTo: defineMachine({ id: 'goTo', context: { steps: 0 }, initial: 'moving', states: { moving: {} } }),
  },
  components: { ...createComponents(), Likes: createRelation() },
  functions: { distanceTo: () => 1 },
  constants: { SIGHT: 5 },
  reactions: { playSound: defineReaction({ params: { volume: 'number' }, run() {} }) },
  events: [defineEvent('noise', { loudness: 'number' })],
}
const TEXT = `id: m
initial: a
states:
  a:
    entry: [shout, { type: playSound, params: { volume: Body.speed.x + context.steps } }]
    components: [Shield]
    updateAll: herd
    tree: forage
    after: { brief: { target: b, weight: mood } }
    on:
      noise:
        - { target: b.moving, guard: isArmed, score: hunger }
        - { target: b, guard: { expr: distanceTo(event.from) < SIGHT * event.loudness }, score: 1 }
  b: { use: goTo, onDone: a }
`
const standIns = createStandIns(JSON.parse(JSON.stringify(listNames(bindings))))

test("a game's names, sent as JSON, accept what its bindings accept", () => {
  expect(checkFile(TEXT, standIns)).toEqual([])
  expect(checkFile(TEXT.replace('Body.speed.x', 'Likes'), standIns)[0].message).toContain('is a relation')
})

test.each(
  'shout playSound volume Body speed steps Shield herd forage brief mood noise moving isArmed hunger distanceTo SIGHT loudness goTo'.split(
    ' ',
  ),
)('a misspelt %s passes on trust, and is caught by the names as by the loader', (name) => {
  const text = TEXT.replace(name, `${name}x`)
  const errors = (given) => checkFile(text, given).filter(({ severity }) => severity === 'error')
  expect(errors('m.yaml')).toEqual([])
  expect(errors(standIns)).toEqual(errors(bindings))
  expect(errors(standIns).map(({ nearest }) => nearest?.split('.').at(-1))).toContain(name)
})

test.each([
  [() => loadMachine('id: m', { standIn: true }), 'standIns'],
  [() => checkFile('id: m', { gaurds: {} }), 'guards'],
  [() => listNames({ action: {} }), 'actions'],
  [() => writeMachine(loadMachine('id: m'), { fromat: 'json' }), 'format'],
  [() => writeTypes('id: m', { fiel: 'm.yaml' }), 'file'],
  [() => defineReaction({ param: {}, run() {} }), 'params'],
  [() => defineReaction({ params: { a: { kind: 'number', defualt: 1 } }, run() {} }), 'default'],
])('an unknown option is refused, case %#', (call, meant) => expect(call).toThrow(`Did you mean "${meant}"?`))

test('other readers get the same text and the same messages', () => {
  expect(decodeFile(Buffer.from('\uFEFFa: é\r\nb: 1\r', 'utf16le'))).toBe('a: é\nb: 1\n')
  expect(() => decodeFile(Buffer.from('a: 1\nb: é', 'latin1'), 'team.yaml')).toThrow(
    'team.yaml:2:4: error: this is not UTF-8',
  )
  expect(parseFile('{ "a": [1] }')).toEqual({ a: [1] })
})

test('the declarations that the type tests compile against are those written today', async () => {
  const text = readFileSync(new URL('../fixtures/scout.yaml', import.meta.url))
  await expect(writeTypes(text)).toMatchFileSnapshot('../fixtures/scout.yaml.d.ts')
})
