// One parameter of a reaction, by its kind.
import type { World } from 'bitecs'
import type { OpenEvent } from '../../events/channel.ts'
import { isHostArray } from '../../snapshot/host/tracked.ts'
import { generationOf, simulationOf } from '../../world/simulation.ts'
import type { Target } from '../expressions/assign.ts'
import { Column } from '../expressions/column.ts'
import { KIND_WORDS } from '../expressions/compile.ts'
import { componentOf } from '../expressions/environment.ts'
import { compileText, compileValue, type Site } from '../expressions/site.ts'
import { ExpressionError } from '../expressions/syntax.ts'
import { type Run, Term } from '../expressions/term.ts'
import type { ReactionParam } from './define.ts'

/** For the kinds that are one value, and for a tag. Null after noting what is wrong. */
export function compileParam(
  site: Site,
  { name, kind, options, min }: Pick<ReactionParam, 'kind'> & Partial<ReactionParam>,
  value: unknown,
): Term | null {
  const { env, problems, place } = site
  if (kind === 'tag') {
    if (typeof value === 'string' || typeof value === 'object')
      return compileText(site, value, (text) => new Term('any', compileTag(site, text)))
    problems.expected(place, "a tag's name", value)
    return null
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
  if (min !== undefined && typeof constant === 'number' && !(constant >= min && Number.isFinite(constant)))
    problems.expected(place, `${min} or more${name === 'delay' ? ' milliseconds' : ''}`, constant)
  if (kind !== 'entity') return term
  env.usage.actOn(term)
  return new Term('number', (world, eid, event, params) => {
    const entity = term.read(world, eid, event, params)
    return generationOf(simulationOf(world), entity) === 0 ? 0 : entity
  })
}

/** A component with fields would come with the stale values of whoever had it before. */
function compileTag({ env }: Site, name: string): Run {
  const span = [0, name.length] as const
  if (name.trim() === '') throw new ExpressionError([0, 1], "expected a tag's name.")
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

/** Gives the function that a parameter of the kind `field` is. `source` is the reaction's `value`, if it has one. */
export function fieldWriter(target: Target, source: { term: Term; site: Site } | null): Run {
  const given = source?.term.kind ?? 'any'
  if (source && given !== 'any' && target.kind !== 'any' && given !== target.kind) {
    const { problems, place } = source.site
    problems.add(place, `expected ${KIND_WORDS[target.kind]}, but this is ${KIND_WORDS[given]}.`)
  }
  const write = target.writer(source?.term ?? null)
  const writerFor = (params: unknown) => (world: World, eid: number, event: OpenEvent, value: unknown) =>
    write(world, eid, event, value, params)
  const plain = writerFor(undefined)
  const writers = new WeakMap<object, typeof plain>()
  return (_world, _eid, _event, params) => {
    if (typeof params !== 'object' || params === null) return plain
    if (!writers.has(params)) writers.set(params, writerFor(params))
    return writers.get(params)
  }
}
