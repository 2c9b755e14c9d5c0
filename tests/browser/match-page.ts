import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { getTick, subscribe } from 'bitstate'
import * as sim from 'bitstate/match'
import type { Page } from 'playwright-core'
import { frames } from './harness.ts'

/** Small, since Chromium draws in software here. */
export const WINDOW = { viewport: { width: 1000, height: 620 } }

/** Runs the `bitstate` command and gives what it printed. */
export async function command(...args: string[]): Promise<string> {
  return (await promisify(execFile)(process.execPath, ['--import', 'tsx', 'cli/main.ts', ...args])).stdout
}

/** The first seed from 7 on with a goal in the first half hour, and its ticks. The match may be tuned freely. */
export function findEarlyGoal(): { seed: number; goal: number; stoppage: number } {
  for (let seed = 7; ; seed++) {
    const match = sim.createMatch({ seed })
    const found = { seed, goal: 0, stoppage: 0 }
    subscribe(match, sim.Goal, () => Object.assign(found, { goal: getTick(match) }))
    subscribe(match, sim.Whistle, (_, { data }) => {
      if (data.restart === 'goalKick') found.stoppage ||= getTick(match)
    })
    while (!found.goal && getTick(match) < 30 * 60 * sim.TICK_RATE) sim.tickMatch(match)
    if (found.goal && found.stoppage) return found
  }
}

/** Evaluates text in the page, with the `match` on screen, the `sim` module and the `engine` in scope. */
export function read<Value>(page: Page, expression: string): Promise<Value> {
  return page.evaluate(`(async () => {
    const [engine, sim] = await Promise.all([import('/index.ts'), import('/scenes/match/index.ts')])
    const match = app.kit.loop.world
    return ${expression}
  })()`)
}

export const tickOf = (page: Page) => read<number>(page, 'engine.getTick(match)')
export const checksumOf = (page: Page) => read<string>(page, 'engine.checksum(match)')
export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click()

/** Waits for any seek to arrive and be drawn. */
export async function settle(page: Page): Promise<void> {
  await frames(page, 2)
  await page.getByText('Playing ahead').waitFor({ state: 'detached', timeout: 100_000 })
  await frames(page, 2)
}

export async function seek(page: Page, tick: number): Promise<void> {
  await page.getByLabel('Timeline').fill(String(tick))
  await settle(page)
}

/** Runs that many frames of 40 ms at once, whatever the machine's speed, and pauses again. */
export async function play(page: Page, beats: number): Promise<void> {
  await page.evaluate((count) => {
    if (!app.kit) throw new Error('No scene is open.')
    app.kit.loop.paused = false
    for (let i = 0; i < count; i++) app.scenes.update(40)
    app.kit.loop.paused = true
    app.scenes.update(0)
  }, beats)
}

/** Pauses a page that has just opened a match, and stops its drawing: WebGL in software is most of a test's time. */
export async function hold(page: Page): Promise<Page> {
  await page.evaluate(() => {
    const gl = document.querySelector<HTMLCanvasElement>('.main > canvas')?.getContext('webgl2')
    if (!gl) throw new Error('There is no stage.')
    for (const call of ['drawElements', 'clear', 'blitFramebuffer']) Reflect.set(gl, call, () => {})
  })
  await press(page, 'Pause')
  return page
}

/** Really draws one frame of a held page, and gives its pixels. */
export function pictureOf(page: Page): Promise<string> {
  return page.evaluate(() => {
    const canvas = document.querySelector<HTMLCanvasElement>('.main > canvas')
    const gl = canvas?.getContext('webgl2')
    if (!canvas || !gl) throw new Error('There is no stage.')
    const stubs = { ...gl }
    for (const call of Object.keys(stubs)) Reflect.deleteProperty(gl, call)
    app.scenes.update(0)
    Object.assign(gl, stubs)
    return canvas.toDataURL()
  })
}

export async function chooseFile(page: Page, button: string, name: string, buffer: Buffer): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, button)])
  await chooser.setFiles({ name, buffer, mimeType: 'application/octet-stream' })
}

export async function boxOf(page: Page, selector: string) {
  const box = await page.locator(selector).boundingBox()
  if (!box) throw new Error(`${selector} is not on screen.`)
  return box
}
