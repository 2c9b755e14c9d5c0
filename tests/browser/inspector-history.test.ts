import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { frames } from './harness.ts'
import { checksumOf, openTab, press, sees, select, setUpGames, tickOf } from './inspector-hands.ts'

const openGame = setUpGames()
const slider = (page: Page) => page.getByLabel('Rewind', { exact: true })
const isAlert = (page: Page, eid: number) =>
  page.evaluate((each) => game.bitstate.isIn(game.world, each, game.Guard, 'alert'), eid)

/** Runs the ticks at once, so that the inspector can keep only the last. */
async function leap(page: Page, ticks: number): Promise<void> {
  await page.evaluate((count) => {
    game.run(count)
    game.inspector?.capture()
  }, ticks)
  await sees(page, 'output', `tick ${await tickOf(page)}`)
}

test('the arrow keys move the slider both ways, from one kept moment to the next', async () => {
  const page = await openGame()
  for (let i = 0; i < 4; i++) await leap(page, 5)
  const ticks: number[] = []
  for (const key of ['Left', 'Left', 'Down', 'Right', 'Up', 'Right', 'Right']) {
    await slider(page).press(`Arrow${key}`)
    ticks.push(await tickOf(page))
  }
  expect(ticks).toEqual([15, 10, 5, 10, 15, 20, 20])
})

test('a rollback keeps the past, and a loaded save leaves none of the game that it replaced', async () => {
  const page = await openGame()
  const save = () => page.evaluateHandle(() => game.bitstate.snapshot(game.world))
  const load = (bytes: Awaited<ReturnType<typeof save>>, copy = false) =>
    bytes.evaluate((each, copied) => game.bitstate.restore(game.world, copied ? each.slice() : each), copy)
  const rewindAll = async () => {
    await leap(page, 1)
    await slider(page).press('Home')
    return tickOf(page)
  }
  await leap(page, 5)
  const early = await save()
  await leap(page, 20)
  const late = await save()
  await load(early)
  await page.evaluate(() => game.shout(1, 9))
  for (let i = 0; i < 3; i++) await leap(page, 5)
  expect(await isAlert(page, 1)).toBe(true)

  await load(late)
  await leap(page, 1)
  while (await page.getByRole('button', { name: 'Back' }).isEnabled()) {
    await press(page, 'Back')
    expect(await isAlert(page, 1), `tick ${await tickOf(page)}`).toBe(false)
  }
  expect(await tickOf(page)).toBeLessThanOrEqual(5)

  await load(late, true)
  expect(await rewindAll()).toBeGreaterThanOrEqual(25)
})

test('a change made in the past outlasts a rewind, and ends the old future', async () => {
  const page = await openGame()
  for (let i = 0; i < 3; i++) await leap(page, 5)
  await press(page, 'Back')
  await page.evaluate(() => game.shout(1, 9))
  const changed = await checksumOf(page)
  await press(page, 'Back')
  await slider(page).press('End')
  expect([await tickOf(page), await checksumOf(page)]).toEqual([10, changed])

  await press(page, 'Back')
  await leap(page, 7)
  await press(page, 'Back')
  expect(await tickOf(page), 'tick 10 belongs to a course that was given up').toBe(5)
})

test('hidden, it pauses nothing and keeps its history; its breakpoints go on to the next one', async () => {
  const page = await openGame({ loop: 'advance' })
  await openTab(page, 'Control')
  await page.getByLabel('State to break on').selectOption('alert')
  await press(page, 'Break on state')
  await press(page, 'Pause')
  const first = Number(await slider(page).getAttribute('min'))
  await page.evaluate(() => {
    if (game.inspector) game.inspector.hidden = true
    game.shout(2, 9, 3)
  })
  expect(await page.locator('bitstate-inspector').count()).toBe(0)
  await page.waitForFunction(() => game.bitstate.isIn(game.world, 2, game.Guard, 'alert'))
  const alerted = await tickOf(page)
  await page.waitForFunction((tick) => game.bitstate.getTick(game.world) > tick, alerted)
  await page.evaluate(() => {
    game.inspector?.select(2)
    game.inspector?.open('Why')
    if (game.inspector) game.inspector.hidden = false
  })
  await sees(page, '.causes li', 'sent by Guard 3')
  expect(Number(await slider(page).getAttribute('min'))).toBe(first)

  await page.evaluate(() => {
    const breakpoints = JSON.parse(JSON.stringify(game.inspector?.breakpoints))
    game.inspector?.remove()
    game.mountInspector(game.world, { breakpoints })
    game.shout(1, 9)
  })
  await sees(page, '.banner', 'Stopped on state "alert" of "guard": entity 1')
})

test('Esc leaves the full window wherever the focus is, and only then is kept from the game', async () => {
  const page = await openGame()
  const heard = await page.evaluateHandle(() => {
    const keys: string[] = []
    addEventListener('keydown', ({ key }) => keys.push(key))
    return keys
  })
  await leap(page, 5)
  await press(page, 'Fill the window')
  await page.locator('.diagram').click({ position: { x: 3, y: 3 } })
  await page.keyboard.press('Escape')
  expect(await page.locator('[data-look=large]').count()).toBe(0)
  await select(page, 1)
  for (const key of ['Home', 'i', 'Escape']) await slider(page).press(key)
  await frames(page, 1)
  expect(await heard.jsonValue()).toEqual(['i', 'Escape'])
})

test('it will not seek in the recording of a game that was replaced', async () => {
  const page = await openGame({ inspected: false })
  await page.evaluate(() => {
    const { bitstate, world } = game
    const recording = bitstate.startRecording(world, { tick: bitstate.step })
    for (let i = 0; i < 9; i++) recording.step()
    game.mountInspector(world, { recording })
  })
  await press(page, 'Back')
  expect(await tickOf(page)).toBe(8)
  await page.evaluate(() => {
    const { bitstate, world } = game
    bitstate.restore(world, bitstate.snapshot(world), { reviveAll: true })
  })
  await sees(page, '.banner', 'a game that was replaced')
  expect(await slider(page).isDisabled()).toBe(true)
})
