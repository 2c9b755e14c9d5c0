import { spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, sep } from 'node:path'
import { graphFile, writeTypes } from 'bitstate/authoring'
import { afterAll, expect, test } from 'vitest'

const folder = mkdtempSync(join(tmpdir(), 'bitstate-'))
afterAll(() => rmSync(folder, { recursive: true }))

function save(name: string, text: string): string {
  writeFileSync(join(folder, name), text)
  return join(folder, name)
}

function bitstate(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', 'tsx', 'cli/main.ts', ...args],
    { encoding: 'utf8' },
  )
  return {
    status,
    lines: (stdout + stderr)
      .replaceAll(folder + sep, '')
      .trimEnd()
      .split('\n'),
  }
}

const GUARD = `id: guard
initial: patrol
states:
  patrol:
    on:
      noise: [{ target: search, weight: 3 }, { target: hide, weight: 2 }]
      shot: { target: hide, guard: armed, actions: shout }
  search: { after: { 3000: patrol } }
  hide: {}
`
const good = save('Garde é.YAML', GUARD)

test('check goes on past a bad file, and fails only on errors unless it is strict', () => {
  const warning =
    'Garde é.YAML:9:3: warning: states.hide: "hide" is a dead end: nothing leads out of it. If that is meant, give it "type: final".'
  expect(
    bitstate(
      'check',
      join(folder, 'none.json'),
      save('bad.yml', GUARD.replace('3000: patrol', '3000: petrol')),
      good,
    ),
  ).toEqual({
    status: 1,
    lines: [
      'none.json:1:1: error: cannot read the file: no such file or directory.',
      'bad.yml:8:28: error: states.search.after.3000: there is no state "petrol". Did you mean "patrol"?',
      warning,
      '3 files checked: 2 errors, 1 warning.',
    ],
  })
  expect(bitstate('check', good).status).toBe(0)
  const strict = bitstate('check', '--strict', '--json', good)
  expect([strict.status, JSON.parse(strict.lines[0])]).toMatchObject([1, [{ severity: 'warning', line: 9 }]])
})

test("check follows use, and catches a misspelt name once it has the game's", () => {
  const bindings = save(
    'bindings.ts',
    'export const bindings = { actions: { shout(_world: object): void {} } }',
  )
  const part = save('part.yaml', '{ id: part, entry: shuot }')
  const whole = save('whole.yaml', '{ id: whole, use: ./part.yaml }')
  expect(bitstate('check', whole, part, '--bindings', bindings)).toEqual({
    status: 1,
    lines: [
      'part.yaml:1:20: error: entry: there is no action "shuot". Did you mean "shout"?',
      '2 files checked: 1 error, 0 warnings.',
    ],
  })
  expect(bitstate('check', whole, '--bindings', save('broken.mjs', 'throw new Error("No window.")'))).toEqual(
    {
      status: 1,
      lines: ['cannot load broken.mjs: No window.'],
    },
  )
})

test('types writes beside each file, and writes nothing if one has an error', () => {
  expect(bitstate('types', good, save('no-id.yaml', 'initial: a')).status).toBe(1)
  expect(existsSync(`${good}.d.ts`)).toBe(false)
  expect(bitstate('types', good)).toEqual({ status: 0, lines: ['Wrote Garde é.YAML.d.ts'] })
  expect(readFileSync(`${good}.d.ts`, 'utf8')).toBe(writeTypes(GUARD))
})

test('graph', () => {
  expect(bitstate('graph', good).lines).toEqual([
    'stateDiagram-v2',
    '  state "patrol" as s1',
    '  state "search" as s2',
    '  state "hide" as s3',
    '  [*] --> s1',
    '  s1 --> s2 : noise 60%',
    '  s1 --> s3 : noise 40%',
    '  s1 --> s3 : shot [armed] / shout',
    '  s2 --> s1 : after 3000 ms',
  ])
})

test.each([
  '<img src=x>',
  'a" as b',
  'x\n  a --> b',
  '%%{init: {}}%%',
  '[[fork]]',
  '**b**',
  'a;b:c',
  '`x`',
  'direction LR',
  '$$x$$',
])('%j stays text in a diagram', (name) => {
  const graph = graphFile(
    JSON.stringify({ id: 'm', initial: name, states: { [name]: { on: { [name]: name } } } }),
  )
  const [, label] = /^stateDiagram-v2\n {2}state "(.*)" as s1\n {2}\[\*\] --> s1\n {2}s1 --> s1 : \1\n$/.exec(
    graph,
  )
  expect(label.replace(/#\w+;/g, '')).toMatch(/^(?!.*direction )[\w =-]*$/)
})

test('odds prints a table, and a refusal has no stack', () => {
  expect(bitstate('odds', good, '--events', 'noise, noise')).toEqual({
    status: 0,
    lines: ['patrol   0%  0', 'search  60%  3/5', 'hide    40%  2/5'],
  })
  expect(bitstate('odds', good, '--events', 'shot')).toEqual({
    status: 1,
    lines: [
      'Machine "guard" has no exact odds: on "shot", the guard "armed" at states.patrol.on.shot depends on the game.',
    ],
  })
})

test('a diagram has no arrow between a state and one that holds it, and one loop a state', () => {
  const text =
    '{ id: m, initial: a, on: { reset: .a, ping: {} }, states: { a: { initial: b, states: { b: { on: { x: b, y: b, z: "#m.a" } } } } } }'
  expect(
    graphFile(text)
      .split('\n')
      .map((line) => line.trim()),
  ).toEqual(
    expect.arrayContaining([
      'state "any state<br>ping" as s0a',
      's0a --> s1 : reset',
      'state "restart a" as s2rs1',
      's2 --> s2rs1 : z',
      's2 --> s2 : x<br>y',
    ]),
  )
})
