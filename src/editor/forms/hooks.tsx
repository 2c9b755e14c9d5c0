// A guard, an action, a weight or a score: a name from a list, or an expression.
import { dataOf, textOf } from '../../authoring/edit/outline.ts'
import { nameOf } from '../model/hooks.ts'
import { useSession } from '../session/context.ts'
import { Choice, type Option, optionsOf, type Typing, typed } from './fields.tsx'

export interface HookProps {
  readonly label: string
  readonly value: unknown
  onChange(value: unknown): void
}

interface ListProps {
  readonly none?: string
  readonly options: readonly Option[]
  readonly example: string
  readonly typings?: readonly Typing[]
}

export function Hook({
  label,
  value,
  onChange,
  none = 'None',
  options,
  example,
  typings = [],
}: HookProps & ListProps) {
  const { standIns } = useSession().session.preview.bindings
  const { expr } = dataOf(value)
  const expression: Typing = {
    kind: 'expression',
    example,
    text: expr === undefined ? undefined : textOf(expr),
    onCommit: (text) => onChange(text ? { expr: text } : undefined),
  }
  const name: Typing = {
    kind: 'new name',
    example: 'A name in your game',
    onCommit: (text) => onChange(text || undefined),
  }
  return (
    <Choice
      label={label}
      value={nameOf(value)}
      options={[{ value: '', label: none }, ...options]}
      typings={[...typings, expression, ...(standIns ? [name] : [])]}
      onPick={(picked) => onChange(picked || undefined)}
    />
  )
}

/** A weight or a score. */
export function Amount({ names, ...hook }: HookProps & { names: readonly string[] }) {
  const { label, value, onChange } = hook
  const text = typeof value === 'number' ? String(value) : undefined
  const number: Typing = { kind: 'number', example: '60', text, onCommit: (given) => onChange(typed(given)) }
  return (
    <Hook {...hook} options={optionsOf(names, `${label}s`)} example="100 - Health.value" typings={[number]} />
  )
}
