import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { BrowserContextOptions, Page } from 'playwright-core'
import { expect, test, vi } from 'vitest'
import { parse } from 'yaml'
import { fixture } from '../authoring/helpers.ts'
import { box, button, countIn, drag, enter, field, pick, problems, title } from './editor-page.ts'
import { frames, PHONE, setUpBrowser, waitForScene } from './harness.ts'

declare global {
  var isPainting: boolean
}

const { newPage } = setUpBrowser()
const SENTRY = fixture('machine-v1.yaml')
const POLL = { timeout: 60_000 }
vi.setConfig({ testTimeout: 300_000 })

/** WebGL is drawn in software here, which would slow every click, so the preview is painted only for a picture. */
function paintOnRequest(): void {
  const gl = WebGL2RenderingContext.prototype as unknown as Record<string, (...args: unknown[]) => void>
  for (const name of ['clear', 'drawArrays', 'drawElements', 'drawElementsInstanced']) {
    const paint = gl[name]
    gl[name] = function (...args) {
      const { getParameter, FRAMEBUFFER_BINDING } = this as unknown as WebGL2RenderingContext
      const isToTexture = getParameter.call(this, FRAMEBUFFER_BINDING) !== null
      if (globalThis.isPainting || isToTexture) paint.apply(this, args)
    }
  }
}

async function openEditor(key = '', options: BrowserContextOptions = {}): Promise<Page> {
  const page = await newPage({ reducedMotion: 'reduce', ...options })
  await page.addInitScript(paintOnRequest)
  await page.goto(`/?scene=editor${key && `&open=${key}`}`)
  await waitForScene(page, 'editor')
  return page
}

async function exported(page: Page): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()])
  return readFileSync(await download.path(), 'utf8')
}

async function importFile(page: Page, name: string, content: string | Buffer): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Import').click()])
  await chooser.setFiles({ name, mimeType: 'text/yaml', buffer: Buffer.from(content) })
}

/** Waits for the editor to have moved to another machine. */
async function opened(page: Page, key: string): Promise<void> {
  await page.waitForURL((url) => url.searchParams.get('open') === key)
  await waitForScene(page, 'editor')
  await title(page, '').waitFor()
}

/** With SCREENSHOTS set to a folder, keeps a picture there for a person to look at. */
async function screenshot(page: Page, name: string): Promise<void> {
  const folder = process.env.SCREENSHOTS
  if (!folder) return
  mkdirSync(folder, { recursive: true })
  await page.evaluate('isPainting = true')
  await frames(page, 2)
  await page.screenshot({ path: join(folder, `editor-${name}.png`), fullPage: true })
  await page.evaluate('isPainting = false')
}

