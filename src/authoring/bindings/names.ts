// A game's bindings without its code, for tools that check a file where the game cannot run.
import { createRelation, isRelation } from 'bitecs'
import { defineEvent, type EventDefinition, type Fields } from '../../events/define.ts'
import { defineMachine } from '../../machine/define/define.ts'
import type { Machine } from '../../machine/types.ts'
import { isHostArray } from '../../snapshot/host/tracked.ts'
import { defineTree } from '../../tree/define.ts'
import { isRecord } from '../../world/error.ts'
import type { Reaction } from '../reactions/define.ts'
import { type Bindings, tablesOf } from './bindings.ts'

type Table<Value> = { readonly [name: string]: Value }
/** A component with `[]` for each array. Null for what an expression cannot read. */
type Shape = 'relation' | readonly [] | null | { readonly [field: string]: Shape }

/** What `listNames` gives. It is plain JSON. */
export interface Names {
  readonly actions: readonly string[]
  readonly guards: readonly string[]
  readonly updates: readonly string[]
  readonly trees: readonly string[]
  readonly functions: readonly string[]
  /** Null for one that is a function. */
  readonly delays: Table<number | null>
  readonly weights: Table<number | null>
  readonly scores: Table<number | null>
  readonly constants: Table<number | boolean | string>
  readonly components: Table<Shape>
  readonly reactions: Table<Pick<Reaction, 'description' | 'params'>>
  /** Each machine's states and context, without its behaviour. */
  readonly machines: Table<object>
  /** Null if the game lists none. */
  readonly events: Table<Fields> | null
}

/** Milliseconds that a delay lasts when the host has not given it. */
export const STAND_IN_DELAY = 1000
/** Levels of a component's fields. It also ends the search in one that holds itself. */
const MAX_NESTING = 8
const OUTLINE_KEYS = ['id', 'type', 'initial', 'history', 'target', 'context']

const mapValues = <From, To>(table: Table<From> = {}, map: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(table).map(([name, value]) => [name, map(value)]))

function shapeOf(value: unknown, depth = 0): Shape {
  if (isHostArray(value)) return []
  if (typeof value === 'function' && isRelation(value)) return 'relation'
  return isRecord(value) && depth < MAX_NESTING
    ? mapValues(value, (field) => shapeOf(field, depth + 1))
    : null
}

function outlineOf(config: object): object {
  const { states, use } = config as { states?: Table<object>; use?: Machine }
  return {
    ...Object.fromEntries(Object.entries(config).filter(([key]) => OUTLINE_KEYS.includes(key))),
    ...(states && { states: mapValues(states, outlineOf) }),
    ...(use && { use: outlineOf(use.config) }),
  }
}

/** The machines made by `standInMachine`. Nothing is known of what the real ones do. */
export const standInMachines = new WeakSet<Machine>()

/** A machine that has the states of an outline, and does nothing. */
export function standInMachine(outline: object): Machine {
  const configOf = (state: object): object => {
    const { states, use } = state as { states?: Table<object>; use?: object }
    return {
      ...state,
      ...(states && { states: mapValues(states, configOf) }),
      ...(use && { use: standInMachine(use) }),
    }
  }
  const machine = (defineMachine as (config: unknown) => Machine)(configOf(outline))
  standInMachines.add(machine)
  return machine
}

/** The names in some bindings, with the fields of their components and events, as plain JSON. */
export function listNames<W, Events extends readonly EventDefinition[]>(
  bindings: Bindings<W, Events>,
): Names {
  const tables = tablesOf(bindings)
  const amounts = (table: Table<unknown> | undefined) =>
    mapValues(table, (amount) => (typeof amount === 'number' ? amount : null))
  return {
    actions: [...tables.actions.keys()],
    guards: [...tables.guards.keys()],
    updates: [...tables.updates.keys()],
    trees: [...tables.trees.keys()],
    functions: [...tables.functions.keys()],
    delays: amounts(bindings.delays),
    weights: amounts(bindings.weights),
    scores: amounts(bindings.scores),
    constants: { ...bindings.constants },
    components: mapValues(bindings.components, (component) => shapeOf(component)),
    reactions: mapValues(bindings.reactions, ({ description, params }) => ({ description, params })),
    machines: mapValues(bindings.machines, ({ config }) => outlineOf(config)),
    events: bindings.events
      ? Object.fromEntries(bindings.events.map(({ name, fields }) => [name, fields]))
      : null,
  }
}

/** Bindings with exactly these names. Actions and trees do nothing, guards are false and functions give 0. */
export function createStandIns(names: Names): Bindings {
  const each = <Value>(list: readonly string[], make: (name: string) => Value) =>
    Object.fromEntries(list.map((name) => [name, make(name)]))
  const amounts = (table: Names['delays'], usual: number) =>
    mapValues(table, (amount) => amount ?? (() => usual))
  return {
    actions: each(names.actions, () => () => {}),
    guards: each(names.guards, () => () => false),
    updates: each(names.updates, () => () => {}),
    trees: each(names.trees, standInTree),
    functions: each(names.functions, () => () => 0),
    delays: amounts(names.delays, STAND_IN_DELAY),
    weights: amounts(names.weights, 1),
    scores: amounts(names.scores, 0),
    constants: names.constants,
    components: mapValues(names.components, (shape) =>
      shape === 'relation' ? createRelation() : (structuredClone(shape) ?? {}),
    ),
    reactions: mapValues(names.reactions, (reaction) => ({ ...reaction, run() {} })),
    machines: mapValues(names.machines, standInMachine),
    events: names.events
      ? Object.entries(names.events).map(([name, fields]) => defineEvent(name, fields))
      : undefined,
  }
}

/** A tree that never ends. */
const standInTree = (id: string) =>
  defineTree({ id, root: { name: 'from the host', action: () => 'running' } })
