import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Command } from 'commander'
import { parse } from 'csv-parse/sync'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import type { Figure } from '../../cli/calibrate/figures.ts'
import { addMatchCommand } from '../../cli/match/command.ts'
import { describeMatch } from '../../cli/match/table.ts'
import { addReplayCommand } from '../../cli/replay.ts'
import type { MatchResult } from '../../scenes/match/export/result.ts'
import { ACTION_TYPES, SPADL_COLUMNS } from '../../scenes/match/export/spadl.ts'
import { TEAMS } from '../../scenes/match/teams/built-in.ts'

// Whole matches run in a process of their own, where they are several times faster than under the test runner.

const MAIN = ['--import', 'tsx', 'cli/main.ts']
const folder = mkdtempSync(join(tmpdir(), 'bitstate-match-'))
const path = (name: string) => join(folder, name)
afterAll(() => rmSync(folder, { recursive: true }))

function bitstate(...args: string[]): Promise<{ code: unknown; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    execFile(process.execPath, [...MAIN, ...args], (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    )
  })
}

function teamFile(name: string, team: object): string {
  writeFileSync(path(name), JSON.stringify({ name, ...team }))
  return path(name)
}

describe('one match with every export', () => {
  const good = teamFile('Good', { ability: 90, tactics: { directness: 0.2 } })
  const poor = teamFile('Poor', { ability: 50, formation: '3-5-2', tactics: { directness: 0.9 } })
  const match = ['match', '--home', good, '--away', poor, '--json']
  let line = ''
  let result: MatchResult
  beforeAll(async () => {
    const exports = [
      '--spadl',
      path('actions.csv'),
      '--tracking',
      path('tracking'),
      '--record',
      path('match.rec'),
    ]
    const { stdout, stderr } = await bitstate(...match, '--seed', '7', ...exports)
    expect(stderr).toBe('')
    line = stdout
    result = JSON.parse(line)
  })

  test('far better players win, and a patient team makes more passes than a direct one', () => {
    expect(result.home.goals).toBeGreaterThan(result.away.goals)
    expect(result.home.passes).toBeGreaterThan(1.5 * result.away.passes)
  })

  test('the table shows the same figures', () => {
    const table = describeMatch(result, { home: TEAMS.reds, away: TEAMS.blues })
    expect(table).toContain(`Redbridge ${result.home.goals}-${result.away.goals} Bluewater\n`)
    expect(table).toMatch(new RegExp(`^Throw-ins +${result.home.throwIns} +${result.away.throwIns}$`, 'm'))
  })

  test('the SPADL actions agree with the figures', () => {
    const rows = parse<Record<string, number>>(readFileSync(path('actions.csv')), {
      columns: true,
      cast: true,
    })
    expect(Object.keys(rows[0])).toEqual(SPADL_COLUMNS)
    for (const [team, side] of [result.home, result.away].entries()) {
      const of = (pattern: RegExp) =>
        rows.filter((row) => row.team_id === team && pattern.test(ACTION_TYPES[row.type_id]))
      const ownGoals = rows.filter((row) => row.team_id !== team && row.result_id === 3)
      expect(side).toMatchObject({
        goals: of(/^shot/).filter((row) => row.result_id === 1).length + ownGoals.length,
        shots: of(/^shot/).length,
        corners: of(/^corner/).length,
        throwIns: of(/throw_in/).length,
        goalKicks: of(/goalkick/).length,
        fouls: of(/foul/).length,
      })
      // The home team shoots to the right in both halves.
      for (const shot of of(/^shot/)) expect(shot.start_x > 52.5).toBe(team === 0)
    }
    rows.forEach((row, i) => {
      expect(row).toMatchObject({ game_id: 7, action_id: i })
      expect(
        Math.max(row.start_x / 105, row.end_x / 105, row.start_y / 68, row.end_y / 68),
      ).toBeLessThanOrEqual(1)
      expect(Math.min(...Object.values(row))).toBeGreaterThanOrEqual(0)
      if (row.period_id === rows[i - 1]?.period_id)
        expect(row.time_seconds).toBeGreaterThanOrEqual(rows[i - 1].time_seconds)
    })
  })

  test('the tracking files share their frames and ball, and nobody teleports', () => {
    const [home, away] = ['home', 'away'].map((side) =>
      readFileSync(path(`tracking/${side}.csv`), 'utf8')
        .trimEnd()
        .split('\n'),
    )
    expect(home[0]).toBe(`,,,${'Home,,'.repeat(11)},`)
    expect(away[1]).toMatch(/^,,,1,,4,,5,,/)
    expect(home[2]).toMatch(/^Period,Frame,Time \[s\],Player1,,Player2,,.*,Ball,$/)
    expect(home[3]).toMatch(/^1,1,0.04,0.0\d{4},0.50000,.*,0.50000,0.50000$/)
    expect(away).toHaveLength(home.length)
    let live = 0
    let longestStep = 0
    let before = home[3].split(',').map(Number)
    for (let i = 3; i < home.length; i++) {
      const cells = home[i].split(',')
      if (cells.length !== 27 || !away[i].endsWith(`,${cells[25]},${cells[26]}`))
        expect.fail(`line ${i + 1} differs`)
      const now = cells.map(Number)
      if (!Number.isNaN(now[25])) live++
      for (let x = 3; x < 25 && now[0] === before[0]; x += 2) {
        longestStep = Math.max(
          longestStep,
          Math.hypot(105 * (now[x] - before[x]), 68 * (now[x + 1] - before[x + 1])) || 0,
        )
      }
      before = now
    }
    expect(before.slice(0, 2)).toEqual([2, home.length - 3])
    expect(live / 25).toBeCloseTo(result.liveSeconds, -1)
    expect(longestStep * 25).toBeGreaterThan(7)
    expect(longestStep * 25).toBeLessThan(10)
  })

  test('its recording replays to the same line', async () => {
    expect(await bitstate('replay', path('match.rec'), '--json')).toEqual({
      code: 0,
      stdout: line,
      stderr: '',
    })
  })

  test('workers give the same line, in seed order, and Ctrl-C keeps the finished ones', async () => {
    const child = spawn(process.execPath, [
      ...MAIN,
      ...match,
      '--seed',
      '6',
      '--matches',
      '50',
      '--workers',
      '2',
    ])
    let output = ''
    child.stdout.on('data', (chunk) => {
      output += chunk
      if (output.split('\n').length > 2) child.kill('SIGINT')
    })
    await once(child, 'close')
    const lines = output.split(/(?<=\n)/)
    expect(lines[1]).toBe(line)
    expect(lines.map((each) => JSON.parse(each).seed)).toEqual(lines.map((_, i) => 6 + i))
    expect(lines.length).toBeLessThan(50)
  })
})

