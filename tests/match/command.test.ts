import { once } from 'node:events'
import { readFileSync, rmSync } from 'node:fs'
import { type MatchResult, SPADL_COLUMNS } from 'bitstate/match'
import { Command } from 'commander'
import { parse } from 'csv-parse/sync'
import { beforeAll, describe, expect, test } from 'vitest'
import type { Figure } from '../../cli/calibrate/figures.ts'
import { addMatchCommand } from '../../cli/match/command.ts'
import { describeMatch } from '../../cli/match/table.ts'
import { addReplayCommand } from '../../cli/replay.ts'
import { ACTION_TYPES, bitstate, folder, path, start, write } from './command.ts'

const teamFile = (name: string, team: object) => write(name, JSON.stringify({ name, ...team }))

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
    const table = describeMatch(result, { home: 'Redbridge', away: 'Bluewater' })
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
    const child = start(...match, '--seed', '6', '--matches', '50', '--workers', '2')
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
  // Of two matches, 0%, 50% or 100% are drawn, and the band is 17% to 34%. calibrate.test.ts has a run that passes.
  expect(code).toBe(1)
})

test('a coach is a module, and the recording of his match replays without it', async () => {
  const coach = write(
    'wall.ts',
    `export default { name: 'wall', think: ({ us }: { us: { id: number }[] }) =>
    us.slice(1).map(({ id }, i) => ({ type: 'move', player: id, x: -40, y: 3 * i - 14 })) }`,
  )
  const played = await bitstate('match', '--away-coach', coach, '--record', path('wall.rec'))
  expect(played.stdout).toMatch(/^Redbridge \d+-0 Bluewater \(wall\)\n/)
  // Left to itself, the away side has 12 shots in this match. From its own box it has only set pieces.
  expect(Number(/^Shots +\d+ +(\d+)$/m.exec(played.stdout)?.[1])).toBeLessThan(4)
  rmSync(coach)
  expect((await bitstate('replay', path('wall.rec'))).stdout).toBe(
    `${played.stdout}The replay agrees with its recording.\n`,
  )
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
  [['match', '--spadl', path('a'), '--record', `${folder}/./a`], '--spadl and --record both use'],
  [['match', '--spadl', path('t/home.csv'), '--tracking', path('t')], '--spadl and --tracking both use'],
  [['match', '--record', path('t'), '--tracking', path('t')], '--record and --tracking both use'],
  [['match', '--home', teamFile('in.json', {}), '--record', path('in.json')], '--home and --record both use'],
  [['match', '--home-coach', 'nobody'], "'nobody' is neither a file nor a built-in coach (patient)"],
  [['match', '--home-coach', write('none.mjs', 'export const a = 1')], 'its default export must be a coach'],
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
