// What the built-in kinds do.
import { defineEvent } from '../../events/define.ts'
import { send } from '../../events/send.ts'
import type { Circuit, Node } from './circuit.ts'

/** A delay node's message to itself. It counts only while the node still has the `ms` that it was sent with. */
export const Elapsed = defineEvent('wiring.elapsed', { value: 'number', ms: 'number' })

const OPERATORS: Record<string, (a: number, b: number) => boolean> = {
  and: (a, b) => a + b === 2,
  or: (a, b) => a + b > 0,
  xor: (a, b) => a + b === 1,
  nand: (a, b) => a + b < 2,
  nor: (a, b) => a + b === 0,
  '>=': (a, b) => a >= b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '<': (a, b) => a < b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
}

/** Brings the output of a gate or a comparison into line with its inputs and settings. */
export function evaluate(circuit: Circuit, node: Node): void {
  const { kind, inputs, outputs, settings } = node
  const holds = OPERATORS[settings.op]
  if (kind.name === 'gate')
    circuit.emit(node, 'out', Number(holds(inputs.get('a') ?? 0, inputs.get('b') ?? 0)))
  else if (kind.name === 'compare') {
    const result = holds(inputs.get('value') ?? 0, Number(settings.to))
    if (result && !outputs.has('out')) circuit.emit(node, 'rose', 1)
    circuit.emit(node, 'out', Number(result))
  }
}

/** Starts a delay node's present input on its way to the output. */
export function startDelay(circuit: Circuit, { eid, inputs, settings }: Node): void {
  const ms = Number(settings.ms)
  send(circuit.sim.world, eid, Elapsed, { data: { value: inputs.get('in') ?? 0, ms }, delay: ms })
}

export function react(circuit: Circuit, node: Node, input: string): void {
  const { kind, outputs } = node
  if (kind.name === 'delay') startDelay(circuit, node)
  else if (kind.name === 'toggle') circuit.emit(node, 'on', outputs.has('on') ? 0 : 1)
  else if (kind.name === 'counter') {
    circuit.emit(
      node,
      'count',
      input === 'reset' ? 0 : (outputs.get('count') ?? 0) + (input === 'add' ? 1 : -1),
    )
  } else evaluate(circuit, node)
}
