import { DRAWING, LIST_KINDS } from '../../tree/nodes.ts'
import { type Node, programOf } from '../../tree/program.ts'
import type { Tree } from '../../tree/types.ts'
import { mermaidText } from '../files/mermaid.ts'

/** A tree as a Mermaid flowchart, with subtrees written out. Edges carry the children's order, weights or scores. */
export function graphTree(tree: Tree): string {
  const lines = ['flowchart TD']
  for (const node of programOf(tree, 'graphTree').nodes) {
    const [open, close] = bracketsOf(node)
    lines.push(`  n${node.index}${open}"${mermaidText(node.label)}"${close}`)
    if (node.parent === null) continue
    const text = edgeText(node.parent, node)
    lines.push(`  n${node.parent.index} -->${text && `|"${mermaidText(text)}"|`} n${node.index}`)
  }
  return `${lines.join('\n')}\n`
}

function bracketsOf({ kind, children }: Node): [string, string] {
  if (kind === 'subtree') return ['[[', ']]']
  if (LIST_KINDS.includes(kind)) return ['[', ']']
  return children.length > 0 ? ['{{', '}}'] : ['([', '])']
}

function edgeText({ kind, children }: Node, child: Node): string {
  const amount = typeof child.amount === 'number' ? child.amount : child.amount.name || '?'
  if (kind === 'scoreSelector') return `score ${amount}`
  if (DRAWING.includes(kind)) return `weight ${amount}`
  return children.length > 1 ? `${children.indexOf(child) + 1}` : ''
}
