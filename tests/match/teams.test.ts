import { readFileSync } from 'node:fs'
import { BitstateError } from 'bitstate'
import { checkFile } from 'bitstate/authoring'
import { defineTeam, parseTeam, TEAMS } from 'bitstate/match'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const read = (path: string) => parseTeam(readFileSync(path, 'utf8'), path)
const eleven = (first: object) => [first, ...Array.from({ length: 10 }, () => ({}))]

test('a file of version 1 reads as it always has', () => {
  const team = read('tests/fixtures/team-v1.yaml')
  expect(team).toMatchObject({
    name: 'Fixture Town',
    colours: { shirt: '#ffcc00', number: '#14181f', keeper: '#f2c230' },
    formation: '4-3-3',
    tactics: { lineHeight: 0.5, pressing: 0.8, directness: 0.5 },
  })
  expect(team.players[0]).toMatchObject({ name: 'Šimek', number: 9, keeping: 90, pace: 40, passing: 40 })
  expect(team.players[9]).toMatchObject({ name: 'No. 12', number: 12, shooting: 60 })
})

test('the sample files are valid', () => {
  expect(read('scenes/match/teams/harbour.yaml').players[9].name).toBe('Lindqvist')
  expect(read('scenes/match/teams/moorland.json').formation).toBe('3-5-2')
})

test('a finished team is a team file, with tabs, Windows line ends and a byte order mark too', () => {
  for (const team of Object.values(TEAMS)) {
    expect(parseTeam(`\ufeff${JSON.stringify(team, null, '\t').replaceAll('\n', '\r\n')}`)).toEqual(team)
  }
})

test.each([
  [{}, 'name is missing'],
  [{ name: 'A', formation: '4-4-3' }, 'formation must be one of 4-4-2, 4-3-3, 3-5-2, 4-2-3-1, not "4-4-3"'],
  [{ name: 'A', tactics: { pressing: 70 } }, 'tactics.pressing must be a number from 0 to 1, not 70'],
  [
    { name: 'A', tactics: { presing: 1 } },
    'tactics.presing is not a known field (known: lineHeight, pressing',
  ],
  [{ name: 'A', colours: { shirt: null } }, 'colours.shirt must be a colour'],
  [{ name: 'A', players: [{}] }, 'players must list exactly 11 players'],
  [
    { name: 'A', players: eleven({ pace: 'fast' }) },
    'players[0].pace must be a number from 0 to 100, not "fast"',
  ],
  [{ name: 'A', players: Array(11).fill({ number: 4 }) }, 'players[1].number 4 is already taken'],
  [{ name: 'A', version: 2 }, 'version must be 1'],
  [{ name: 'A\u001b[2J' }, 'name must be text'],
])('%j is refused by field', (team, message) => {
  expect(() => parseTeam(JSON.stringify(team), 'a.json')).toThrow(`a.json: ${message}`)
})

test('a lone carriage return ends a line, and a terminal code is not echoed', () => {
  expect(parseTeam('# old Mac\rname: A\rability: 50\r').players[3].pace).toBe(50)
  expect(() => defineTeam({ name: 'A\u001b[2J' })).toThrow('not "A [2J"')
})

test('bad syntax is refused by line', () => {
  expect(() => parseTeam('name: A\nname: B\n', 'a.yaml')).toThrow(/^a.yaml:2:1: /)
  expect(() => parseTeam('name: A\nability: .nan')).toThrow('ability must be a number')
})

test.each([
  ['Windows-1252', Buffer.from('name: Malmö', 'latin1')],
  ['UTF-16 with no byte order mark', Buffer.from('name: Town', 'utf16le')],
  ['a Markdown fence', '```yaml\nname: Town\n```\n'],
  ['a // comment', '{\n  // ours\n  "name": "Town"\n}'],
  ['a list', '[]'],
])('%s gets the message that a machine file does', (_, source) => {
  const [{ line, column, message }] = checkFile(source, 'a.yaml')
  expect(() => parseTeam(source, 'a.yaml')).toThrow(`a.yaml:${line}:${column}: `)
  expect(() => parseTeam(source, 'a.yaml')).toThrow(message)
})

test('any value in any field gives a team or a one-line error', () => {
  const field = fc.constantFrom('name', 'colours', 'formation', 'tactics', 'ability', 'players', 'version')
  const property = fc.property(field, fc.jsonValue(), (key, value) => {
    let failure: unknown
    try {
      defineTeam({ name: 'A', [key]: value })
    } catch (error) {
      failure = error
    }
    return failure === undefined || (failure instanceof BitstateError && !failure.message.includes('\n'))
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})
