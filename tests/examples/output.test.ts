import { dirname, join } from 'node:path'
import { format } from 'node:util'
import { expect, test, vi } from 'vitest'
import { filesIn, ROOT, read } from '../project/sources.ts'

test.each(filesIn('examples', /\/expected\.txt$/).map(dirname))(
  '%s prints its expected.txt',
  async (folder) => {
    let printed = ''
    const log = vi.spyOn(console, 'log').mockImplementation((...values) => {
      printed += `${format(...values)}\n`
    })
    await import(join(ROOT, folder, 'main.ts')).finally(() => log.mockRestore())
    expect(printed).toBe(read(`${folder}/expected.txt`))
  },
)
