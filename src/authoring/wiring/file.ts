import { Document, visit } from 'yaml'
import { Problems } from '../../machine/define/problems.ts'
import { checkOptions } from '../../world/options.ts'
import {
  checkedFormat,
  type FileSource,
  type Format,
  headerOf,
  type LocatedDocument,
  mermaidText,
  openDocument,
} from '../files/index.ts'
import { checkWiring, type Wiring } from './check.ts'
import { builtInNamed, type NodeKind, requireKinds } from './kind.ts'

function read(document: LocatedDocument, kinds: readonly NodeKind[] | null) {
  const problems = new Problems()
  const wiring = checkWiring(document.value, kinds, problems)
  document.refuse(problems.found)
  return wiring
}

/** Reads a wiring from JSON or YAML, checking it against the game's `kinds` if given. Throws a `FileError`. */
export function loadWiring(
  source: FileSource,
  options: { kinds?: readonly NodeKind<never>[]; file?: string } = {},
): Wiring {
  checkOptions('loadWiring', options, ['kinds', 'file'])
  const { kinds, file } = options
  if (kinds !== undefined) requireKinds('loadWiring', kinds)
  const document = openDocument(source, 'wiring', file)
  read(document, kinds ?? null)
  const { bitstate: _, nodes, wires, ...rest } = document.value
  const given = Object.entries(rest).filter(([, value]) => value !== null)
  return { ...Object.fromEntries(given), nodes: nodes ?? {}, wires: wires ?? [] } as Wiring
}

/** A wiring as the text of a file: YAML by default. */
export function writeWiring(wiring: Wiring, options: { format?: 'yaml' | 'json' } = {}): string {
  checkOptions('writeWiring', options, ['format'])
  const format = checkedFormat('writeWiring', options.format)
  const value = { bitstate: headerOf('wiring'), ...wiring }
  if (format === 'json') return `${JSON.stringify(value, null, 2)}\n`
  const document = new Document(value, { aliasDuplicateObjects: false })
  visit(document, {
    // One line for each kind, node and wire.
    Map(_, map, ancestors) {
      map.flow = ancestors.length > 3
    },
  })
  return document.toString({ lineWidth: 0 })
}

export const wiringFormat: Format = {
  check(document) {
    const { nodes, wires } = read(document, null)
    const [fed, heard] = [new Set(wires.map(({ to }) => to)), new Set(wires.map(({ from }) => from))]
    const warnings = new Problems()
    for (const node of nodes.filter(({ kindName }) => builtInNamed(kindName))) {
      if (!heard.has(node))
        warnings.add(['nodes', node.name], 'no wire leaves this node, so it has no effect.')
      else if (!fed.has(node))
        warnings.add(['nodes', node.name], 'no wire reaches this node, so it never changes.')
    }
    return document.locate(warnings.found, 'warning')
  },

  graph(document) {
    const { nodes, wires } = read(document, null)
    const ids = new Map(nodes.map((node, i) => [node, `n${i}`]))
    const lines = [
      ...nodes.map((node) => {
        const detail = [node.kindName, ...Object.values(node.settings)].join(' ')
        return `${ids.get(node)}["${mermaidText(node.name)}<br>${mermaidText(detail)}"]`
      }),
      ...wires.map(
        ({ from, output, to, input }) =>
          `${ids.get(from)} -->|"${mermaidText(`${output} to ${input}`)}"| ${ids.get(to)}`,
      ),
    ]
    return `${['flowchart LR', ...lines].join('\n  ')}\n`
  },
}
