import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { DEFAULT_SCENE, SCENES } from '../../scenes/registry.ts'
import { frames, setUpBrowser, waitForScene } from './harness.ts'

const { newPage, openScene, openUndrawn, takeErrors } = setUpBrowser()

/** Small, since every pixel is drawn in software. */
const openSwarm = () => openScene('swarm', '', { viewport: { width: 780, height: 420 } })

/** The tick on show, once the next frames have had their chance to change it. */
async function tickOf(page: Page): Promise<number> {
  await frames(page, 3)
  return Number((await page.locator('.tick').innerText()).replace(/\D/g, ''))
}

async function isRunning(page: Page): Promise<boolean> {
  const earlier = await tickOf(page)
  return earlier < (await tickOf(page))
}

test('the bare address opens the match', async () => {
  const page = await newPage()
  await page.goto('/')
  await waitForScene(page, DEFAULT_SCENE)
  expect(await isRunning(page)).toBe(true)
})

test("the menu lists every scene and fetches none of their code; Back and Forward retrace one's steps", async () => {
  const page = await newPage()
  const fetched: string[] = []
  page.on('request', (request) => fetched.push(request.url()))
  await page.goto('/?scene=menu')
  await waitForScene(page, 'menu')
  expect(await page.locator('.card h2').allInnerTexts()).toEqual(SCENES.map(({ title }) => title))
  expect(fetched.filter((url) => /\/view\/|pixi/.test(url))).toEqual([])

  await page.locator('.card[href$=swarm]').click()
  await waitForScene(page, 'swarm')
  await page.getByLabel('Seed').fill('a&b <i>')
  await page.keyboard.press('Enter')
  await page.waitForURL('/?scene=swarm&seed=a%26b+%3Ci%3E')
  expect(await page.evaluate(() => app.kit?.seed)).toBe('a&b <i>')

  await page.goBack()
  await page.waitForFunction(() => app.kit?.seed === '1')
  await page.goBack()
  await waitForScene(page, 'menu')
  await page.goForward()
  await waitForScene(page, 'swarm')
  expect(await page.title()).toBe('Swarm · bitstate')
  expect(fetched.filter((url) => url.includes('/?scene='))).toHaveLength(1)
})

test('pause, single step and speed drive the loop, by button and by key', async () => {
  const page = await openSwarm()
  await page.keyboard.press('Space')
  const tick = await tickOf(page)
  await page.keyboard.press('.')
  await page.getByRole('button', { name: 'Step' }).click()
  expect(await tickOf(page)).toBe(tick + 2)

  await page.getByLabel('Speed').selectOption('0.25')
  await page.getByRole('button', { name: 'Play' }).click()
  const ticksInFixedFrames = await page.evaluate(() => {
    const read = () => Number(document.querySelector('.tick')?.textContent?.replace(/\D/g, ''))
    const before = read()
    for (let i = 0; i < 20; i++) app.scenes.update(50)
    return read() - before
  })
  expect(ticksInFixedFrames).toBe(15)
})

test('a clicked control keeps no shortcut, and one reached by keyboard keeps its own keys', async () => {
  const page = await openUndrawn('door')
  const state = () => page.evaluate(() => [app.kit?.loop.paused, app.kit?.loop.speed])
  const haunted = page.getByLabel('The door also shuts by itself')
  await haunted.click()
  await page.keyboard.press('Space')
  expect([await state(), await haunted.isChecked()]).toEqual([[false, 1], false])
  await page.getByRole('button', { name: 'Step' }).click()
  await page.keyboard.press('Space')
  expect(await state()).toEqual([false, 1])
  for (const name of ['Options', 'Resume']) await page.getByRole('button', { name }).click()
  await waitForScene(page, 'door')
  for (const key of ['Space', 'Space']) await page.keyboard.press(key)
  expect([await state(), await page.getByRole('dialog').count()]).toEqual([[false, 1], 0])
  await page.getByLabel('Speed').click()
  for (const key of ['ArrowDown', 'Enter', 'ArrowDown', 'Space']) await page.keyboard.press(key)
  expect(await state()).toEqual([true, 2])

  await page.getByRole('button', { name: 'Step' }).click()
  const tick = await tickOf(page)
  for (const key of ['Tab', 'Shift+Tab', 'Space', 'Tab', 'Tab', 'ArrowDown', '.'])
    await page.keyboard.press(key)
  expect([await state(), await tickOf(page)]).toEqual([[true, 4], tick + 2])
})

