import { chartOf } from '../../machine/compile/machine.ts'
import { isRecord } from '../../world/error.ts'
import { checkOptions } from '../../world/options.ts'
import { isOpaque } from '../analysis/chart-facts.ts'
import type { Bindings } from '../bindings/bindings.ts'
import type { FileSource } from '../files/decode.ts'
import { openDocument } from '../files/format.ts'
import { NEEDS } from './declared.ts'
import { buildMachine } from './load.ts'

const quoted = (text: string) => JSON.stringify(text)
const union = (members: readonly string[]) =>
  members.map((member) => `\n    | ${member}`).join('') || ' never'

const anyPathBelow = (path: string) =>
  `\`${quoted(path && `${path}.`)
    .slice(1, -1)
    .replace(/[`$]/g, '\\$&')}\${string}\``

/** The type of a context field, as far as its first value tells. */
function typeOf(value: unknown): string {
  if (value === null) return 'unknown'
  if (Array.isArray(value)) {
    const items = [...new Set(value.map(typeOf))]
    return `Array<${items.join(' | ') || 'unknown'}>`
  }
  if (!isRecord(value)) return typeof value
  const fields = Object.entries(value).map(([key, item]) => `${quoted(key)}: ${typeOf(item)}`)
  return fields.length === 0 ? 'Record<string, unknown>' : `{ ${fields.join('; ')} }`
}

/** `night-guard` gives `NightGuardFile`. */
function typeNameOf(id: string): string {
  const words = id.split(/[^\p{L}\d]+/u).map((word) => word.charAt(0).toUpperCase() + word.slice(1))
  const name = words.join('')
  return `${/^\p{L}/u.test(name) && name !== 'Machine' ? '' : 'The'}${name}File`
}

/**
 * TypeScript declarations for a machine file: one type, named after the machine's id. A source that is cast to it
 * gives `loadMachine` the file's paths and context, and makes it require each name that the file needs.
 */
export function writeTypes(source: FileSource, options: Pick<Bindings, 'file' | 'files'> = {}): string {
  checkOptions('writeTypes', options, ['file', 'files'])
  const { machine, usage } = buildMachine(openDocument(source, 'machine', options.file), {
    ...options,
    standIns: true,
  })
  const { states, context } = chartOf(machine, 'writeTypes')
  // Only the game knows what is inside a machine of its own.
  const unknown = states.filter(isOpaque)
  const paths = [...machine.paths.map(quoted), ...unknown.map(({ path }) => anyPathBelow(path))]
  const fields = [
    ...context.map(({ name, initial }) => `${quoted(name)}: ${typeOf(initial)}`),
    ...(unknown.length > 0 ? ['[field: string]: unknown'] : []),
  ]
  const needs = NEEDS.flatMap((table) => {
    const names = [...(usage.trusted.get(table) ?? [])].sort()
    return names.length === 0 ? [] : `  ${table}:${union(names.map(quoted))}`
  })
  return [
    '// Written by `bitstate types`. Run it again when the machine file changes.',
    'import type { MachineFile } from "bitstate/authoring"',
    '',
    `export type ${typeNameOf(machine.id)} = MachineFile<{`,
    `  paths:${union(paths)}`,
    fields.length === 0
      ? '  context: Record<never, never>'
      : `  context: {\n    ${fields.join('\n    ')}\n  }`,
    ...needs,
    ...(usage.trusted.has('files') ? ['  files: true'] : []),
    '}>',
    '',
  ].join('\n')
}
