import { BitstateError, listed, shown } from '../../world/error.ts'
import type { Machine } from '../types.ts'
import type { Chart, State } from './chart.ts'

export const CHART = Symbol('chart')
type Compiled = { readonly [CHART]?: Chart }

export function chartOf(machine: Machine, call: string): Chart {
  return (machine as Compiled | undefined)?.[CHART] ?? notAMachine(machine, call)
}

export const isMachine = (value: unknown): value is Machine =>
  (value as Compiled | undefined)?.[CHART] !== undefined

function notAMachine(value: unknown, call: string): never {
  throw new BitstateError(`${call}: expected a machine made by defineMachine, but got ${shown(value)}.`)
}

export function stateAt(chart: Chart, path: string, call: string): State {
  return chart.byPath.get(path) ?? unknownPath(chart, path, call)
}

function unknownPath(chart: Chart, path: unknown, call: string): never {
  const paths = listed([...chart.byPath.keys()].slice(1))
  throw new BitstateError(`${call}: machine "${chart.id}" has no state ${shown(path)}. Its paths: ${paths}.`)
}