test('a designer makes hurt hunters flee, exports, reloads and imports', async () => {
  const page = await openEditor()
  // Hunter 11 starts out badly hurt, and would heal while the test clicks.
  await button(page, 'Pause').click()
  await title(page, 'searching').waitFor()
  await screenshot(page, 'opening')
  const original = await exported(page)
  await page.locator('.cm-line').first().click()
  await page.keyboard.press('Control+Home')
  await page.keyboard.insertText('# Hunters look after themselves.\n')

  await button(page, 'Add state').click()
  await enter(page, 'Name', 'fleeing')
  await pick(page, 'On entry: add', 'fleeToCamp')
  await pick(page, 'Each tick: add', 'rest')
  await screenshot(page, 'state')

  await drag(page, box(page, '').locator('.source'), title(page, 'fleeing'))
  await pick(page, 'Guard', 'Expression…')
  await field(page, 'Guard: expression').fill('Health.value < 30')
  await screenshot(page, 'new-transition')
  await button(page, 'Add transition').click()
  await button(page, '▸ always [Health.value < 30]').waitFor()
  await drag(page, box(page, 'fleeing').locator('.source'), title(page, 'searching'))
  await pick(page, 'Guard', 'hasRecovered')
  await button(page, 'Add transition').click()
  await button(page, 'always [hasRecovered]').waitFor()

  expect(await countIn(page, 'fleeing')).toBe(0)
  await button(page, 'Step').click()
  await expect.poll(() => countIn(page, 'fleeing'), POLL).toBeGreaterThan(0)
  const hurt = await page.evaluate(() => {
    const world = app.kit?.loop.world as { Health: { value: Float64Array } }
    return world.Health.value.slice(4, 12).filter((health) => health < 30).length
  })
  expect(await countIn(page, 'fleeing')).toBe(hurt)
  await button(page, '▸ always [Health.value < 30]').click()
  await screenshot(page, 'flee')

  const text = await exported(page)
  expect(text).toMatch(/^# Hunters look after themselves\.\n/)
  expect(text).toContain('expr: Health.value < 30')

  await page.reload()
  await waitForScene(page, 'editor')
  await expect.poll(() => countIn(page, 'fleeing'), POLL).toBeGreaterThan(0)
  await button(page, 'Pause').click()
  expect(await exported(page)).toBe(text)
  await button(page, 'Undo').click()
  expect(await exported(page)).not.toContain('hasRecovered')
  await page.keyboard.press('Control+Shift+Z')
  expect(await exported(page)).toBe(text)
  await button(page, 'Revert').click()
  expect(await exported(page)).toBe(original)

  // Another browser, on another machine of the gallery.
  await page.close()
  const fresh = await openEditor('door/door')
  await importFile(fresh, 'mine.yaml', text)
  await fresh.getByRole('button', { name: 'In the scene' }).click()
  await opened(fresh, 'hunters/hunter')
  await expect.poll(() => countIn(fresh, 'fleeing'), POLL).toBeGreaterThan(0)
  expect(await exported(fresh)).toBe(text)
})

test('a mistake shows in the text, the diagram and the form, and the preview runs on', async () => {
  const page = await openEditor()
  await button(page, 'Pause').click()
  await button(page, 'always [seesPrey]').click()
  await pick(page, 'Guard', 'Expression…')
  await enter(page, 'Guard: expression', 'Health.valeu < 20')
  expect(await problems(page)).toMatch(/1 error.*\d+:\d+ .*Did you mean "value"/s)
  expect(await page.locator('.properties .note.error').innerText()).toContain('valeu')
  await expect.poll(() => page.locator('.caption.error').innerText(), POLL).toBe('always [Health.valeu < 20]')
  expect(await page.locator('.cm-lintRange-error').innerText()).toContain('valeu')
  await expect.poll(() => countIn(page, ''), POLL).toBe(8)
  await screenshot(page, 'mistake')

  await page.locator('.problems button').click()
  await page.keyboard.insertText('value')
  await button(page, 'always [Health.value < 20]').waitFor()
  expect(await problems(page)).toContain('The preview is running this version.')

  await page.keyboard.press('Control+End')
  await page.keyboard.insertText('oops: [')
  await page.locator('.frame.stale').waitFor()
  expect(await button(page, 'Add state').isDisabled()).toBe(true)
  await page.keyboard.press('Control+Z')
  await page.locator('.frame.stale').waitFor({ state: 'detached' })
})

test('a file of no scene runs on stand-ins, and is edited without losing a comment', async () => {
  const page = await openEditor('door/door')
  await importFile(page, 'photo.yaml', Buffer.from([0xff, 0xd8, 0, 0x80]))
  await page.locator('.notice').getByText('this is not UTF-8 text').waitFor()
  await importFile(page, 'sentry.yaml', Buffer.from(`\uFEFF${SENTRY.replaceAll('\n', '\r\n')}`, 'utf16le'))
  await opened(page, 'file/sentry.yaml')
  expect(await exported(page)).toBe(SENTRY)

  await expect.poll(() => countIn(page, 'duty.patrol'), POLL).toBe(10)
  await button(page, 'Pause').click()
  await button(page, 'noise ×40').click()
  await enter(page, 'Weight: number', '0')
  await pick(page, 'Do: add', 'send')
  await pick(page, 'event', 'hit')
  await enter(page, 'damage', '5')
  await button(page, 'noise').click()
  await expect.poll(() => countIn(page, 'duty.search'), POLL).toBe(10)
  await screenshot(page, 'stand-ins')
  await button(page, 'after 3000').click()
  await enter(page, 'Delay: milliseconds', '250')
  await page.locator('.stand-ins').getByLabel('Health.value').fill('10')
  await button(page, 'Step').click()
  await expect.poll(() => countIn(page, 'flee'), POLL).toBe(10)

  await title(page, 'flee').click()
  await enter(page, 'Name', 'duty')
  expect(await problems(page)).toContain('that name is taken')
  await enter(page, 'Name', 'run')
  await drag(page, title(page, 'run'), title(page, 'duty'))
  await title(page, 'duty.run').waitFor()
  await title(page, 'dead').click()
  await page.keyboard.press('Delete')
  await box(page, 'dead').waitFor({ state: 'detached' })

  const text = await exported(page)
  for (const [comment] of SENTRY.matchAll(/# .*/g)) expect(text).toContain(comment)
  expect(text).toMatch(/250: patrol/)
  expect(text).toMatch(/target: \.run/)
  expect(text).toMatch(/damage: 5/)
  expect(text).not.toContain('dead')
  await page.locator('.properties').evaluate((form) => form.scrollTo(0, form.scrollHeight))
  await screenshot(page, 'tables')
})

test('names that hold HTML stay text', async () => {
  const html = (word: string) => `<img src=x onerror="hacked='${word}'">`
  const on = { [html('e')]: { target: 'b', guard: html('g'), actions: html('a') } }
  const states = { [html('s')]: { on }, b: { on: { back: html('s') } } }
  const text = JSON.stringify({ id: html('m'), initial: html('s'), states }, null, 2)
  const page = await openEditor('door/door')
  await importFile(page, '<b>.json', text)
  await opened(page, 'file/<b>.json')
  expect(await title(page, '').innerText()).toBe(html('m'))
  expect(await title(page, html('s')).innerText()).toBe(html('s'))
  await page.locator('.stand-ins').getByLabel(html('g')).check()
  await button(page, html('e')).click()
  await expect.poll(() => countIn(page, 'b'), POLL).toBe(10)
  await drag(page, box(page, html('s')).locator('.source'), title(page, 'b'))
  await button(page, 'Cancel').click()
  await page.locator('.listed').click()
  expect(await field(page, 'Do 1').inputValue()).toBe(html('a'))
  expect(await exported(page)).toBe(text)
  await pick(page, 'Guard', 'Expression…')
  await enter(page, 'Guard: expression', html('x'))
  expect(await problems(page)).toContain('1 error')
  await screenshot(page, 'html')
  expect(await page.locator('.play img[src=x]').count()).toBe(0)
  expect(await page.evaluate(() => 'hacked' in globalThis)).toBe(false)
})

test('the match’s largest machine is drawn with no caption on another, and every scene previews', async () => {
  const page = await openEditor('match/outfielder')
  await expect.poll(() => countIn(page, ''), POLL).toBe(20)
  await button(page, 'Pause').click()
  expect(await page.locator('.state').count()).toBeGreaterThan(20)
  const overlaps = await page.locator('.caption, .state .name').evaluateAll((all) => {
    const rects = all.map((each) => each.getBoundingClientRect())
    const meet = (a: DOMRect, b: DOMRect) =>
      a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1
    return all
      .filter((_, i) => rects.slice(0, i).some((rect) => meet(rect, rects[i])))
      .map((each) => each.textContent)
  })
  expect(overlaps).toEqual([])
  await screenshot(page, 'outfielder')
  await page.getByLabel('Find a state').selectOption('playing.onBall.deciding')
  const titleHeight = async () => (await title(page, 'playing.onBall.deciding').boundingBox())?.height
  await expect.poll(titleHeight, POLL).toBeGreaterThan(14)
  await screenshot(page, 'outfielder-close')

  for (const key of ['penalty/keeper', 'household/boy', 'chance/dot', 'door/visitor', 'swarm/forager']) {
    await page.getByLabel('Machine', { exact: true }).selectOption(key)
    await opened(page, key)
    await box(page, '').and(page.locator('.occupied')).waitFor()
    await button(page, 'Pause').click()
    expect(await problems(page)).toContain('The preview is running this version.')
    await page.getByRole('tab', { name: 'Scene' }).click()
    await screenshot(page, key.replace('/', '-'))
  }
})

test('an error at run time pauses the preview, and the next valid change resumes it', async () => {
  const page = await openEditor('door/door')
  await pick(page, 'Each tick: add', 'Expression…')
  // The door is not a body, so it has no position.
  await enter(page, 'Each tick: add: expression', 'Position.x += 1')
  await expect.poll(() => problems(page), POLL).toMatch(/The preview has paused.*Position/)
  await button(page, 'Play').waitFor()
  await button(page, 'Undo').click()
  await button(page, 'Pause').click()
  expect(await problems(page)).toContain('The preview is running this version.')
  await button(page, 'Inspect').click()
  await page.locator('.dock').getByRole('button').first().waitFor()
  await screenshot(page, 'inspector')
})

test('a machine is made from nothing with the forms, and closed', async () => {
  const page = await openEditor('door/door')
  await button(page, 'New').click()
  await opened(page, 'file/untitled.yaml')
  await button(page, 'Add delay').click()
  await enter(page, 'Delay wait', '100 + random() * 100')
  await button(page, 'Add event').click()
  await enter(page, 'Event event: name', 'poke')
  await enter(page, 'Event poke', 'force: number')
  await button(page, 'Add state').click()
  await enter(page, 'Name', 'awake')
  await button(page, 'Add a state inside').click()
  await enter(page, 'Name', 'yawning')
  await title(page, 'awake.yawning').waitFor()
  await title(page, 'idle').click()
  await button(page, 'New transition').click()
  await pick(page, 'When', 'After a delay')
  await pick(page, 'Delay', 'wait')
  await pick(page, 'Go to', 'awake')
  await button(page, 'Add transition').click()
  await expect.poll(() => countIn(page, 'awake.yawning'), POLL).toBe(10)
  expect(parse(await exported(page))).toEqual({
    bitstate: 'machine/1',
    id: 'untitled',
    initial: 'idle',
    delays: { wait: '100 + random() * 100' },
    events: { poke: { force: 'number' } },
    states: { idle: { after: { wait: 'awake' } }, awake: { initial: 'yawning', states: { yawning: {} } } },
  })
  await title(page, '').click()
  await enter(page, 'Name', 'cat')
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()])
  expect(download.suggestedFilename()).toBe('cat.yaml')
  page.once('dialog', (dialog) => dialog.accept())
  await button(page, 'Close').click()
  await opened(page, 'hunters/hunter')
  expect(await page.getByLabel('Machine', { exact: true }).innerText()).not.toContain('cat.yaml')
})

test('an import replaces no draft, and is not taken for the gallery’s machine without asking', async () => {
  const page = await openEditor('door/door')
  const original = await exported(page)
  const mine = 'id: door\ninitial: ajar\nstates:\n  ajar: {}\n'
  await importFile(page, 'door.yaml', mine)
  await button(page, 'As a file of my own').waitFor()
  await screenshot(page, 'question')
  await button(page, 'As a file of my own').click()
  await opened(page, 'file/door.yaml')
  await importFile(page, 'door.yaml', SENTRY)
  await opened(page, 'file/door2.yaml')
  await page.getByLabel('Machine', { exact: true }).selectOption('file/door.yaml')
  await opened(page, 'file/door.yaml')
  expect(await exported(page)).toBe(mine)

  await importFile(page, 'door.yaml', `${original}exit: slamm\n`)
  await page.getByRole('button', { name: 'In the scene' }).click()
  await opened(page, 'door/door')
  expect(await problems(page)).toContain('there is no action "slamm"')
  await button(page, 'Undo').click()
  expect(await exported(page)).toBe(original)
})

test('a draft of the first release opens, with its history', async () => {
  const page = await newPage({ reducedMotion: 'reduce' })
  await page.addInitScript(
    (stored) => Object.assign(localStorage, stored),
    JSON.parse(fixture('editor-drafts-v1.json')),
  )
  await page.goto('/?scene=editor&open=file/machine-v1.yaml')
  await title(page, 'asleep').waitFor()
  expect(await exported(page)).toBe(`${SENTRY}  asleep: {}\n`)
  await button(page, 'Undo').click()
  await button(page, 'Undo').click()
  expect(await exported(page)).toBe(SENTRY)
})

test('a draft of the first release’s hunter gains what its scene now needs', async () => {
  const page = await newPage({ reducedMotion: 'reduce' })
  await page.addInitScript(paintOnRequest)
  const doc = `# Mine.\n${JSON.parse(fixture('gallery-drafts-v1.json'))['hunters/hunter']}`
  await page.addInitScript(
    (draft) => localStorage.setItem('bitstate.editor/1/hunters/hunter', draft),
    JSON.stringify({ doc }),
  )
  await page.goto('/?scene=editor')
  await box(page, '').and(page.locator('.occupied')).waitFor()
  expect(await problems(page)).toContain('The preview is running this version.')
  expect(await exported(page)).toBe(doc.replace('states:', 'context: { target: $entity }\nstates:'))
})

test('it fits a phone', async () => {
  const page = await openEditor('', { viewport: PHONE })
  await button(page, 'Pause').click()
  await page.getByLabel('Find a state').selectOption('chasing')
  expect(await field(page, 'Name').inputValue()).toBe('chasing')
  // A caption's line is 14 px high for text of 11 px.
  expect((await page.locator('.caption').first().boundingBox())?.height).toBeGreaterThan((14 * 10) / 11)
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width)
  await screenshot(page, 'phone')
})
