import { closeSync, mkdirSync, openSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { getSystemErrorMap } from 'node:util'

/** Characters held back before a write. */
const BUFFER_SIZE = 1 << 20

function attempt<Value>(verb: string, path: string, action: () => Value): Value {
  try {
    return action()
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException
    throw new Error(`cannot ${verb} ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`, {
      cause: error,
    })
  }
}

export function readBytes(path: string, maxBytes: number): Uint8Array {
  return attempt('read', path, () => {
    if (statSync(path).size > maxBytes)
      throw new Error(`it is over ${maxBytes.toLocaleString('en')} bytes long`)
    return readFileSync(path)
  })
}

/** Creates the file at once, so that a bad path fails before any match is played. Writes are synchronous. */
export function createFile(path: string) {
  const file = attempt('write', path, () => {
    mkdirSync(dirname(path), { recursive: true })
    return openSync(path, 'w')
  })
  let held = ''
  const write = (data: string | Uint8Array) => attempt('write', path, () => writeFileSync(file, data))
  return {
    write,
    /** For many small pieces. `close` writes what is left. */
    append(text: string): void {
      held += text
      if (held.length < BUFFER_SIZE) return
      write(held)
      held = ''
    },
    close(): void {
      write(held)
      closeSync(file)
    },
  }
}
