// `context.ammo` and `params.speed`: the data that comes with a hook's call.
import type { OpenEvent } from '../../events/channel.ts'
import { INHERITED } from '../../machine/define/params.ts'
import { BitstateError, isRecord, shown } from '../../world/error.ts'
import { asKey } from './column.ts'
import { type Environment, type Name, unknownName } from './environment.ts'
import { ExpressionError } from './syntax.ts'
import { type Kind, type Run, Term } from './term.ts'
import { ENTITY } from './usage.ts'

type Data = Record<string, unknown>

const SCALARS = ['number', 'boolean', 'string']

/** Empty where no machine's context is at hand, as in a tree that runs by itself. */
const contextOf = (event: OpenEvent): Data => (event as { context?: Data }).context ?? {}

/** Goes down through own keys only, so that no prototype is reached. */
function valueAt(data: unknown, keys: readonly string[], from: number): unknown {
  let value = data
  for (let i = from; i < keys.length; i++) {
    value =
      Object(value) === value && Object.hasOwn(value as Data, keys[i]) ? (value as Data)[keys[i]] : undefined
  }
  return value
}

function scalar(value: unknown, text: string): unknown {
  if (value === null) return 0
  if (value !== undefined && typeof value !== 'object') return value
  throw new BitstateError(`${text} is ${shown(value)}, and not a number, text, or true or false.`)
}

/** A part of the context, checked against the field's first value. Its kind is `any` if that says nothing. */
export interface ContextPart {
  readonly text: string
  readonly keys: readonly string[]
  readonly kind: Kind
  readonly isEntity: boolean
  readonly isLength: boolean
}

export function contextPart({ context }: Environment, names: readonly Name[]): ContextPart {
  const [word, name, ...inner] = names
  if (!name) throw new ExpressionError(word, 'name a field of the context, such as context.ammo.')
  const field = context.fields.get(name.name)
  if (!field && !context.open) {
    const error = unknownName(name, 'context field', context.fields.keys())
    if (context.fields.size === 0) error.message += ' Declare it under "context", at the top of the file.'
    throw error
  }
  let value: unknown = field?.initial ?? null
  let isLength = false
  for (const part of inner) {
    if (value === null) break
    isLength = Array.isArray(value)
    const keys = isLength ? ['length'] : isRecord(value) ? Object.keys(value) : []
    if (!keys.includes(part.name)) throw unknownName(part, 'field', keys)
    value = (value as Data)[part.name]
  }
  const text = names.map((each) => each.name).join('.')
  if (value !== null && typeof value === 'object') {
    const part = Array.isArray(value) ? 'length' : (Object.keys(value)[0] ?? 'x')
    throw new ExpressionError(
      names[names.length - 1],
      `${text} is not a value. Name a part, such as ${text}.${part}.`,
    )
  }
  const keys = names.slice(1).map((each) => asKey(each.name))
  const kind = value === null ? 'any' : (typeof value as Kind)
  return { text, keys, kind, isEntity: field?.kind === 'entity', isLength }
}

export function contextTerm({ text, keys, kind, isEntity }: ContextPart): Term {
  const [key] = keys
  const run: Run =
    keys.length === 1 && kind !== 'any'
      ? (_world, _eid, event) => contextOf(event)[key]
      : (_world, _eid, event) => scalar(valueAt(contextOf(event)[key], keys, 1), text)
  return new Term(kind, run).from(isEntity ? [ENTITY] : [text])
}

export function writeContext({ text, keys, kind }: ContextPart, event: OpenEvent, given: unknown): void {
  const value = kind === 'boolean' && typeof given === 'number' && !Number.isNaN(given) ? given !== 0 : given
  if (Number.isNaN(value) || (kind === 'any' ? !SCALARS.includes(typeof value) : typeof value !== kind)) {
    throw new BitstateError(`${text} cannot hold ${shown(value)}.`)
  }
  const context = contextOf(event)
  const last = keys[keys.length - 1]
  const holder = keys.length === 1 ? context : valueAt(context[keys[0]], keys.slice(0, -1), 1)
  if (!isRecord(holder) || !(holder === context ? last in context : Object.hasOwn(holder, last)))
    throw new BitstateError(`There is no ${text} to write to.`)
  holder[last] = value
}

/** For a part of the context that keeps an entity as a plain number. */
export function entityAdvice(text: string): string {
  const [, name, ...inner] = text.split('.')
  const remedy =
    inner.length === 0
      ? `Declare it as "${name}: $entity"`
      : 'Give it a field of its own, declared as $entity'
  return `${text} holds an entity. ${remedy}, so that it reads 0 once that entity is gone.`
}

/** A parameter that is a function is called each time, which is how `{ expr }` gives each entity its own value. */
export function paramTerm({ usage }: Environment, names: readonly Name[]): Term {
  if (names.length < 2) throw new ExpressionError(names[0], 'name a parameter, such as params.speed.')
  const text = names.map(({ name }) => name).join('.')
  const [first, ...keys] = names.slice(1).map(({ name }) => asKey(name))
  usage.params.add(first)
  return new Term('any', (world, eid, event, params) => {
    if (!isRecord(params) || !Object.hasOwn(params, first)) {
      throw new BitstateError(`params.${first} was not given. Put it in "params", beside "use" or "subtree".`)
    }
    const given = params[first]
    const outer = (params as { [INHERITED]?: unknown })[INHERITED]
    return scalar(
      valueAt(typeof given === 'function' ? given(world, eid, event, outer) : given, keys, 0),
      text,
    )
  }).from([text])
}
