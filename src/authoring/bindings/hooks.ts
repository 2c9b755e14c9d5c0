// The names and expressions of a file, to what `defineMachine` takes. A name that is wrong is noted and gets a
// stand-in, so that reading goes on and the rest of the mistakes are found too.
import type { World } from 'bitecs'
import type { OpenEvent } from '../../events/channel.ts'
import { ACTIVITY } from '../../machine/compile/activity.ts'
import { INHERITED } from '../../machine/define/params.ts'
import { isRecord, listed, shown } from '../../world/error.ts'
import { compileAssignment } from '../expressions/assign.ts'
import { noteParam } from '../expressions/given-entities.ts'
import {
  compileDecision,
  compileText,
  compileValue,
  inside,
  isExpression,
  type Site,
} from '../expressions/site.ts'
import type { Run, Term } from '../expressions/term.ts'
import { compileReaction, type ReactionSite } from '../reactions/compile.ts'
import type { Reaction } from '../reactions/define.ts'
import type { TableName, Tables } from './bindings.ts'
import { STAND_IN_DELAY } from './names.ts'

const OPERATOR = /[<>]|[=!+*/-]=|&&|\|\|/
/** Such as 90%, 0,5 or 1/3. */
const MISWRITTEN_NUMBER = /^[\s\d.,/:+-]*\d[\s\d.,/:+-]*[%％]?\s*$/
/** The built-in guards that combine others, with the parameter that holds those. */
const COMBINERS = new Map([
  ['and', 'guards'],
  ['or', 'guards'],
  ['not', 'guard'],
])
const BUILT_IN_GUARDS = ['stateIn', ...COMBINERS.keys()]
const RUN = Symbol('run')

/** The name is what errors, diagrams and the inspector show. */
const named = <F extends object>(name: string, run: F): F =>
  Object.defineProperty(run, 'name', { value: name })
const textOf = (value: unknown) =>
  String(isExpression(value) ? value.expr : value)
    .trim()
    .replace(/\s+/g, ' ')
const nothing = () => {}
const IDLE = {
  register: nothing,
  reload: nothing,
  start: nothing,
  abort: nothing,
  drop: nothing,
  rehost: nothing,
}
/** A number if it never changes. */
const amountOf = (term: Term | null, value: unknown): unknown =>
  term === null ? 0 : (term.constant ?? named(textOf(value), term.run))

/** A reaction keeps its `{ type, params }` for tools to read. Its compiled form rides on the params. */
const runReaction = (
  world: World,
  eid: number,
  event: OpenEvent,
  params: { [RUN]: Run; [INHERITED]: unknown },
) => params[RUN](world, eid, event, params[INHERITED])

export class Hooks {
  /** The tables for `defineMachine`, filled as names are met. */
  readonly actions = new Map<string, unknown>()
  readonly guards = new Map<string, unknown>()
  readonly weights = new Map<string, unknown>()
  readonly scores = new Map<string, unknown>()
  readonly delays: Map<string, unknown>
  /** About names that got a stand-in and were probably not meant as names. */
  readonly warnings: { place: Site['place']; message: string }[] = []
  private readonly tables: Tables

  constructor(tables: Tables) {
    this.tables = tables
    this.delays = new Map(tables.delays)
  }

