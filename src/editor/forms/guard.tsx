import { dataOf, listOf, own, textOf } from '../../authoring/edit/outline.ts'
import { useSession } from '../session/context.ts'
import { optionsOf, RemoveButton, Select, useNames } from './fields.tsx'
import { Hook, type HookProps } from './hooks.tsx'

const BUILT_IN = [
  { value: 'stateIn', label: 'In a state…' },
  { value: 'and', label: 'All of…' },
  { value: 'or', label: 'Any of…' },
  { value: 'not', label: 'Not…' },
]

const inState = (state: string) => ({ type: 'stateIn', params: { state } })
const joining = (type: string, guards: unknown[]) => ({ type, params: { guards } })
const negating = (guard: unknown) => ({ type: 'not', params: { guard } })

/** The guards that `and` or `or` joins. */
function Operands({
  label,
  type,
  guards,
  onChange,
}: Omit<HookProps, 'value'> & { type: string; guards: unknown[] }) {
  const set = (index: number, guard?: unknown) => {
    const changed = guards.toSpliced(index, 1, ...listOf(guard))
    onChange(changed.length > 0 ? joining(type, changed) : undefined)
  }
  // The last line is the one that adds, and becomes the new guard's own.
  return [...guards, undefined].map((guard, i) => {
    const name = i < guards.length ? `${label} ${i + 1}` : `${label}: add`
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: a guard has nothing else to be known by
      <div className={i < guards.length ? 'item' : 'adder'} key={i}>
        <div>
          <Condition
            label={name}
            value={guard}
            none={i < guards.length ? 'None' : 'Add…'}
            onChange={(changed) => set(i, changed)}
          />
        </div>
        {i < guards.length && <RemoveButton label={`Remove ${name}`} onClick={() => set(i)} />}
      </div>
    )
  })
}

function Condition({ label, value, none, onChange }: HookProps & { none?: string }) {
  const { session, outline, paths: allPaths } = useSession()
  const { guards } = useNames()
  const paths = [...new Set([...outline.states.slice(1).map(({ path }) => path), ...allPaths])]
  // A guard of the host's hides the built-in one of its name.
  const builtIn = BUILT_IN.filter((each) => own(session.preview.bindings.guards, each.value) === undefined)
  const kindOf = (name: unknown) => builtIn.find((each) => each.value === name)?.value
  const kind = kindOf(dataOf(value).type)
  const params = dataOf(dataOf(value).params)
  const isJoin = kind === 'and' || kind === 'or'

  /** Picking `and`, `or` or `not` keeps the guard that was there, as its first operand. */
  function filled(picked: unknown): unknown {
    const type = kindOf(picked)
    if (type === undefined) return picked
    if (type === 'stateIn') return inState(paths[0])
    return type === 'not' ? negating(value) : joining(type, listOf(isJoin ? params.guards : value))
  }

  return (
    <>
      <Hook
        label={label}
        value={value}
        none={none}
        options={[...optionsOf(guards, 'Guards'), ...builtIn]}
        example="Health.value < 20"
        onChange={(picked) => onChange(filled(picked))}
      />
      {kind === 'stateIn' && (
        <Select
          label={`${label}: state`}
          value={textOf(params.state)}
          options={optionsOf(paths)}
          onPick={(state) => onChange(inState(state))}
        />
      )}
      {kind === 'not' && (
        <div className="params">
          <Condition
            label={`${label}: not`}
            value={params.guard}
            onChange={(guard) => onChange(negating(guard))}
          />
        </div>
      )}
      {isJoin && (
        <div className="params">
          <Operands label={label} type={kind} guards={listOf(params.guards)} onChange={onChange} />
        </div>
      )}
    </>
  )
}

export function Guard({ value, onChange }: Omit<HookProps, 'label'>) {
  const { context, fields } = useNames()
  return (
    <>
      <Condition label="Guard" value={value} onChange={onChange} />
      {context.length + fields.length > 0 && (
        <details>
          <summary>Fields for expressions</summary>
          {[...context, ...fields].join(', ')}
        </details>
      )}
    </>
  )
}
