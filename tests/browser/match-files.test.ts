import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { afterAll, expect, test } from 'vitest'
import { setUpBrowser, waitForScene } from './harness.ts'
import {
  checksumOf,
  chooseFile,
  command,
  findEarlyGoal,
  hold,
  play,
  press,
  read,
  seek,
  settle,
  tickOf,
  WINDOW,
} from './match-page.ts'

const { openScene, openUndrawn } = setUpBrowser()
const folder = mkdtempSync(join(tmpdir(), 'bitstate-view-'))
afterAll(() => rmSync(folder, { recursive: true }))

const HARBOUR = readFileSync('scenes/match/teams/harbour.yaml', 'utf8')
const teamsOf = (page: Page) => page.locator('.scoreboard .team').allTextContents()

/** Does something that opens another match, and pauses that one. */
async function andArrive(page: Page, action: () => Promise<unknown>): Promise<void> {
  const old = await page.evaluateHandle(() => app.kit)
  await action()
  await page.waitForFunction((kit) => app.kit && app.kit !== kit, old, { timeout: 100_000 })
  await waitForScene(page, 'match')
  await press(page, 'Pause')
}

test("the viewer's keys play, and a saved recording gives the same match here and on the command line", async () => {
  const page = await hold(await openScene('match', '&seed=7&away=stars', WINDOW))
  // The first home outfielder to have the ball with nobody near him.
  const start = await read<number>(
    page,
    `(() => {
    const twin = sim.createMatch(match.setup), { x, y } = twin.Position
    const isClear = (eid) => eid <= 11 || Math.hypot(x[eid] - x[sim.BALL], y[eid] - y[sim.BALL]) > 12
    const isReady = () => sim.isLive(twin) && sim.getCarrier(twin) > 1 && sim.getCarrier(twin) <= 11 && Math.abs(y[sim.BALL]) < 25 &&
      sim.getState(twin, sim.getCarrier(twin)) === 'playing.onBall.controlling' && sim.PLAYERS.every(isClear)
    while (!isReady()) sim.tickMatch(twin)
    return engine.getTick(twin)
  })()`,
  )
  await seek(page, start + 3000)
  const untouched = await checksumOf(page)
  await seek(page, start)
  const carrier = await read<number>(page, 'sim.getCarrier(match)')
  await press(page, 'Take over')
  await page.keyboard.down('Shift')
  await page.keyboard.down('ArrowUp')
  await play(page, 2)
  expect(await read(page, '[sim.getPilot(match), match.Pad.sprint[sim.VIEWER]]')).toEqual([carrier, 1])
  await page.keyboard.up('Shift')
  const isObeying = `sim.getState(match, ${carrier}) === 'playing.onBall.piloted'`
  for (let i = 0; i < 15 && !(await read(page, isObeying)); i++) await play(page, 4)
  await play(page, 12)
  expect(await read(page, `match.Velocity.y[${carrier}]`)).toBeGreaterThan(0.5)
  await page.keyboard.up('ArrowUp')
  await page.keyboard.down('a')
  const shots = await read<number>(page, 'sim.getStats(match, 0).shots')
  await page.keyboard.press('c')
  await play(page, 14)
  expect(await read(page, '[match.Pad.x[sim.VIEWER], match.Pad.y[sim.VIEWER]]')).toEqual([-1, 0])
  expect(await read(page, 'sim.getStats(match, 0).shots')).toBe(shots + 1)
  await page.keyboard.up('a')

  // Seeking on without handing back must not leave him standing.
  await seek(page, start + 3000)
  expect(await read(page, 'sim.getPilot(match)')).toBe(0)
  const played = { checksum: await checksumOf(page), feed: await page.locator('.feed').textContent() }
  expect(played.checksum).not.toBe(untouched)

  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save recording')])
  const file = join(folder, download.suggestedFilename())
  await download.saveAs(file)
  expect(await command('replay', file)).toContain(played.checksum)

  const other = await hold(await openScene('match', '&seed=99', WINDOW))
  await page.close()
  await andArrive(other, () => chooseFile(other, 'Open recording', 'mine.rec', readFileSync(file)))
  expect(await teamsOf(other)).toEqual(['Redbridge', 'Northern Stars'])
  expect(await other.getByLabel('Seed').inputValue()).toBe('7')
  await seek(other, start + 3000)
  expect({ checksum: await checksumOf(other), feed: await other.locator('.feed').textContent() }).toEqual(
    played,
  )
})

test('a take-over in the past drops nothing until the viewer moves, and what it drops is kept', async () => {
  const { seed, goal } = findEarlyGoal()
  const page = await openUndrawn('match', `&seed=${seed}`, WINDOW)
  const goalsAhead = () => page.locator('.marks button').count()
  await seek(page, goal)
  const scored = await checksumOf(page)
  await seek(page, 100)
  for (const key of ['t', 't', 't']) {
    await page.keyboard.press(key)
    await play(page, 2)
  }
  expect([await goalsAhead(), await page.locator('.waiting').isVisible()]).toEqual([1, true])

  await page.keyboard.down('ArrowUp')
  await play(page, 2)
  await page.keyboard.up('ArrowUp')
  expect(await goalsAhead()).toBe(0)
  expect(await read(page, 'sim.getPilot(match)')).toBeGreaterThan(0)
  await press(page, 'Hand back')
  await play(page, 2)
  expect(await read(page, 'sim.getPilot(match)')).toBe(0)

  await andArrive(page, () => press(page, 'Reopen'))
  await seek(page, goal)
  expect(await checksumOf(page)).toBe(scored)
})

