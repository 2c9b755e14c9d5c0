// Guards, weights and actions: a name from a list, or an expression.
import type { FileEdit, ReactionParam } from 'bitstate/authoring'
import { append, put, removeItem } from '../../model/edits.ts'
import { declare, fieldsOf } from '../../model/names.ts'
import { type Data, dataOf, hookText, itemsOf, own, type Place, textOf } from '../../model/outline.ts'
import { useSession } from '../session.ts'
import {
  Choice,
  type Option,
  optionsOf,
  ProblemsAt,
  RemoveButton,
  Row,
  Select,
  Text,
  type Typing,
  typed,
  useNames,
} from './fields.tsx'

const BLANKS: Data = { number: 0, boolean: false, string: '', entity: 'self', value: 0 }

interface HookProps {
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

function Hook({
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
      value={hookText(value)}
      options={[{ value: '', label: none }, ...options]}
      typings={[...typings, expression, ...(standIns ? [name] : [])]}
      onPick={(picked) => onChange(picked || undefined)}
    />
  )
}

export function Guard({ value, onChange }: Omit<HookProps, 'label'>) {
  const { states } = useSession().outline
  const { guards, fields } = useNames()
  const paths = states.slice(1).map(({ path }) => path)
  const inState = (state: string) => ({ type: 'stateIn', params: { state } })
  return (
    <>
      <Hook
        label="Guard"
        value={value}
        options={[...optionsOf(guards, 'Guards'), { value: 'stateIn', label: 'In a state…' }]}
        example="Health.value < 20"
        onChange={(guard) => onChange(guard === 'stateIn' ? inState(paths[0]) : guard)}
      />
      {hookText(value) === 'stateIn' && (
        <Select
          label="Guard: state"
          value={textOf(dataOf(dataOf(value).params).state)}
          options={optionsOf(paths)}
          onPick={(state) => onChange(inState(state))}
        />
      )}
      {fields.length > 0 && (
        <details>
          <summary>Fields for expressions</summary>
          {fields.join(', ')}
        </details>
      )}
    </>
  )
}

export function Weight({ value, onChange }: Omit<HookProps, 'label'>) {
  const text = typeof value === 'number' ? String(value) : undefined
  const number: Typing = { kind: 'number', example: '60', text, onCommit: (given) => onChange(typed(given)) }
  const options = optionsOf(useNames().weights, 'Weights')
  return (
    <Hook
      label="Weight"
      value={value}
      onChange={onChange}
      options={options}
      example="100 - Health.value"
      typings={[number]}
    />
  )
}

/** Gives the data of an event with a blank for each field, or nothing if it has none. */
function useBlankData(): (event: string) => Data | undefined {
  const { session, outline } = useSession()
  return (event) => {
    const fields = Object.entries(fieldsOf(outline, session.preview.bindings, event))
    if (fields.length === 0) return undefined
    return Object.fromEntries(fields.map(([field, kind]) => [field, own(BLANKS, textOf(kind)) ?? 0]))
  }
}

interface ParamsProps {
  readonly params: readonly ReactionParam[]
  readonly values: Data
  onChange(values: Data): void
}

function Params({ params, values, onChange }: ParamsProps) {
  const { session, outline } = useSession()
  const names = useNames()
  const blankData = useBlankData()
  const event = hookText(values[params.find(({ kind }) => kind === 'event')?.name ?? ''])
  const dataKey = params.find(({ kind }) => kind === 'data')?.name

  return params.flatMap(({ name, kind, options, default: usual }) => {
    const set = (value: unknown) => {
      const data = kind === 'event' && dataKey && { [dataKey]: blankData(textOf(value)) }
      onChange({ ...values, [name]: value, ...data })
    }
    if (kind === 'data') {
      const data = dataOf(values[name])
      return Object.entries(fieldsOf(outline, session.preview.bindings, event)).map(([field, fieldKind]) => (
        <Row key={`${name}.${field}`} label={field}>
          <Text
            label={field}
            value={hookText(own(data, field))}
            onCommit={(text) => set({ ...data, [field]: fieldKind === 'string' ? text : typed(text) })}
          />
        </Row>
      ))
    }
    const listed =
      options ?? (own({ event: names.events, field: names.fields, tag: names.tags }, kind) as string[])
    const value = hookText(values[name])
    return (
      <Row key={name} label={name}>
        {listed ? (
          <Choice
            label={name}
            value={value}
            options={optionsOf(listed)}
            typings={options ? [] : [{ kind: 'other', example: '', onCommit: set }]}
            onPick={set}
          />
        ) : (
          <Text
            label={name}
            value={value}
            placeholder={textOf(usual)}
            onCommit={(text) => set(kind === 'string' ? text : typed(text))}
          />
        )}
      </Row>
    )
  })
}

/** One of the host's actions, an assignment, or a reaction with its parameters. */
function Action({ label, value, none, onChange }: HookProps & { none: string }) {
  const names = useNames()
  const blankData = useBlankData()
  const reactionOf = (hook: unknown) => names.reactions.find(({ name }) => name === hookText(hook))

  /** A reaction starts out with a value for each parameter that needs one. */
  function filled(hook: unknown): unknown {
    const reaction = typeof hook === 'string' ? reactionOf(hook) : undefined
    const [event] = names.events
    const firsts = { ...BLANKS, event, field: names.fields[0], tag: names.tags[0], data: blankData(event) }
    const needed = reaction?.params.filter(({ required, kind }) => required || kind === 'data') ?? []
    const params = needed.map(({ name, kind, options }) => [name, options?.[0] ?? own(firsts, kind)])
    return needed.length > 0 ? { type: hook, params: Object.fromEntries(params) } : hook
  }

  const reaction = reactionOf(value)
  const reactions = names.reactions.map(({ name }) => name)
  return (
    <>
      <Hook
        label={label}
        value={value}
        none={none}
        options={[...optionsOf(names.actions, 'Actions'), ...optionsOf(reactions, 'Reactions')]}
        example="Health.value += 1"
        onChange={(hook) => onChange(filled(hook))}
      />
      {reaction && (
        <div className="params">
          <p className="note">{reaction.description}</p>
          <Params
            params={reaction.params}
            values={dataOf(dataOf(value).params)}
            onChange={(params) => onChange({ type: reaction.name, params })}
          />
        </div>
      )}
    </>
  )
}

interface ActionsProps {
  readonly label: string
  readonly place: Place
  readonly value: unknown
  /** Edits that must come before any at `place`. */
  readonly first?: readonly FileEdit[]
  /** For `update`, which takes no list. */
  readonly isSingle?: boolean
}

export function Actions({ label, place, value, first = [], isSingle }: ActionsProps) {
  const { session, outline } = useSession()
  const items = itemsOf(value, place)
  function write(edit: FileEdit, action?: unknown): void {
    const { event } = dataOf(dataOf(action).params)
    const declared = typeof event === 'string' ? declare(outline, session.preview.bindings, event) : []
    session.edit([...first, ...declared, edit])
  }

  return (
    <Row label={label}>
      {items.map(({ item, place: at }, i) => {
        const name = isSingle ? label : `${label} ${i + 1}`
        const remove = () => write(removeItem(place, value, i))
        return (
          <div className="item" key={name}>
            <div>
              <Action
                label={name}
                value={item}
                none="None"
                onChange={(action) => (action === undefined ? remove() : write(put(at, action), action))}
              />
              <ProblemsAt place={at} />
            </div>
            <RemoveButton label={`Remove ${name}`} onClick={remove} />
          </div>
        )
      })}
      {(!isSingle || items.length === 0) && (
        <div className="adder">
          <Action
            label={`${label}: add`}
            value={undefined}
            none="Add…"
            onChange={(action) => action !== undefined && write(append(place, value, action), action)}
          />
        </div>
      )}
    </Row>
  )
}
