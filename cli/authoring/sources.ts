// What the commands give to the loader: a file's bytes, the files that it uses, and the game's names.
import { createReadStream, readFileSync, statSync } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { type Bindings, createStandIns, FileError, MAX_FILE_BYTES } from 'bitstate/authoring'
import { reasonOf } from '../files.ts'
import { importNames } from './bindings.ts'

/** Reads one byte past the limit at most, which is enough for a larger file or a pipe to be refused. */
export async function readSource(file: string): Promise<Uint8Array> {
  try {
    return await buffer(createReadStream(file, { end: MAX_FILE_BYTES }))
  } catch (error) {
    const message = `cannot read the file: ${reasonOf(error)}.`
    throw new FileError([{ severity: 'error', file, line: 1, column: 1, range: [0, 0], path: [], message }])
  }
}

/** A file names this path, so it is not opened unless it is an ordinary file. */
export function readUsed(path: string): Uint8Array {
  try {
    const stats = statSync(path)
    if (!stats.isFile()) throw new Error('it is not a file')
    if (stats.size > MAX_FILE_BYTES) throw new Error('it is over 4 MB')
    return readFileSync(path)
  } catch (cause) {
    throw new Error(`${reasonOf(cause)}.`, { cause })
  }
}

/** With no module, the game's names are taken on trust. */
export async function bindingsFor(module: string | undefined): Promise<Bindings> {
  const names = module === undefined ? { standIns: true } : createStandIns(await importNames(module))
  return { ...names, files: readUsed }
}
