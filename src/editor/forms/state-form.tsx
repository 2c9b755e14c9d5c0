import {
  contains,
  itemsOf,
  keysOf,
  listOf,
  type State,
  stateAt,
  textOf,
} from '../../authoring/edit/outline.ts'
import { renameMachine } from '../../authoring/edit/states.ts'
import { shortCaption } from '../../diagram/index.ts'
import { append, put, removeItem, setType } from '../model/edits.ts'
import { declare } from '../model/names.ts'
import { captionOf } from '../model/picture.ts'
import { useSession } from '../session/context.ts'
import { Actions } from './actions.tsx'
import {
  Check,
  Choice,
  type Option,
  optionsOf,
  RemoveButton,
  Row,
  Select,
  Text,
  typed,
  useNames,
} from './fields.tsx'
import { FileTables, Params } from './tables.tsx'

const TYPES = [
  { value: '', label: 'Plain' },
  { value: 'parallel', label: 'Parallel: all its states at once' },
  { value: 'final', label: 'Final' },
  { value: 'history', label: 'History' },
]
const NONE = { value: '', label: 'None' }

interface NameRowProps {
  readonly state: State
  readonly label: string
  readonly name: string
  readonly names: readonly string[]
}

/** A key of the state that holds one name. It has no row if there is nothing to show or to pick. */
function NameRow({ state, label, name, names }: NameRowProps) {
  const { session } = useSession()
  const place = [...state.place, name]
  if (names.length === 0 && state.config[name] === undefined) return null
  return (
    <Row label={label} place={place}>
      <Select
        label={label}
        value={textOf(state.config[name])}
        options={[...(name === 'initial' ? [] : [NONE]), ...optionsOf(names)]}
        onPick={(value) => session.edit([put(place, value || undefined)])}
      />
    </Row>
  )
}

function Use({ state: { place, config } }: { state: State }) {
  const { session } = useSession()
  const { machines, files } = useNames()
  const set = (use: string) =>
    session.edit([
      put([...place, 'use'], use || undefined),
      ...(use || config.tree !== undefined ? [] : [put([...place, 'params'], undefined)]),
    ])
  return (
    <Row label="Uses" place={[...place, 'use']}>
      <Choice
        label="Uses"
        value={textOf(config.use)}
        options={[NONE, ...optionsOf(files, 'Files'), ...optionsOf(machines, 'Machines')]}
        typings={[{ kind: 'name or path', example: './go-to.yaml', onCommit: set }]}
        onPick={set}
      />
    </Row>
  )
}

function Every({ state: { place, config } }: { state: State }) {
  const { session } = useSession()
  const set = (text: string) => session.edit([put([...place, 'every'], typed(text))])
  const text = typeof config.every === 'number' ? String(config.every) : undefined
  return (
    <Row label="Thinks" place={[...place, 'every']}>
      <Choice
        label="Thinks"
        value={textOf(config.every)}
        options={[
          { value: '', label: 'On every tick' },
          ...optionsOf(useNames().delays, 'Once in a named delay'),
        ]}
        typings={[{ kind: 'once in so many ms', example: '200', text, onCommit: set }]}
        onPick={set}
      />
    </Row>
  )
}

function Defer({ state }: { state: State }) {
  const { session, outline } = useSession()
  const { events } = useNames()
  const [place, value] = [[...state.place, 'defer'], state.config.defer]
  const items = itemsOf(value, place)
  const free = (kept?: unknown): Option[] =>
    optionsOf(events.filter((name) => name === kept || !listOf(value).includes(name)))
  const declared = (event: string) => declare(outline, session.preview.bindings, event)
  const add = (event: string) => event && session.edit([...declared(event), append(place, value, event)])
  return (
    <Row label="Defers" place={place}>
      {items.map(({ item, place: at }, i) => (
        <div className="item" key={at.join()}>
          <Select
            label={`Defers ${i + 1}`}
            value={textOf(item)}
            options={free(item)}
            onPick={(event) => session.edit([...declared(event), put(at, event)])}
          />
          <RemoveButton
            label={`Remove Defers ${i + 1}`}
            onClick={() => session.edit([removeItem(place, value, i)])}
          />
        </div>
      ))}
      <div className="adder">
        <Choice
          label="Defers: add"
          value=""
          options={[{ value: '', label: 'Add…' }, ...free()]}
          typings={[{ kind: 'new event', example: 'Its name', onCommit: add }]}
          onPick={add}
        />
      </div>
    </Row>
  )
}

