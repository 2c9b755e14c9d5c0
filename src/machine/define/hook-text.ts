import { isRecord } from '../../world/error.ts'

/**
 * How a guard, action, weight or score is written for a person: its name, its expression, or for `and`, `or` and
 * `not` a phrase such as `isNear and not (isDead or isHidden)`. It takes any value, and a nameless function gives ''.
 */
export function hookText(reference: unknown, isOperand = false): string {
  if (typeof reference === 'function') return reference.name
  if (!isRecord(reference)) return String(reference ?? '')
  const { expr, type, params } = reference
  const { guard, guards } = isRecord(params) ? params : ({} as Record<string, unknown>)
  const operandText = (operand: unknown) => hookText(operand, true) || '…'
  if (type === 'not' && guard !== undefined) return `not ${operandText(guard)}`
  const joins = (type === 'and' || type === 'or') && Array.isArray(guards)
  const text = joins ? guards.map(operandText).join(` ${type} `) : String(expr ?? type ?? '')
  return isOperand && /\s/.test(text) ? `(${text})` : text
}
