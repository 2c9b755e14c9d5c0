import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { setUpBrowser } from './harness.ts'

const { newPage } = setUpBrowser()
const SOURCE = '/examples/tower-defence/src'

/** The code goes as text, because Vitest rewrites the dynamic imports of a function. */
const inGame = (page: Page, code: string) =>
  page.evaluate(`Promise.all([import('/index.ts'), import('${SOURCE}/main.ts'), import('${SOURCE}/sim/game.ts')])
    .then(([{ checksum, getTick }, { game }, { tick }]) => { ${code} })`)

test('a player builds, meets the horde, saves, loads and inspects', { timeout: 600_000 }, async () => {
  const page = await newPage({ viewport: { width: 1000, height: 800 } })
  const click = (name: string) => page.getByRole('button', { name, exact: true }).click()
  const note = (text: string) => page.locator('#note').getByText(text).waitFor()
  const checksum = () => inGame(page, 'return checksum(game)')
  await page.goto('/examples/tower-defence/')
  await page.getByLabel('Pause').check()
  await click('New game')
  await page.getByLabel('Frost').check()
  await page.locator('canvas').click({ position: { x: 220, y: 100 } })
  await note('Towers go on the grass.')
  await page.locator('canvas').click({ position: { x: 220, y: 140 } })
  await note('Frost built.')
  await click('Send 2,000 now')
  await inGame(page, 'for (let i = 0; i < 270; i++) tick(game)')
  await page.getByText('Wave 5 of 5 · 2000 creeps · 100 gold').waitFor()

  const saved = await checksum()
  await click('Save')
  await note('Saved.')
  await page.reload()
  await page.getByLabel('Pause').check()
  await page.getByText('140 gold').waitFor()
  await click('Load')
  await note('Loaded.')
  expect(await checksum()).toBe(saved)

  await page.getByLabel('Inspector').check()
  await page.locator('#dock').getByText('clearing').first().waitFor()
  expect(await checksum()).toBe(saved)

  await page.getByLabel('Slow motion').check()
  await page.getByLabel('Pause').uncheck()
  await expect.poll(() => inGame(page, 'return getTick(game)'), { timeout: 90_000 }).toBeGreaterThan(270)
})
