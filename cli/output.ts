// The standard output of every command. If it cannot be written, the process ends with one line and status 1.
import { fstatSync, writeFileSync } from 'node:fs'
import { Writable } from 'node:stream'
import { listUnfinished, reasonOf } from './files.ts'

function giveUp(error: unknown): never {
  const unwritten = listUnfinished().join(' and ')
  // A reader that has seen enough, such as `head`, closes the pipe. That is no failure unless a file is lost by it.
  if ((error as NodeJS.ErrnoException).code === 'EPIPE' && !unwritten) process.exit()
  const loss = unwritten && `, so ${unwritten} was not written`
  process.stderr.write(`error: cannot write the output: ${reasonOf(error)}${loss}\n`)
  process.exit(1)
}

/** Node's own stream to a file takes a short write, as on a full disk, for a whole one. */
const toFile = new Writable({
  write(chunk, _encoding, done) {
    try {
      writeFileSync(1, chunk)
    } catch (error) {
      giveUp(error)
    }
    done()
  },
})

const stats = fstatSync(1)
const isFile = stats.isFile() || (stats.isCharacterDevice() && !process.stdout.isTTY)

export const output: Writable = isFile ? toFile : process.stdout
process.stdout.on('error', giveUp)

/** Writes a line. */
export function print(text: string): void {
  output.write(`${text}\n`)
}
