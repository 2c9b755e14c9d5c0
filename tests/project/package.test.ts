import { execSync } from 'node:child_process'
import { posix } from 'node:path'
import { expect, test } from 'vitest'
import { linksOf, ROOT } from './sources.ts'

const LIST = 'npm pack --dry-run --json --ignore-scripts --foreground-scripts=false'
const packed = JSON.parse(execSync(LIST, { cwd: ROOT, encoding: 'utf8' }))[0].files.map(({ path }) => path)
const isPacked = (path) => packed.some((file) => file === path || file.startsWith(posix.join(path, '/')))

test.each(packed.filter((file) => file.endsWith('.md')))(
  'the links of %s stay inside the package',
  (page) => {
    expect(linksOf(page).filter((path) => !isPacked(path))).toEqual([])
  },
)

test('the examples are packed without what installing and building them leaves', () => {
  expect(packed).toContain('examples/tower-defence/README.md')
  expect(packed.filter((file) => /\/(node_modules\/|dist\/|package-lock\.json)/.test(file))).toEqual([])
})
