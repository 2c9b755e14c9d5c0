// `bitstate run`, compiled as it is published and run by plain Node.
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, existsSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { headless } from '../../scenes/penalty/sim/index.ts'
import { watch } from './watch.ts'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))
const NAMES = readdirSync(join(ROOT, 'scenes')).filter(
  (name) =>
    existsSync(join(ROOT, 'scenes', name, 'about.ts')) &&
    existsSync(join(ROOT, 'scenes', name, 'sim/index.ts')),
)
const folder = mkdtempSync(join(tmpdir(), 'bitstate-run-'))
const main = join(folder, 'dist/cli/main.js')

beforeAll(() => {
  execFileSync(join(ROOT, 'node_modules/.bin/tsx'), ['build.ts', '--dir', join(folder, 'dist')], {
    cwd: ROOT,
  })
  copyFileSync(join(ROOT, 'package.json'), join(folder, 'package.json'))
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'))
})
afterAll(() => rmSync(folder, { recursive: true, force: true }))

function run(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [main, 'run', ...args], {
    encoding: 'utf8',
    maxBuffer: 1e9,
  })
  return { status, stderr, lines: stdout.split('\n').slice(0, -1) }
}

test.each(NAMES)('%s prints the same changes as JSON lines and as sentences', (name) => {
  const seconds = ['swarm', 'chance'].includes(name) ? 1 : 15
  const [json, sentences] = [['--json'], []].map((flags) => run(name, '--seconds', String(seconds), ...flags))
  expect([json.status, json.stderr, sentences.status, sentences.stderr]).toEqual([0, '', 0, ''])
  expect(json.lines.length).toBeGreaterThan(3)
  expect(sentences.lines.length).toBe(json.lines.length)
  expect(sentences.lines.filter((line) => !/^ *\d+\.\d\d s {2}\S.*\.$/.test(line))).toEqual([])
  const changes = json.lines.map((line) => JSON.parse(line))
  const shapes = new Set(
    changes.map((change) =>
      Object.keys(change)
        .join()
        .replace(/,node$/, ''),
    ),
  )
  expect([...shapes]).toEqual(['ms,entity,machine,from,to,event'])
  const times = changes.map(({ ms }) => ms)
  expect(times).toEqual(times.toSorted((a, b) => a - b))
  expect(times.at(-1)).toBeLessThanOrEqual(1000 * seconds)
})

test('it prints what the scene does with that seed, with dotted paths', () => {
  const { moves, play } = watch(headless, 'otter')
  play(30)
  const printed = run('penalty', '--seed', 'otter', '--seconds', '30', '--json').lines.map((line) =>
    JSON.parse(line),
  )
  const expected = moves('keeper').map(({ tick, entity, machine, from, to, event }) => {
    return { ms: Math.round((1000 * tick) / 60), entity, machine, from, to, event }
  })
  expect(printed.filter(({ machine }) => machine === 'keeper')).toEqual(expected)
  expect(expected[0]).toMatchObject({ from: 'waiting.ready', event: 'kick' })
})

test('the last tick is the one at --seconds', () => {
  expect(['0', '1.19', '1.2'].map((seconds) => run('penalty', '--seconds', seconds).lines.length)).toEqual([
    0, 0, 1,
  ])
})

test.each(['household', 'chance'])('%s streams, and stops quietly when its reader leaves', async (name) => {
  const child = spawn(process.execPath, [main, 'run', name, '--seconds', '10000000'])
  let stderr = ''
  child.stderr.on('data', (chunk) => {
    stderr += chunk
  })
  await once(child.stdout, 'data')
  child.stdout.destroy()
  const [status] = await once(child, 'close')
  expect([status, stderr]).toEqual([0, ''])
})

test.each([
  [['penalti'], /no scene is named "penalti".*penalty/],
  [['constructor'], /no scene is named "constructor"/],
  [[], /missing required argument 'name'/],
  [['penalty', 'hunters'], /too many arguments/],
  [['penalty', '--seconds', 'soon'], /--seconds.*'soon'.*a number/],
  [['penalty', '--seconds', '-1'], /--seconds/],
  [['penalty', '--seconds', ''], /--seconds/],
  [['penalty', '--seconds', 'Infinity'], /--seconds/],
  [['penalty', '--seed', '--json'], /--seed/],
  [['penalty', '--second', '3'], /unknown option '--second'/],
])('run %j gives one line', (args, message) => {
  const { status, stderr, lines } = run(...args)
  expect([status, lines]).toEqual([1, []])
  expect(stderr).toMatch(/^error: .*\n$/)
  expect(stderr).toMatch(message)
})
