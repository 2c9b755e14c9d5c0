// The editor's controls, as a designer finds them.
import type { Locator, Page } from 'playwright-core'

export const box = (page: Page, path: string) => page.locator(`.state[data-path=${JSON.stringify(path)}]`)
export const title = (page: Page, path: string) => box(page, path).locator('.name')
export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
export const field = (page: Page, label: string) =>
  page.locator('.properties').getByLabel(label, { exact: true })
export const pick = (page: Page, label: string, option: string) =>
  field(page, label).selectOption({ label: option })
export const countIn = async (page: Page, path: string) =>
  Number(await box(page, path).locator('.count').innerText())
export const problems = (page: Page) => page.locator('.problems').innerText()

export async function enter(page: Page, label: string, text: string): Promise<void> {
  await field(page, label).fill(text)
  await page.keyboard.press('Enter')
}

export async function drag(page: Page, from: Locator, to: Locator): Promise<void> {
  await from.hover()
  await page.mouse.down()
  const { x = 0, y = 0, width = 0, height = 0 } = (await to.boundingBox()) ?? {}
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 4 })
  await page.mouse.up()
}
