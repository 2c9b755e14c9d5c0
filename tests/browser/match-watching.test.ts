import { BALL, createMatch, getCarrier, getPhase, isLive, PLAYERS, tickMatch } from 'bitstate/match'
import type { BrowserContextOptions, Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { frames, PHONE, setUpBrowser } from './harness.ts'
import {
  boxOf,
  checksumOf,
  command,
  findEarlyGoal,
  hold,
  pictureOf,
  play,
  press,
  read,
  seek,
  settle,
  tickOf,
  WINDOW,
} from './match-page.ts'

const { openScene, openUndrawn } = setUpBrowser()
const { seed, goal, stoppage } = findEarlyGoal()

async function openPaused(rest = `&seed=${seed}`, options: BrowserContextOptions = WINDOW): Promise<Page> {
  return hold(await openScene('match', rest, options))
}

const feedOf = (page: Page) => page.getByRole('list', { name: 'Events' }).locator('li').allTextContents()
const figuresOf = (page: Page, label: string) =>
  page
    .locator('.statistics tr', { has: page.getByText(label, { exact: true }) })
    .locator('td')
    .allTextContents()
const heatOf = (page: Page) =>
  page
    .locator('.heat canvas')
    .evaluateAll((all: HTMLCanvasElement[]) => all.map((canvas) => canvas.toDataURL()))

test("a seed gives the command line's match, and full time brings its maps", async () => {
  const result = JSON.parse(await command('match', '--seed', `00${seed}`, '--json'))
  const { home, away } = result
  const page = await openPaused(`&seed=00${seed}`)
  await page.getByLabel('Timeline').press('End')
  await settle(page)

  expect(await tickOf(page)).toBe(result.ticks)
  expect(await checksumOf(page)).toBe(result.checksum)
  expect(await page.locator('.report h2').innerText()).toBe(
    `Full time · Redbridge ${home.goals}–${away.goals} Bluewater`,
  )
  expect(await figuresOf(page, 'Passes')).toEqual([`${home.passes}`, `${away.passes}`])
  for (const side of ['home', 'away']) {
    const dots = (kind: string) => page.locator(`.shots .plan circle[data-side=${side}]${kind}`)
    expect(await dots('').count()).toBe(result[side].shots)
    expect(await dots(':not(.missed)').count()).toBe(result[side].shotsOnTarget)
    expect(await page.locator(`.marks button[data-side=${side}]`).count()).toBe(result[side].goals)
    // Both halves are drawn at one end.
    const xs = await dots('').evaluateAll((all) => all.map((dot) => Number(dot.getAttribute('cx'))))
    expect(xs.filter((x) => x > 0 === (side === 'home')).length).toBeGreaterThan(0.8 * xs.length)
  }

  expect(await page.locator('.statistics caption span').allTextContents()).toEqual(['Redbridge', 'Bluewater'])
  expect((await page.locator('.xg-chart .minute').allTextContents()).join(' ')).toBe(
    "0' 15' 30' 45' 60' 75' 90'",
  )
  const scale = (await page.locator('.xg-chart .goals').allTextContents()).map(Number)
  expect([scale[0], Math.max(...scale) >= Math.max(home.xg, away.xg)]).toEqual([0, true])

  const [team] = await heatOf(page)
  await page.getByLabel('Heat map of Redbridge').selectOption('1')
  expect((await heatOf(page))[0]).not.toBe(team)
  await seek(page, result.ticks - 2)
  expect(await page.locator('.report').isVisible()).toBe(false)
  await press(page, 'Take over')
  await play(page, 5)
  expect(await tickOf(page)).toBe(result.ticks)
  expect(await page.getByRole('button', { name: 'Take over', pressed: false }).isDisabled()).toBe(true)
  await page.getByRole('link', { name: 'Next match' }).click()
  await page.waitForURL(`/?scene=match&seed=${seed + 1}`)
})

test('after scrubbing back, the feed, the figures and the maps are as they were at that tick', async () => {
  const page = await openPaused()
  await page.keyboard.press('m')
  const look = async () => ({
    checksum: await checksumOf(page),
    score: await page.locator('.scoreboard').textContent(),
    feed: await feedOf(page),
    figures: await page.locator('.statistics').textContent(),
    shots: await page.locator('.shots').innerHTML(),
    heat: await heatOf(page),
  })
  await seek(page, goal - 1)
  const before = await look()
  await seek(page, goal + 9000)
  const after = await look()
  expect(before.feed.filter((line) => line.includes('Goal!'))).toEqual([])
  expect(after.feed.some((line) => line.includes('Goal!'))).toBe(true)
  expect(after.heat).not.toEqual(before.heat)

  await seek(page, goal - 1)
  expect(await look()).toEqual(before)
  await seek(page, goal + 9000)
  expect(await look()).toEqual(after)
  await press(page, 'Close')
  expect(await page.locator('.report').isVisible()).toBe(false)
})

test('the timeline answers to a drag, the arrow keys and the feed', async () => {
  const page = await openPaused()
  const { x, y, width, height } = await boxOf(page, '.timeline input')
  const length = Number(await page.getByLabel('Timeline').getAttribute('max'))
  await page.mouse.move(x + 0.2 * width, y + height / 2)
  await page.mouse.down()
  await settle(page)
  expect((await tickOf(page)) / length).toBeCloseTo(0.2, 1)
  await page.mouse.move(x + 0.1 * width, y + height / 2)
  await page.mouse.up()
  await settle(page)
  const dropped = await tickOf(page)
  expect(dropped / length).toBeCloseTo(0.1, 1)

  for (const key of ['ArrowLeft', 'ArrowLeft', 'ArrowRight', '.']) await page.keyboard.press(key)
  await settle(page)
  expect(await tickOf(page)).toBe(dropped - 250 + 1)
  await page.locator('.feed li:last-child button').click()
  await press(page, 'Pause')
  expect(await page.locator('.clock').innerText()).toMatch(/^00:/)
})

test('a goal is replayed, and the match goes on from where it was', async () => {
  const page = await openPaused()
  const badge = page.getByRole('button', { name: /Replay/ })
  await seek(page, goal + 73)
  expect(await page.locator('.caption').textContent()).toMatch(/^Goal!/)
  await play(page, 3)
  expect(await badge.isVisible()).toBe(true)
  expect(await tickOf(page)).toBeLessThan(goal - 100)
  await page.getByLabel('Speed').selectOption('16')
  for (let i = 0; i < 300 && (await badge.isVisible()); i++) await play(page, 1)
  expect(await tickOf(page)).toBeGreaterThanOrEqual(goal + 75)
  expect(await badge.isVisible()).toBe(false)
  await page.getByLabel('Speed').selectOption('1')

  await seek(page, goal + 3000)
  await page.locator('.feed [data-kind=goal] button').last().click()
  await press(page, 'Pause')
  expect(await tickOf(page)).toBeLessThan(goal + 25)
  await badge.click()
  expect(await tickOf(page)).toBe(goal + 3000)
  await page.locator('.marks button').first().click()
  await press(page, 'Pause')
  await badge.click()
  expect(await tickOf(page)).toBe(goal + 75)

  await page.getByLabel('Goal replays').uncheck()
  await seek(page, goal + 73)
  await play(page, 4)
  expect(await tickOf(page)).toBe(goal + 77)
})

test('the panel follows a replay, which never plays behind the maps, and Esc closes those', async () => {
  const page = await openUndrawn('match', `&seed=${seed}`, WINDOW)
  const [maps, badge] = [page.locator('.report'), page.getByRole('button', { name: /Replay/ })]
  const panel = async () => [await feedOf(page), await page.locator('.statistics').textContent()]
  await seek(page, goal + 3000)
  await seek(page, 100)
  await page.keyboard.press('m')
  await page.locator('.marks button').first().click()
  await press(page, 'Pause')
  await frames(page, 2)
  expect([await badge.isVisible(), await maps.isVisible()]).toEqual([true, false])
  const [tick, shown] = [await tickOf(page), await panel()]
  await page.keyboard.press('m')
  await frames(page, 2)
  expect([await badge.isVisible(), await tickOf(page)]).toEqual([false, goal + 75])
  await seek(page, tick)
  expect(await panel()).toEqual(shown)

  await seek(page, goal + 73)
  await play(page, 4)
  expect([await maps.isVisible(), await tickOf(page)]).toEqual([true, goal + 77])
  await page.keyboard.press('Escape')
  expect([await maps.isVisible(), await page.getByRole('dialog').count()]).toEqual([false, 0])
  await page.keyboard.press('Escape')
  await page.getByRole('dialog', { name: 'Paused' }).waitFor()
})

test('after a click on Speed, the keys still take over and steer, and leave the speed alone', async () => {
  const page = await openUndrawn('match', `&seed=${seed}`, WINDOW)
  await seek(page, 300)
  await page.getByLabel('Speed').click()
  for (const key of ['ArrowDown', 'Enter', 't']) await page.keyboard.press(key)
  await page.keyboard.down('ArrowDown')
  await play(page, 2)
  expect(await read(page, '[match.Pad.y[sim.VIEWER], app.kit.loop.speed]')).toEqual([-1, 2])
})

test.each([
  [844, 390],
  [667, 375],
])('on a phone of %i by %i, the ball and the goal are both in frame at a corner', async (width, height) => {
  const page = await openUndrawn('match', `&seed=${seed}`, { viewport: { width, height }, isMobile: true })
  const match = createMatch({ seed })
  const corners = new Map<boolean, number>()
  for (let tick = 1; corners.size < 2; tick++) {
    tickMatch(match)
    const { name, restart } = getPhase(match)
    const isFar = match.Position.y[BALL] > 0
    if (name === 'ready' && restart === 'corner' && !corners.has(isFar)) corners.set(isFar, tick)
  }
  for (const tick of corners.values()) {
    await seek(page, tick)
    const shares = await read<number[]>(
      page,
      `import('/scenes/match/view/picture/projection.ts').then(({ project }) => {
        const { clientWidth: width, clientHeight: height } = app.kit.main
        const [picture] = app.kit.stage({ width, height }).children
        const [x, y] = [match.Position.x[sim.BALL], match.Position.y[sim.BALL]]
        const points = [project(x, y), project(x, -3.66), project(x, 3.66, 2.44)].map((at) => picture.toGlobal(at))
        return points.flatMap((at) => [at.x / width, at.y / height])
      })`,
    )
    expect(shares.filter((share) => !(share > 0.02 && share < 0.98))).toEqual([])
  }
})

test('dead time is hurried through unless that is switched off, and a step is always one tick', async () => {
  const page = await openPaused()
  await page.getByLabel('Speed').selectOption('1')
  await seek(page, stoppage)
  await play(page, 50)
  const hurried = await tickOf(page)
  expect(hurried).toBeGreaterThan(stoppage + 100)
  await press(page, 'Step')
  await frames(page, 2)
  expect(await tickOf(page)).toBe(hurried + 1)

  await page.getByLabel('Skip dead time').uncheck()
  await seek(page, stoppage)
  await play(page, 50)
  expect(await tickOf(page)).toBe(stoppage + 50)
})

/** A tick at which a carrier has midfield to himself. */
function findLoneCarrier(): { tick: number; carrier: number } {
  const match = createMatch({ seed })
  const { x, y } = match.Position
  for (let tick = 1; ; tick++) {
    tickMatch(match)
    const near = PLAYERS.filter((eid) => Math.hypot(x[eid] - x[BALL], y[eid] - y[BALL]) < 6)
    const isCentral = Math.abs(x[BALL]) < 25 && Math.abs(y[BALL]) < 10
    if (tick > 500 && isLive(match) && isCentral && near.join() === `${getCarrier(match)}`)
      return { tick, carrier: near[0] }
  }
}

test('each overlay draws something and leaves the match alone', async () => {
  const page = await openPaused()
  const { tick } = findLoneCarrier()
  const picture = async () => {
    await seek(page, tick - 20)
    await play(page, 20)
    return pictureOf(page)
  }
  const plain = await picture()
  const checksum = await checksumOf(page)
  for (const [i, label] of ['States', 'Messages', 'Jobs', 'Offside line', 'Carrier’s options'].entries()) {
    await page.getByLabel(label).check()
    expect((await picture()) === plain, label).toBe(false)
    expect(await checksumOf(page)).toBe(checksum)
    await page.keyboard.press(String(i + 1))
  }
  expect((await picture()) === plain).toBe(true)
})

test('the camera follows the ball, and a click selects the player on it', async () => {
  const page = await openPaused()
  const { tick, carrier } = findLoneCarrier()
  await page.keyboard.press('f')
  expect(await page.getByLabel('Follow ball').isChecked()).toBe(true)
  await seek(page, tick)
  const { x, y, width, height } = await boxOf(page, '.main')
  await page.mouse.click(x + width / 2, y + height / 2 - 14)
  expect(await page.evaluate(() => app.kit?.selection.eid)).toBe(carrier)
  await page.keyboard.press('t')
  await play(page, 2)
  expect(await read(page, 'sim.getPilot(match)')).toBe(carrier)
})

test("the inspector's rewind moves the timeline, and the match plays on from there", async () => {
  const page = await openPaused()
  await seek(page, 500)
  await press(page, 'Inspect')
  await page.locator('.dock input[type=range]').first().fill('200')
  await settle(page)
  expect(await page.getByLabel('Timeline', { exact: true }).first().inputValue()).toBe('200')
  await page.getByLabel('Skip dead time').uncheck()
  await play(page, 5)
  expect(await tickOf(page)).toBe(205)
})

test('at phone width everything fits, and a finger can play', async () => {
  const page = await openPaused('&home=pressers&away=counters', {
    viewport: PHONE,
    hasTouch: true,
    isMobile: true,
  })
  expect(await page.getByLabel('Follow ball').isChecked()).toBe(true)
  await seek(page, 200)
  await page.getByRole('button', { name: 'Take over' }).tap()
  for (const selector of ['.scoreboard', '.timeline', '.stick', '.pad button:last-child']) {
    const { x, width } = await boxOf(page, selector)
    expect(x, selector).toBeGreaterThanOrEqual(0)
    expect(x + width, selector).toBeLessThanOrEqual(PHONE.width)
  }
  await page.locator('.stick').hover()
  const stick = await boxOf(page, '.stick')
  await page.mouse.down()
  await page.mouse.move(stick.x + stick.width + 20, stick.y + stick.height / 2)
  await play(page, 2)
  expect(await read(page, '[match.Pad.x[sim.VIEWER], match.Pad.sprint[sim.VIEWER]]')).toEqual([1, 1])
  await page.mouse.up()
  await play(page, 2)
  expect(await read(page, 'match.Pad.x[sim.VIEWER]')).toBe(0)

  await page.getByRole('button', { name: 'Maps' }).tap()
  expect((await boxOf(page, '.shots')).width).toBeLessThanOrEqual(PHONE.width)
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width)
})
