import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { BitstateError } from 'bitstate'

/** Runs a module of the user's and gives its exports. It may be TypeScript, which Node 20 cannot import. */
export async function importModule(path: string): Promise<Record<string, unknown>> {
  if (!existsSync(path)) throw new BitstateError(`cannot load ${path}: no such file or directory`)
  const { createJiti } = await import('jiti')
  const jiti = createJiti(import.meta.url, { fsCache: false, interopDefault: false })
  try {
    return await jiti.import(resolve(path))
  } catch (cause) {
    const reason = String(cause instanceof Error ? cause.message : cause).replace(/\s*\n\s*/g, ' ')
    throw new BitstateError(`cannot load ${path}: ${reason}`, { cause })
  }
}
