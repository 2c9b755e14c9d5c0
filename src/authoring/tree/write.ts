import { stringify } from 'yaml'
import { isEventDefinition } from '../../events/define.ts'
import { isTree, programOf } from '../../tree/program.ts'
import type { Tree } from '../../tree/types.ts'
import { BitstateError, isRecord, shown } from '../../world/error.ts'
import { checkOptions } from '../../world/options.ts'
import { checkedFormat, headerOf } from '../files/format.ts'
import { documents } from './load.ts'

/**
 * A tree as the text of a file. One that was loaded comes back as it was written, comments included, unless
 * `format` differs. One defined in code is YAML by default, and must give its hooks by name.
 */
export function writeTree(tree: Tree, options: { format?: 'yaml' | 'json' } = {}): string {
  programOf(tree, 'writeTree')
  checkOptions('writeTree', options, ['format'])
  const format = checkedFormat('writeTree', options.format)
  const document = documents.get(tree)
  if (document && (format === undefined || (format === 'json') === isJson(document.text)))
    return document.text
  const value = {
    bitstate: headerOf('tree'),
    ...(document?.value ?? (plain(tree, tree.config, []) as object)),
  }
  return format === 'json' ? `${JSON.stringify(value, null, 2)}\n` : stringify(value)
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}

/** Events and other trees are written by name, for the host to give again on loading. */
function plain(tree: Tree, value: unknown, path: readonly string[]): unknown {
  if (isEventDefinition(value)) return value.name
  if (isTree(value)) return value.id
  if (Array.isArray(value)) return value.map((item, i) => plain(tree, item, [...path, `${i}`]))
  if (isRecord(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value))) {
    const entries = Object.entries(value).filter(([, item]) => item !== undefined)
    return Object.fromEntries(entries.map(([key, item]) => [key, plain(tree, item, [...path, key])]))
  }
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
    return value
  const remedy =
    typeof value === 'function' ? 'Put it in the implementations and use its name' : 'Use plain data'
  throw new BitstateError(
    `writeTree: ${path.join('.')} of tree "${tree.id}" is ${shown(value)}, which a file cannot hold. ${remedy}.`,
  )
}