test('the pause overlay freezes the scene, and can resume or restart it', async () => {
  const page = await openSwarm()
  await page.keyboard.press('Escape')
  await page.getByRole('dialog', { name: 'Paused' }).waitFor()
  expect(await isRunning(page)).toBe(false)
  await page.keyboard.press('Escape')
  await waitForScene(page, 'swarm')
  expect(await isRunning(page)).toBe(true)

  const oldKit = await page.evaluateHandle(() => app.kit)
  await page.getByRole('button', { name: 'Options' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Restart' }).click()
  await page.waitForFunction((old) => app.kit !== old, oldKit)
  await waitForScene(page, 'swarm')
  expect(await page.getByRole('dialog').count()).toBe(0)
})

test('an unknown scene is named as text, over the menu', async () => {
  const page = await newPage()
  await page.goto('/?scene=<b>mtach</b>')
  await waitForScene(page, 'menu')
  expect(await page.getByRole('alert').innerText()).toMatch(/“<b>mtach<\/b>”[\s\S]*no such scene.*swarm/)
})

test('a scene that fails to load leaves the current one and its address; Reload then opens it', async () => {
  const page = await openScene('menu')
  await page.route('**/swarm/view/index.ts', (route) => route.abort(), { times: 1 })
  await page.locator('.card[href$=swarm]').click()
  expect(await page.getByRole('alert').innerText()).toContain('Could not open “swarm”')
  await waitForScene(page, 'menu')
  expect(new URL(page.url()).search).toBe('?scene=menu')
  expect(takeErrors()).toEqual([expect.stringContaining('Failed to load resource')])
  await page.getByRole('link', { name: 'Reload' }).click()
  await waitForScene(page, 'swarm')
})

test('an error in a tick is shown once, and pauses the scene', async () => {
  const page = await openSwarm()
  await page.evaluate(() => {
    const world = app.kit?.loop.world ?? {}
    const tick = () => {
      throw new Error('the hive is on fire')
    }
    app.kit?.run({ world, tick, draw() {} })
  })
  expect(await page.getByRole('alert').innerText()).toContain('the hive is on fire')
  await page.getByRole('button', { name: 'Play' }).waitFor()
  await frames(page, 3)
  expect(takeErrors()).toHaveLength(1)
})

test('the swarm opens at 10,000, follows its slider, and lets a click select a forager', async () => {
  const page = await openSwarm()
  const figureOf = (label: string) =>
    page.locator('.row', { hasText: label }).locator('.figure').last().innerText()
  const census = async () => {
    await frames(page, 2)
    const figures = await page.locator('.swatch + .figure').allInnerTexts()
    return figures.reduce((sum, figure) => sum + Number(figure.replace(/\D/g, '')), 0)
  }
  await page.keyboard.press('Space')
  expect(await census()).toBe(10_000)
  await page.getByRole('slider', { name: 'Foragers' }).press('Home')
  expect(await census()).toBe(1000)
  expect([await figureOf('Simulation'), await figureOf('Drawing')].join()).toMatch(/^[\d.]+ ms,[\d.]+ ms$/)

  await page.locator('canvas').click()
  await expect.poll(() => figureOf('Forager')).toMatch(/^\d+, [a-z]+$/)
  await page.locator('canvas').click({ position: { x: 3, y: 3 } })
  await expect.poll(() => figureOf('Forager')).toBe('click one')
})

test('the menu fits the width of a phone', async () => {
  const page = await openScene('menu', '', { viewport: { width: 360, height: 740 } })
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360)
})
