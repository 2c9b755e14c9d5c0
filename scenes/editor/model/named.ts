// A machine defined in code may hold its functions inline, but a file can only name them.
import { defineMachine, type Implementations, type Machine } from 'bitstate'
import { writeMachine } from 'bitstate/authoring'
import { freeName } from 'bitstate/editor'

type Hook = (...args: unknown[]) => unknown
type Table = Record<string, unknown>

export const isData = (value: unknown): value is Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

const TABLE_OF_KEY = {
  entry: 'actions',
  exit: 'actions',
  actions: 'actions',
  update: 'actions',
  updateAll: 'updates',
  guard: 'guards',
  weight: 'weights',
  score: 'scores',
} as const
const TRANSITION_KEYS = ['always', 'onDone', 'onFailure']

const define = defineMachine as (config: unknown, implementations: unknown) => Machine
const mapValues = (data: Table, map: (value: unknown, key: string) => unknown) =>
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
    scores: { ...given.scores } as Table,
    delays: { ...given.delays } as Table,
    updates: {} as Table,
    trees: {} as Table,
    machines: {} as Table,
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

  /** `and`, `or` and `not` hold more guards. */
  function nameInside(hook: unknown, key: keyof typeof TABLE_OF_KEY, owner: string): unknown {
    if (typeof hook === 'function') return name(hook as Hook, key, owner)
    if (key !== 'guard' || !isData(hook) || !isData(hook.params)) return hook
    const params = mapValues(hook.params, (value, param) =>
      param === 'guard' || param === 'guards' ? each(value, (guard) => nameInside(guard, key, owner)) : value,
    )
    return { ...hook, params }
  }

  /** Serves for a state and for a transition, as they share no key. */
  function visit(config: unknown, owner: string): unknown {
    if (!isData(config)) return config
    return mapValues(config, (value, key) => {
      if (key === 'tree' && isData(value)) tables.trees[String(value.id)] = value
      if (key === 'use' && isData(value)) tables.machines[String(value.id)] = value
      if (key === 'states' && isData(value)) return mapValues(value, visit)
      if ((key === 'on' || key === 'after') && isData(value)) {
        return mapValues(value, (list, event) =>
          each(list, (item) => visit(item, key === 'on' ? event : owner)),
        )
      }
      if (TRANSITION_KEYS.includes(key)) return each(value, (item) => visit(item, owner))
      if (!Object.hasOwn(TABLE_OF_KEY, key)) return value
      return each(value, (hook) => nameInside(hook, key as keyof typeof TABLE_OF_KEY, owner))
    })
  }

  const config = visit(machine.config, machine.id)
  const events = machine.events.length > 0 ? machine.events : undefined
  return { text: writeMachine(define(config, { events, ...given })), tables }
}
