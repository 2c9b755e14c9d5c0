import type { World } from 'bitecs'
import { BitstateError, isRecord, listed, shown } from '../../world/error.ts'
import { checkOptions } from '../../world/options.ts'

/** A `boolean` or `number` port holds a level. A `pulse` only happens. */
export type PortType = 'boolean' | 'number' | 'pulse'
export type Ports = Readonly<Record<string, PortType>>
export type PortValue = boolean | number
export const PORT_TYPES = ['boolean', 'number', 'pulse']

/** A kind of entity that can be wired. */
export interface NodeKind<W = World> {
  readonly name: string
  readonly inputs: Ports
  readonly outputs: Ports
  /** Of the built-in kinds: each setting's default if it is a number, else its choices with the default first. */
  readonly settings: Readonly<Record<string, number | readonly string[]>>
  /** Called when an input's level changes, and with `true` for each pulse. */
  receive?(world: W, eid: number, input: string, value: PortValue): void
}

const builtIn = (
  name: string,
  inputs: Ports,
  outputs: Ports,
  settings: NodeKind['settings'] = {},
): NodeKind => Object.freeze({ name, inputs, outputs, settings })

/** The kinds that every wiring may use. `applyWiring` makes their entities. */
export const BUILT_IN_KINDS: readonly NodeKind[] = Object.freeze([
  builtIn(
    'gate',
    { a: 'boolean', b: 'boolean' },
    { out: 'boolean' },
    { op: ['and', 'or', 'xor', 'nand', 'nor'] },
  ),
  builtIn('delay', { in: 'boolean' }, { out: 'boolean' }, { ms: 1000 }),
  builtIn('counter', { add: 'pulse', subtract: 'pulse', reset: 'pulse' }, { count: 'number' }),
  builtIn('toggle', { flip: 'pulse' }, { on: 'boolean' }),
  builtIn(
    'compare',
    { value: 'number' },
    { out: 'boolean', rose: 'pulse' },
    { op: ['>=', '>', '<=', '<', '==', '!='], to: 1 },
  ),
])

export const builtInNamed = (name: string): NodeKind | undefined =>
  BUILT_IN_KINDS.find((kind) => kind.name === name)
export const isPortName = (name: string): boolean => name !== '' && !name.includes('.')
export const typeOf = (ports: Ports, port: string): PortType | undefined =>
  Object.hasOwn(ports, port) ? ports[port] : undefined

/** Declares a kind of entity by its typed ports. */
export function defineKind<W = World>(
  name: string,
  config: Partial<Pick<NodeKind<W>, 'inputs' | 'outputs' | 'receive'>>,
): NodeKind<W> {
  const refuse = (problem: string) => new BitstateError(`defineKind ${shown(name)}: ${problem}.`)
  if (typeof name !== 'string' || name === '' || builtInNamed(name))
    throw refuse('it needs a name that is not built in')
  if (!isRecord(config)) throw refuse('the second argument must be { inputs, outputs, receive }')
  checkOptions(`defineKind ${shown(name)}`, config, ['inputs', 'outputs', 'receive'])
  const { inputs = {}, outputs = {}, receive } = config as Partial<NodeKind<W>>
  if (!isRecord(inputs) || !isRecord(outputs))
    throw refuse("ports are types by name, such as { open: 'boolean' }")
  if (receive !== undefined && typeof receive !== 'function') throw refuse('receive must be a function')
  for (const [port, type] of [...Object.entries(inputs), ...Object.entries(outputs)]) {
    if (!isPortName(port)) throw refuse(`a port's name is not empty and has no dot, unlike ${shown(port)}`)
    if (!PORT_TYPES.includes(type))
      throw refuse(`port "${port}" is ${shown(type)}. Use one of ${listed(PORT_TYPES)}`)
  }
  return Object.freeze({ name, inputs: { ...inputs }, outputs: { ...outputs }, settings: {}, receive })
}

export function requireKinds(call: string, kinds: unknown): void {
  if (Array.isArray(kinds) && kinds.every((kind) => kind?.settings !== undefined)) return
  throw new BitstateError(`${call} needs a list of kinds made by defineKind.`)
}
