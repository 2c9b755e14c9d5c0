// Most guards compare a field with a number. Each such shape has a closure of its own, with nothing left to decide.
import type { Column } from './column.ts'
import type { Run, Term } from './term.ts'

interface Shapes {
  own(column: Column, limit: number): Run
  event(field: string, limit: number): Run
  any(a: Term, b: Term): Run
}

const SHAPES = {
  '<': {
    own: (column, limit) => (w, e) => column.readOwn(w, e) < limit,
    event: (field, limit) => (_w, _e, v) => (v.data[field] as number) < limit,
    any: (a, b) => (w, e, v, p) => a.read(w, e, v, p) < b.read(w, e, v, p),
  },
  '<=': {
    own: (column, limit) => (w, e) => column.readOwn(w, e) <= limit,
    event: (field, limit) => (_w, _e, v) => (v.data[field] as number) <= limit,
    any: (a, b) => (w, e, v, p) => a.read(w, e, v, p) <= b.read(w, e, v, p),
  },
  '>': {
    own: (column, limit) => (w, e) => column.readOwn(w, e) > limit,
    event: (field, limit) => (_w, _e, v) => (v.data[field] as number) > limit,
    any: (a, b) => (w, e, v, p) => a.read(w, e, v, p) > b.read(w, e, v, p),
  },
  '>=': {
    own: (column, limit) => (w, e) => column.readOwn(w, e) >= limit,
    event: (field, limit) => (_w, _e, v) => (v.data[field] as number) >= limit,
    any: (a, b) => (w, e, v, p) => a.read(w, e, v, p) >= b.read(w, e, v, p),
  },
  '==': {
    own: (column, limit) => (w, e) => column.readOwn(w, e) === limit,
    event: (field, limit) => (_w, _e, v) => v.data[field] === limit,
    any: (a, b) => (w, e, v, p) => a.read(w, e, v, p) === b.read(w, e, v, p),
  },
  '!=': {
    own: (column, limit) => (w, e) => column.readOwn(w, e) !== limit,
    event: (field, limit) => (_w, _e, v) => v.data[field] !== limit,
    any: (a, b) => (w, e, v, p) => a.read(w, e, v, p) !== b.read(w, e, v, p),
  },
} satisfies Record<string, Shapes>

export type Comparison = keyof typeof SHAPES

export function compare(sign: Comparison, a: Term, b: Term): Run {
  const { own, event, any } = SHAPES[sign]
  const limit = b.constant
  if (typeof limit !== 'number') return any(a, b)
  return a.column !== null ? own(a.column, limit) : a.field !== null ? event(a.field, limit) : any(a, b)
}
