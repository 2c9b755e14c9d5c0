// Reading and writing the files that a command names. Every failure is a `BitstateError` of one line.
import {
  accessSync,
  constants,
  fstatSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { basename, dirname, join, resolve, sep } from 'node:path'
import { getSystemErrorMap } from 'node:util'
import { BitstateError } from 'bitstate'

/** The system's words for an error, such as "no space left on device". */
export function reasonOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException
  return getSystemErrorMap().get(errno)?.[1] ?? message
}

function attempt<Value>(verb: string, path: string, action: () => Value): Value {
  try {
    return action()
  } catch (cause) {
    throw new BitstateError(`cannot ${verb} ${path}: ${reasonOf(cause)}`, { cause })
  }
}

export function readBytes(path: string, maxBytes: number): Uint8Array {
  return attempt('read', path, () => {
    if (statSync(path).size > maxBytes)
      throw new Error(`it is over ${maxBytes.toLocaleString('en')} bytes long`)
    return readFileSync(path)
  })
}

const statOf = (path: string): Stats | undefined => statSync(path, { throwIfNoEntry: false })

/** Where a path leads through any links, whether or not a file is there yet. */
function locate(path: string): string {
  if (statOf(path)) return realpathSync(path)
  const parent = locate(dirname(path))
  const isLink = lstatSync(path, { throwIfNoEntry: false }) !== undefined
  return isLink ? locate(resolve(parent, readlinkSync(path))) : join(parent, basename(path))
}

/** A device or a pipe, which is written to and cannot be replaced. */
const isStream = (stats?: Stats) => stats !== undefined && !stats.isFile() && !stats.isDirectory()

/** Throws unless a file can be put there. Returns its location, or undefined for a stream. */
function checkWritable(path: string): string | undefined {
  if (path === '') throw new Error('the path is empty')
  const stats = statOf(path)
  if (stats?.isDirectory() || path.endsWith(sep)) throw new Error('it is a directory')
  if (stats) accessSync(path, constants.W_OK)
  if (isStream(stats)) return undefined
  const { dev, ino } = fstatSync(1)
  if (stats?.dev === dev && stats.ino === ino) throw new Error('the standard output goes there too')
  const location = locate(path)
  let folder = dirname(location)
  while (!statOf(folder)) folder = dirname(folder)
  accessSync(folder, constants.W_OK)
  return location
}

type Named = readonly (readonly [flag: string, path: string | undefined])[]

/** Before any work is done: throws if an output cannot be written, or has the path of another or of an input. */
export function checkOutputs(outputs: Named, inputs: Named = []): void {
  const taken: [flag: string, location: string][] = []
  for (const [flag, path] of inputs) if (path && statOf(path)?.isFile()) taken.push([flag, locate(path)])
  for (const [flag, path] of outputs) {
    if (path === undefined) continue
    const location = attempt('write', path, () => checkWritable(path)) ?? resolve(path)
    const overlaps = (other: string) =>
      (location + sep).startsWith(other + sep) || other.startsWith(location + sep)
    const clash = taken.find(([, other]) => overlaps(other))
    if (clash) throw new BitstateError(`${clash[0]} and ${flag} both use ${path}; give each its own path`)
    taken.push([flag, location])
  }
}

type Contents = string | Uint8Array | Iterable<string> | AsyncIterable<string>

const unfinished = new Set<string>()

/** The files that would be left unwritten if the process ended now. */
export const listUnfinished = (): string[] => [...unfinished]

/**
 * Writes each file beside its path, and moves them into place only once all are whole. So an error or Ctrl-C
 * leaves whatever was there before. An error that the contents throw passes through as it is.
 */
export async function writeFiles(
  ...files: readonly (readonly [path: string, contents: Contents])[]
): Promise<void> {
  if (files.length === 0) return
  const [[path, contents], ...rest] = files
  // The library would take a short write, as on a full disk, for a whole one. `writeFile` does not.
  const fill = (target: string) => writeFile(target, contents).then(() => writeFiles(...rest))
  unfinished.add(path)
  try {
    if (isStream(statOf(path))) return await fill(path)
    const { default: writeFileAtomic } = await import('write-file-atomic')
    const location = locate(path)
    await mkdir(dirname(location), { recursive: true })
    await writeFileAtomic(location, '', { tmpfileCreated: fill })
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).syscall === undefined) throw cause
    throw new BitstateError(`cannot write ${path}: ${reasonOf(cause)}`, { cause })
  } finally {
    unfinished.delete(path)
  }
}
