import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { format } from 'node:util'
import { afterAll, expect, test, vi } from 'vitest'
import { filesIn, linksOf, ROOT, read } from './sources.ts'

const PAGES = ['README.md', ...filesIn('docs', /\.md$/)]
const SCRATCH = join(ROOT, 'tests/project/.samples')
afterAll(() => rmSync(SCRATCH, { recursive: true, force: true }))

// A block marked `ts` is a whole program, and a comment after console.log is the line that it prints.
const samples = PAGES.flatMap((page) =>
  [...read(page).matchAll(/^```ts\n([\s\S]*?)^```/gm)].map(([, code], i) => ({ page, number: i + 1, code })),
)

test.each(samples)('sample $number of $page runs and prints what it says', async ({ page, number, code }) => {
  const file = join(SCRATCH, `${page.replace(/\W/g, '-')}-${number}.ts`)
  mkdirSync(SCRATCH, { recursive: true })
  writeFileSync(file, code)
  const printed = []
  const log = vi
    .spyOn(console, 'log')
    .mockImplementation((...values) => printed.push(...format(...values).split('\n')))
  await import(file).finally(() => log.mockRestore())
  const promised = [...code.matchAll(/console\.log\(.*\) \/\/ (.*)$/gm)].map(([, line]) => line)
  expect(printed.filter((line) => promised.includes(line))).toEqual(expect.arrayContaining(promised))
})

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  expect(linksOf(page).filter((path) => !existsSync(join(ROOT, path)))).toEqual([])
})

test('the README links to every page', () => {
  expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([])
})
