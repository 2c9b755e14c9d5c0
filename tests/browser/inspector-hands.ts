import type { Page } from 'playwright-core'
import { setUpBrowser } from './harness.ts'
import type { Setup } from './inspector-game.ts'

export const TABS = ['Machines', 'Entity', 'Why', 'Messages', 'Control', 'Systems']
export const PATIENCE_MS = 45_000

export const inspectorOf = (page: Page) => page.getByRole('region', { name: 'Inspector' })
export const press = (page: Page, name: string | RegExp) =>
  inspectorOf(page).getByRole('button', { name, exact: true }).click()
export const openTab = (page: Page, name: string) => page.getByRole('tab', { name }).click()
export const sees = (page: Page, selector: string, text: string | RegExp) =>
  page.locator(selector).filter({ hasText: text }).first().waitFor()

/** The page's own rules, which must not reach in. The inspector's must not reach the button. */
const PAGE = '<!doctype html><style>* { color: red !important; font-size: 40px }</style><button>Play</button>'

export const start = (page: Page, setup: Setup) =>
  page.evaluate(`import('/tests/browser/inspector-game.ts').then((module) => {
    globalThis.game = module.startGame(${JSON.stringify(setup)})
  })`)

/** Call at the top of a test file. Gives the function that opens a page with the game of inspector-game.ts. */
export function setUpGames() {
  const { newPage } = setUpBrowser()
  return async (setup: Setup = {}): Promise<Page> => {
    const page = await newPage()
    page.setDefaultTimeout(PATIENCE_MS)
    await page.route('/game', (route) => route.fulfill({ contentType: 'text/html', body: PAGE }))
    await page.goto('/game')
    await start(page, setup)
    return page
  }
}

export const tickOf = (page: Page) => page.evaluate(() => game.bitstate.getTick(game.world))
export const checksumOf = (page: Page) => page.evaluate(() => game.bitstate.checksum(game.world))

export async function select(page: Page, eid: number): Promise<void> {
  await page.getByLabel('Entity id').fill(String(eid))
  await page.getByLabel('Entity id').press('Enter')
}
