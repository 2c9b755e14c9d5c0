import { checksum } from 'bitstate'
import type { Page } from 'playwright-core'
import { describe, expect, test } from 'vitest'
import { project } from '../../scenes/penalty/view/camera.ts'
import { frames, PHONE, setUpBrowser } from './harness.ts'

const { openScene } = setUpBrowser()
/** WebGL is drawn in software here, so a small window makes the tests quicker. */
const SMALL = { width: 780, height: 620 }

/** Runs `body` in the page, with the scene's `world` and the `engine` at hand. */
const inPage = <Result>(page: Page, body: string) =>
  page.evaluate<Result>(`import('/index.ts').then((engine) => { const { world } = app.kit.loop; ${body} })`)

async function step(page: Page, ticks: number): Promise<void> {
  await page.evaluate((count) => {
    for (let i = 0; i < count; i++) app.kit?.loop.step()
  }, ticks)
  await frames(page, 2)
}

/** Opens a scene paused at tick 0, however many ticks it played while it faded in. */
async function openAtStart(name: string, viewport = SMALL): Promise<Page> {
  const page = await openScene(name, '&seed=1', { viewport })
  await page.waitForFunction(() => document.querySelector('.tick')?.textContent !== 'tick 0')
  await page.getByRole('button', { name: 'Pause', exact: true }).click()
  await inPage(
    page,
    `return import('/scenes/${name}/sim/index.ts').then(({ headless }) => {
      globalThis.start = engine.snapshot(headless.create('1'))
    })`,
  )
  await rewind(page)
  return page
}

async function rewind(page: Page): Promise<void> {
  await inPage(page, 'engine.restore(world, start)')
  await frames(page, 2)
}

/** Clicks a point given in the stage's units. Two clicks in its corner show how those map to pixels. */
async function clickStage(page: Page, { x, y }: { x: number; y: number }): Promise<void> {
  const canvas = page.locator('.main > canvas')
  await page.evaluate('globalThis.clicks = []; app.kit.onClick((x, y) => clicks.push({ x, y }))')
  const { x: left = 0, y: top = 0 } = (await canvas.boundingBox()) ?? {}
  for (const offset of [1, 11]) await page.mouse.click(left + offset, top + 1)
  const [corner, beside] = await page.evaluate<{ x: number; y: number }[]>('clicks')
  const scale = 10 / (beside.x - corner.x)
  await page.mouse.click(left + 1 + (x - corner.x) * scale, top + 1 + (y - corner.y) * scale)
  await frames(page, 2)
}

const figure = (page: Page, label: string) =>
  page
    .locator('div.row', { has: page.getByText(label, { exact: true }) })
    .locator('.figure')
    .textContent()
const logLines = (page: Page) => page.locator('.log > li').allTextContents()

describe('penalty', () => {
  test('a click on the goal aims, the keeper can be switched off, and a rewind undoes both', async () => {
    const page = await openAtStart('penalty')
    await clickStage(page, project(-2.5, 0, 1.5))
    expect(await page.getByLabel('Aim for him').isChecked()).toBe(true)
    expect(Number(await page.getByRole('slider', { name: 'Across' }).inputValue())).toBeCloseTo(-2.5, 0)
    await page.getByLabel('Keeper', { exact: true }).click()
    await step(page, 200)
    expect(await figure(page, 'Goals')).toBe('1')
    expect(await inPage(page, 'return world.Position.x[23]')).toBeLessThan(-2.3)

    await page.getByRole('slider', { name: 'Up' }).fill('3.2')
    await step(page, 600)
    expect(await Promise.all(['Goals', 'Saved', 'Wide'].map((label) => figure(page, label)))).toEqual([
      '1',
      '0',
      '1',
    ])

    await rewind(page)
    expect(await page.getByLabel('Keeper', { exact: true }).isChecked()).toBe(true)
    expect(await page.getByLabel('Aim for him').isChecked()).toBe(false)
  })

  test('a click on the keeper selects him, and does not aim', async () => {
    const page = await openAtStart('penalty')
    await clickStage(page, project(0, 0.4, 1))
    expect([await figure(page, 'Agent'), await figure(page, 'State')]).toEqual(['Keeper', 'waiting.ready'])
    expect(await page.getByLabel('Aim for him').isChecked()).toBe(false)
  })
})

