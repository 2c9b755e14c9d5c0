// The names and expressions of a file, to what `defineMachine` takes. A name that is wrong is noted and gets a
// stand-in, so that reading goes on and the rest of the mistakes are found too.
import type { World } from 'bitecs'
import type { OpenEvent } from '../../events/channel.ts'
import { ACTIVITY } from '../../machine/compile/activity.ts'
import { isRecord, listed, shown } from '../../world/error.ts'
import { compileAssignment } from '../expressions/compile.ts'
import { compileText, compileValue, inside, isExpression, type Site } from '../expressions/site.ts'
import type { Run } from '../expressions/term.ts'
import { compileReaction, type ReactionSite } from '../reactions/compile.ts'
import type { Reaction } from '../reactions/define.ts'
import type { TableName, Tables } from './bindings.ts'
import { STAND_IN_DELAY } from './names.ts'

const OPERATOR = /[<>]|[=!+*/-]=|&&|\|\|/
const RUN = Symbol('run')

/** The name is what errors, diagrams and the inspector show. */
const named = <F extends object>(name: string, run: F): F =>
  Object.defineProperty(run, 'name', { value: name })
const textOf = (value: unknown) =>
  String(isExpression(value) ? value.expr : value)
    .trim()
    .replace(/\s+/g, ' ')
const nothing = () => {}
const IDLE = { register: nothing, reload: nothing, start: nothing, abort: nothing, drop: nothing }

/** A reaction keeps its `{ type, params }` for tools to read. Its compiled form rides on the params. */
const runReaction = (world: World, eid: number, event: OpenEvent, params: { [RUN]: Run }) =>
  params[RUN](world, eid, event)

export class Hooks {
  /** The tables for `defineMachine`, filled as names are met. */
  readonly actions = new Map<string, unknown>()
  readonly guards = new Map<string, unknown>()
  readonly delays: Map<string, unknown>
  /** Warnings about names that got a stand-in and were probably not meant as names. */
  readonly warnings: { place: Site['place']; message: string }[] = []
  private readonly tables: Tables

  constructor(tables: Tables) {
    this.tables = tables
    this.delays = new Map(tables.delays)
  }

  guard(site: Site, value: unknown): unknown {
    if (isExpression(value)) {
      const term = compileValue(site, value, 'boolean')
      return named(textOf(value), term?.run ?? (() => false))
    }
    const name = this.nameOf(site, value)
    if (name === null) return () => false
    if (name !== 'stateIn' || this.tables.guards.has(name)) {
      this.guards.set(
        name,
        this.find(typeAt(site, value), 'guards', 'guard', name, ['stateIn']) ?? (() => false),
      )
    }
    return value
  }

  action(site: ReactionSite, value: unknown): unknown {
    if (isExpression(value)) {
      const run = compileText(site, value, (text) => compileAssignment(site.env, text))
      return named(textOf(value), run ?? (() => {}))
    }
    const type = this.nameOf(site, value)
    if (type === null) return () => {}
    const { actions, reactions } = this.tables
    const reaction = actions.has(type) ? undefined : reactions.get(type)
    const params = isRecord(value) ? value.params : undefined
    if (reaction === undefined) {
      this.actions.set(
        type,
        this.find(typeAt(site, value), 'actions', 'action', type, reactions.keys()) ?? nothing,
      )
      return value
    }
    const hosts = site.env.standIns && isNamesake(reaction, params)
    if (hosts && params !== undefined) {
      const names = listed(reaction.params.map(({ name }) => name))
      const message = `this is read as an action of the host's, because the reaction ${type} takes ${names}.`
      this.warnings.push({ place: [...site.place, 'params'], message })
    }
    const run = hosts ? nothing : compileReaction(inside(site, 'params'), type, reaction, params)
    this.actions.set(type, runReaction)
    return { ...(isRecord(value) && value), type, params: { ...(isRecord(params) && params), [RUN]: run } }
  }

  weight(site: Site, value: unknown): unknown {
    if (isExpression(value)) return this.amount(site, value)
    if (typeof value !== 'string') return value
    // A number in quotes is that number, and not a name.
    if (value === 'NaN' || (value.trim() !== '' && !Number.isNaN(Number(value)))) return Number(value)
    const weight = this.find(site, 'weights', 'weight', value) ?? (() => 1)
    return typeof weight === 'number'
      ? weight
      : named<Run>(value, (world, eid, event) => weight(world, eid, event))
  }

  /** A number if it never changes. */
  amount(site: Site, value: unknown): unknown {
    const term = compileValue(site, value, 'number')
    return term === null ? 0 : (term.constant ?? named(textOf(value), term.run))
  }

  /** A key of `after`. `defineMachine` reports one that is wrong. */
  delay({ env, place }: Site, key: string): void {
    if (!env.standIns || this.delays.has(key)) return
    this.delays.set(key, () => STAND_IN_DELAY)
    if (!Number.isNaN(Number(key)) || !/^\d|[*/+(]/.test(key)) return
    const message = `${shown(key)} is read as a name. Write milliseconds, or name an expression under "delays".`
    this.warnings.push({ place, message })
  }

  updateAll(site: Site, name: unknown): unknown {
    return this.find(site, 'updates', 'update', name) ?? nothing
  }

  component(site: Site, name: unknown): object {
    return this.find(site, 'components', 'component', name) ?? {}
  }

  tree(site: Site, name: unknown): object {
    return this.find(site, 'trees', 'tree', name) ?? { id: textOf(name), [ACTIVITY]: IDLE }
  }

  private nameOf({ problems, place }: Site, value: unknown): string | null {
    const name = isRecord(value) ? value.type : value
    if (typeof name === 'string') return name
    const [key] =
      isRecord(value) && name === undefined ? Object.keys(value).filter((key) => key !== 'params') : []
    if (key !== undefined) problems.unknown([...place, key], 'key', key, ['type', 'params', 'expr'])
    else problems.expected(place, 'a name, { type, params } or { expr }', value)
    return null
  }

  private find<Name extends TableName>(
    site: Site,
    table: Name,
    what: string,
    name: unknown,
    more: Iterable<string> = [],
  ) {
    const { problems, place, env } = site
    const known = this.tables[table]
    const found = known.get(name as string) as ReturnType<Tables[Name]['get']>
    if (found !== undefined) return found
    if (typeof name !== 'string') problems.expected(place, `the name of a ${what}`, name)
    else if (OPERATOR.test(name) && ['guards', 'actions', 'weights'].includes(table)) {
      const message = `${shown(name)} is read as a name. For an expression, write { expr: ${shown(name)} }.`
      ;(env.standIns ? this.warnings : problems.found).push({ place, message })
    } else if (!env.standIns) problems.unknown(place, what, name, [...known.keys(), ...more])
    return undefined
  }
}

const typeAt = (site: Site, value: unknown): Site => (isRecord(value) ? inside(site, 'type') : site)

/** A chart drawn for XState may have an action of its own called `send`. It has none of the parameters. */
function isNamesake({ params }: Reaction, given: unknown): boolean {
  const keys = isRecord(given) ? Object.keys(given) : []
  const needed = keys.length > 0 || params.some(({ required }) => required)
  return needed && !params.some(({ name }) => keys.includes(name))
}