test('the frequent events of a few matches are near their bands', async () => {
  const { code, stdout } = await bitstate('calibrate', '--matches', '2', '--workers', '1', '--json')
  const figures: Figure[] = JSON.parse(stdout).figures
  const frequent = /^(Pass|Length|Throw|Minutes|Distance|Extra|Players|Stalls|NaN|Fastest)/
  const loosely = /^(Shots$|Fouls|Goal kicks|Shot distance)/
  expect(figures.filter(({ name }) => frequent.test(name))).toHaveLength(11)
  for (const { name, value, band = [], within } of figures) {
    if (frequent.test(name)) expect(within, `${name}: ${value}`).toBe(true)
    if (loosely.test(name))
      expect(value > 0.7 * Number(band[0]) && value < 1.3 * Number(band[1]), `${name}: ${value}`).toBe(true)
  }
  expect(code).toBe(figures.every(({ within }) => within) ? 0 : 1)
})

test.each([
  [['match', '--matches', '0'], "'--matches <N>' argument '0' is invalid. It must be a whole number from 1"],
  [['match', '--seed', '1.5'], "'--seed <S>' argument '1.5' is invalid"],
  [['match', '--workers', ''], "'--workers <N>' argument '' is invalid"],
  [['match', '--matches', '2', '--tracking', folder], '--tracking writes one match'],
  [['match', '--home', 'nobody'], "'nobody' is neither a file nor a built-in team (reds, blues"],
  [['match', '--away', folder], `cannot read ${folder}`],
  [
    ['match', '--away', teamFile('bad.json', { ability: 101 })],
    'bad.json: ability must be a number from 0 to 100',
  ],
  [['match', '--spadl', folder], `cannot write ${folder}`],
  [['replay', 'package.json'], 'package.json: '],
  [['replay', path('missing.rec')], 'missing.rec: no such file or directory'],
])('%j is refused in one line', async (args, message) => {
  let errors = ''
  const program = new Command().exitOverride().configureOutput({ writeErr: (text) => (errors += text) })
  addMatchCommand(program)
  addReplayCommand(program)
  await expect(program.parseAsync(args, { from: 'user' })).rejects.toMatchObject({ exitCode: 1 })
  expect(errors).toContain(message)
  expect(errors.trimEnd()).not.toContain('\n')
})
