import { Document } from 'yaml'
import { isEventDefinition } from '../../events/define.ts'
import { matches } from '../../machine/compile/handlers.ts'
import { chartOf } from '../../machine/compile/machine.ts'
import { isCombination } from '../../machine/define/combined-guards.ts'
import type { Place } from '../../machine/define/problems.ts'
import type { Machine } from '../../machine/types.ts'
import { BitstateError, isRecord } from '../../world/error.ts'
import { checkOptions } from '../../world/options.ts'
import { isJson } from '../edit/draft.ts'
import { plainData } from '../edit/plain-data.ts'
import { createNode, print } from '../edit/style.ts'
import { LocatedDocument } from '../files/document.ts'
import { checkedFormat, headerOf } from '../files/format.ts'
import { sourceTexts } from './load.ts'
import { byKey, type Mapper, oneOrMore, withKeys } from './walk.ts'

/** The settings of `writeMachine`. */
export interface WriteMachineOptions {
  /** By default that of the file it came from, or YAML. */
  readonly format?: 'yaml' | 'json'
  /** For a machine defined in code: the names of the components that its states list. */
  readonly components?: { readonly [name: string]: object }
}

/**
 * A machine as the text of a file. One that was loaded gives its own text back, comments too, unless the format
 * changes. For one defined in code, each function is written as its name, so it must have one.
 */
export function writeMachine(machine: Machine, options: WriteMachineOptions = {}): string {
  const { origin } = chartOf(machine, 'writeMachine')
  checkOptions('writeMachine', options, ['format', 'components'])
  const format = checkedFormat('writeMachine', options.format)
  const { components = {} } = options
  // `provide` changes no name, so the file is the same.
  if (origin !== null) return writeMachine(origin, options)
  const text = sourceTexts.get(machine)
  if (text !== undefined && (format === undefined || isJson(text) === (format === 'json'))) return text
  const value = plainData(
    text === undefined ? fileOf(machine, components) : new LocatedDocument(text, machine.id).value,
    [],
  )
  if (format === 'json') return `${JSON.stringify(value, null, 2)}\n`
  const yaml = new Document()
  yaml.contents = Object.assign(createNode(yaml, value), { flow: false })
  return print(yaml)
}

type Name = Mapper<{ place: Place }>

/** A tree or a used machine goes by its id, for the host to give again on loading. */
const idOf: Name = (_site, value) => (isRecord(value) ? value.id : value)

function fileOf(machine: Machine, components: Record<string, object>): Record<string, unknown> {
  const faults: string[] = []
  const names = new Map<string, unknown>()
  const hook: Name = ({ place }, value) => {
    const event = isRecord(value) && isRecord(value.params) ? value.params.event : undefined
    if (isEventDefinition(event)) {
      const { type, params } = value as { type: string; params: object }
      return { type, params: { ...params, event: event.name } }
    }
    if (typeof value !== 'function') return value
    const { name } = value
    if (name === '' || name === place.at(-1)) faults.push(`${place.join('.')}: this function has no name.`)
    else if ((names.get(name) ?? value) !== value)
      faults.push(`${place.join('.')}: two functions are called "${name}".`)
    names.set(name, value)
    return name
  }
  const component: Name = ({ place }, value) => {
    const name = Object.keys(components).find((key) => components[key] === value)
    if (name === undefined && value !== undefined)
      faults.push(`${place.join('.')}: name this component in the option "components".`)
    return name
  }
  const hooks = oneOrMore(hook)
  const operands: Name = withKeys({
    params: withKeys({
      guard: (site, value) => guard(site, value),
      guards: (site, value) => guards(site, value),
    }),
  })
  const guard: Name = (site, value) =>
    isRecord(value) && isCombination(String(value.type)) ? operands(site, value) : hook(site, value)
  const guards: Name = oneOrMore(guard)
  const transitions = oneOrMore(withKeys({ guard, weight: hook, score: hook, actions: hooks }))
  // An undefined transition swallows its event, and would be left out.
  const lists = byKey((): Name => (site, value) => transitions(site, value ?? {}))
  const state: Name = withKeys({
    states: byKey(() => (site, value) => state(site, value)),
    on: lists,
    after: lists,
    always: transitions,
    onDone: transitions,
    onFailure: transitions,
    entry: hooks,
    exit: hooks,
    update: hook,
    updateAll: hook,
    every: hook,
    tree: idOf,
    use: idOf,
    types: () => undefined,
    components: oneOrMore(component),
  })
  const config = state({ place: [] }, machine.config) as object
  if (faults.length > 0) {
    throw new BitstateError(`Machine "${machine.id}" cannot be written as a file:\n  ${faults.join('\n  ')}`)
  }
  return { bitstate: headerOf('machine'), id: machine.id, events: eventsOf(machine), ...config }
}

/** A file that declares events declares them all, so those that the machine only hears are left to the host. */
function eventsOf(machine: Machine): object | undefined {
  const { events } = machine
  const keys = chartOf(machine, 'writeMachine').states.flatMap(({ borrowed, config }) =>
    borrowed ? [] : [...Object.keys(config.on ?? {}), ...([config.defer ?? []].flat() as string[])],
  )
  const heard = keys.filter((key) => key !== '*' && !key.startsWith('xstate.'))
  const unlisted = heard.filter((key) => !events.some(({ name }) => matches(key, name)))
  if (
    events.length === 0 ||
    (unlisted.length > 0 && events.every(({ fields }) => Object.keys(fields).length === 0))
  )
    return undefined
  return Object.fromEntries([
    ...events.map(({ name, fields }) => [name, fields]),
    ...unlisted.map((key) => [key.replace(/\.\*$/, ''), 'host']),
  ])
}
