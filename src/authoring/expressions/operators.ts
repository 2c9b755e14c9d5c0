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
  ['+', arithmetic((a, b) => (w, e, v, p) => a.read(w, e, v, p) + b.read(w, e, v, p))],
  ['-', arithmetic((a, b) => (w, e, v, p) => a.read(w, e, v, p) - b.read(w, e, v, p))],
  ['*', arithmetic((a, b) => (w, e, v, p) => a.read(w, e, v, p) * b.read(w, e, v, p))],
  ['/', arithmetic((a, b) => (w, e, v, p) => a.read(w, e, v, p) / b.read(w, e, v, p))],
  ['%', arithmetic((a, b) => (w, e, v, p) => a.read(w, e, v, p) % b.read(w, e, v, p))],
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
        (w, e, v, p) =>
          a(w, e, v, p) && b(w, e, v, p),
    ),
  ],
  [
    '||',
    logic(
      ({ run: a }, { run: b }) =>
        (w, e, v, p) =>
          a(w, e, v, p) || b(w, e, v, p),
    ),
  ],
])

/** By name. Each takes as many numbers as it has parameters. */
export const MATHS = new Map<string, (...inputs: Term[]) => Run>([
  ['abs', (a) => (w, e, v, p) => Math.abs(a.read(w, e, v, p))],
  ['sign', (a) => (w, e, v, p) => Math.sign(a.read(w, e, v, p))],
  ['floor', (a) => (w, e, v, p) => Math.floor(a.read(w, e, v, p))],
  ['ceil', (a) => (w, e, v, p) => Math.ceil(a.read(w, e, v, p))],
  ['round', (a) => (w, e, v, p) => Math.round(a.read(w, e, v, p))],
  ['sqrt', (a) => (w, e, v, p) => Math.sqrt(a.read(w, e, v, p))],
  ['sin', (a) => (w, e, v, p) => sin(a.read(w, e, v, p))],
  ['cos', (a) => (w, e, v, p) => cos(a.read(w, e, v, p))],
  ['exp', (a) => (w, e, v, p) => exp(a.read(w, e, v, p))],
  ['log', (a) => (w, e, v, p) => log(a.read(w, e, v, p))],
  ['atan2', (a, b) => (w, e, v, p) => atan2(a.read(w, e, v, p), b.read(w, e, v, p))],
  ['min', (a, b) => (w, e, v, p) => Math.min(a.read(w, e, v, p), b.read(w, e, v, p))],
  ['max', (a, b) => (w, e, v, p) => Math.max(a.read(w, e, v, p), b.read(w, e, v, p))],
  [
    'clamp',
    (a, low, high) => (w, e, v, p) =>
      Math.min(Math.max(a.read(w, e, v, p), low.read(w, e, v, p)), high.read(w, e, v, p)),
  ],
])

export type HostFunction = (world: World, eid: number, ...args: never[]) => unknown

/** Up to three arguments need no list. */
export function hostCall(given: HostFunction, args: readonly Term[]): Run {
  const host = given as (world: World, eid: number, ...args: unknown[]) => unknown
  const [a, b, c] = args
  if (args.length === 0) return (w, e) => host(w, e)
  if (args.length === 1) return (w, e, v, p) => host(w, e, a.read(w, e, v, p))
  if (args.length === 2) return (w, e, v, p) => host(w, e, a.read(w, e, v, p), b.read(w, e, v, p))
  if (args.length === 3)
    return (w, e, v, p) => host(w, e, a.read(w, e, v, p), b.read(w, e, v, p), c.read(w, e, v, p))
  return (w, e, v, p) => host(w, e, ...args.map(({ run }) => run(w, e, v, p)))
}