function Transitions({ state }: { state: State }) {
  const { session } = useSession()
  return (
    <>
      <h3>Transitions</h3>
      {state.transitions.map((transition, i) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a button must outlive a rename, to take the click that ends it
        <button type="button" className="listed" key={i} onClick={() => session.select(transition)}>
          {shortCaption(captionOf(transition))}
          <span>{listOf(transition.config.target).map((target) => ` → ${textOf(target)}`)}</span>
        </button>
      ))}
      <button type="button" onClick={() => session.select(state, null)}>
        New transition
      </button>
    </>
  )
}

function Behaviour({ state }: { state: State }) {
  const { session } = useSession()
  const { updates, trees } = useNames()
  const { parent, place, config } = state
  const actions = (label: string, name: string) => (
    <Actions label={label} place={[...place, name]} value={config[name]} isSingle={name === 'update'} />
  )
  const has = (...keys: string[]) => keys.some((key) => config[key] !== undefined)
  return (
    <>
      {actions('On entry', 'entry')}
      {actions('Each tick', 'update')}
      <NameRow state={state} label="In bulk" name="updateAll" names={updates} />
      <NameRow state={state} label="Tree" name="tree" names={trees} />
      {actions('On exit', 'exit')}
      {has('every', 'update', 'updateAll', 'always', 'use') && <Every state={state} />}
      <Defer state={state} />
      {parent && has('resume', 'after', 'use') && (
        <Check
          label="Resume its timers on coming back"
          place={[...place, 'resume']}
          isOn={config.resume === true}
          onChange={(isOn) => session.edit([put([...place, 'resume'], isOn || undefined)])}
        />
      )}
      {has('params', 'use', 'tree') && <Params state={state} />}
      <Transitions state={state} />
    </>
  )
}

export function StateForm({ state, isNew }: { state: State; isNew: boolean }) {
  const { session, outline } = useSession()
  const { key, parent, place, config, children } = state
  const type = config.type === 'atomic' || config.type === 'compound' ? '' : textOf(config.type)
  const isHistory = type === 'history'
  const isUsing = config.use !== undefined
  const homes = outline.states
    .filter((other) => !contains(state, other))
    .map(({ path }) => ({ value: path, label: path || 'The top level' }))
  const rename = (name: string) =>
    parent ? session.moveState(state, parent, name) : session.change((text) => renameMachine(text, name))

  return (
    <>
      <h2>{parent ? `State ${state.path}` : `Machine ${key}`}</h2>
      <Row label="Name" place={parent ? undefined : ['id']}>
        <Text label="Name" value={key} takesFocus={isNew} onCommit={rename} />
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
      {(!isUsing || type !== '') && (
        <Row label="Kind" place={[...place, 'type']}>
          <Select
            label="Kind"
            value={type}
            options={parent && children.length === 0 ? TYPES : TYPES.slice(0, 2)}
            onPick={(picked) => session.edit(setType(state, picked))}
          />
        </Row>
      )}
      {(isUsing || (parent && children.length === 0 && type === '')) && <Use state={state} />}
      <NameRow
        state={state}
        label="Starts in"
        name="initial"
        names={type === 'parallel' ? [] : keysOf(config.states)}
      />
      <NameRow state={state} label="Recalls" name="history" names={isHistory ? ['shallow', 'deep'] : []} />
      {!isHistory && <Behaviour state={state} />}
      {!parent && <FileTables root={state} />}
      {parent && (
        <footer>
          <button
            type="button"
            disabled={isHistory || type === 'final' || isUsing}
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
