import { programOf } from '../../tree/program.ts'
import type { Tree } from '../../tree/types.ts'
import { mermaidText } from '../files/mermaid.ts'

/** A tree as a Mermaid flowchart, with subtrees written out. Edges carry the children's order, or their weights. */
export function graphTree(tree: Tree): string {
  const lines = ['flowchart TD']
  for (const { index, kind, label, parent, children, weight } of programOf(tree, 'graphTree').nodes) {
    const isDecorator = children.length > 0 && !/sequence|selector|parallel|choose/i.test(kind)
    const [open, close] =
      kind === 'subtree'
        ? ['[[', ']]']
        : isDecorator
          ? ['{{', '}}']
          : children.length > 0
            ? '[]'
            : ['([', '])']
    lines.push(`  n${index}${open}"${mermaidText(label)}"${close}`)
    if (parent === null) continue
    const siblings = parent.children
    let text = siblings.length > 1 ? `${siblings.findIndex((sibling) => sibling.index === index) + 1}` : ''
    if (parent.kind === 'choose') text = `weight ${typeof weight === 'number' ? weight : weight.name || '?'}`
    lines.push(`  n${parent.index} -->${text && `|"${mermaidText(text)}"|`} n${index}`)
  }
  return `${lines.join('\n')}\n`
}
