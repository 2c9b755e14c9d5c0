import type { Place, Problems } from '../../machine/define/problems.ts'
import { isRecord } from '../../world/error.ts'
import { simulationOf } from '../../world/simulation.ts'
import type { Finding } from '../files/problem.ts'
import { compile } from './compile.ts'
import type { Environment } from './environment.ts'
import { ExpressionError, parseExpression } from './syntax.ts'
import { type Kind, type Run, Term } from './term.ts'

/** One place in a file at which expressions are read. */
export interface Site {
  readonly env: Environment
  readonly problems: Problems
  readonly place: Place
}

export const inside = <S extends Pick<Site, 'place'>>(site: S, ...keys: Place): S => ({
  ...site,
  place: [...site.place, ...keys],
})

export const isExpression = (value: unknown): value is { expr: unknown } =>
  isRecord(value) && Object.hasOwn(value, 'expr')

/** Compiles text, or `{ expr: text }`. Returns null after noting what is wrong with it. */
export function compileText<Result>(
  site: Site,
  value: unknown,
  build: (text: string) => Result,
): Result | null {
  const { problems } = site
  if (isExpression(value)) problems.keys(site.place, value, ['expr'])
  const [given, place] = isExpression(value) ? [value.expr, [...site.place, 'expr']] : [value, site.place]
  if (!['string', 'number', 'boolean'].includes(typeof given)) {
    problems.expected(place, 'an expression', given)
    return null
  }
  const text = String(given)
  try {
    return build(text)
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error
    const [from, to] = error.span
    // Positions in the file are found by counting what is not white space.
    const start = from + (/^\s*/.exec(text.slice(from))?.[0].length ?? 0)
    const span = [start, Math.max(start + 1, text.slice(0, to).trimEnd().length)] as const
    const finding: Finding = { place, message: error.message, unknown: error.unknown, span }
    problems.found.push(finding)
    return null
  }
}

/** A literal or an expression. Where text is wanted, bare text is a literal. */
export function compileValue(site: Site, value: unknown, kind: Kind): Term | null {
  const literal = typeof value === kind || (kind === 'any' && typeof value === 'number')
  if (literal) return Term.constant(value as number)
  return compileText(site, value, (text) => compile(site.env, parseExpression(text), kind))
}

/** Compiles `{ expr }` for a guard, a weight or a score. While a trace runs, it tells what it reads. */
export function compileDecision(site: Site, value: unknown, kind: Kind): Term | null {
  return compileText(site, value, (text) => {
    const node = parseExpression(text)
    const term = compile(site.env, node, kind)
    if (term.constant !== undefined) return term
    const plain = term.run
    let traced: Run | undefined
    return new Term(term.kind, (world, eid, event, params) => {
      if (simulationOf(world).tracer === null) return plain(world, eid, event, params)
      traced ??= compile({ ...site.env, traced: text }, node, kind).run
      return traced(world, eid, event, params)
    })
  })
}
