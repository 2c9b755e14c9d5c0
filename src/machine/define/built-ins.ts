import { defineEvent, type EventDefinition, isEventDefinition, isEventName } from '../../events/define.ts'
import { send } from '../../events/send.ts'
import { isRecord } from '../../world/error.ts'
import { simulationOf } from '../../world/simulation.ts'
import { isDuration } from '../../world/time.ts'
import { type Chart, type Hook, ROOT, type State } from '../compile/chart.ts'
import { raise } from '../run/raise.ts'
import { runtimeOf } from '../run/runtime.ts'
import { addEvent, type Names } from './implementations.ts'
import type { Place, Problems } from './problems.ts'
import type { Use } from './states.ts'
import { below, findById } from './targets.ts'

type Params = Record<string, unknown>

/** `{ type: 'raise', params: { event, data?, delay? } }`. The event is a name or a definition. */
export function raiseAction(
  {
    events,
    problems,
    listed,
  }: Pick<Names, 'listed'> & { events: Map<string, EventDefinition>; problems: Problems },
  params: Params,
  place: Place,
): Hook['run'] | null {
  const { event: given, data, delay } = params
  problems.keys(place, params, ['event', 'data', 'delay'])
  if (delay !== undefined && !isDuration(delay)) problems.expected([...place, 'delay'], 'milliseconds', delay)
  const name = isEventDefinition(given) ? given.name : isRecord(given) ? given.type : given
  if (!isEventName(name)) {
    problems.expected([...place, 'event'], "an event's name", given)
    return null
  }
  if (listed && !listed.includes(name)) problems.unknown([...place, 'event'], 'listed event', name, listed)
  const event: EventDefinition = isEventDefinition(given) ? given : (events.get(name) ?? defineEvent(name))
  addEvent(events, problems, event, [...place, 'event'])
  for (const [field, kind] of Object.entries(event.fields)) {
    const value = isRecord(data) ? data[field] : undefined
    const valid = kind === 'entity' ? Number.isInteger(value) : typeof value === kind
    if (!valid) problems.expected([...place, 'data', field], `a value of the kind ${kind}`, value)
  }
  const options = { data: data as Record<string, number>, delay: delay as number }
  if (delay === undefined) return (world, eid) => raise(world, eid, event, options.data)
  return (world, eid) => void send(world, eid, event, options)
}

export interface StateInHook extends Hook {
  /** All of them must be active. */
  readonly states: readonly State[]
}

/** `{ type: 'stateIn', params: { state } }`. The state is a path, an `#id`, or an XState state value. */
export function stateInGuard(
  chart: Chart,
  use: Use | null,
  params: Params,
  at: Place,
  problems: Problems,
): StateInHook {
  const place = [...at, 'state']
  const states: State[] = []
  const root = use?.root ?? chart.root
  const stateAt = (path: string) => (path === '' ? root : below(chart, root, path))
  const read = (value: unknown, prefix: string): void => {
    if (typeof value === 'string') {
      const state = value.startsWith('#') ? findById(chart, value, use) : stateAt(prefix + value)
      const paths = () => chart.states.slice(ROOT + 1).map(({ path }) => path)
      if (state) states.push(state)
      else problems.unknown(place, 'state', prefix + value, paths())
    } else if (isRecord(value) && (prefix === '' || stateAt(prefix.slice(0, -1)))) {
      if (prefix !== '') read(prefix.slice(0, -1), '')
      for (const [key, inner] of Object.entries(value)) read(inner, `${prefix}${key}.`)
    } else problems.expected(place, "a state's path or #id", value)
  }
  problems.keys(at, params, ['state'])
  read(params.state, '')
  const run: Hook['run'] = (world, eid) => {
    const store = runtimeOf(simulationOf(world)).bySerial[chart.serial]
    for (let i = 0; i < states.length; i++) if (!store?.isActive(eid, states[i])) return false
    return true
  }
  return { run, params, name: 'stateIn', states }
}
