import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { SCENES } from '../../scenes/registry.ts'
import { frames, setUpBrowser, waitForScene } from './harness.ts'

declare global {
  /** WebGL objects that have been made and not deleted, by kind. */
  var liveOnGpu: Record<string, Set<unknown>>
  var visitedWorlds: WeakRef<object>[]
}

const CHANGES = 100
const NAMES = ['menu', ...SCENES.map(({ name }) => name)]
// V8 keeps one instance of an object literal that has getters (uPlot has one), and all that it can reach. This
// flag has it pick that instance during the warm-up, not at some later visit where it would look like a leak.
const { newPage } = setUpBrowser(['--js-flags=--no-lazy-feedback-allocation'])

function watchTheGpu(): void {
  globalThis.liveOnGpu = {}
  globalThis.visitedWorlds = []
  const gl = WebGL2RenderingContext.prototype as unknown as Record<string, (object?: unknown) => unknown>
  for (const kind of ['Texture', 'Buffer', 'Framebuffer']) {
    const live = new Set<unknown>()
    const [create, remove] = [gl[`create${kind}`], gl[`delete${kind}`]]
    liveOnGpu[kind] = live
    gl[`create${kind}`] = function () {
      const object = create.call(this)
      live.add(object)
      return object
    }
    gl[`delete${kind}`] = function (object) {
      live.delete(object)
      return remove.call(this, object)
    }
  }
}

/** Visits every scene in turn, each for the same simulated time and with the overlay opened once. */
async function tour(page: Page, changes: number): Promise<void> {
  for (let i = 0; i < changes; i++) {
    const opened = await page.evaluate(
      async (name) => {
        const isOpen = await app.open(`?scene=${name}`)
        app.scenes.update(50)
        if (app.kit?.loop.world) visitedWorlds.push(new WeakRef(app.kit.loop.world))
        document.querySelector<HTMLElement>('[aria-label=Options]')?.click()
        return isOpen
      },
      NAMES[i % NAMES.length],
    )
    expect(opened).toBe(true)
  }
  await page.evaluate(() => app.open('?scene=menu'))
  await frames(page, 3)
}

async function census(page: Page) {
  const devtools = await page.context().newCDPSession(page)
  for (let i = 0; i < 3; i++) await devtools.send('HeapProfiler.collectGarbage')
  const { nodes, jsEventListeners } = await devtools.send('Memory.getDOMCounters')
  const inPage = await page.evaluate(() => ({
    worlds: visitedWorlds.filter((world) => world.deref()).length,
    textures: liveOnGpu.Texture.size,
    buffers: liveOnGpu.Buffer.size,
    framebuffers: liveOnGpu.Framebuffer.size,
  }))
  return { nodes, listeners: jsEventListeners, ...inPage }
}

test('a hundred scene changes leak no entities, listeners or textures', { timeout: 600_000 }, async () => {
  const page = await newPage({ reducedMotion: 'reduce', viewport: { width: 800, height: 400 } })
  await page.addInitScript(watchTheGpu)
  await page.goto('/?scene=menu')
  await waitForScene(page, 'menu')
  // Two rounds first, to load each scene's code and fill Pixi's pools.
  await tour(page, 2 * NAMES.length)
  await page.evaluate(() => void visitedWorlds.splice(0))
  const before = await census(page)
  await tour(page, Math.ceil(CHANGES / NAMES.length) * NAMES.length)
  const after = await census(page)

  expect(await page.evaluate(() => visitedWorlds.length)).toBeGreaterThanOrEqual(CHANGES / 2)
  expect(before.textures).toBeGreaterThan(0)
  expect(after).toEqual({ ...before, worlds: 0 })
})