test('play that is not saved outlives the scene, and closing the page asks first', async () => {
  const page = await openUndrawn('match', '&seed=7', WINDOW)
  const wouldAsk = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })))
  await seek(page, 200)
  expect(await wouldAsk()).toBe(false)
  await page.keyboard.press('t')
  await page.keyboard.down('ArrowUp')
  await play(page, 30)
  await page.keyboard.up('ArrowUp')
  const [tick, checksum] = [await tickOf(page), await checksumOf(page)]
  expect(await wouldAsk()).toBe(true)

  await page.getByRole('link', { name: 'All scenes' }).click()
  await waitForScene(page, 'menu')
  expect(await wouldAsk()).toBe(true)
  await andArrive(page, () => page.goBack())
  await andArrive(page, () => press(page, 'Reopen'))
  expect(await tickOf(page)).toBeGreaterThanOrEqual(tick)
  await seek(page, tick)
  expect(await checksumOf(page)).toBe(checksum)
  await Promise.all([page.waitForEvent('download'), press(page, 'Save')])
  expect(await wouldAsk()).toBe(false)
})

test('two team files with one name are two teams, and Back shows the first', async () => {
  const page = await openUndrawn('match', '', WINDOW)
  const formation = () => read(page, 'match.setup.home.formation')
  for (const formation of ['4-3-3', '3-5-2']) {
    const file = Buffer.from(JSON.stringify({ name: 'Rovers', formation }))
    await andArrive(page, () => chooseFile(page, 'File for the home team', 'team.json', file))
  }
  expect(await formation()).toBe('3-5-2')
  await andArrive(page, () => page.goBack())
  expect(await formation()).toBe('4-3-3')
})

test("the command line's recording opens with its goals marked, and a bad file changes nothing", async () => {
  const file = join(folder, 'whole.rec')
  const result = JSON.parse(
    await command('match', '--seed', `${findEarlyGoal().seed}`, '--record', file, '--json'),
  )
  const bytes = readFileSync(file)
  const page = await hold(await openScene('match', '', WINDOW))
  const checksum = await checksumOf(page)
  for (const bad of [bytes.subarray(0, bytes.length - 9), Buffer.from(HARBOUR), Buffer.alloc(0)]) {
    await chooseFile(page, 'Open recording', 'bad.rec', bad)
    expect(await page.getByRole('alert').innerText()).toMatch(/Could not open “bad.rec”\s+\S/)
    await press(page, 'Dismiss')
  }
  expect(await checksumOf(page)).toBe(checksum)

  await andArrive(page, async () => {
    await chooseFile(page, 'Open recording', 'whole.rec', bytes)
    await page
      .getByRole('status')
      .getByText(/^Opening “whole.rec”.*\d%$/)
      .waitFor()
  })
  expect(await page.locator('.progress').isVisible()).toBe(false)
  expect(await page.locator('.marks button').count()).toBe(result.home.goals + result.away.goals)
  expect(await tickOf(page)).toBeLessThan(result.ticks / 10)
  await page.getByLabel('Timeline').press('End')
  await settle(page)
  expect(await checksumOf(page)).toBe(result.checksum)
})

test('teams come from the list or from a file, and stay through a restart and a new seed', async () => {
  const page = await hold(await openScene('match', '&seed=3', WINDOW))
  await andArrive(page, () => page.getByLabel('Away team', { exact: true }).selectOption('pressers'))
  const name = '<b>Åberg & Co</b>'
  const text = `\ufeff${HARBOUR.replace('Harbour Athletic', `"${name}"`).replaceAll('\n', '\r\n')}`
  await andArrive(page, () =>
    chooseFile(page, 'File for the home team', 'h.yaml', Buffer.from(text, 'utf16le')),
  )
  await andArrive(page, () => page.getByLabel('Penalties after a draw').check())
  await andArrive(page, () => press(page, 'Restart scene'))
  await page.getByLabel('Seed').fill('4')
  await andArrive(page, () => page.keyboard.press('Enter'))
  await page.reload()
  await waitForScene(page, 'match')
  expect(await teamsOf(page)).toEqual([name, 'Highgate Wasps'])
  expect(await page.locator('b').count()).toBe(0)
  expect(await read(page, '[match.setup.seed, match.setup.shootout, sim.getPlayer(match, 4).name]')).toEqual([
    '4',
    true,
    'Šimek',
  ])

  await chooseFile(
    page,
    'File for the away team',
    'bad.json',
    Buffer.from('{"name":"X","tactics":{"pressing":7}}'),
  )
  expect(await page.getByRole('alert').innerText()).toContain('tactics.pressing must be a number from 0 to 1')
  expect(await teamsOf(page)).toEqual([name, 'Highgate Wasps'])
})

test("a coach from the picker gives the command line's match, through a seek back, and is in the address", async () => {
  const result = JSON.parse(await command('match', '--seed', '3', '--away-coach', 'patient', '--json'))
  const page = await openUndrawn('match', '&seed=3', WINDOW)
  await andArrive(page, () => page.getByLabel('Away coach').selectOption('patient'))
  expect(new URL(page.url()).searchParams.get('awayCoach')).toBe('patient')
  await seek(page, 5000)
  await seek(page, 2000)
  await page.getByLabel('Timeline').press('End')
  await settle(page)
  expect(await checksumOf(page)).toBe(result.checksum)
})

test('two teams in one colour do not both wear it', async () => {
  const page = await hold(await openScene('match', '&home=reds&away=reds', WINDOW))
  const shirts = await page
    .locator('.team')
    .evaluateAll((all) => all.map((team) => getComputedStyle(team).backgroundColor))
  expect(shirts).toEqual(['rgb(215, 38, 61)', 'rgb(244, 244, 240)'])
})