test('household: the buttons fill his needs, and the log shows handled and unhandled messages', async () => {
  const page = await openAtStart('household')
  await clickStage(page, { x: 220, y: -70 })
  expect([await figure(page, 'Agent'), await figure(page, 'State')]).toEqual(['Boy', 'playing, quiet'])
  for (const name of ['Hungry', 'Bursting', 'Tired']) await page.getByRole('button', { name }).click()
  await step(page, 1)
  expect(await figure(page, 'State')).toBe('toilet, asking')
  expect(await figure(page, 'Tiredness')).toBe('100%')

  await step(page, 800)
  const lines = (await logLines(page)).map((line) => line.split(' · ')[1])
  expect(lines).toEqual(
    expect.arrayContaining([
      'You → Boy: starve',
      'Boy → Mother: hungry',
      'Mother → Mother: mealCooked',
      'Mother → Boy: mealReady (unhandled)',
    ]),
  )
  await rewind(page)
  expect((await logLines(page)).filter((line) => line.includes('Mother'))).toEqual([])
})

test('hunters: each wound of the selected hunter takes his alarm further up the chain', async () => {
  const page = await openAtStart('hunters')
  const [x, y] = await inPage<number[]>(page, 'return [world.Position.x[4], world.Position.y[4]]')
  await clickStage(page, { x: 26 * x, y: 26 * y - 27 })
  expect(await figure(page, 'Agent')).toBe('Hunter 4')
  for (let i = 0; i < 3; i++) {
    await page.getByRole('button', { name: 'Wound a hunter' }).click()
    await step(page, 1)
  }
  expect((await logLines(page)).map((line) => line.split(' · ')[1])).toEqual([
    'Hunter 4 → Leader 2 → Chief',
    'Hunter 4 → Leader 2',
    'Hunter 4 copes',
  ])
  expect(Number(await figure(page, 'Health'))).toBeLessThan(20)
  expect(await figure(page, 'The chief')).toBe('1')
})

test('chance: sliders move the expected shares, and the measured ones follow', async () => {
  const page = await openAtStart('chance')
  const plotted = () =>
    page
      .locator('.plot canvas')
      .last()
      .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL())
  const empty = await plotted()
  await step(page, 60)
  expect(await figure(page, '1 → 3')).toMatch(/ \/ 60%$/)
  expect(await plotted()).not.toBe(empty)

  await page.getByRole('slider', { name: 'On A, 1 → 3' }).fill('10')
  await step(page, 900)
  for (const [label, share] of Object.entries({ '1 → 3': 20, '1 → 2': 80, 'State 1': 55 })) {
    const [measured, expected] = (await figure(page, label))?.match(/\d+/g)?.map(Number) ?? []
    expect(expected).toBe(share)
    expect(Math.abs(measured - share)).toBeLessThan(5)
  }
  await clickStage(page, { x: 150, y: 120 })
  expect(await figure(page, 'Agent')).toMatch(/^Dot \d+$/)

  for (const name of ['On A, 1 → 3', 'On A, 1 → 2']) await page.getByRole('slider', { name }).fill('0')
  await step(page, 240)
  expect(await figure(page, '1 → 3')).toBe('none / none')
  await rewind(page)
  expect(await page.getByRole('slider', { name: 'On A, 1 → 3' }).inputValue()).toBe('60')
  expect(await plotted()).toBe(empty)
})

test.each(['penalty', 'household', 'hunters', 'chance'])(
  '%s fits a phone, says two sentences, and only looks at its world',
  async (name) => {
    const page = await openAtStart(name, PHONE)
    for (let i = 0; i < 2; i++) await step(page, 200)
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width)
    expect((await page.locator('.blurb').textContent())?.match(/\.( |$)/g)).toHaveLength(2)

    const { headless } = await import(`../../scenes/${name}/sim/index.ts`)
    const world = headless.create('1')
    for (let i = 0; i < 400; i++) headless.tick(world)
    expect(await inPage(page, 'return engine.checksum(world)')).toBe(checksum(world))
  },
)
