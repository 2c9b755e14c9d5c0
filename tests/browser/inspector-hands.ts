import type { Page } from 'playwright-core'

export const TABS = ['Machines', 'Entity', 'Why', 'Messages', 'Control', 'Systems']
export const PATIENCE_MS = 45_000

export const inspectorOf = (page: Page) => page.getByRole('region', { name: 'Inspector' })
export const press = (page: Page, name: string | RegExp) =>
  inspectorOf(page).getByRole('button', { name, exact: true }).click()
export const openTab = (page: Page, name: string) => page.getByRole('tab', { name }).click()
export const sees = (page: Page, selector: string, text: string | RegExp) =>
  page.locator(selector).filter({ hasText: text }).first().waitFor()
