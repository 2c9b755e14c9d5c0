// The files that the editor may read and write: those named, and the machine files in the folders named.
import { lstatSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { BitstateError } from 'bitstate'
import { decodeFile, MAX_FILE_BYTES } from 'bitstate/authoring'
import { checkOutputs, readBytes, reasonOf, writeFiles } from '../files.ts'
import type { DiskFile, Save } from './protocol.ts'

const EXTENSION = /\.(ya?ml|json)$/i
/** The text is searched and not parsed, so that a file with a syntax error is listed too. */
const MACHINE_SIGN = /\bbitstate["']?\s*:\s*["']?machine\/|(^|[\s{,])["']?states["']?\s*:/
const OTHER_KIND = /\bbitstate["']?\s*:\s*["']?(tree|wiring)\//
const BYTE_ORDER_MARK = Buffer.from('\uFEFF')

/** For a path that the command was not given. */
export class OutOfBounds extends BitstateError {}

const nameOf = (path: string) => relative('.', path).split(sep).join('/')
const isSkipped = (entry: string) => entry.startsWith('.') || entry === 'node_modules'
const exists = (path: string) => lstatSync(path, { throwIfNoEntry: false }) !== undefined

/** Follows no link to a folder. One that cannot be read holds nothing. */
function* walk(folder: string): Generator<string> {
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (isSkipped(entry.name)) continue
      if (entry.isDirectory()) yield* walk(join(folder, entry.name))
      else if (EXTENSION.test(entry.name)) yield join(folder, entry.name)
    }
  } catch {}
}

export class Workspace {
  /** As they were named, and with every link resolved as it was at the start. */
  private readonly files: { path: string; location: string }[] = []
  private readonly folders: { path: string; location: string }[] = []
  /** The name of each machine file that has been seen. It stays listed whatever is later saved in it. */
  private readonly listed = new Set<string>()
  /** When each other file was last changed, so that it is not read again. */
  private readonly passedOver = new Map<string, number>()

  constructor(paths: readonly string[]) {
    for (const path of paths) {
      try {
        const stats = statSync(path)
        if (!stats.isDirectory() && !stats.isFile()) throw new Error('it is not a file or a folder')
        ;(stats.isFile() ? this.files : this.folders).push({ path, location: realpathSync(path) })
      } catch (cause) {
        throw new BitstateError(`cannot read ${path}: ${reasonOf(cause)}`, { cause })
      }
    }
    for (const { path } of this.files) {
      const { text, problem } = this.read(nameOf(path))
      if (text === null) throw new BitstateError(problem)
      const kind = OTHER_KIND.exec(text)?.[1]
      if (kind) throw new BitstateError(`${path} is a ${kind} file, and the editor edits machines.`)
      this.listed.add(nameOf(path))
    }
  }

  get folderNames(): string[] {
    return this.folders.map(({ path }) => nameOf(path)).map((name) => name && `${name}/`)
  }

  list(): DiskFile[] {
    for (const { path } of this.folders) {
      for (const name of Array.from(walk(path), nameOf)) {
        if (!this.listed.has(name) && this.isMachine(name)) this.listed.add(name)
      }
    }
    return [...this.listed].sort().map((name) => this.read(name))
  }

  /** Writes the file if it still holds `base`, with the line ends and the byte order mark that it had. */
  async save({ name, text, base }: Save): Promise<{ isSaved: boolean; file: DiskFile }> {
    const location = this.locate(name)
    const isThere = exists(location)
    if (isThere && !this.listed.has(name) && !this.isMachine(name))
      throw new OutOfBounds(`${name} exists, and is not a machine file.`)
    const file = this.read(name)
    if (isThere && file.text === null) throw new BitstateError(file.problem)
    if (file.text !== base) return { isSaved: false, file }
    const old = Buffer.from(isThere ? readBytes(location, MAX_FILE_BYTES) : [])
    const mark = old.subarray(0, 3).equals(BYTE_ORDER_MARK) ? '\uFEFF' : ''
    const plain = decodeFile(text, name)
    checkOutputs([[name, location]])
    await writeFiles([location, mark + (old.includes('\r\n') ? plain.replaceAll('\n', '\r\n') : plain)])
    this.listed.add(name)
    return { isSaved: true, file: this.read(name) }
  }

  /** Where a name leads. It is asked afresh for each use, as a file may have been replaced by a link. */
  private locate(name: string): string {
    const path = resolve(name)
    let location = ''
    try {
      location = exists(path) ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path))
    } catch {}
    const isInside = (folder: { location: string }) => {
      const below = relative(folder.location, location)
      return EXTENSION.test(location) && !isAbsolute(below) && !below.split(sep).some(isSkipped)
    }
    const isNamed = this.files.some((file) => file.location === location) || this.folders.some(isInside)
    if (isNamed && (!exists(location) || statSync(location).isFile())) return location
    throw new OutOfBounds(`${name} is not a YAML or JSON file inside the paths that the editor was given.`)
  }

  private read(name: string): DiskFile {
    let location = resolve(name)
    try {
      location = this.locate(name)
      return { name, location, text: decodeFile(readBytes(location, MAX_FILE_BYTES), name) }
    } catch (error) {
      if (!(error instanceof BitstateError)) throw error
      return { name, location, text: null, problem: error.message }
    }
  }

  private isMachine(name: string): boolean {
    try {
      const location = this.locate(name)
      const { mtimeMs } = statSync(location)
      if (this.passedOver.get(name) === mtimeMs) return false
      this.passedOver.set(name, mtimeMs)
      // Read loosely, so that a machine in a wrong encoding is listed with its problem.
      const text = Buffer.from(readBytes(location, MAX_FILE_BYTES)).toString().replaceAll('\0', '')
      const isMachine = MACHINE_SIGN.test(text) && !OTHER_KIND.test(text)
      if (isMachine) this.passedOver.delete(name)
      return isMachine
    } catch {
      return false
    }
  }
}
