import type { Place } from '../../machine/define/problems.ts'
import { CHILD_KEYS, DRAWING, LIST_KINDS } from '../../tree/nodes.ts'
import type { TreeConfig, TreeNode } from '../../tree/types.ts'
import type { Finding } from '../files/problem.ts'

/** Each composite that runs its children in turn: what it needs of one to go on, and the nodes that never do that. */
const SEQUENCE = { need: 'succeeds', loop: 'repeat', opposite: 'alwaysFail' }
const SELECTOR = { need: 'fails', loop: 'retry', opposite: 'alwaysSucceed' }
const IN_TURN = new Map([
  ['sequence', SEQUENCE],
  ['reactiveSequence', SEQUENCE],
  ['selector', SELECTOR],
  ['reactiveSelector', SELECTOR],
])

type Loose = Record<string, unknown>

/** What is valid but can never run. The config must have compiled. */
export function warningsOf({ root, subtrees = {} }: TreeConfig): Finding[] {
  const findings: Finding[] = []
  const used = new Set<string>()

  function visit(node: TreeNode, place: Place): void {
    for (const [key, value] of Object.entries(node)) {
      const at = [...place, key]
      if (CHILD_KEYS.includes(key)) visit(value as TreeNode, at)
      else if (LIST_KINDS.includes(key)) visitList(key, value as TreeNode[], at)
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
    const { need, loop, opposite } = IN_TURN.get(kind) ?? {}
    const blockers = children.map((child: Loose) => {
      if (loop === undefined || opposite === undefined) return ''
      return child[loop] === 'forever' ? `${loop}: forever` : opposite in child ? opposite : ''
    })
    const first = blockers.findIndex((blocker) => blocker !== '')
    if (first >= 0 && first + 1 < children.length) {
      const message = `this never runs, as "${blockers[first]}" before it never ${need}.`
      findings.push({ place: [...place, first + 1], message })
    }
    if (DRAWING.includes(kind) && children.every(({ weight }) => weight === 0)) {
      findings.push({
        place,
        message: `every weight is 0, so this always ${kind === 'randomSequence' ? 'succeeds' : 'fails'}.`,
      })
    }
    for (const [i, child] of children.entries()) visit(child, [...place, i])
  }

  visit(root, ['root'])
  for (const name of Object.keys(subtrees)) {
    if (!used.has(name)) findings.push({ place: ['subtrees', name], message: 'nothing uses this subtree.' })
  }
  return findings
}
