// The page of `bitstate edit`, on files in a folder.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { defineEvent } from 'bitstate'
import { listNames } from 'bitstate/authoring'
import type { Browser, Page } from 'playwright-core'
import { build } from 'vite'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { parse } from 'yaml'
import { createGame, serve } from '../editor/serve.ts'
import { box, button, countIn, drag, enter, field, pick, problems, title } from './editor-page.ts'
import { launchChromium } from './harness.ts'

const PAGE = mkdtempSync(join(tmpdir(), 'bitstate-page-'))
const POLL = { timeout: 90_000 }
vi.setConfig({ testTimeout: 300_000 })

const GUARD = `id: guard
events:
  noise: {}
delays:
  rest: 60000
initial: patrol
states:
  # Walks the wall.
  patrol:
    on: { noise: alert }
  alert:
    initial: look
    after: { rest: patrol }
    states:
      look: {}
      shout: {}
`
const GO_TO = `id: goTo
initial: walking
states:
  walking:
    always: { guard: { expr: params.speed > 5 }, target: arrived }
  arrived: { type: final }
`

let browser: Browser
beforeAll(async () => {
  await build({ configFile: 'cli/edit/page/vite.config.ts', build: { outDir: PAGE, minify: false } })
  browser = await launchChromium()
})
afterAll(async () => {
  await browser?.close()
  rmSync(PAGE, { recursive: true })
})

async function openEditor(names = undefined) {
  const game = createGame({ 'ai/guard.yaml': GUARD, 'ai/shared/go-to.yaml': GO_TO })
  const { origin, stop } = await serve(PAGE, ['ai'], names)
  const context = await browser.newContext({ viewport: { width: 1400, height: 900 } })
  const errors: string[] = []
  context.setDefaultTimeout(POLL.timeout)
  context.on('weberror', (error) => errors.push(String(error.error().stack)))
  context.on('console', (message) => {
    if (message.type() === 'error' && !/409|ERR_CONNECTION/.test(message.text())) errors.push(message.text())
  })
  onTestFinished(async () => {
    await context.close()
    expect(errors).toEqual([])
  })
  async function openTab(): Promise<Page> {
    const page = await context.newPage()
    page.on('dialog', (dialog) => dialog.accept('ai/cat'))
    await page.goto(origin)
    await title(page, 'patrol').waitFor()
    return page
  }
  const page = await openTab()
  async function saved(): Promise<string> {
    await page.keyboard.press('Control+S')
    await page.locator('.problems').getByText('Saved ai/').waitFor()
    return game.read('ai/guard.yaml')
  }
  return { ...game, page, openTab, stop, saved }
}

async function screenshot(page: Page, name: string): Promise<void> {
  const folder = process.env.SCREENSHOTS
  if (folder)
    await page.screenshot({ path: join(import.meta.dirname, '../..', folder, `editor-${name}.png`) })
}

test('a file that changed on disk is followed, or asked about if there are unsaved edits', async () => {
  const { page, read, write, saved, stop, openTab } = await openEditor()
  write('ai/guard.yaml', `${GUARD}  theirs: {}\n`)
  await title(page, 'theirs').click()
  await enter(page, 'Name', 'mine')
  write('ai/guard.yaml', `${GUARD}  later: {}\n`)
  await page.reload()
  await page.getByText('Not saved, and changed on disk').waitFor()
  await title(page, 'mine').waitFor()
  await button(page, 'Save').click()
  await page.getByRole('dialog').waitFor()
  await screenshot(page, 'conflict')
  await page.keyboard.press('Escape')
  expect(read('ai/guard.yaml')).toContain('later')
  await button(page, 'Save').click()
  await button(page, 'Overwrite it with mine').click()
  await expect.poll(() => read('ai/guard.yaml'), POLL).toBe(`${GUARD}  mine: {}\n`)
  await button(page, 'Undo').click()
  await title(page, 'later').waitFor()
  expect(await saved()).toContain('later')

  const other = await openTab()
  await button(other, 'Add state').click()
  await title(page, 'state').waitFor()
  await other.close()
  await button(page, 'New').click()
  await title(page, 'idle').waitFor()
  expect(parse(read('ai/cat.yaml')).id).toBe('cat')
  expect(await page.getByLabel('Machine', { exact: true }).innerText()).toContain('ai/guard.yaml •')
  stop()
  await button(page, 'Save').click()
  await expect.poll(() => problems(page), POLL).toContain('Not saved. The bitstate edit command has stopped')
})

