// The tables of a file, an entry a line: context, delays and events, and a state's params.
import type { ReactNode } from 'react'
import { dataOf, keysOf, own, type State, textOf } from '../../authoring/edit/outline.ts'
import type { FileEdit } from '../../authoring/index.ts'
import type { Place } from '../../machine/define/problems.ts'
import { isRecord } from '../../world/error.ts'
import { freeName, put, removeEntry } from '../model/edits.ts'
import { nameOf } from '../model/hooks.ts'
import { renamedKeys } from '../model/moves.ts'
import { declarationOf, isWildcard } from '../model/names.ts'
import {
  membersIn,
  renameContext,
  renameDelay,
  renameEvent,
  renameEventFields,
  usersOfDelay,
} from '../model/renames.ts'
import { usedText } from '../model/used-files.ts'
import { useSession } from '../session/context.ts'
import { Choice, ProblemsAt, RemoveButton, Text, typed, useNames } from './fields.tsx'

interface TableProps {
  /** What an entry is called, such as 'Delay'. */
  readonly label: string
  readonly place: Place
  readonly table: unknown
  rename(from: string, to: string): FileEdit[]
  /** Why an entry must stay, if it must. */
  keeps?(key: string): string | undefined
  onAdd(): void
  /** The control for an entry's value. */
  children(key: string, value: unknown, label: string): ReactNode
}

function Table({ label, place, table, rename, keeps, onAdd, children }: TableProps) {
  const { session } = useSession()
  function onRename(from: string, to: string): void {
    if (own(table, to) !== undefined) session.say(`The name “${to}” is taken.`)
    else if (to !== '') session.edit(() => rename(from, to))
  }
  function onRemove(key: string): void {
    const reason = keeps?.(key)
    if (reason) session.say(reason)
    else session.edit([removeEntry(place, table, key)])
  }
  return (
    <>
      {Object.entries(dataOf(table)).map(([key, value], i) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a line must outlive a change of its name, to keep the focus
        <div className="item entry" key={i}>
          <div>
            <Text label={`${label} ${key}: name`} value={key} onCommit={(to) => onRename(key, to)} />
            {children(key, value, `${label} ${key}`)}
            <ProblemsAt place={[...place, key]} />
          </div>
          <RemoveButton label={`Remove ${key}`} onClick={() => onRemove(key)} />
        </div>
      ))}
      <button type="button" onClick={onAdd}>
        {`Add ${label.toLowerCase()}`}
      </button>
    </>
  )
}

/** JSON as what it stands for, and anything else as text. */
function readValue(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}

const showValue = (value: unknown) =>
  typeof value === 'string' && readValue(value) === value ? value : JSON.stringify(value)

function Context({ root }: { root: State }) {
  const { session, outline } = useSession()
  const { context } = root.config
  return (
    <>
      <h3>Context: each agent’s own data</h3>
      {keysOf(context).length > 0 && (
        <p className="note">A number, true or false, text, a JSON list, or $entity to hold an entity.</p>
      )}
      <Table
        label="Field"
        place={['context']}
        table={context}
        rename={(from, to) => renameContext(outline, session.preview.bindings, from, to)}
        onAdd={() => session.edit([put(['context', freeName('field', keysOf(context))], 0)])}
      >
        {(key, value, label) => (
          <Text
            label={label}
            value={showValue(value)}
            onCommit={(text) => session.edit([put(['context', key], readValue(text))])}
          />
        )}
      </Table>
    </>
  )
}