  guard(site: Site, value: unknown): unknown {
    if (isExpression(value))
      return named(textOf(value), compileDecision(site, value, 'boolean')?.run ?? (() => false))
    const name = this.nameOf(site, value)
    if (name === null) return () => false
    if (BUILT_IN_GUARDS.includes(name) && !this.tables.guards.has(name)) {
      const key = COMBINERS.get(name)
      if (key === undefined) return value
      const params = isRecord(value) && isRecord(value.params) ? value.params : {}
      if (Object.hasOwn(params, key)) {
        const at = inside(site, 'params', key)
        const given = params[key]
        const bound =
          key === 'guard'
            ? this.guard(at, given)
            : Array.isArray(given)
              ? given.map((operand, i) => this.guard(inside(at, i), operand))
              : given
        return { ...(value as object), params: { ...params, [key]: bound } }
      }
      if (!site.env.standIns) return value
      const message = `this is read as a guard of the host's, because the built-in ${name} takes "${key}".`
      this.warnings.push({ place: site.place, message })
    }
    const guard = this.find(typeAt(site, value), 'guards', 'guard', name, BUILT_IN_GUARDS)
    this.guards.set(name, guard ?? (() => false))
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
    const isHosts = site.env.standIns && isNamesake(reaction, params)
    if (isHosts) {
      const names = listed(reaction.params.map(({ name }) => name))
      const message = `this is read as an action of the host's, because the reaction ${type} takes ${names}.`
      this.warnings.push({ place: params === undefined ? site.place : [...site.place, 'params'], message })
      site.env.usage.trust('actions', type)
    }
    const run = isHosts ? nothing : compileReaction(inside(site, 'params'), type, reaction, params)
    this.actions.set(type, runReaction)
    const own = { ...(isRecord(params) && params), [RUN]: run, [INHERITED]: undefined }
    return { ...(isRecord(value) && value), type, params: own }
  }

  weight(site: Site, value: unknown): unknown {
    return this.preference(site, value, 'weights')
  }

  score(site: Site, value: unknown): unknown {
    return this.preference(site, value, 'scores')
  }

  /** A number, or an expression that gives one. */
  amount(site: Site, value: unknown): unknown {
    return amountOf(compileValue(site, value, 'number'), value)
  }

  /** The `params` of a `use` or a subtree. Each `{ expr }` among them becomes a function. */
  params(site: Site, params: unknown): unknown {
    if (!isRecord(params) || !Object.values(params).some(isExpression)) return params
    const entries = Object.entries(params).map(([name, value]) => {
      if (!isExpression(value)) return [name, value]
      const term = compileValue(inside(site, name), value, 'any')
      if (term !== null) noteParam(site.env, term)
      return [name, amountOf(term, value)]
    })
    return { ...Object.fromEntries(entries), [INHERITED]: undefined }
  }

  /** A key of `after`, or the text of `every`. `defineMachine` reports one that is wrong. */
  delay({ env, place }: Site, key: string): void {
    if (!env.standIns || this.delays.has(key) || !Number.isNaN(Number(key))) return
    this.delays.set(key, () => STAND_IN_DELAY)
    env.usage.trust('delays', key)
    if (!/^\d|[*/+(]/.test(key)) return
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

  /** A weight or a score. A score may name a weight. */
  private preference(site: Site, value: unknown, table: 'weights' | 'scores'): unknown {
    if (isExpression(value)) return amountOf(compileDecision(site, value, 'number'), value)
    if (typeof value !== 'string') return value
    // A number in quotes is that number, and not a name.
    if (value === 'NaN' || (value.trim() !== '' && !Number.isNaN(Number(value)))) return Number(value)
    const what = table === 'weights' ? 'weight' : 'score'
    const given = this.tables[table].get(value) ?? this.tables.weights.get(value)
    if (given === undefined && MISWRITTEN_NUMBER.test(value)) {
      const advice =
        table === 'weights' ? ' Weights are shares of their sum, so 90 and 10 mean 90% and 10%.' : ''
      site.problems.add(
        site.place,
        `${shown(value)} is not a number. Write a ${what} such as 90 or 0.5.${advice}`,
      )
      return 0
    }
    if (given === undefined)
      this.find(site, table, what, value, what === 'score' ? this.tables.weights.keys() : [])
    this[table].set(value, given ?? (() => (what === 'weight' ? 1 : 0)))
    return value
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
    else if (OPERATOR.test(name) && ['guards', 'actions', 'weights', 'scores'].includes(table)) {
      const message = `${shown(name)} is read as a name. For an expression, write { expr: ${shown(name)} }.`
      ;(env.standIns ? this.warnings : problems.found).push({ place, message })
    } else if (!env.standIns) problems.unknown(place, what, name, [...known.keys(), ...more])
    if (typeof name === 'string') env.usage.trust(table, name)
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
