import type { Place } from '../../machine/define/problems.ts'
import type { TreeConfig, TreeNode } from '../../tree/types.ts'
import type { Finding } from '../files/problem.ts'

/** Each composite that runs its children in turn, and the loop that never gives the result it needs to go on. */
const BLOCKERS = {
  sequence: 'repeat',
  reactiveSequence: 'repeat',
  selector: 'retry',
  reactiveSelector: 'retry',
}

type Loose = Record<string, unknown>

/** What is valid but can never run. The config must have compiled. */
export function warningsOf({ root, subtrees = {} }: TreeConfig): Finding[] {
  const findings: Finding[] = []
  const used = new Set<string>()

  function visit(node: TreeNode, place: Place): void {
    for (const [key, value] of Object.entries(node)) {
      const at = [...place, key]
      if (key === 'child' || key === 'invert') visit(value as TreeNode, at)
      else if (Array.isArray(value)) visitList(key, value, at)
      else if (
        key === 'subtree' &&
        typeof value === 'string' &&
        Object.hasOwn(subtrees, value) &&
        !used.has(value)
      ) {
        used.add(value)
        visit(subtrees[value], ['subtrees', value])
      }
    }
  }

  function visitList(kind: string, children: TreeNode[], place: Place): void {
    const loop = BLOCKERS[kind as keyof typeof BLOCKERS]
    const blocker = children.findIndex((child) => loop && (child as Loose)[loop] === 'forever')
    if (blocker >= 0 && blocker + 1 < children.length) {
      const message = `this never runs, as "${loop}: forever" before it never ${loop === 'repeat' ? 'succeeds' : 'fails'}.`
      findings.push({ place: [...place, blocker + 1], message })
    }
    if (kind === 'choose' && children.every(({ weight }) => weight === 0)) {
      findings.push({ place, message: 'every weight is 0, so this always fails.' })
    }
    for (const [i, child] of children.entries()) visit(child, [...place, i])
  }

  visit(root, ['root'])
  for (const name of Object.keys(subtrees)) {
    if (!used.has(name)) findings.push({ place: ['subtrees', name], message: 'nothing uses this subtree.' })
  }
  return findings
}
