import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { BitstateError, shown } from '../../world/error.ts'
import { FileError } from './problem.ts'

/** The most that a file may hold: 4 MB. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024

/** JSON or YAML: its text, or its bytes in UTF-8 or, after a byte order mark, UTF-16. */
export type FileSource = string | Uint8Array | ArrayBuffer

/**
 * A file's text, without a byte order mark and with `\n` for each line end. Throws a `FileError` if it is over
 * 4 MB or in another encoding. `file` is its name in errors.
 */
export function decodeFile(source: FileSource, file = 'file'): string {
  const refuse = (before: string, message: string) => {
    const at = before.length
    const [line, column] = [before.split('\n').length, at - before.lastIndexOf('\n')]
    return new FileError([{ severity: 'error', file, line, column, range: [at, at + 1], path: [], message }])
  }
  if (isTooLarge(source)) throw refuse('', 'the file is over 4 MB. Split it into several.')
  const decoded = typeof source === 'string' ? source : legacyHookDecode(source)
  const text = decoded.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n')
  const garbled = decoded === source ? -1 : text.search(/[\0\uFFFD]/)
  if (garbled >= 0) throw refuse(text.slice(0, garbled), 'this is not UTF-8 text. Save the file as UTF-8.')
  return text
}

function isTooLarge(source: FileSource): boolean {
  if (typeof source === 'string') {
    return source.length > MAX_FILE_BYTES || new TextEncoder().encode(source).length > MAX_FILE_BYTES
  }
  if (typeof source?.byteLength === 'number') return source.byteLength > MAX_FILE_BYTES
  throw new BitstateError(
    `Expected the text or the bytes of a file, but got ${shown(source)}. For a parsed one, use JSON.stringify.`,
  )
}
