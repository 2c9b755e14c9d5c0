import { BitstateError } from 'bitstate'
import { type Bindings, listNames, type Names } from 'bitstate/authoring'
import { importModule } from '../import-module.ts'

/** The names in the module of `--bindings`, which exports what the game gives to `loadMachine`. */
export async function importNames(path: string): Promise<Names> {
  const exported = await importModule(path)
  const bindings = exported.bindings ?? exported.default
  if (bindings === undefined) {
    throw new BitstateError(`${path} must export the game's bindings, as "bindings" or as its default.`)
  }
  try {
    return listNames(bindings as Bindings)
  } catch (cause) {
    throw cause instanceof BitstateError ? new BitstateError(`${path}: ${cause.message}`, { cause }) : cause
  }
}