function Delays({ root }: { root: State }) {
  const { session, outline } = useSession()
  const { delays } = useNames()
  function keeps(name: string): string | undefined {
    const users = usersOfDelay(outline, name)
    if (users.length === 0 || own(session.preview.bindings.delays, name) !== undefined) return undefined
    return `The delay “${name}” is still used by ${users.join(', ')}.`
  }
  return (
    <>
      <h3>Named delays</h3>
      <Table
        label="Delay"
        place={['delays']}
        table={root.config.delays}
        rename={(from, to) => renameDelay(outline, from, to)}
        keeps={keeps}
        onAdd={() => session.edit([put(['delays', freeName('wait', delays)], 1000)])}
      >
        {(key, value, label) => (
          <Text
            label={label}
            value={nameOf(value)}
            placeholder="1000 + random() * 2000"
            onCommit={(text) => session.edit([put(['delays', key], typed(text) ?? 0)])}
          />
        )}
      </Table>
    </>
  )
}

const showFields = (fields: unknown) =>
  isRecord(fields)
    ? Object.entries(fields)
        .map(([name, kind]) => `${name}: ${textOf(kind)}`)
        .join(', ')
    : textOf(fields)

/** Reads `damage: number, by: entity`. A field with no kind is a number. */
function readFields(text: string): unknown {
  if (text === 'host') return text
  const pairs = text.split(',').map((pair) => pair.split(':').map((word) => word.trim()))
  return Object.fromEntries(pairs.filter(([name]) => name).map(([name, kind]) => [name, kind || 'number']))
}

function Events({ root }: { root: State }) {
  const { session, outline } = useSession()
  const { bindings } = session.preview
  const { events } = useNames()
  function add(): void {
    // The first event to be listed brings in those that were only used.
    const unlisted = keysOf(root.config.events).length > 0 ? [] : events.filter((name) => !isWildcard(name))
    session.edit([
      ...unlisted.map((name) => put(['events', name], declarationOf(bindings, name))),
      put(['events', freeName('event', events)], {}),
    ])
  }
  const setFields = (event: string, old: unknown, fields: unknown) => [
    ...renameEventFields(outline, bindings, event, renamedKeys(old, fields)),
    put(['events', event], fields),
  ]
  return (
    <>
      <h3>Events and their fields</h3>
      <Table
        label="Event"
        place={['events']}
        table={root.config.events}
        rename={(from, to) => renameEvent(outline, bindings, from, to)}
        onAdd={add}
      >
        {(key, value, label) => (
          <Text
            label={label}
            value={showFields(value)}
            placeholder="no fields"
            onCommit={(text) => session.edit(() => setFields(key, value, readFields(text)))}
          />
        )}
      </Table>
    </>
  )
}

export function FileTables({ root }: { root: State }) {
  return (
    <>
      <Context root={root} />
      <Delays root={root} />
      <Events root={root} />
    </>
  )
}

/** What a state gives to the machine or the tree that it uses. */
export function Params({ state }: { state: State }) {
  const { session } = useSession()
  const place = [...state.place, 'params']
  const { params, use } = state.config
  const missing = membersIn(usedText(session.preview.bindings, use), 'params').filter(
    (name) => own(params, name) === undefined,
  )
  return (
    <>
      <h3>Parameters</h3>
      {missing.length > 0 && <p className="note">{`${use} also reads ${missing.join(', ')}.`}</p>}
      <Table
        label="Parameter"
        place={place}
        table={params}
        rename={(from, to) => [{ move: [...place, from], to: [...place, to] }]}
        onAdd={() => session.edit([put([...place, missing[0] ?? freeName('param', keysOf(params))], 0)])}
      >
        {(key, value, label) => {
          const { expr } = dataOf(value)
          const set = (given: unknown) => session.edit([put([...place, key], given)])
          const typings = [
            {
              kind: 'value',
              example: '2',
              text: expr === undefined ? showValue(value) : undefined,
              onCommit: (text: string) => set(readValue(text)),
            },
            {
              kind: 'expression',
              example: 'context.home',
              text: expr === undefined ? undefined : textOf(expr),
              onCommit: (text: string) => set({ expr: text }),
            },
          ]
          return <Choice label={label} value="" options={[]} typings={typings} onPick={set} />
        }}
      </Table>
    </>
  )
}
