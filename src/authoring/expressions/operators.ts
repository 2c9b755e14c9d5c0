// Each of these gives the same bits in every JavaScript engine. `**` does not, and so is missing.
import type { World } from 'bitecs'
import { exp, log } from '../../math/exponential.ts'
import { atan2, cos, sin } from '../../math/trigonometry.ts'
import type { Kind, Run, Term } from './term.ts'

interface Operator {
  /** Of both sides; `any` asks only that they are alike. */
  readonly takes: Kind
  readonly gives: Kind
  /** A closure written out for each operator, so that the JavaScript engine optimises each by itself. */
  readonly join: (a: Term, b: Term) => Run
}

const arithmetic = (join: Operator['join']): Operator => ({ takes: 'number', gives: 'number', join })
const order = (join: Operator['join']): Operator => ({ takes: 'number', gives: 'boolean', join })
const equality = (join: Operator['join']): Operator => ({ takes: 'any', gives: 'boolean', join })
const logic = (join: Operator['join']): Operator => ({ takes: 'boolean', gives: 'boolean', join })

const equal = equality((a, b) => (w, e, v) => a.read(w, e, v) === b.read(w, e, v))
const unequal = equality((a, b) => (w, e, v) => a.read(w, e, v) !== b.read(w, e, v))

export const OPERATORS = new Map<string, Operator>([
  ['+', arithmetic((a, b) => (w, e, v) => a.read(w, e, v) + b.read(w, e, v))],
  ['-', arithmetic((a, b) => (w, e, v) => a.read(w, e, v) - b.read(w, e, v))],
  ['*', arithmetic((a, b) => (w, e, v) => a.read(w, e, v) * b.read(w, e, v))],
  ['/', arithmetic((a, b) => (w, e, v) => a.read(w, e, v) / b.read(w, e, v))],
  ['%', arithmetic((a, b) => (w, e, v) => a.read(w, e, v) % b.read(w, e, v))],
  ['<', order((a, b) => (w, e, v) => a.read(w, e, v) < b.read(w, e, v))],
  ['<=', order((a, b) => (w, e, v) => a.read(w, e, v) <= b.read(w, e, v))],
  ['>', order((a, b) => (w, e, v) => a.read(w, e, v) > b.read(w, e, v))],
  ['>=', order((a, b) => (w, e, v) => a.read(w, e, v) >= b.read(w, e, v))],
  ['==', equal],
  ['===', equal],
  ['!=', unequal],
  ['!==', unequal],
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

type Maths = (a: number, b: number, c: number) => number

/** By name: how many numbers it takes, and the function. */
export const MATHS = new Map<string, readonly [number, Maths]>([
  ['abs', [1, Math.abs]],
  ['sign', [1, Math.sign]],
  ['floor', [1, Math.floor]],
  ['ceil', [1, Math.ceil]],
  ['round', [1, Math.round]],
  ['sqrt', [1, Math.sqrt]],
  ['sin', [1, sin]],
  ['cos', [1, cos]],
  ['exp', [1, exp]],
  ['log', [1, log]],
  ['atan2', [2, atan2]],
  ['min', [2, (a, b) => Math.min(a, b)]],
  ['max', [2, (a, b) => Math.max(a, b)]],
  ['clamp', [3, (value, low, high) => Math.min(Math.max(value, low), high)]],
])

export function mathsCall(maths: Maths, [a, b, c]: readonly Term[]): Run {
  if (b === undefined) return (w, e, v) => maths(a.read(w, e, v), 0, 0)
  if (c === undefined) return (w, e, v) => maths(a.read(w, e, v), b.read(w, e, v), 0)
  return (w, e, v) => maths(a.read(w, e, v), b.read(w, e, v), c.read(w, e, v))
}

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
