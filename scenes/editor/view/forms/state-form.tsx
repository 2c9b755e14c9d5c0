import { freeName, put, removeEntry, setType } from '../../model/edits.ts'
import { isWildcard } from '../../model/names.ts'
import {
  captionOf,
  contains,
  dataOf,
  hookText,
  isData,
  keysOf,
  listOf,
  type State,
  stateAt,
  textOf,
} from '../../model/outline.ts'
import { useSession } from '../session.ts'
import { optionsOf, ProblemsAt, RemoveButton, Row, Select, Text, typed, useNames } from './fields.tsx'
import { Actions } from './hooks.tsx'

const TYPES = [
  { value: '', label: 'Plain' },
  { value: 'parallel', label: 'Parallel: all its states at once' },
  { value: 'final', label: 'Final' },
  { value: 'history', label: 'History' },
]

/** A key of the state that holds one name. It has no row if there is nothing to show or to pick. */
function NameRow({
  state,
  label,
  name,
  names,
}: {
  state: State
  label: string
  name: string
  names: string[]
}) {
  const { session } = useSession()
  const place = [...state.place, name]
  if (names.length === 0 && state.config[name] === undefined) return null
  return (
    <Row label={label} place={place}>
      <Select
        label={label}
        value={textOf(state.config[name])}
        options={[...(name === 'initial' ? [] : [{ value: '', label: 'None' }]), ...optionsOf(names)]}
        onPick={(value) => session.edit([put(place, value || undefined)])}
      />
    </Row>
  )
}

interface TableProps {
  readonly label: string
  /** The top-level key. */
  readonly name: string
  readonly example: string
  show(value: unknown): string
  read(text: string): unknown
}

/** The file's `delays` or `events`, an entry a line. */
function Table({ label, name, example, show, read }: TableProps) {
  const { session, outline } = useSession()
  const table = outline.root.config[name]
  return Object.entries(dataOf(table)).map(([key, value]) => (
    <div className="item entry" key={key}>
      <div>
        <Text
          label={`${label} ${key}: name`}
          value={key}
          onCommit={(to) => to && session.edit([{ move: [name, key], to: [name, to] }])}
        />
        <Text
          label={`${label} ${key}`}
          value={show(value)}
          placeholder={example}
          onCommit={(text) => session.edit([put([name, key], read(text))])}
        />
        <ProblemsAt place={[name, key]} />
      </div>
      <RemoveButton label={`Remove ${key}`} onClick={() => session.edit([removeEntry([name], table, key)])} />
    </div>
  ))
}

const showFields = (fields: unknown) =>
  isData(fields)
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

function FileTables({ root }: { root: State }) {
  const { session } = useSession()
  const { events, delays } = useNames()
  const addDelay = () => session.edit([put(['delays', freeName('wait', delays)], 1000)])
  // The first event to be listed brings in those that were only used.
  const unlisted = keysOf(root.config.events).length > 0 ? [] : events.filter((name) => !isWildcard(name))
  const fields = session.preview.bindings.standIns ? {} : 'host'
  const addEvent = () =>
    session.edit([
      ...unlisted.map((name) => put(['events', name], fields)),
      put(['events', freeName('event', events)], {}),
    ])
  return (
    <>
      <h3>Named delays</h3>
      <Table
        label="Delay"
        name="delays"
        example="1000 + random() * 2000"
        show={hookText}
        read={(text) => typed(text) ?? 0}
      />
      <button type="button" onClick={addDelay}>
        Add delay
      </button>
      <h3>Events and their fields</h3>
      <Table label="Event" name="events" example="no fields" show={showFields} read={readFields} />
      <button type="button" onClick={addEvent}>
        Add event
      </button>
    </>
  )
}

function Transitions({ state }: { state: State }) {
  const { session } = useSession()
  return (
    <>
      <h3>Transitions</h3>
      {state.transitions.map((transition) => (
        <button
          type="button"
          className="listed"
          key={transition.id}
          onClick={() => session.select({ transition: transition.id })}
        >
          {captionOf(transition)}
          <span>{listOf(transition.config.target).map((target) => ` → ${textOf(target)}`)}</span>
        </button>
      ))}
      <button type="button" onClick={() => session.select({ state: state.path, to: '' })}>
        New transition
      </button>
    </>
  )
}

export function StateForm({ state, isNew }: { state: State; isNew: boolean }) {
  const { session, outline } = useSession()
  const { updates, trees } = useNames()
  const { key, parent, place, config, children } = state
  const type = config.type === 'atomic' || config.type === 'compound' ? '' : textOf(config.type)
  const isHistory = type === 'history'
  const actions = (label: string, name: string) => (
    <Actions label={label} place={[...place, name]} value={config[name]} isSingle={name === 'update'} />
  )
  const homes = outline.states
    .filter((other) => !contains(state, other))
    .map(({ path }) => ({ value: path, label: path || 'The top level' }))

  return (
    <>
      <h2>{parent ? `State ${state.path}` : `Machine ${key}`}</h2>
      <Row label="Name" place={parent ? undefined : ['id']}>
        <Text
          label="Name"
          value={key}
          takesFocus={isNew}
          onCommit={(name) =>
            parent ? session.moveState(state, parent, name) : session.edit([put(['id'], name)])
          }
        />
      </Row>
      {parent && (
        <Row label="Inside">
          <Select
            label="Inside"
            value={parent.path}
            options={homes}
            onPick={(path) => session.moveState(state, stateAt(outline, path) ?? outline.root, key)}
          />
        </Row>
      )}
      <Row label="Kind" place={[...place, 'type']}>
        <Select
          label="Kind"
          value={type}
          options={parent && children.length === 0 ? TYPES : TYPES.slice(0, 2)}
          onPick={(picked) => session.edit(setType(state, picked))}
        />
      </Row>
      <NameRow
        state={state}
        label="Starts in"
        name="initial"
        names={type === 'parallel' ? [] : keysOf(config.states)}
      />
      <NameRow state={state} label="Recalls" name="history" names={isHistory ? ['shallow', 'deep'] : []} />
      {!isHistory && (
        <>
          {actions('On entry', 'entry')}
          {actions('Each tick', 'update')}
          <NameRow state={state} label="In bulk" name="updateAll" names={updates} />
          <NameRow state={state} label="Tree" name="tree" names={trees} />
          {actions('On exit', 'exit')}
          <Transitions state={state} />
        </>
      )}
      {!parent && <FileTables root={state} />}
      {parent && (
        <footer>
          <button
            type="button"
            disabled={isHistory || type === 'final'}
            onClick={() => session.addState(state)}
          >
            Add a state inside
          </button>
          <button type="button" onClick={() => session.remove(state)}>
            Delete state
          </button>
        </footer>
      )}
    </>
  )
}
