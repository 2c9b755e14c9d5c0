// Each of these gives the same bits in every JavaScript engine. `**` does not, and so is missing.
import type { World } from 'bitecs'
import { exp, log } from '../../math/exponential.ts'
import { atan2, cos, sin } from '../../math/trigonometry.ts'
import { type Comparison, compare } from './comparisons.ts'
import type { Kind, Run, Term } from './term.ts'

interface Operator {
  /** Of both sides; `any` asks only that they are alike. */
  readonly takes: Kind
  readonly gives: Kind
  /** A closure written out for each operator, so that the JavaScript engine optimises each by itself. */
  readonly join: (a: Term, b: Term) => Run
}

const arithmetic = (join: Operator['join']): Operator => ({ takes: 'number', gives: 'number', join })
const comparison = (sign: Comparison, takes: Kind): Operator => ({
  takes,
  gives: 'boolean',
  join: (a, b) => compare(sign, a, b),
})
const logic = (join: Operator['join']): Operator => ({ takes: 'boolean', gives: 'boolean', join })

export const OPERATORS = new Map<string, Operator>([
  ['+', arithmetic((a, b) => (w, e, v) => a.read(w, e, v) + b.read(w, e, v))],
  ['-', arithmetic((a, b) => (w, e, v) => a.read(w, e, v) - b.read(w, e, v))],
  ['*', arithmetic((a, b) => (w, e, v) => a.read(w, e, v) * b.read(w, e, v))],
  ['/', arithmetic((a, b) => (w, e, v) => a.read(w, e, v) / b.read(w, e, v))],
  ['%', arithmetic((a, b) => (w, e, v) => a.read(w, e, v) % b.read(w, e, v))],
  ['<', comparison('<', 'number')],
  ['<=', comparison('<=', 'number')],
  ['>', comparison('>', 'number')],
  ['>=', comparison('>=', 'number')],
  ['==', comparison('==', 'any')],
  ['===', comparison('==', 'any')],
  ['!=', comparison('!=', 'any')],
  ['!==', comparison('!=', 'any')],
  [
    '&&',
    logic(
      ({ run: a }, { run: b }) =>
        (w, e, v) =>
          a(w, e, v) && b(w, e, v),
    ),
  ],
  [
    '||',
    logic(
      ({ run: a }, { run: b }) =>
        (w, e, v) =>
          a(w, e, v) || b(w, e, v),
    ),
  ],
])

/** By name. Each takes as many numbers as it has parameters. */
export const MATHS = new Map<string, (...inputs: Term[]) => Run>([
  ['abs', (a) => (w, e, v) => Math.abs(a.read(w, e, v))],
  ['sign', (a) => (w, e, v) => Math.sign(a.read(w, e, v))],
  ['floor', (a) => (w, e, v) => Math.floor(a.read(w, e, v))],
  ['ceil', (a) => (w, e, v) => Math.ceil(a.read(w, e, v))],
  ['round', (a) => (w, e, v) => Math.round(a.read(w, e, v))],
  ['sqrt', (a) => (w, e, v) => Math.sqrt(a.read(w, e, v))],
  ['sin', (a) => (w, e, v) => sin(a.read(w, e, v))],
  ['cos', (a) => (w, e, v) => cos(a.read(w, e, v))],
  ['exp', (a) => (w, e, v) => exp(a.read(w, e, v))],
  ['log', (a) => (w, e, v) => log(a.read(w, e, v))],
  ['atan2', (a, b) => (w, e, v) => atan2(a.read(w, e, v), b.read(w, e, v))],
  ['min', (a, b) => (w, e, v) => Math.min(a.read(w, e, v), b.read(w, e, v))],
  ['max', (a, b) => (w, e, v) => Math.max(a.read(w, e, v), b.read(w, e, v))],
  [
    'clamp',
    (a, low, high) => (w, e, v) => Math.min(Math.max(a.read(w, e, v), low.read(w, e, v)), high.read(w, e, v)),
  ],
])

export type HostFunction = (world: World, eid: number, ...args: never[]) => unknown

/** Up to three arguments need no list. */
export function hostCall(given: HostFunction, args: readonly Term[]): Run {
  const host = given as (world: World, eid: number, ...args: unknown[]) => unknown
  const [a, b, c] = args
  if (args.length === 0) return (w, e) => host(w, e)
  if (args.length === 1) return (w, e, v) => host(w, e, a.read(w, e, v))
  if (args.length === 2) return (w, e, v) => host(w, e, a.read(w, e, v), b.read(w, e, v))
  if (args.length === 3) return (w, e, v) => host(w, e, a.read(w, e, v), b.read(w, e, v), c.read(w, e, v))
  return (w, e, v) => host(w, e, ...args.map(({ run }) => run(w, e, v)))
}
