// Syntax to closures. Every function here throws an ExpressionError that points into the text.
import type { World } from 'bitecs'
import type { OpenEvent } from '../../events/channel.ts'
import { random } from '../../math/random.ts'
import { simulationOf } from '../../world/simulation.ts'
import { Column } from './column.ts'
import { columnOf, componentOf, type Environment, eventTerm, type Name, unknownName } from './environment.ts'
import { hostCall, MATHS, OPERATORS } from './operators.ts'
import { ExpressionError, type Node, parseAssignment, type Span, spanOf } from './syntax.ts'
import { folded, type Kind, type Run, Term } from './term.ts'

type NodeOf<Type> = Extract<Node, { type: Type }>

const WORDS = { number: 'a number', boolean: 'true or false', string: 'text', any: 'a value' }

const VARIABLES = new Map<string, () => Run>([
  ['self', () => (_world, eid) => eid],
  ['time', () => (world) => (simulationOf(world).tick * 1000) / simulationOf(world).tickRate],
])

const standIn = () => new Term('any', () => 0)

/** Compiles a node whose value must be of one kind. */
export function compile(env: Environment, node: Node, kind: Kind): Term {
  return as(kind, termOf(env, node), node)
}

function as(kind: Kind, term: Term, node: Node): Term {
  if (kind === 'boolean' && term.kind === 'any')
    return new Term(kind, (w, e, v) => Boolean(term.read(w, e, v)))
  if (kind === 'any' || term.kind === 'any' || term.kind === kind) return term
  const advice = kind === 'boolean' ? ' Compare it with something.' : ''
  throw new ExpressionError(node, `expected ${WORDS[kind]}, but this is ${WORDS[term.kind]}.${advice}`)
}

function termOf(env: Environment, node: Node): Term {
  switch (node.type) {
    case 'Literal':
      if (node.value === null) throw new ExpressionError(node, 'there is no null. "No entity" is 0.')
      return Term.constant(node.value as number)
    case 'Identifier':
    case 'MemberExpression':
      return reference(env, node)
    case 'CallExpression':
      return call(env, node)
    case 'UnaryExpression':
      return unary(env, node)
    case 'BinaryExpression':
      return binary(env, node)
    case 'ConditionalExpression': {
      const test = compile(env, node.test, 'boolean')
      const [yes, no] = alike(env, node.consequent, node.alternate)
      const run: Run = (w, e, v) => (test.run(w, e, v) ? yes : no).read(w, e, v)
      return folded(new Term(yes.kind === 'any' ? no.kind : yes.kind, run), [test, yes, no])
    }
    case 'ThisExpression':
      throw new ExpressionError(node, 'the entity is called self.')
    default:
      throw new ExpressionError(node, 'expected one value. Is an operator missing?')
  }
}

/** Two terms of one kind. A field that meets true or false counts as true unless it is 0. */
function alike(env: Environment, left: Node, right: Node): [Term, Term] {
  const a = termOf(env, left)
  const b = compile(env, right, a.kind)
  return [as(b.kind, a, left), b]
}

function unary(env: Environment, node: NodeOf<'UnaryExpression'>): Term {
  const { operator, argument } = node
  if (!'!-+'.includes(operator)) throw new ExpressionError(node, `there is no operator "${operator}".`)
  const a = compile(env, argument, operator === '!' ? 'boolean' : 'number')
  if (operator === '!') return folded(new Term('boolean', (w, e, v) => !a.run(w, e, v)), [a])
  return operator === '+' ? a : folded(new Term('number', (w, e, v) => -a.read(w, e, v)), [a])
}

function binary(env: Environment, { operator: sign, left, right }: NodeOf<'BinaryExpression'>): Term {
  const operator = OPERATORS.get(sign)
  if (!operator) {
    const between: Span = [spanOf(left)[1], spanOf(right)[0]]
    const advice =
      sign === '**' || sign === '^'
        ? 'Powers differ between JavaScript engines: multiply, or use sqrt, exp and log'
        : `Use one of ${[...OPERATORS.keys()].join(' ')}`
    throw new ExpressionError(between, `there is no operator "${sign}". ${advice}.`)
  }
  const { takes, gives, join } = operator
  const [a, b] =
    takes === 'any' ? alike(env, left, right) : [left, right].map((side) => compile(env, side, takes))
  return folded(new Term(gives, join(a, b)), [a, b])
}

