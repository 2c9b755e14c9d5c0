// A reaction's parameters in a file, to a closure that works them out and runs it.
import type { EventDefinition } from '../../events/define.ts'
import { isHostArray } from '../../snapshot/host/tracked.ts'
import { isRecord, shown } from '../../world/error.ts'
import { generationOf, simulationOf } from '../../world/simulation.ts'
import { isDuration } from '../../world/time.ts'
import { Column } from '../expressions/column.ts'
import { compileField } from '../expressions/compile.ts'
import { componentOf } from '../expressions/environment.ts'
import { compileText, compileValue, inside, type Site } from '../expressions/site.ts'
import { ExpressionError, parseExpression } from '../expressions/syntax.ts'
import type { Run } from '../expressions/term.ts'
import type { Reaction, ReactionParam } from './define.ts'

/** An event that a file names. `open` if only the host knows its fields. */
export interface NamedEvent {
  readonly definition: EventDefinition
  readonly open: boolean
}

export interface ReactionSite extends Site {
  /** Null after noting that there is no such event. */
  findEvent(name: string, site: Site): NamedEvent | null
}

type Values = Record<string, unknown>
type Input = readonly [name: string, run: Run]

const NOTHING: Run = () => undefined
const own = (values: Values, name: string) => (Object.hasOwn(values, name) ? values[name] : undefined)

/** `site` is at the reaction's `params`. */
export function compileReaction(site: ReactionSite, type: string, reaction: Reaction, given: unknown): Run {
  const { problems, place } = site
  if (given !== undefined && !isRecord(given)) problems.expected(place, 'an object of parameters', given)
  const values = isRecord(given) ? given : {}
  const before = problems.found.length
  problems.keys(
    place,
    values,
    reaction.params.map(({ name }) => name),
  )
  const misspelt = problems.found.length > before

  let event: NamedEvent | null = null
  const inputs: Input[] = []
  for (const param of reaction.params.filter(({ kind }) => kind !== 'data')) {
    const { name, kind, required } = param
    const value = own(values, name) ?? param.default
    if (value === undefined) {
      if (required && !misspelt) problems.add(place, `${type} needs the parameter "${name}".`)
    } else if (kind === 'event') {
      event = findEvent(inside(site, name), value)
      const definition = event?.definition
      inputs.push([name, () => definition])
    } else inputs.push([name, compileParam(inside(site, name), param, value) ?? NOTHING])
  }
  const data = reaction.params
    .filter(({ kind }) => kind === 'data')
    .map(({ name }) => [name, compileData(inside(site, name), event, own(values, name) ?? {})] as const)
  return runner(reaction, inputs, data)
}

function runner(reaction: Reaction, inputs: Input[], data: (readonly [string, Input[]])[]): Run {
  const blank = (names: readonly Input[]): Values =>
    Object.fromEntries(names.map(([name]) => [name, undefined]))
  /** One for each call that is open, since a reaction can set itself off through `sendNow`. */
  const pool: Values[] = []
  let depth = 0
  return (world, eid, event) => {
    pool[depth] ??= {
      ...blank(inputs),
      ...Object.fromEntries(data.map(([name, fields]) => [name, blank(fields)])),
    }
    const params = pool[depth++]
    try {
      for (let i = 0; i < inputs.length; i++) params[inputs[i][0]] = inputs[i][1](world, eid, event)
      for (let i = 0; i < data.length; i++) {
        const values = params[data[i][0]] as Values
        const fields = data[i][1]
        for (let j = 0; j < fields.length; j++) values[fields[j][0]] = fields[j][1](world, eid, event)
      }
      reaction.run(world, eid, params, event)
    } finally {
      depth--
    }
  }
}

function findEvent(site: ReactionSite, value: unknown): NamedEvent | null {
  // XState writes an event as { type }.
  const name = isRecord(value) ? value.type : value
  if (typeof name === 'string') return site.findEvent(name, site)
  site.problems.expected(site.place, "an event's name", value)
  return null
}

function compileData(site: Site, event: NamedEvent | null, values: unknown): Input[] {
  const { problems, place } = site
  if (!isRecord(values)) {
    problems.expected(place, 'a value for each field of the event', values)
    return []
  }
  if (event === null || event.open) return []
  const { name, fields } = event.definition
  const strays = Object.keys(values).filter((field) => !Object.hasOwn(fields, field))
  for (const field of strays) {
    const at = [...place, field]
    if (Object.keys(fields).length > 0) problems.unknown(at, 'field', field, Object.keys(fields))
    else problems.add(at, `event ${shown(name)} has no fields. Declare them under "events".`)
  }
  return Object.entries(fields).map(([field, kind]) => {
    const value = own(values, field)
    if (value !== undefined) return [field, compileParam(inside(site, field), { kind }, value) ?? NOTHING]
    if (strays.length === 0)
      problems.add(place, `event ${shown(name)} needs data for its field ${shown(field)}.`)
    return [field, NOTHING]
  })
}

function compileParam(
  site: Site,
  param: Pick<ReactionParam, 'kind'> & Partial<ReactionParam>,
  value: unknown,
): Run | null {
  const { env, problems, place } = site
  const { name, kind, options } = param
  if (kind === 'tag') return compileText(site, value, (text) => compileTag(site, text))
  if (kind === 'field') {
    const write = compileText(site, value, (text) => compileField(env, parseExpression(text)))
    return () => write
  }
  if (options && !options.includes(value as string)) {
    if (typeof value === 'string') problems.unknown(place, 'option', value, options)
    else problems.expected(place, `one of ${options.join(', ')}`, value)
    return null
  }
  const term = compileValue(
    site,
    value,
    kind === 'boolean' || kind === 'string' ? kind : kind === 'value' ? 'any' : 'number',
  )
  if (term === null) return null
  const { constant } = term
  if (name === 'delay' && typeof constant === 'number' && !isDuration(constant)) {
    problems.expected(place, '0 or more milliseconds', constant)
  }
  if (kind !== 'entity') return term.run
  return (world, eid, event) => {
    const entity = term.read(world, eid, event)
    return generationOf(simulationOf(world), entity) === 0 ? 0 : entity
  }
}

/** A component with fields would come with the stale values of whoever had it before. */
function compileTag({ env }: Site, name: string): Run {
  const span = [0, name.length] as const
  const component = componentOf(env, { type: 'Identifier', name, span })
  if (component === null) return () => null
  if (isHostArray(component) || Object.keys(component).length > 0) {
    throw new ExpressionError(
      span,
      `${name} has fields, so it is not a tag. Ask the host for a reaction that fills them.`,
    )
  }
  const column = new Column([name])
  return (world) => column.component(world)
}
