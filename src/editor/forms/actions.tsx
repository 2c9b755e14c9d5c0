// Lists of actions: the host's, assignments, and reactions with their arguments.
import { type Data, dataOf, itemsOf, own, textOf } from '../../authoring/edit/outline.ts'
import type { FileEdit, ReactionParam } from '../../authoring/index.ts'
import type { Place } from '../../machine/define/problems.ts'
import { append, put, removeItem } from '../model/edits.ts'
import { fieldsOf, nameOf } from '../model/hooks.ts'
import { declare } from '../model/names.ts'
import { useSession } from '../session/context.ts'
import { Choice, optionsOf, ProblemsAt, RemoveButton, Row, Text, typed, useNames } from './fields.tsx'
import { Hook, type HookProps } from './hooks.tsx'

const BLANKS: Data = {
  number: 0,
  boolean: false,
  string: '',
  entity: 'self',
  value: 0,
  circle: { radius: 1 },
}
/** What a circle's centre is when it is left out. */
const CIRCLE = { radius: '', x: 'its own', y: 'its own' }

/** Gives the data of an event with a blank for each field, or nothing if it has none. */
function useBlankData(): (event: string) => Data | undefined {
  const { session, outline } = useSession()
  return (event) => {
    const fields = Object.entries(fieldsOf(outline, session.preview.bindings, event))
    if (fields.length === 0) return undefined
    return Object.fromEntries(fields.map(([field, kind]) => [field, own(BLANKS, textOf(kind)) ?? 0]))
  }
}

interface ArgumentsProps {
  readonly params: readonly ReactionParam[]
  readonly values: Data
  onChange(values: Data): void
}

function Arguments({ params, values, onChange }: ArgumentsProps) {
  const { session, outline } = useSession()
  const names = useNames()
  const blankData = useBlankData()
  const event = nameOf(values[params.find(({ kind }) => kind === 'event')?.name ?? ''])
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
            value={nameOf(own(data, field))}
            onCommit={(text) => set({ ...data, [field]: fieldKind === 'string' ? text : typed(text) })}
          />
        </Row>
      ))
    }
    if (kind === 'circle') {
      return Object.entries(CIRCLE).map(([key, placeholder]) => {
        const onCommit = (text: string) => {
          const circle = { ...dataOf(values[name]), [key]: typed(text) }
          set(Object.values(circle).some((each) => each !== undefined) ? circle : undefined)
        }
        const label = `${name} ${key}`
        return (
          <Row key={label} label={label}>
            <Text
              label={label}
              value={nameOf(own(values[name], key))}
              placeholder={placeholder}
              onCommit={onCommit}
            />
          </Row>
        )
      })
    }
    const fields = [...names.context, ...names.fields]
    const listed = options ?? (own({ event: names.events, field: fields, tag: names.tags }, kind) as string[])
    const value = nameOf(values[name])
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
  const reactionOf = (hook: unknown) => names.reactions.find(({ name }) => name === nameOf(hook))

  /** A reaction starts out with a value for each parameter that needs one. */
  function filled(hook: unknown): unknown {
    const reaction = typeof hook === 'string' ? reactionOf(hook) : undefined
    const [event] = names.events
    const firsts = {
      ...BLANKS,
      event,
      field: names.context[0] ?? names.fields[0],
      tag: names.tags[0],
      data: blankData(event),
    }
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
          <Arguments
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
