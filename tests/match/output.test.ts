import { once } from 'node:events'
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { writeFiles } from '../../cli/files.ts'
import { bitstate, MAIN, path, run, start, write } from './command.ts'

const OLD = 'an earlier result\n'

/** A folder that holds one earlier result, and a check that it still holds just that. */
function earlier(name: string) {
  mkdirSync(path(name))
  const file = write(`${name}/season.csv`, OLD)
  const expectUntouched = () => {
    expect(readFileSync(file, 'utf8')).toBe(OLD)
    expect(readdirSync(path(name))).toEqual(['season.csv'])
  }
  return { file, expectUntouched }
}

const inShell = (script: string, ...args: string[]) =>
  run('sh', ['-c', script, 'sh', process.execPath, ...MAIN, ...args])

test('a refused flag leaves an earlier file as it was', async () => {
  const { file, expectUntouched } = earlier('refused')
  expect((await bitstate('match', '--spadl', file, '--record', path('refused'))).code).toBe(1)
  expectUntouched()
})

test('so does Ctrl-C in the middle of a batch', async () => {
  const { file, expectUntouched } = earlier('interrupted')
  const child = start('match', '--matches', '50', '--workers', '1', '--spadl', file)
  await once(child.stdout, 'data')
  child.kill('SIGINT')
  await once(child, 'close')
  expectUntouched()
})

test('a closed pipe that cuts an export short is an error', async () => {
  const { file, expectUntouched } = earlier('piped')
  const child = start('match', '--matches', '50', '--workers', '1', '--spadl', file)
  child.stdout.destroy()
  const [errors, [code]] = await Promise.all([text(child.stderr), once(child, 'close')])
  expect([code, errors]).toEqual([
    1,
    `error: cannot write the output: broken pipe, so ${file} was not written\n`,
  ])
  expectUntouched()
})

test('a file that fills the disk part way is an error, and replaces nothing', async () => {
  const { file, expectUntouched } = earlier('full')
  // The limit is on any file's size, in blocks, so the loader must not write its cache.
  const { code, stderr } = await inShell('ulimit -f 8; TSX_DISABLE_CACHE=1 "$@"', 'match', '--spadl', file)
  expect([code, stderr]).toEqual([1, `error: cannot write ${file}: file too large\n`])
  expectUntouched()
})

test.runIf(existsSync('/dev/full')).each([['run', 'door'], ['--help']])(
  '%s to a full disk is an error',
  async (...args) => {
    expect(await inShell('"$@" > /dev/full', ...args)).toMatchObject({
      code: 1,
      stderr: 'error: cannot write the output: no space left on device\n',
    })
  },
)

test.each([
  [['run', 'door', '--seed', '1', '--seed=2'], "error: option '--seed <S>' is given twice\n"],
  [['match', '--spadl', '--json'], "error: option '--spadl <file>' needs a value before --json\n"],
])('%j is refused', async (args, stderr) => {
  expect(await bitstate(...args)).toEqual({ code: 1, stdout: '', stderr })
})

test('of several files, none is replaced unless all are whole', async () => {
  const { file, expectUntouched } = earlier('pair')
  function* failing() {
    yield 'a start'
    throw new Error('no end')
  }
  await expect(writeFiles([file, 'new'], [path('pair/other.csv'), failing()])).rejects.toThrow('no end')
  expectUntouched()
})

test('a link is written through, even to a file that is not there yet', async () => {
  symlinkSync('later/target.csv', path('link.csv'))
  await writeFiles([path('link.csv'), 'new'])
  expect(lstatSync(path('link.csv')).isSymbolicLink()).toBe(true)
  expect(readFileSync(path('later/target.csv'), 'utf8')).toBe('new')
})
