// What the scene kit promises of every scene.
import type { Page } from 'playwright-core'
import { describe, expect, test } from 'vitest'
import { SCENES } from '../../scenes/registry.ts'
import { frames, setUpBrowser, waitForScene } from './harness.ts'
import { inspectorOf, openTab, press } from './inspector-hands.ts'

const { openUndrawn } = setUpBrowser()
const NAMES = SCENES.map(({ name }) => name)
const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true }

/** An input that changes the world, for each scene whose panel has one that acts at once. */
const INPUTS: Record<string, (page: Page) => Promise<void>> = {
  penalty: (page) => page.getByLabel('Keeper', { exact: true }).click(),
  household: (page) => page.getByRole('button', { name: 'Tired' }).click(),
  hunters: (page) => page.getByRole('button', { name: 'Wound a hunter' }).click(),
  chance: (page) => page.getByRole('slider', { name: 'On A, 1 → 3' }).fill('10'),
  door: (page) => page.getByLabel('The door also shuts by itself').click(),
  swarm: (page) => page.getByRole('slider', { name: 'Foragers' }).press('Home'),
}

/** Gives the tick that it comes to. */
async function step(page: Page, ticks: number): Promise<number> {
  // In short runs, as the editor's preview gives a frame only so much time.
  for (let done = 0; done < ticks; done += 50) {
    await page.evaluate(() => {
      for (let i = 0; i < 50; i++) app.kit?.loop.step()
    })
    await frames(page, 1)
  }
  await frames(page, 2)
  return page.evaluate(`import('/index.ts').then(({ getTick }) => getTick(app.kit.loop.world))`)
}

/** Keeps the stage's root as `stage`. It has no other way out of the kit. */
const findStage = (page: Page) =>
  page.evaluate(`import('/tests/browser/libraries.ts').then(() => {
    const { prototype } = libraries.pixi.WebGLRenderer
    prototype.render = function (screen) {
      globalThis.stage = screen
      Object.getPrototypeOf(prototype).render.call(this, screen)
    }
    globalThis.shownOn = (node) => (node.visible && node.alpha > 0 ? [node, ...node.children.flatMap(shownOn)] : [])
    app.scenes.update(0)
  })`)

/** The world's checksum, and all that the panel, the plots and the stage show of it. */
async function look(page: Page) {
  await frames(page, 3)
  return page.evaluate(`(async () => {
    const all = (selector) => [...document.querySelectorAll(selector)]
    const round = (value) => Math.round(100 * value)
    return {
      checksum: libraries.bitstate.checksum(app.kit.loop.world),
      rows: all('.panel .row, .panel li, .statistics tr').map((row) => row.textContent).filter((text) => !/ ms$/.test(text)),
      controls: all('.panel input').map((input) => (input.type === 'checkbox' ? input.checked : input.value)),
      plots: all('.plot canvas').map((canvas) => canvas.toDataURL()),
      stage: shownOn(stage).map((node) => [node.text, round(node.x), round(node.y), round(node.alpha), round(node.particleChildren?.[0].scaleX)].join()).sort(),
    }
  })()`)
}

async function rewindTo(page: Page, tick: number): Promise<void> {
  await inspectorOf(page).getByRole('slider').first().fill(String(tick))
  await page
    .locator('.tick')
    .getByText(`tick ${tick.toLocaleString('en')}`, { exact: true })
    .waitFor()
}

async function toggleInspector(page: Page, state: 'visible' | 'detached'): Promise<void> {
  await page.getByRole('button', { name: 'Inspect', exact: true }).click()
  await inspectorOf(page).waitFor({ state })
}

describe.each(NAMES)('%s', (name) => {
  test('shows the tick on screen after a rewind and a return, with the inspector closed between', async () => {
    const page = await openUndrawn(name, '', { viewport: { width: 1400, height: 700 } })
    await findStage(page)
    await toggleInspector(page, 'visible')
    if (name === 'swarm') await press(page, 'Keep history to rewind')
    // Its input would select him.
    if (name === 'hunters') await page.evaluate(() => app.kit?.selection.select(4))
    const early = await step(page, 200)
    const atEarly = await look(page)
    const middle = await step(page, 100)
    await INPUTS[name]?.(page)
    const atMiddle = await look(page)
    await toggleInspector(page, 'detached')
    const late = await step(page, 250)
    await toggleInspector(page, 'visible')
    const atLate = await look(page)
    expect(atLate).not.toEqual(atEarly)

    for (const [tick, seen] of [
      [early, atEarly],
      [late, atLate],
      [middle, atMiddle],
    ] as [number, unknown][]) {
      await rewindTo(page, tick)
      expect(await look(page), `at tick ${tick}`).toEqual(seen)
    }
    await step(page, 250)
    expect(await look(page), 'played again').toEqual(atLate)
  })

  test('on a phone it fits, has no text under 10 px, and Inspect shows why an agent is as it is', async () => {
    const page = await openUndrawn(name, '', PHONE)
    await findStage(page)
    await step(page, 450)
    const tiny = await page.evaluate(`[
      ...shownOn(stage).filter((node) => node.text && node.style.fontSize * node.worldTransform.d < 10).map((node) => node.text),
      ...[...document.querySelectorAll('.play *')]
        .filter((node) => node.checkVisibility() && [...node.childNodes].some((child) => child.data?.trim()))
        .filter((node) => parseFloat(getComputedStyle(node).fontSize) < 10)
        .map((node) => node.textContent),
    ]`)
    expect(tiny).toEqual([])
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360)

    await page.evaluate(() => {
      const trace = app.kit?.loop.world ? libraries.bitstate.getTrace(app.kit.loop.world) : []
      const first = trace.find((entry) => entry.kind === 'transition' && entry.entered.length > 0)
      app.kit?.selection.select(first?.entity ?? 0)
    })
    await page.getByRole('button', { name: 'Inspect', exact: true }).tap()
    await inspectorOf(page).locator('.causes .cause').first().waitFor({ timeout: 20_000 })
    const { y = -1, height = 0 } = (await inspectorOf(page).boundingBox()) ?? {}
    expect([y >= 0, y + height <= 741, height > 300]).toEqual([true, true, true])
  })
})

test('a breakpoint outlives closing the inspector, and stops the restarted scene', async () => {
  const page = await openUndrawn('penalty')
  await toggleInspector(page, 'visible')
  await openTab(page, 'Control')
  await page.getByLabel('Event to break on').selectOption('kick')
  await press(page, 'Break on event')
  await toggleInspector(page, 'detached')
  await toggleInspector(page, 'visible')
  const old = await page.evaluateHandle(() => app.kit)
  await page.getByRole('button', { name: 'Restart scene' }).click()
  await page.waitForFunction((kit) => app.kit !== kit, old)
  await waitForScene(page, 'penalty')
  await inspectorOf(page).getByText('Stopped on event "kick"').waitFor()
})

test('in the match, "why" has a chain after a jump along the timeline', async () => {
  const page = await openUndrawn('match', '&seed=7')
  await page.getByLabel('Timeline').fill('6000')
  await page.locator('.tick').getByText('tick 6,000').waitFor()
  await page.evaluate(() => app.kit?.selection.select(1))
  await toggleInspector(page, 'visible')
  await inspectorOf(page).locator('.causes .cause').nth(1).waitFor({ timeout: 20_000 })
})
