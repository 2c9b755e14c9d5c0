import { readFileSync } from 'node:fs'
import Ajv from 'ajv'
import { checkFile, editFile, listReactions } from 'bitstate/authoring'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { generate } from '../oracle/generate.ts'
import { fixture } from './helpers.ts'
import { weightedChart } from './weighted-charts.ts'

const schema = JSON.parse(readFileSync(new URL('../../schemas/machine.json', import.meta.url), 'utf8'))
const validate = new Ajv({ strictTypes: false }).compile(schema)
const SENTRY = fixture('machine-v1.yaml')

test('good files pass', () => {
  const charts = Array.from({ length: 30 }, (_, seed) => [generate(seed).config, weightedChart(seed).config])
  for (const file of [parse(SENTRY), JSON.parse(fixture('machine-v1.json')), ...charts.flat()]) {
    expect([validate(file), validate.errors]).toEqual([true, null])
  }
})

test.each([
  ['id', undefined],
  ['bitstate', 'machine/2'],
  ['context', 5],
  ['states.dead.context', {}],
  ['states.dead.defer', 5],
  ['states.dead.resume', 'yes'],
  ['states.dead.every', -1],
  ['states.dead.params', {}],
  ['states.flee.initial', 'x'],
  ['states.duty.initial', undefined],
  ['states.duty.use', 'goTo'],
  ['states.duty.target', 'flee'],
  ['always', [{ weight: 1 }, {}]],
  ['always', { weight: 1, score: 1 }],
  ['always.weight', '90%'],
  ['always.weight', '0,5'],
  ['always.score', '1/3'],
  ['always.guard', { type: 'or', params: { guards: [] } }],
  ['always.guard', { type: 'not', params: { guard: 5 } }],
  ['always.actions', { type: 'addTag', params: { tag: 5 } }],
  ['events.hit.damage', 'int'],
  ['events.*', {}],
  ['delays.rest', -1],
  ['states.7', {}],
  ['states.dead.type', 'last'],
  ['states.dead.onFailure', 'flee'],
  ['states.duty.states.patrol.enter', 'x'],
  ['always.cond', 'x'],
  ['always.weight', -1],
  ['always.guard', { exp: 'true' }],
  ['always.guard', { type: 'stateIn', params: {} }],
  ['always.actions', [{ type: 'send', params: { to: 'self' } }]],
  ['always.actions', { type: 'addTag', params: { tag: 'Shield', to: 'self' } }],
])('both the schema and check refuse %s as %j', (path, value) => {
  const text = editFile(SENTRY, [{ set: path.split('.'), value }])
  expect(validate(parse(text))).toBe(false)
  expect(checkFile(text).some(({ severity }) => severity === 'error')).toBe(true)
})

test('it describes each built-in reaction as the code does', () => {
  const described = schema.definitions.reaction.allOf.map((rule) => {
    const { description, properties, required = [] } = rule.then.properties.params
    return [rule.if.properties.type.const, description, Object.keys(properties), required]
  })
  const names = (params) => params.map(({ name }) => name)
  expect(described).toEqual(
    listReactions().map(({ name, description, params }) => [
      name,
      description,
      names(params),
      names(params.filter(({ required }) => required)),
    ]),
  )
})
