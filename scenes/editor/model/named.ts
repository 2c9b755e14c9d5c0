// A machine defined in code may hold its functions inline, but a file can only name them.
import { defineMachine, type Implementations, type Machine } from 'bitstate'
import { writeMachine } from 'bitstate/authoring'
import { freeName } from './edits.ts'
import { type Data, isData } from './outline.ts'

type Hook = (...args: unknown[]) => unknown
type Table = Record<string, unknown>

const TABLE_OF_KEY = {
  entry: 'actions',
  exit: 'actions',
  actions: 'actions',
  update: 'actions',
  updateAll: 'updates',
  guard: 'guards',
  weight: 'weights',
} as const
const TRANSITION_KEYS = ['always', 'onDone', 'onFailure']

const define = defineMachine as (config: unknown, implementations: unknown) => Machine
const mapValues = (data: Data, map: (value: unknown, key: string) => unknown) =>
  Object.fromEntries(Object.entries(data).map(([key, value]) => [key, map(value, key)]))
const each = (value: unknown, map: (item: unknown) => unknown) =>
  Array.isArray(value) ? value.map(map) : map(value)

/**
 * Gives a machine's text, and the tables that its names refer to. A function with no name of its own is called
 * after its place, as in `holdingEntry`.
 */
export function nameEverything(machine: Machine, given: Implementations = {}) {
  const tables = {
    actions: { ...given.actions } as Table,
    guards: { ...given.guards } as Table,
    weights: { ...given.weights } as Table,
    delays: { ...given.delays } as Table,
    updates: {} as Table,
    trees: {} as Table,
  }
  const renamed = new Map<Hook, Hook>()
  const taken = Object.values(tables).flatMap(Object.keys)

  function name(hook: Hook, key: keyof typeof TABLE_OF_KEY, owner: string): Hook {
    let named = renamed.get(hook)
    if (!named) {
      const isNameless = hook.name === '' || hook.name === key
      const value = freeName(isNameless ? owner + key[0].toUpperCase() + key.slice(1) : hook.name, taken)
      named = Object.defineProperty(hook.bind(undefined), 'name', { value })
      taken.push(value)
      renamed.set(hook, named)
    }
    tables[TABLE_OF_KEY[key]][named.name] = hook
    return named
  }

  /** Serves for a state and for a transition, as they share no key. */
  function visit(config: unknown, owner: string): unknown {
    if (!isData(config)) return config
    return mapValues(config, (value, key) => {
      if (key === 'tree' && isData(value)) tables.trees[String(value.id)] = value
      if (key === 'states' && isData(value)) return mapValues(value, visit)
      if ((key === 'on' || key === 'after') && isData(value)) {
        return mapValues(value, (list, event) =>
          each(list, (item) => visit(item, key === 'on' ? event : owner)),
        )
      }
      if (TRANSITION_KEYS.includes(key)) return each(value, (item) => visit(item, owner))
      if (!Object.hasOwn(TABLE_OF_KEY, key)) return value
      return each(value, (hook) =>
        typeof hook === 'function' ? name(hook as Hook, key as keyof typeof TABLE_OF_KEY, owner) : hook,
      )
    })
  }

  const config = visit(machine.config, machine.id)
  const events = machine.events.length > 0 ? machine.events : undefined
  return { text: writeMachine(define(config, { events, ...given })), tables }
}
