import { type Document, isCollection, isMap, isScalar, type Node, type ToStringOptions, visit } from 'yaml'

/** Characters that an object or a list of plain values may have and still go on one line. */
const SHORT = 70

/** How to print YAML so that it looks as this text does. Long lines are never folded. */
function layoutOf(text: string): ToStringOptions {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0
  return {
    indent: /^[^\s#-].*\n(?:\s*\n)*( +)[^\s-]/m.exec(text)?.[1].length ?? 2,
    indentSeq: count(/^( *)[^\s#-].*:\n\1- /gm) <= count(/^( *)[^\s#-].*:\n\1 +- /gm),
    flowCollectionPadding: count(/\{[^\s}]/g) <= count(/\{ /g),
    lineWidth: 0,
  }
}

/** The document as text, in the layout of the text that it came from. Keys are left changed, so it comes last. */
export function print(yaml: Document, model = ''): string {
  // Keys are read as text, and would now be quoted so as not to look like the numbers they were written as.
  visit(yaml, (role, node) => {
    if (role !== 'key' || !isScalar(node) || node.type?.startsWith('QUOTE')) return
    if (/^\d/.test(String(node.value)) && String(Number(node.value)) === node.value)
      node.value = Number(node.value)
  })
  return yaml.toString(layoutOf(model))
}

/** A value as new YAML nodes, with each short object or list of plain values on one line. */
export function createNode(yaml: Document, value: unknown): Node {
  const node = yaml.createNode(value, { aliasDuplicateObjects: false })
  visit(node, (role, each) => {
    // Bare, it would read as a merge.
    if (role === 'key' && isScalar(each) && each.value === '<<') each.type = 'QUOTE_DOUBLE'
    if (!isCollection(each)) return
    const values = isMap(each) ? each.items.map((pair) => pair.value) : each.items
    each.flow = values.every(isScalar) && JSON.stringify(each).length <= SHORT
  })
  return node
}
