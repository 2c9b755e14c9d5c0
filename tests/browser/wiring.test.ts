import { readFileSync } from 'node:fs'
import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { type Courtyard, DOOR } from '../../scenes/wiring/sim/world.ts'
import { frames, setUpBrowser, waitForScene } from './harness.ts'

const { openScene } = setUpBrowser()

const port = (page: Page, end: string) => page.locator(`[title^=${JSON.stringify(`${end}:`)}]`)
const wire = (page: Page, label: string) => page.getByLabel(label, { exact: true })
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
const status = (page: Page) => page.locator('.wiring').getByRole('status')

/** Paused, so that time passes only in `run`. */
async function open(): Promise<Page> {
  const page = await openScene('wiring', '', {
    viewport: { width: 1000, height: 620 },
    reducedMotion: 'reduce',
  })
  await page.evaluate(() => app.kit?.loop.step())
  await port(page, 'door.open').waitFor()
  return page
}

/** Gives how far the door is then open. */
async function run(page: Page, ticks: number): Promise<number> {
  await page.evaluate((count) => {
    for (let i = 0; i < count; i++) app.kit?.loop.step()
  }, ticks)
  await frames(page, 2)
  return page.evaluate((door) => ((app.kit?.loop.world ?? {}) as Courtyard).Device.level[door], DOOR)
}

/** Drags from where the mouse is. */
async function dropOn(page: Page, to: string): Promise<void> {
  await page.mouse.down()
  const box = await port(page, to).boundingBox()
  if (!box) throw new Error(`${to} is not shown`)
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 3 })
  await page.mouse.up()
}

async function drag(page: Page, from: string, to: string): Promise<void> {
  await port(page, from).hover()
  await dropOn(page, to)
}

async function exported(page: Page): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()])
  return readFileSync(await download.path(), 'utf8')
}

async function importFile(page: Page, name: string, text: string): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Import').click()])
  await chooser.setFiles({ name, mimeType: 'text/yaml', buffer: Buffer.from(text) })
}

test('a designer rewires the door', { timeout: 600_000 }, async () => {
  const page = await open()
  await wire(page, 'both.out to door.open').click({ force: true })
  await page.keyboard.press('Delete')
  await status(page).getByText('Deleted the wire from both.out to door.open.').waitFor()
  expect(await run(page, 300)).toBe(0)

  await drag(page, 'mat.stepped', 'door.open')
  await status(page)
    .getByText('Refused: "mat.stepped" gives a pulse, but "door.open" takes a boolean.')
    .waitFor()
  await drag(page, 'mat.pressed', 'left.pressed')
  await status(page).getByText('Refused: both are outputs.').waitFor()

  // A NOR gate with no input holds the door open.
  await button(page, 'gate').click()
  await page.getByLabel('op of gate1').selectOption('nor')
  await drag(page, 'gate1.out', 'door.open')
  expect(await run(page, 60)).toBe(1)
  await wire(page, 'gate1.out to door.open').locator('[data-level="1"]').waitFor({ state: 'attached' })
  expect(await port(page, 'door.open').locator('..').getAttribute('data-level')).toBe('1')

  const ms = page.getByLabel('ms of wait')
  await ms.fill('-5')
  await ms.press('Enter')
  await status(page).getByText('Refused: expected 0 or more milliseconds').waitFor()
  expect(await ms.inputValue()).toBe('1000')
  await ms.fill('250')
  await ms.press('Enter')
  const text = await exported(page)
  const { nodes, wires } = parse(text)
  expect([nodes.wait.ms, nodes.gate1.op]).toEqual([250, 'nor'])
  expect(wires.filter(({ to }) => to === 'door.open')).toEqual([{ from: 'gate1.out', to: 'door.open' }])

  await button(page, 'Delete gate1').click()
  expect(await run(page, 180)).toBe(0)
  await importFile(page, 'mine.yaml', text)
  await status(page).getByText('Imported mine.yaml.').waitFor()
  expect(await run(page, 60)).toBe(1)
  expect(await exported(page)).toBe(text)
  await button(page, 'Undo').click()
  await port(page, 'gate1.out').waitFor({ state: 'detached' })
})

test('names holding HTML stay text, and a bad file changes nothing', { timeout: 600_000 }, async () => {
  const page = await open()
  const name = '<img src="x.png" class="planted">'
  const file = (to: string) =>
    JSON.stringify({
      nodes: { [name]: { kind: 'gate', op: 'nor', at: [300, 0] }, lamp: { kind: 'lamp' } },
      wires: [{ from: `${name}.out`, to }],
    })
  await importFile(page, 'bad.json', file(`${name}.c`))
  await page.locator('.notice').getByText('there is no input "c"').waitFor()
  expect(await wire(page, 'both.out to door.open').count()).toBe(1)

  await importFile(page, 'good.json', file('lamp.lit'))
  await page.locator('.part strong').getByText(name).waitFor()
  expect(await page.locator('.notice').isVisible()).toBe(false)
  await drag(page, `${name}.out`, 'door.open')
  await status(page).getByText(`Wired ${name}.out to door.open.`).waitFor()
  expect(await run(page, 60)).toBe(1)

  await wire(page, `${name}.out to lamp.lit`).click({ force: true })
  await button(page, 'Delete the wire').click()
  await status(page).getByText(`Deleted the wire from ${name}.out to lamp.lit.`).waitFor()
  await port(page, `${name}.out`).click()
  await port(page, 'lamp.lit').click()
  await status(page).getByText(`Wired ${name}.out to lamp.lit.`).waitFor()
  await wire(page, `${name}.out to door.open`).locator('.react-flow__edgeupdater-target').hover()
  await dropOn(page, 'fountain.flow')
  await wire(page, `${name}.out to fountain.flow`).waitFor({ state: 'attached' })
  expect(await wire(page, `${name}.out to door.open`).count()).toBe(0)
  expect(await page.locator('.planted').count()).toBe(0)
})

test('the wiring outlives a restart and a reload, with its comments and its history', {
  timeout: 600_000,
}, async () => {
  const page = await open()
  const text = (await exported(page))
    .replace('  wait:', '  # Gives them time to walk over.\n  wait:')
    .replace('to: door.open }', 'to: door.open } # the point of it all')
  await importFile(page, 'mine.yaml', text)
  await status(page).getByText('Imported mine.yaml.').waitFor()
  await page.getByLabel('ms of wait').fill('250')
  await drag(page, 'left.pressed', 'door.open')
  const edited = text.replace('ms: 1000', 'ms: 250').replace('from: both.out', 'from: left.pressed')
  expect(await exported(page)).toBe(edited)

  await button(page, 'Restart scene').click()
  await page.waitForFunction(() => app.kit?.loop.paused === false)
  await wire(page, 'left.pressed to door.open').waitFor({ state: 'attached' })
  await page.goto('/?scene=wiring&seed=2')
  await waitForScene(page, 'wiring')
  await button(page, 'Pause').click()
  expect(await exported(page)).toBe(edited)
  await page.keyboard.press('Control+Z')
  await wire(page, 'both.out to door.open').waitFor({ state: 'attached' })
  await button(page, 'Redo').click()
  await wire(page, 'left.pressed to door.open').waitFor({ state: 'attached' })
  await button(page, 'Revert').click()
  expect(await page.getByLabel('ms of wait').inputValue()).toBe('1000')
})
