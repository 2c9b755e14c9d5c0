import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { COLUMNS, ROWS } from '../../examples/tower-defence/src/sim/map.ts'
import { setUpBrowser } from './harness.ts'

const { newPage } = setUpBrowser()
const SOURCE = '/examples/tower-defence/src'
const MODULES = ['/index.ts', `${SOURCE}/main.ts`, `${SOURCE}/sim/game.ts`, `${SOURCE}/sim/shot.ts`]
const LONG = { timeout: 600_000 }

/** The code goes as text, because Vitest rewrites the dynamic imports of a function. */
const inGame = (page: Page, code: string) =>
  page.evaluate(`Promise.all(${JSON.stringify(MODULES)}.map((path) => import(path)))
    .then(([{ checksum, entitiesIn, getTick }, { world }, { tick }, { ShotMachine }]) => { ${code} })`)

async function openGame() {
  const page = await newPage({ viewport: { width: 1440, height: 760 } })
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click()
  const box = (name: string) => page.getByRole('checkbox', { name, exact: true })
  const sees = (text: string) => page.getByText(text).first().waitFor()

  async function openPaused() {
    await page.goto('/examples/tower-defence/')
    await sees('Lives 20')
    await box('Pause').check()
    await press('New game')
  }

  async function clickTile(x: number, y: number) {
    const canvas = page.locator('canvas')
    const { width, height } = await canvas.evaluate((element) => element.getBoundingClientRect().toJSON())
    await canvas.click({ position: { x: ((x + 0.5) * width) / COLUMNS, y: ((y + 0.5) * height) / ROWS } })
  }

  await openPaused()
  return { page, press, box, sees, openPaused, clickTile }
}

test('a player builds, meets the horde, saves, loads in a new page and inspects', LONG, async () => {
  const { page, press, box, sees, openPaused, clickTile } = await openGame()
  const checksum = () => inGame(page, 'return checksum(world)')
  await press('Load')
  await sees('There is no saved game.')
  await page.getByLabel('Mortar').check()
  await clickTile(7, 5)
  await sees('Gold 70')
  await page.getByLabel('Frost').check()
  for (const key of ['Tab', 'ArrowLeft', 'ArrowLeft', 'Enter']) await page.keyboard.press(key)
  await sees('Gold 20')
  await clickTile(4, 5)
  await sees('You cannot build on the road.')

  await press('Skip to last wave')
  await sees('Creeps 2,000')
  const isBursting = await inGame(
    page,
    `const isBursting = () => entitiesIn(world, ShotMachine, 'bursting').length > 0
    for (let i = 0; i < 400; i++) tick(world)
    for (let i = 0; i < 400 && !isBursting(); i++) tick(world)
    return isBursting()`,
  )
  expect(isBursting).toBe(true)
  const saved = await checksum()
  await press('Save')
  await sees('Saved.')

  await openPaused()
  // This archer takes the id that the mortar has in the save.
  await page.getByLabel('Archer').check()
  await clickTile(2, 6)
  await sees('Gold 120')
  expect(await checksum()).not.toBe(saved)
  await press('Load')
  await sees('Loaded.')
  expect(await checksum()).toBe(saved)

  await box('Inspector').check()
  await clickTile(7, 5)
  await page.locator('#inspector svg text', { hasText: 'reloading' }).first().waitFor()
  expect(await checksum()).toBe(saved)
})

test('the game runs in slow motion, and a bare castle falls', LONG, async () => {
  const { page, press, box, sees } = await openGame()
  const ticks = () => inGame(page, 'return getTick(world)')
  expect(await ticks()).toBe(0)
  await box('Slow motion').check()
  await box('Pause').uncheck()
  await expect.poll(ticks, { timeout: 90_000 }).toBeGreaterThan(0)

  await press('Skip to last wave')
  await inGame(page, 'for (let i = 0; i < 1400; i++) tick(world)')
  await sees('The castle has fallen')
})
