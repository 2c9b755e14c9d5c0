import { accessSync, constants, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core'
import { createServer } from 'vite'
import { afterAll, afterEach, beforeAll, expect } from 'vitest'
import type { App } from '../../scenes/app/app.ts'

declare global {
  /** The running app, in a page opened by the harness. */
  var app: App
}

const ROOT = fileURLToPath(new URL('../..', import.meta.url))
const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
]
/** WebGL is drawn in software here, and Vite bundles the dependencies on the first request. */
const PATIENCE_MS = 90_000
const DESKTOP = { width: 1280, height: 800 }
export const PHONE = { width: 390, height: 780 }

function findChromium(): string {
  for (const folder of (process.env.PATH ?? '').split(delimiter)) {
    const path = join(folder, 'chromium')
    try {
      accessSync(path, constants.X_OK)
      return path
    } catch {}
  }
  throw new Error('The browser tests need `chromium` on PATH. On Debian: apt-get install chromium')
}

/** Serves the repository on a free local port, with no reloading when a file changes. */
async function startServer(): Promise<{ origin: string; close(): Promise<void> }> {
  // A cache of its own, since a second Vite that rebuilds a shared one breaks the pages of the first.
  const cacheDir = mkdtempSync(join(tmpdir(), 'bitstate-vite-'))
  const server = await createServer({
    root: ROOT,
    cacheDir,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
  })
  await server.listen()
  return {
    origin: new URL(server.resolvedUrls?.local[0] ?? '').origin,
    async close() {
      await server.close()
      rmSync(cacheDir, { recursive: true, force: true })
    },
  }
}

export const launchChromium = (flags: readonly string[] = []) =>
  chromium.launch({ executablePath: findChromium(), args: [...FLAGS, ...flags] })

/** Waits until the named scene is alone on screen and has faded in. Fails at once if the app could not open it. */
export async function waitForScene(page: Page, name: string): Promise<void> {
  const outcome = await page.waitForFunction((wanted) => {
    const notice = document.querySelector('.notice')?.textContent
    if (notice?.includes(`open “${wanted}”`)) return notice
    const scenes = globalThis.app?.scenes
    const isAlone = scenes?.stack.length === 1 && scenes.stack[0].name === wanted
    return isAlone && scenes.fade === 0 && !scenes.loading
  }, name)
  const notice = await outcome.jsonValue()
  if (typeof notice === 'string') throw new Error(notice)
}

/** For a test that looks at no stage: WebGL in software makes every click wait for slow frames. */
const SKIP_DRAWING = `for (const call of ['drawElements', 'drawArrays', 'clear', 'blitFramebuffer']) {
  WebGL2RenderingContext.prototype[call] = () => {}
}`

/** Waits for `count` frames to be drawn. */
export function frames(page: Page, count: number): Promise<void> {
  return page.evaluate(async (left) => {
    for (let i = 0; i < left; i++) await new Promise(requestAnimationFrame)
  }, count)
}

/**
 * Call at the top of a test file. One server and one browser serve the file. Pages close after each test, which
 * fails on any uncaught error or console.error that it has not taken with `takeErrors`.
 */
export function setUpBrowser(flags: readonly string[] = []) {
  let server: Awaited<ReturnType<typeof startServer>> | undefined
  let browser: Browser | undefined
  const errors: string[] = []

  beforeAll(async () => {
    server = await startServer()
    browser = await launchChromium(flags)
  })
  afterEach(async () => {
    const seen = errors.slice()
    for (const context of browser?.contexts() ?? []) await context.close()
    errors.length = 0
    expect(seen, 'errors in the page').toEqual([])
  })
  afterAll(async () => {
    await browser?.close()
    await server?.close()
  })

  /** A blank page on which `goto` takes paths, for a test that must prepare before anything loads. */
  async function newPage(options: BrowserContextOptions = {}): Promise<Page> {
    if (!browser || !server) throw new Error('Open pages inside a test.')
    const page = await browser.newPage({ baseURL: server.origin, viewport: DESKTOP, ...options })
    page.setDefaultTimeout(PATIENCE_MS)
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message))
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    // As text, because Vitest rewrites the dynamic imports of any function in a test.
    await page.addInitScript(`addEventListener('DOMContentLoaded', async () => {
      const main = document.querySelector('script[src*="scenes/main.ts"]')
      if (main) globalThis.app = (await import(main.src)).app
    })`)
    return page
  }

  return {
    newPage,
    /** Opens `/?scene=NAME`, with more of the query in `rest` (such as '&seed=7'), and waits for the scene. */
    async openScene(name: string, rest = '', options?: BrowserContextOptions): Promise<Page> {
      const page = await newPage(options)
      await page.goto(`/?scene=${name}${rest}`)
      await waitForScene(page, name)
      return page
    },
    /** As `openScene`, but the scene is paused and its stage is never painted. */
    async openUndrawn(name: string, rest = '', options?: BrowserContextOptions): Promise<Page> {
      const page = await newPage({ reducedMotion: 'reduce', ...options })
      await page.addInitScript(SKIP_DRAWING)
      await page.goto(`/?scene=${name}${rest}`)
      await waitForScene(page, name)
      await page.evaluate(() => void Object.assign(app.kit?.loop ?? {}, { paused: true }))
      return page
    },
    takeErrors: () => errors.splice(0),
  }
}
