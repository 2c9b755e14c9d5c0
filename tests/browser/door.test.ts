import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import type { House } from '../../scenes/door/sim/world.ts'
import { setUpBrowser } from './harness.ts'

const { openScene } = setUpBrowser()

const journalOf = (page: Page) => page.getByRole('list', { name: 'What happened' })

/** Goes by counted ticks, however slow the frames are, until the visitor is walking to a door that is wide open. */
async function stepToOpenDoor(page: Page): Promise<void> {
  await page.evaluate(async () => {
    const loop = app.kit?.loop
    const world = loop?.world as House
    while (loop && !(world.Door.swing[2] === 1 && world.Position.y[1] > 6.5 && world.Walk.speed[1] > 0)) {
      for (let i = 0; i < 25; i++) loop.step()
      await new Promise(requestAnimationFrame)
    }
  })
}

test('the viewer locks the door on the visitor, who then lets himself in', async () => {
  const page = await openScene('door', '&seed=1', { viewport: { width: 800, height: 500 } })
  await page.evaluate(() => app.kit?.loop.step())
  await page.getByLabel('The door also shuts by itself').uncheck()
  await page.getByRole('button', { name: 'Open', exact: true }).click()
  await stepToOpenDoor(page)
  await page.getByRole('button', { name: 'Lock', exact: true }).click()
  await page.evaluate(() => void Object.assign(app.kit?.loop ?? {}, { paused: false, speed: 4 }))
  await journalOf(page).getByText('walkIn: success').first().waitFor()
  const lines = (await journalOf(page).getByRole('listitem').allTextContents()).reverse()
  expect(lines.join('\n')).toMatch(/is locked\n[\s\S]*unlock: success\n[\s\S]*walkIn: success/)
})