/** Splits `Health.value[other]` into its names and the entity. */
function pathOf(node: Node): { names: Name[]; owner: Node | null } {
  const indexed = node.type === 'MemberExpression' && node.computed
  const names: Name[] = []
  let rest = indexed ? node.object : node
  for (; rest.type === 'MemberExpression' && !rest.computed; rest = rest.object)
    names.unshift(rest.property as Name)
  if (rest.type === 'Identifier') return { names: [rest, ...names], owner: indexed ? node.property : null }
  throw new ExpressionError(
    node,
    "expected a field such as Health.value, or another entity's: Health.value[event.from].",
  )
}

/** The value that a name has when it is not a component's. The host's names win over the built-in ones. */
function variable(env: Environment, names: readonly Name[]): Term | null {
  const [{ name }, field] = names
  if (name === 'event') return eventTerm(env, names)
  if (env.components.has(name)) return null
  const constant = env.constants.get(name)
  const run = VARIABLES.get(name)?.()
  const term = constant !== undefined ? Term.constant(constant) : run ? new Term('number', run) : null
  if (term && field) throw new ExpressionError(field, `${name} has no fields.`)
  return term
}

function reference(env: Environment, node: Node): Term {
  const { names, owner } = pathOf(node)
  const term = variable(env, names)
  if (term && owner) throw new ExpressionError(owner, "only a component's field takes an entity in brackets.")
  if (term) return term
  const column = columnOf(env, names, ['event', ...VARIABLES.keys(), ...env.constants.keys()])
  const other = owner && compile(env, owner, 'number')
  if (column === null) return standIn()
  return other
    ? new Term('any', (w, e, v) => column.readOther(w, other.read(w, e, v)))
    : Term.ownField(column)
}

function call(env: Environment, node: NodeOf<'CallExpression'>): Term {
  const { callee, arguments: args } = node
  if (callee.type !== 'Identifier') {
    throw new ExpressionError(callee, 'only a function can be called, by its bare name, as in min(a, b).')
  }
  const { name } = callee
  const expect = (...counts: number[]) => {
    if (counts.includes(args.length)) return
    throw new ExpressionError(node, `${name} takes ${counts.join(' or ')} arguments, but has ${args.length}.`)
  }
  const terms = (kind: Kind) => args.map((arg) => compile(env, arg, kind))
  const host = env.functions.get(name)
  if (host) return new Term('any', hostCall(host, terms('any')))
  const maths = MATHS.get(name)
  if (maths) {
    expect(maths.length)
    const inputs = terms('number')
    return folded(new Term('number', maths(...inputs)), inputs)
  }
  if (name === 'random') {
    expect(0)
    return new Term('number', (world, eid) => random(world, eid))
  }
  if (name === 'has') {
    expect(1, 2)
    return membership(env, args)
  }
  if (!env.standIns)
    throw unknownName(callee, 'function', [...env.functions.keys(), 'has', 'random', ...MATHS.keys()])
  terms('any')
  return standIn()
}

function membership(env: Environment, [name, owner]: readonly Node[]): Term {
  if (name.type !== 'Identifier')
    throw new ExpressionError(name, "expected a component's name, as in has(Shield).")
  const component = componentOf(env, name)
  const other = owner && compile(env, owner, 'number')
  if (component === null) return new Term('boolean', () => false)
  const column = new Column([name.name])
  return new Term(
    'boolean',
    other ? (w, e, v) => column.has(w, other.read(w, e, v)) : (w, e) => column.has(w, e),
  )
}

export type Write = (world: World, eid: number, event: OpenEvent, value: unknown) => void

/** A write to another entity that is gone, or lacks the component, does nothing. */
export function compileField(env: Environment, node: Node): Write {
  const { names, owner } = pathOf(node)
  if (variable(env, names)) throw new ExpressionError(node, "only a component's field can be set.")
  const column = columnOf(env, names)
  const other = owner && compile(env, owner, 'number')
  if (column === null) return () => {}
  if (!other) return (world, eid, _event, value) => column.write(world, eid, value)
  return (world, eid, event, value) => {
    const target = other.read(world, eid, event)
    if (column.has(world, target)) column.write(world, target, value)
  }
}

export function compileAssignment(env: Environment, text: string): Run<void> {
  const { field, value } = parseAssignment(text)
  const write = compileField(env, field)
  const term = compile(env, value, 'any')
  return (world, eid, event) => write(world, eid, event, term.read(world, eid, event))
}
