// Writing to a field of the context or of a component.
import type { World } from 'bitecs'
import type { OpenEvent } from '../../events/channel.ts'
import { BitstateError } from '../../world/error.ts'
import { compile, compileEntity, isData, pathOf, variable } from './compile.ts'
import { type ContextPart, contextPart, entityAdvice, writeContext } from './context.ts'
import { columnOf, type Environment } from './environment.ts'
import { entityTest, isEntityField } from './given-entities.ts'
import { noteWrite } from './stored-entities.ts'
import { ExpressionError, type Node, parseAssignment } from './syntax.ts'
import type { Kind, Run, Term } from './term.ts'

export type Write = (world: World, eid: number, event: OpenEvent, value: unknown, params: unknown) => void

/** A field that is written to. */
export interface Target {
  /** What it can hold. */
  readonly kind: Kind
  /** `source` is where its values will come from, if the file says. */
  writer(source: Term | null): Write
}

export function compileTarget(env: Environment, node: Node): Target {
  const { names, owner } = pathOf(node)
  const { usage } = env
  if (isData(env, names, 'context') && !owner) {
    const part = contextPart(env, names)
    if (part.isLength) throw new ExpressionError(node, "a list's length cannot be set.")
    return {
      kind: part.kind,
      writer(source) {
        if (source && part.isEntity) usage.actOn(source)
        else if (source) usage.assign(part.text, source)
        if (!env.context.fields.has(part.keys[0])) return undeclaredWriter(env, part, source)
        return (_world, _eid, event, value) => writeContext(part, event, value)
      },
    }
  }
  if (variable(env, names))
    throw new ExpressionError(node, "only the context or a component's field can be set.")
  const column = columnOf(env, names)
  const other = owner && compileEntity(env, owner)
  const text = names.map(({ name }) => name).join('.')
  return {
    kind: 'any',
    writer(source) {
      if (source) usage.assign(text, source)
      if (column === null) return () => {}
      const isEntity = entityTest(env, text, source)
      return (world, eid, event, value, params) => {
        const holder = other ? other.read(world, eid, event, params) : eid
        // A write to another entity that is gone, or lacks the component, does nothing.
        if (other && !column.has(world, holder)) return
        column.write(world, holder, value)
        if (isEntity(world, params)) noteWrite(world, column, holder, value)
      }
    },
  }
}

/** A tree's file does not declare the context, so what a machine's file refuses as it loads is refused as it runs. */
function undeclaredWriter(env: Environment, part: ContextPart, source: Term | null): Write {
  const isEntity = entityTest(env, part.text, source)
  return (world, _eid, event, value, params) => {
    if (isEntity(world, params) && !isEntityField(world, part.keys[0]))
      throw new BitstateError(entityAdvice(part.text))
    writeContext(part, event, value)
  }
}

export function compileAssignment(env: Environment, text: string): Run<void> {
  const { field, value } = parseAssignment(text)
  const target = compileTarget(env, field)
  const term = compile(env, value, target.kind)
  const write = target.writer(term)
  return (w, e, v, p) => write(w, e, v, term.read(w, e, v, p), p)
}
