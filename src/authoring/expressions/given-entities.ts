// Entities that a file is given. Only the running game knows whether a parameter holds one, or a field of the context
// of whichever machine runs a tree.
import type { World } from 'bitecs'
import { INHERITED } from '../../machine/define/params.ts'
import { runtimeOf } from '../../machine/run/runtime.ts'
import { isRecord } from '../../world/error.ts'
import { simulationOf } from '../../world/simulation.ts'
import type { Environment } from './environment.ts'
import type { Term } from './term.ts'

/** It is asked inside a hook, with that hook's params. */
type EntityTest = (world: World, params: unknown) => boolean

/** For each parameter that is an expression, by the function that works it out. */
const paramTests = new WeakMap<object, EntityTest>()

/** Whether the machine whose hook is running declares that field as `$entity`. */
export function isEntityField(world: World, name: string): boolean {
  const rt = runtimeOf(simulationOf(world))
  const { eid, slot } = rt.frames.innermost
  const row = slot === 0 ? 0 : rt.state.rowOf(eid, slot)
  if (row === 0) return false
  const fields = rt.storeOfRow(row).chart.context
  for (let i = 0; i < fields.length; i++) if (fields[i].name === name) return fields[i].kind === 'entity'
  return false
}

function isEntityParam(world: World, params: unknown, name: string): boolean {
  if (!isRecord(params)) return false
  const outer = (params as { [INHERITED]?: unknown })[INHERITED]
  return paramTests.get(params[name] as object)?.(world, outer) ?? false
}

function originTest({ context }: Environment, origin: string): EntityTest | null {
  const [word, name, ...inner] = origin.split('.')
  if (inner.length > 0) return null
  if (word === 'params') return (world, params) => isEntityParam(world, params, name)
  return word === 'context' && context.open ? (world) => isEntityField(world, name) : null
}

/** Whether putting the term's value in that field stores an entity. It must not be asked until the file is compiled. */
export function entityTest(env: Environment, field: string, source: Term | null): EntityTest {
  let isKnown: boolean | undefined
  let tests: EntityTest[] | undefined
  return (world, params) => {
    isKnown ??= env.usage.storesEntity(field, source)
    if (isKnown) return true
    tests ??= (source?.origins ?? []).flatMap((origin) => originTest(env, origin) ?? [])
    for (let i = 0; i < tests.length; i++) if (tests[i](world, params)) return true
    return false
  }
}

/** Lets the file that gets this term as a parameter ask whether it is an entity. */
export function noteParam(env: Environment, term: Term): void {
  paramTests.set(term.run, entityTest(env, '', term))
}
