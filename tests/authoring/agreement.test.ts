// `check`, the schemas and the loaders, on files with one random change. Set FILES for a longer run.
import { readFileSync } from 'node:fs'
import Ajv from 'ajv'
import { defineTree } from 'bitstate'
import { checkFile, defineKind, loadMachine, loadWiring, writeTypes } from 'bitstate/authoring'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { fixture } from './helpers.ts'

const RUNS = Number(process.env.FILES ?? 250)
const schemaOf = (name) =>
  JSON.parse(readFileSync(new URL(`../../schemas/${name}.json`, import.meta.url), 'utf8'))

const VALUES = [
  ...[
    null,
    true,
    false,
    0,
    5,
    -1,
    0.5,
    '',
    ' ',
    'x',
    '5',
    '-5',
    '90%',
    '1,5',
    'NaN',
    'a.b',
    '#x',
    '*',
    'host',
  ],
  ...[
    'final',
    'history',
    'parallel',
    'atomic',
    'deep',
    'send',
    'despawn',
    'stateIn',
    'not',
    '$entity',
    'gate',
    'pulse',
  ],
  ...[
    [],
    ['x'],
    [5],
    [[]],
    [{}],
    [1, 2],
    {},
    { x: 1 },
    { x: {} },
    { expr: '1' },
    { expr: 5 },
    { expr: [] },
    { type: 'x' },
  ],
  ...[
    { type: 'send' },
    { type: 'set', params: {} },
    { type: 'despawn', params: 5 },
    { type: 'and' },
    { radius: 1 },
  ],
]

/** Every key that a schema names. */
function keysIn(schema): string[] {
  if (typeof schema !== 'object' || schema === null) return []
  return [...Object.keys(schema.properties ?? {}), ...Object.values(schema).flatMap(keysIn)]
}

const holdersIn = (value) =>
  typeof value === 'object' && value !== null ? [value, ...Object.values(value).flatMap(holdersIn)] : []

/** A copy with one value replaced or removed, or one key added. */
const mutants = (file, keys) =>
  fc
    .tuple(
      fc.nat(),
      fc.nat(),
      fc.constantFrom('set', 'set', 'add', 'add', 'remove'),
      fc.constantFrom(...keys),
      fc.constantFrom(...VALUES),
    )
    .map(([where, which, how, added, value]) => {
      const copy = structuredClone(file)
      const holders = holdersIn(copy)
      const holder = holders[where % holders.length]
      const own = Object.keys(holder)
      const key =
        (how === 'add' || own.length === 0) && !Array.isArray(holder) ? added : (own[which % own.length] ?? 0)
      if (how !== 'remove') holder[key] = value
      else if (Array.isArray(holder)) holder.splice(Number(key), 1)
      else delete holder[key]
      return JSON.stringify(copy)
    })

/** What a schema cannot see: names that refer to other parts of the file, and the text of expressions. */
const BEYOND_SCHEMAS = [
  /there is no (state|listed event|event field|field|context field|node|input|output|kind) /,
  /needs data for its field|has no fields|expected an event's name|is already the id|holds an entity|reads params/,
  /expected (a number|true or false|text), but this is|expected 0 or more|\.expr: |delays\.\w+: |params\.(to|entity|delay|scale|field|value|tag|near\.\w+|data\.\w+): (?!expected an expression)/,
  /must be in different|history state's target|has only history|initial history|has no \$previous|a state's path or #id|has its own/,
  /already has a wire|gives a \w+, but|only a field of context itself/,
]

function agree(file, schema, load) {
  const validate = new Ajv({ strict: false }).compile(schema)
  const seen = { accepted: 0, refused: 0 }
  const property = fc.property(mutants(file, [...new Set(keysIn(schema))]), (text) => {
    const errors = checkFile(text)
      .filter(({ severity }) => severity === 'error')
      .map(({ path, message }) => `${path.join('.')}: ${message}`)
    seen[errors.length === 0 ? 'accepted' : 'refused']++
    const isValid = validate(JSON.parse(text))
    if (errors.length === 0) {
      expect(validate.errors, 'check accepts it').toBe(null)
      load(text, true)
    } else {
      expect(() => load(text, false)).toThrow()
      if (isValid)
        expect(
          BEYOND_SCHEMAS.some((kind) => kind.test(errors.join('\n'))),
          errors[0],
        ).toBe(true)
    }
  })
  fc.assert(property, { seed: 14, numRuns: RUNS, endOnFailure: true })
  expect(Math.min(seen.accepted, seen.refused)).toBeGreaterThan(RUNS / 20)
}

/** A game that has each name that the file's declarations ask for. */
function gameFor(text) {
  const types = writeTypes(text)
  const table = (name, make) => {
    const [, list = ''] = new RegExp(`^  ${name}:((\\n    \\| .*)+)`, 'm').exec(types) ?? []
    return Object.fromEntries(
      list
        .split('\n    | ')
        .slice(1)
        .map((quoted) => [JSON.parse(quoted), make()]),
    )
  }
  const functions = ['actions', 'guards', 'delays', 'weights', 'scores', 'updates', 'functions']
  const components = table('components', () => ({}))
  for (const [, name, field] of text.matchAll(/\b([A-Z]\w*|a)\.(\w+)/g))
    components[name] = { ...components[name], [field]: [] }
  for (const [, name] of text.matchAll(/"field":"([\w$]+)"/g)) components[name] = []
  for (const name of Object.keys(table('values', () => 0))) components[name] ??= []
  const missing = [...text.matchAll(/context\.(\w+)/g)].filter(
    ([, name]) => !types.includes(`    "${name}":`),
  )
  const context = Object.fromEntries(missing.map(([, name]) => [name, name === 'boss' ? '$entity' : null]))
  return {
    ...Object.fromEntries(functions.map((name) => [name, table(name, () => () => 1)])),
    trees: table('trees', () => defineTree({ id: 'tree', root: { wait: 1 } })),
    machines: table('machines', () => loadMachine(JSON.stringify({ id: 'used', context }))),
    events: Object.keys(table('events', () => 0)).map(
      (name) => loadMachine(`{ id: m, events: { '${name}': {} } }`).events[0],
    ),
    components,
  }
}

test.each(['machine-v1.yaml', 'machine-v1-context.yaml'])('changes to %s', (name) => {
  const game = gameFor(fixture(name))
  agree(parse(fixture(name)), schemaOf('machine'), (text, isSound) =>
    loadMachine(text, isSound ? gameFor(text) : game),
  )
})

test('changes to a wiring', () => {
  agree(parse(fixture('wiring-v1.yaml')), schemaOf('wiring'), (text) => {
    const { kinds } = loadWiring(text)
    if (kinds) {
      const known = Object.entries(kinds).map(([name, ports]) =>
        defineKind(name, { inputs: ports?.inputs ?? {}, outputs: ports?.outputs ?? {} }),
      )
      loadWiring(text, { kinds: known })
    }
  })
})
