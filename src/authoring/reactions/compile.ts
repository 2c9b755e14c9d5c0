// A reaction's parameters in a file, to a closure that works them out and runs it.
import type { EventDefinition } from '../../events/define.ts'
import { isRecord, shown } from '../../world/error.ts'
import { compileTarget, type Target } from '../expressions/assign.ts'
import { positionsOf } from '../expressions/nearest.ts'
import { compileText, compileValue, inside, type Site } from '../expressions/site.ts'
import { parseExpression } from '../expressions/syntax.ts'
import type { Run, Term } from '../expressions/term.ts'
import type { Reaction } from './define.ts'
import { compileParam, fieldWriter } from './params.ts'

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
/** A parameter that is an object of values: an event's data, or a circle. */
type Group = readonly [name: string, inputs: Input[]]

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
  /** What a parameter of the kind `field` is taken to be given. */
  let source: { term: Term; site: Site } | null = null
  const inputs: Input[] = []
  const groups: Group[] = []
  const targets: [name: string, target: Target | null][] = []
  for (const param of reaction.params.filter(({ kind }) => kind !== 'data')) {
    const { name, kind, required } = param
    const value = own(values, name) ?? param.default
    const at = inside(site, name)
    if (value === undefined) {
      if (required && !misspelt) problems.add(place, `${type} needs the parameter "${name}".`)
    } else if (kind === 'event') {
      event = findEvent(at, value)
      const definition = event?.definition
      inputs.push([name, () => definition])
    } else if (kind === 'circle') groups.push([name, compileCircle(at, value)])
    else if (kind === 'field') {
      targets.push([name, compileText(at, value, (text) => compileTarget(site.env, parseExpression(text)))])
    } else {
      const term = compileParam(at, param, value)
      if (term && kind === 'value') source = { term, site: at }
      inputs.push([name, term?.run ?? NOTHING])
    }
  }
  for (const [name, target] of targets) inputs.push([name, target ? fieldWriter(target, source) : NOTHING])
  for (const { name } of reaction.params.filter(({ kind }) => kind === 'data'))
    groups.push([name, compileData(inside(site, name), event, own(values, name) ?? {})])
  return runner(reaction, inputs, groups)
}

function runner(reaction: Reaction, inputs: Input[], groups: Group[]): Run {
  const blank = (names: readonly Input[]): Values =>
    Object.fromEntries(names.map(([name]) => [name, undefined]))
  /** One for each call that is open, since a reaction can set itself off through `sendNow`. */
  const pool: Values[] = []
  let depth = 0
  return (world, eid, event, params) => {
    pool[depth] ??= {
      ...blank(inputs),
      ...Object.fromEntries(groups.map(([name, fields]) => [name, blank(fields)])),
    }
    const values = pool[depth++]
    try {
      for (let i = 0; i < inputs.length; i++) values[inputs[i][0]] = inputs[i][1](world, eid, event, params)
      for (let i = 0; i < groups.length; i++) {
        const group = values[groups[i][0]] as Values
        const fields = groups[i][1]
        for (let j = 0; j < fields.length; j++) group[fields[j][0]] = fields[j][1](world, eid, event, params)
      }
      reaction.run(world, eid, values, event)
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
  if (event === null) return []
  if (event.open) {
    // The fields' kinds are not known, so bare text may be a literal.
    for (const [field, value] of Object.entries(values))
      if (typeof value === 'object') compileValue(inside(site, field), value, 'any')
    return []
  }
  const { name, fields } = event.definition
  const strays = Object.keys(values).filter((field) => !Object.hasOwn(fields, field))
  for (const field of strays) {
    const at = [...place, field]
    if (Object.keys(fields).length > 0) problems.unknown(at, 'field', field, Object.keys(fields))
    else problems.add(at, `event ${shown(name)} has no fields. Declare them under "events".`)
  }
  return Object.entries(fields).map(([field, kind]) => {
    const value = own(values, field)
    if (value !== undefined)
      return [field, compileParam(inside(site, field), { kind }, value)?.run ?? NOTHING]
    if (strays.length === 0)
      problems.add(place, `event ${shown(name)} needs data for its field ${shown(field)}.`)
    return [field, NOTHING]
  })
}

/** With no `x` and `y`, it is centred on the entity. */
function compileCircle(site: Site, circle: unknown): Input[] {
  const { problems, place } = site
  if (!isRecord(circle)) {
    problems.expected(place, 'a circle such as { radius: 5 } or { x: 0, y: 0, radius: 5 }', circle)
    return []
  }
  const before = problems.found.length
  problems.keys(place, circle, ['x', 'y', 'radius'])
  if (problems.found.length > before) return []
  if (circle.radius === undefined) problems.add(place, 'a circle needs a "radius".')
  if ((circle.x === undefined) !== (circle.y === undefined))
    problems.add(place, 'give both "x" and "y", or neither.')
  return (['x', 'y', 'radius'] as const).map((name): Input => {
    const param = { kind: 'number', min: name === 'radius' ? 0 : undefined } as const
    if (circle[name] !== undefined)
      return [name, compileParam(inside(site, name), param, circle[name])?.run ?? NOTHING]
    return [name, name === 'radius' ? NOTHING : (world, eid) => positionsOf(world, 'near')[name][eid]]
  })
}