test('mouse and keyboard mix: no click is swallowed or doubled, and undo is at hand', async () => {
  const { page, saved, read } = await openEditor()
  await button(page, 'Add state').click()
  await title(page, 'state').waitFor()
  await page.keyboard.press('Control+Z')
  await box(page, 'state').waitFor({ state: 'detached' })

  // Each click ends the typing, and then does its own work.
  await title(page, 'alert').click()
  await field(page, 'Name').fill('wary')
  await button(page, 'Add a state inside').click()
  await page.getByRole('heading', { name: 'State wary.state' }).waitFor()
  await page.keyboard.type('a name long enough to move every other box')
  await title(page, 'patrol').click()
  await page.getByRole('heading', { name: 'State patrol' }).waitFor()
  await field(page, 'Name').fill('walk')
  await page.locator('.caption', { hasText: 'noise' }).click()
  await page.getByRole('heading', { name: 'Transition from walk' }).waitFor()
  await title(page, 'wary').click()
  await field(page, 'Name').fill('alert')
  await title(page, 'wary.look').click()
  await page.getByRole('heading', { name: 'State alert.look' }).waitFor()
  await field(page, 'Name').fill('peer')
  await button(page, 'Save').click()
  await expect.poll(() => read('ai/guard.yaml'), POLL).toContain('initial: peer')

  await button(page, 'Delete state').dblclick()
  await expect.poll(() => problems(page), POLL).toContain('“alert” now starts in “shout” instead of “peer”.')
  await drag(page, title(page, 'walk'), title(page, 'alert'))
  await expect.poll(() => problems(page), POLL).toContain('“alert” now starts in “walk” instead of “shout”.')
  const text = await saved()
  expect(Object.keys(parse(text).states.alert.states)).toHaveLength(3)
  expect(text).toMatch(/# Walks the wall\.\n +walk:/)
})

test('renaming a state moves nobody, through Undo too', async () => {
  const { page, saved } = await openEditor()
  await button(page, 'noise').and(page.locator('[type=submit]')).click()
  await expect.poll(() => countIn(page, 'alert.look'), POLL).toBe(10)
  await title(page, 'alert').click()
  await enter(page, 'Name', 'wary')
  await expect.poll(() => countIn(page, 'wary.look'), POLL).toBe(10)
  await saved()
  expect(await problems(page)).toContain('{ migrate: {"states":{"guard":{"alert":"wary"}}} }')
  await page.keyboard.press('Control+Z')
  await expect.poll(() => countIn(page, 'alert.look'), POLL).toBe(10)
})

test('a shared chart runs alone, and unsaved edits wait while another file is open', async () => {
  const { page, read } = await openEditor()
  await button(page, 'Add state').click()
  await page.keyboard.type('unsaved')
  await page.getByLabel('Machine', { exact: true }).selectOption('ai/shared/go-to.yaml')
  await expect.poll(() => countIn(page, 'arrived'), POLL).toBe(10)
  expect(await page.locator('.stand-ins').getByLabel('params.speed').inputValue()).toBe('100')
  await page.getByLabel('Machine', { exact: true }).selectOption('ai/guard.yaml')
  await title(page, 'unsaved').waitFor()
  await button(page, 'Revert').click()
  await box(page, 'unsaved').waitFor({ state: 'detached' })
  expect([read('ai/guard.yaml'), read('ai/shared/go-to.yaml')]).toEqual([GUARD, GO_TO])
})

test('the forms offer the game’s names, and write context, defer, every, resume, use, scores and guards', async () => {
  const nothing = () => 0
  const { page, saved } = await openEditor(
    listNames({
      actions: { bark: nothing },
      guards: { isNight: nothing },
      scores: { fear: nothing },
      components: { Health: { value: [] } },
      events: [defineEvent('noise'), defineEvent('order')],
    }),
  )
  await button(page, 'Add field').click()
  await enter(page, 'Field field', '6')
  await title(page, 'alert').click()
  await pick(page, 'Each tick: add', 'bark')
  await pick(page, 'Thinks', 'rest')
  await pick(page, 'Defers: add', 'order')
  await field(page, 'Resume its timers on coming back').check()
  await screenshot(page, 'additions-state')

  await title(page, 'alert.shout').click()
  await pick(page, 'Uses', './shared/go-to.yaml')
  await button(page, 'Add parameter').click()
  await pick(page, 'Parameter speed', 'Expression…')
  await enter(page, 'Parameter speed: expression', 'context.field')
  await screenshot(page, 'additions-use')

  await page.locator('.caption', { hasText: 'noise' }).click()
  await pick(page, 'Go to', 'alert.shout.walking')
  await pick(page, 'Score', 'fear')
  await pick(page, 'Guard', 'Expression…')
  await enter(page, 'Guard: expression', 'context.field > 0')
  await pick(page, 'Guard', 'All of…')
  await pick(page, 'Guard: add', 'Not…')
  await pick(page, 'Guard 2: not', 'isNight')
  await screenshot(page, 'additions-guard')
  await pick(page, 'Do: add', 'publish')
  await pick(page, 'event', 'order')
  await enter(page, 'near radius', 'context.field + nearestDistance(1, 5)')
  await screenshot(page, 'additions-near')

  await title(page, '').click()
  await page.locator('.stand-ins').getByLabel('context.field').fill('4')
  await enter(page, 'Field field: name', 'ammo')
  expect(await page.locator('.stand-ins').getByLabel('context.ammo').inputValue()).toBe('4')
  await button(page, 'Remove rest').click()
  expect(await problems(page)).toContain('The delay “rest” is still used by alert.')
  await enter(page, 'Delay rest: name', 'nap')
  await enter(page, 'Event noise: name', 'bang')
  await screenshot(page, 'additions-tables')
  const { context, states } = parse(await saved())
  expect(await problems(page)).toContain('The preview is running this version.')
  expect(context).toEqual({ ammo: 6 })
  expect(states.alert).toMatchObject({ every: 'nap', defer: 'order', resume: true, after: { nap: 'patrol' } })
  expect(states.alert.states.shout).toEqual({
    use: './shared/go-to.yaml',
    params: { speed: { expr: 'context.ammo' } },
  })
  expect(states.patrol.on.bang).toEqual({
    target: 'alert.shout.walking',
    score: 'fear',
    actions: {
      type: 'publish',
      params: { event: 'order', near: { radius: 'context.ammo + nearestDistance(1, 5)' } },
    },
    guard: {
      type: 'and',
      params: { guards: [{ expr: 'context.ammo > 0' }, { type: 'not', params: { guard: 'isNight' } }] },
    },
  })
  const ammo = page.locator('.stand-ins').getByLabel('context.ammo')
  await ammo.fill('2')
  await button(page, 'bang').click()
  await page.locator('.stand-ins li', { hasText: 'alert.shout.walking' }).first().waitFor()
  await ammo.fill('9')
  await ammo.press('Enter')
  await page.locator('.stand-ins li', { hasText: 'alert.shout.arrived' }).first().waitFor()

  await page.locator('.cm-line').first().click()
  await page.keyboard.press('Control+End')
  await page.keyboard.insertText('entry: brak\n')
  await expect.poll(() => problems(page), POLL).toContain('Did you mean "bark"?')
})
