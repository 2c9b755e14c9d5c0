import { expect, test } from 'vitest'
import type { Loop } from '../../scenes/app/kit/loop.ts'
import { SCENES } from '../../scenes/registry.ts'
import { setUpBrowser, waitForScene } from './harness.ts'
import { inspectorOf, openTab, PATIENCE_MS, press, sees, TABS } from './inspector-hands.ts'

const { newPage } = setUpBrowser()

/** WebGL in software makes every click wait for slow frames, and no test here looks at the stage. */
async function openPaused(name: string, rest = '') {
  const page = await newPage({ viewport: { width: 1000, height: 640 } })
  await page.addInitScript(`for (const call of ['drawElements', 'drawArrays', 'clear', 'blitFramebuffer']) {
    WebGL2RenderingContext.prototype[call] = () => {}
  }`)
  await page.goto(`/?scene=${name}${rest}`)
  await waitForScene(page, name)
  page.setDefaultTimeout(PATIENCE_MS)
  await page.evaluate(() => {
    if (app.kit) app.kit.loop.paused = true
  })
  return page
}

test.each(SCENES.map(({ name }) => name))(
  '%s opens it with the I key, and steps and rewinds under it',
  async (name) => {
    const page = await openPaused(name)
    await page.keyboard.press('i')
    await press(page, 'Next entity')
    for (const tab of TABS) {
      await openTab(page, tab)
      expect(await inspectorOf(page).locator('.banner:visible').allTextContents(), tab).toEqual([])
    }
    if (name === 'swarm') await press(page, 'Keep history to rewind')
    const clock = inspectorOf(page).getByLabel('Tick', { exact: true })
    const before = (await clock.textContent()) ?? ''
    await press(page, 'Step')
    await clock.filter({ hasNotText: before }).waitFor()
    await press(page, 'Back')
    expect(await clock.textContent()).toBe(before)
  },
)

test('clicking an agent selects it in the inspector', async () => {
  const page = await openPaused('swarm')
  await page.getByRole('button', { name: 'Inspect' }).click()
  await openTab(page, 'Entity')
  await page.locator('canvas').click()
  await sees(page, '.bar strong', `Forager ${await page.evaluate(() => app.kit?.selection.eid)}`)
  await sees(page, '.components tr', 'Position')
})

test('in the match, it breaks on a goal and "why" leads back to the shot', async () => {
  const page = await openPaused('match', '&seed=7')
  await page.getByRole('button', { name: 'Inspect' }).click()
  await openTab(page, 'Control')
  await page.getByLabel('Event to break on').selectOption('goal')
  await press(page, 'Break on event')
  await press(page, 'Run')
  // The first goal is minutes away, so the loop is given frames by hand.
  await page.evaluate(() => {
    const loop = app.kit?.loop as Loop & { frame(elapsedMs: number): void }
    loop.speed = 1000
    while (!loop.paused) loop.frame(1000)
  })
  await sees(page, '.banner', 'Stopped on event "goal"')
  await press(page, 'Why?')
  const causes = page.locator('.causes .cause')
  expect(await causes.first().textContent()).toContain('"goal" published by the referee')
  await causes.filter({ hasText: 'dead.inNet' }).click()
  await sees(page, '.bar strong', 'The ball')
  await causes
    .filter({ has: page.locator('code', { hasText: /^shot$/ }) })
    .first()
    .click()
  const shooter = await causes.nth(1).locator('strong').textContent()
  expect(await causes.first().textContent()).toContain(`on "shot" published by ${shooter}`)
  await causes.nth(1).click()
  const selected = await page.evaluate(() => app.kit?.selection.eid)
  expect(await page.getByLabel('Entity id').inputValue()).toBe(String(selected))

  const clock = inspectorOf(page).getByLabel('Tick', { exact: true })
  const goalTick = await clock.textContent()
  await press(page, 'Back')
  expect(await clock.textContent()).not.toBe(goalTick)
  await press(page, 'Step')
  await sees(page, '.banner', 'Stopped on event "goal"')
  expect(await clock.textContent()).toBe(goalTick)

  await page.keyboard.press('i')
  expect(await page.locator('bitstate-inspector').count()).toBe(0)
})
