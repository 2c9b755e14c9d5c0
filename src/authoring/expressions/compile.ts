// Syntax to closures. Every function here throws an ExpressionError that points into the text.
import { isYes } from '../../machine/run/guards.ts'
import { random } from '../../math/random.ts'
import { simulationOf } from '../../world/simulation.ts'
import { Column } from './column.ts'
import { contextPart, contextTerm, paramTerm } from './context.ts'
import { columnOf, componentOf, type Environment, eventTerm, type Name, unknownName } from './environment.ts'
import { NEAREST, nearestTerm } from './nearest.ts'
import { hostCall, MATHS, OPERATORS } from './operators.ts'
import { ExpressionError, type Node, type Span, spanOf } from './syntax.ts'
import { folded, type Kind, type Run, Term } from './term.ts'
import { ENTITY } from './usage.ts'

type NodeOf<Type> = Extract<Node, { type: Type }>

export const KIND_WORDS = { number: 'a number', boolean: 'true or false', string: 'text', any: 'a value' }

const VARIABLES = new Map<string, () => Run>([
  ['self', () => (_world, eid) => eid],
  ['time', () => (world) => (simulationOf(world).tick * 1000) / simulationOf(world).tickRate],
])

const standIn = () => new Term('any', () => 0)

/** Compiles a node whose value must be of one kind. */
export function compile(env: Environment, node: Node, kind: Kind): Term {
  return as(kind, termOf(env, node), node)
}

/** Compiles a node that stands where an entity is wanted. */
export function compileEntity(env: Environment, node: Node): Term {
  const term = compile(env, node, 'number')
  env.usage.actOn(term)
  return term
}

/** In the traced copy of an expression, each thing that is read from the game is told to the trace. */
function reported({ traced }: Environment, node: Node, term: Term): Term {
  const text = traced?.slice(...spanOf(node))
  if (text === undefined || text === 'self' || term.constant !== undefined) return term
  return new Term(term.kind, (world, eid, event, params) => {
    const value = term.run(world, eid, event, params)
    simulationOf(world).tracer?.read(text, value)
    return value
  })
}

function as(kind: Kind, term: Term, node: Node): Term {
  if (kind === 'boolean' && term.kind === 'any')
    return new Term(kind, (w, e, v, p) => isYes(term.read(w, e, v, p)))
  if (kind === 'any' || term.kind === 'any' || term.kind === kind) return term
  const advice = kind === 'boolean' ? ' Compare it with something.' : ''
  throw new ExpressionError(
    node,
    `expected ${KIND_WORDS[kind]}, but this is ${KIND_WORDS[term.kind]}.${advice}`,
  )
}

function termOf(env: Environment, node: Node): Term {
  switch (node.type) {
    case 'Literal':
      if (node.value === null) throw new ExpressionError(node, 'there is no null. "No entity" is 0.')
      return Term.constant(node.value as number)
    case 'Identifier':
    case 'MemberExpression':
      return reported(env, node, reference(env, node))
    case 'CallExpression':
      return call(env, node)
    case 'UnaryExpression':
      return unary(env, node)
    case 'BinaryExpression':
      return binary(env, node)
    case 'ConditionalExpression': {
      const test = compile(env, node.test, 'boolean')
      const [yes, no] = alike(env, node.consequent, node.alternate)
      const run: Run = (w, e, v, p) => (test.run(w, e, v, p) ? yes : no).read(w, e, v, p)
      const term = new Term(yes.kind === 'any' ? no.kind : yes.kind, run)
      return folded(term.from([...yes.origins, ...no.origins]), [test, yes, no])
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
  if (operator === '!') return folded(new Term('boolean', (w, e, v, p) => !a.run(w, e, v, p)), [a])
  return operator === '+' ? a : folded(new Term('number', (w, e, v, p) => -a.read(w, e, v, p)), [a])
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
export function pathOf(node: Node): { names: Name[]; owner: Node | null } {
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

/** Whether a name is `context` or `params`, and not a namesake of the host's. A declared context wins over that. */
export function isData(env: Environment, [{ name }]: readonly Name[], word: 'context' | 'params'): boolean {
  const isHosts = env.components.has(name) || env.constants.has(name)
  return name === word && (!isHosts || (word === 'context' && env.context.fields.size > 0))
}

/** The value that a name has when it is not a component's. The host's names win over the built-in ones. */
export function variable(env: Environment, names: readonly Name[]): Term | null {
  const [{ name }, field] = names
  if (name === 'event') return eventTerm(env, names)
  if (isData(env, names, 'context')) return contextTerm(contextPart(env, names))
  if (isData(env, names, 'params')) return paramTerm(env, names)
  if (env.components.has(name)) return null
  const constant = env.constants.get(name)
  const run = VARIABLES.get(name)?.()
  const term = constant !== undefined ? Term.constant(constant) : run ? new Term('number', run) : null
  if (term && field) throw new ExpressionError(field, `${name} has no fields.`)
  return name === 'self' && constant === undefined ? (term as Term).from([ENTITY]) : term
}

function reference(env: Environment, node: Node): Term {
  const { names, owner } = pathOf(node)
  const term = variable(env, names)
  if (term && owner) throw new ExpressionError(owner, "only a component's field takes an entity in brackets.")
  if (term) return term
  const column = columnOf(env, names, [
    'event',
    'context',
    'params',
    ...VARIABLES.keys(),
    ...env.constants.keys(),
  ])
  const other = owner && compileEntity(env, owner)
  const origins = [names.map(({ name }) => name).join('.')]
  if (column === null) return standIn().from(origins)
  if (!other) return Term.ownField(column).from(origins)
  return new Term('any', (w, e, v, p) => column.readOther(w, other.read(w, e, v, p))).from(origins)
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
  if (host) return reported(env, node, new Term('any', hostCall(host, terms('any'))))
  const maths = MATHS.get(name)
  if (maths) {
    expect(maths.length)
    const inputs = terms('number')
    return folded(new Term('number', maths(...inputs)), inputs)
  }
  if (name === 'random') {
    expect(0)
    return reported(env, node, new Term('number', (world, eid) => random(world, eid)))
  }
  if (name === 'has') {
    expect(1, 2)
    return reported(env, node, membership(env, args))
  }
  if (NEAREST.includes(name)) {
    expect(1, 2)
    const inputs = terms('number')
    if (!(((inputs[1]?.constant ?? 0) as number) >= 0))
      throw new ExpressionError(args[1], 'a radius is 0 or more.')
    return reported(env, node, nearestTerm(name, inputs, env.standIns))
  }
  if (!env.standIns)
    throw unknownName(callee, 'function', [
      ...env.functions.keys(),
      'has',
      'random',
      ...NEAREST,
      ...MATHS.keys(),
    ])
  env.usage.trust('functions', name)
  terms('any')
  return reported(env, node, standIn())
}

function membership(env: Environment, [name, owner]: readonly Node[]): Term {
  if (name.type !== 'Identifier')
    throw new ExpressionError(name, "expected a component's name, as in has(Shield).")
  const component = componentOf(env, name)
  const other = owner && compileEntity(env, owner)
  if (component === null) return new Term('boolean', () => false)
  const column = new Column([name.name])
  return new Term(
    'boolean',
    other ? (w, e, v, p) => column.has(w, other.read(w, e, v, p)) : (w, e) => column.has(w, e),
  )
}
