import type { Hook } from '../machine/compile/chart.ts'
import { checkParams } from '../machine/define/functions.ts'
import { readAmount, readHook } from '../machine/define/hooks.ts'
import { paramsWithin } from '../machine/define/params.ts'
import type { Place } from '../machine/define/problems.ts'
import { isRecord, listed, shown } from '../world/error.ts'
import { isTree, Node, programOf } from './program.ts'
import { readEvent, readingOf, type TreeReading } from './reading.ts'
import type { NodeKind } from './types.ts'

/** Both count subtrees as written out. */
const MAX_NODES = 4096
const MAX_DEPTH = 32

/** The keys that each kind takes besides its own. The composites come first. */
const OPTIONS: Record<NodeKind, readonly string[]> = {
  sequence: ['resume'],
  selector: [],
  reactiveSequence: [],
  reactiveSelector: [],
  randomSequence: [],
  randomSelector: [],
  scoreSelector: [],
  parallel: ['need'],
  choose: [],
  condition: [],
  action: ['start', 'abort'],
  wait: [],
  waitFor: ['when', 'receive'],
  invert: [],
  alwaysSucceed: [],
  alwaysFail: [],
  repeat: ['child'],
  retry: ['child'],
  timeout: ['child'],
  cooldown: ['child'],
  guard: ['child'],
  until: ['child'],
  subtree: ['params'],
}
const KINDS = Object.keys(OPTIONS) as NodeKind[]
/** The keys that hold a list of nodes, and those that hold one. */
export const LIST_KINDS: readonly string[] = KINDS.slice(0, KINDS.indexOf('condition'))
export const CHILD_KEYS: readonly string[] = ['child', 'invert', 'alwaysSucceed', 'alwaysFail']
const COMMON = ['name', 'description', 'weight', 'score']
const EVERY_KEY = [...KINDS, ...COMMON, ...Object.values(OPTIONS).flat()]
const WITH_CELL: readonly NodeKind[] = ['wait', 'waitFor', 'repeat', 'retry', 'timeout', 'cooldown']
/** The kinds whose children may have weights. */
export const DRAWING: readonly string[] = ['choose', 'randomSequence', 'randomSelector']

type Config = Record<string, unknown>

/** The state of one walk over a config. */
export interface Walk {
  /** The nodes being read, outermost first, to find a subtree that contains itself. */
  readonly open: unknown[]
  readonly seen: Set<unknown>
  full: boolean
}

/** Appends a node and all below it to the reading's program. */
export function readNode(
  walk: Walk,
  reading: TreeReading,
  config: unknown,
  place: Place,
  parent: Node | null,
): void {
  const { program, problems } = reading
  const kind = admit(walk, reading, config, place) && kindOf(reading, config, place)
  if (!kind || !isRecord(config)) return
  problems.keys(place, config, [kind, ...OPTIONS[kind], ...COMMON])
  const node = new Node(kind, program.nodes.length, parent)
  program.nodes.push(node)
  parent?.children.push(node)
  if (config.resume !== undefined && typeof config.resume !== 'boolean') {
    problems.expected([...place, 'resume'], 'true or false', config.resume)
  }
  node.lasts = kind === 'cooldown' || config.resume === true
  if (node.lasts) program.lasting.push(node)
  if (node.lasts || WITH_CELL.includes(kind)) node.cell = program.cells++
  readPath(reading, node, config, place)
  readShare(reading, node, config, place)
  if (config.description !== undefined && typeof config.description !== 'string') {
    problems.expected([...place, 'description'], 'text', config.description)
  }
  walk.open.push(config)
  const label = readBody(walk, reading, node, config, place)
  if (OPTIONS[kind].includes('child')) readNode(walk, reading, config.child, [...place, 'child'], node)
  walk.open.pop()
  if (typeof config.name !== 'string') node.label = label
  else node.label = kind === 'action' ? config.name : `${config.name}: ${label}`
  node.end = program.nodes.length
}

function readShare(reading: TreeReading, node: Node, { weight, score }: Config, place: Place): void {
  const { problems } = reading
  const kind = node.parent?.kind
  if (weight !== undefined && !DRAWING.includes(kind ?? '')) {
    problems.add(
      [...place, 'weight'],
      'only a child of choose, randomSequence or randomSelector has a weight.',
    )
  } else if (weight !== undefined) node.amount = readAmount(reading, 'weight', weight, [...place, 'weight'])
  if (kind !== 'scoreSelector') {
    if (score !== undefined) problems.add([...place, 'score'], 'only a child of scoreSelector has a score.')
  } else if (score === undefined) problems.add(place, 'each child of scoreSelector needs a score.')
  else node.amount = readAmount(reading, 'score', score, [...place, 'score'])
}

function admit(walk: Walk, { program, problems }: TreeReading, config: unknown, place: Place): boolean {
  if (walk.full) return false
  walk.seen.add(config)
  if (walk.open.includes(config)) problems.add(place, 'this node contains itself. Use repeat for a loop.')
  else if (walk.open.length >= MAX_DEPTH) problems.add(place, `nodes nest at most ${MAX_DEPTH} deep.`)
  else if (program.nodes.length < MAX_NODES) return true
  else problems.add(place, `a tree has at most ${MAX_NODES} nodes, with its subtrees written out.`)
  walk.full = true
  return false
}

function kindOf({ problems }: TreeReading, config: unknown, place: Place): NodeKind | null {
  if (!isRecord(config)) {
    problems.expected(place, 'a node, such as { action: "walk" } or { sequence: [...] }', config)
    return null
  }
  const kinds = KINDS.filter((kind) => Object.hasOwn(config, kind))
  if (kinds.length === 1) return kinds[0]
  const stranger = Object.keys(config).find((key) => !EVERY_KEY.includes(key))
  if (kinds.length > 1) {
    problems.add(place, `a node is of one kind, but this has ${listed(kinds)}. Make each a node of its own.`)
  } else if (stranger !== undefined) problems.unknown([...place, stranger], 'kind of node', stranger, KINDS)
  else problems.add(place, `a node needs one of the keys ${KINDS.join(', ')}.`)
  return null
}

/** A path never uses a function's name, which a minifier would change under a save. */
function readPath({ program, problems }: TreeReading, node: Node, config: Config, place: Place): void {
  const { name, [node.kind]: value } = config
  if (name !== undefined && (typeof name !== 'string' || name === '' || name.includes('.'))) {
    problems.expected([...place, 'name'], 'a name with no dot', name)
  }
  if (node.parent !== null) {
    const named = ['action', 'condition', 'guard', 'until', 'waitFor', 'subtree'].includes(node.kind)
    const given = name ?? (named && isRecord(value) ? (value.type ?? value.id ?? value.name) : named && value)
    const key = typeof given === 'string' && given !== '' ? given.replaceAll('.', '_') : node.kind
    const path = node.parent.parent === null ? key : `${node.parent.path}.${key}`
    if (name !== undefined && program.byPath.has(path)) {
      problems.add([...place, 'name'], `an earlier sibling is already called ${shown(name)}.`)
    }
    node.path = path
    for (let nth = 2; program.byPath.has(node.path); nth++) node.path = `${path}#${nth}`
  }
  program.byPath.set(node.path, node)
}

/** Reads what is special to the node's kind, and returns its label. */
function readBody(walk: Walk, reading: TreeReading, node: Node, config: Config, place: Place): string {
  const { kind } = node
  const value = config[kind]
  const at = [...place, kind]
  const optional = (hook: 'action' | 'guard', key: string) =>
    config[key] === undefined ? null : readHook(reading, hook, config[key], [...place, key])
  switch (kind) {
    case 'condition':
    case 'guard':
      node.hook = readHook(reading, 'guard', value, at)
      return kind === 'guard' ? `while ${node.hook?.name || 'guard'}` : `${node.hook?.name || kind}?`
    case 'until':
      node.hook = readHook(reading, 'guard', value, at)
      node.count = Number.POSITIVE_INFINITY
      return `until ${node.hook?.name || 'guard'}`
    case 'action':
      node.hook = readHook(reading, 'action', value, at)
      node.start = optional('action', 'start')
      node.abort = optional('action', 'abort')
      return node.hook?.name || kind
    case 'waitFor': {
      const { waiting } = reading.program
      node.event = readEvent(reading, value, at)
      node.hook = optional('guard', 'when')
      node.start = optional('action', 'receive')
      waiting.set(node.event, [...(waiting.get(node.event) ?? []), node])
      return `wait for ${node.event}`
    }
    case 'wait':
    case 'timeout':
    case 'cooldown':
      node.delay = readAmount(reading, 'delay', value, at)
      return `${kind} ${describeDelay(node.delay)}`.trim()
    case 'repeat':
    case 'retry':
      node.count = value === 'forever' ? Number.POSITIVE_INFINITY : (value as number)
      if (value === 'forever') return `${kind} forever`
      if (!isCount(value)) reading.problems.expected(at, 'a whole number from 1 up, or "forever"', value)
      return `${kind} ${shown(value)}×`
    case 'invert':
    case 'alwaysSucceed':
    case 'alwaysFail':
      readNode(walk, reading, value, at, node)
      return wordsOf(kind)
    case 'subtree':
      checkParams(reading.problems, config.params, [...place, 'params'])
      return readSubtree(
        walk,
        { ...reading, params: paramsWithin(reading.params, config.params) },
        node,
        value,
        at,
      )
    default:
      return readComposite(walk, reading, node, config, place)
  }
}

const wordsOf = (kind: NodeKind): string => kind.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) > 0
const describeDelay = (delay: number | Hook): string =>
  typeof delay === 'number' ? `${Math.round(delay * 10) / 10} ms` : delay.name

function readComposite(walk: Walk, reading: TreeReading, node: Node, config: Config, place: Place): string {
  const { problems } = reading
  const at = [...place, node.kind]
  const given = config[node.kind]
  const children: unknown[] = Array.isArray(given) ? given : []
  if (!Array.isArray(given)) problems.expected(at, 'a list of nodes', given)
  else if (children.length === 0) problems.add(at, `a ${node.kind} needs at least one child.`)
  for (let i = 0; i < children.length; i++) readNode(walk, reading, children[i], [...at, i], node)
  const weighted = children.filter((child) => isRecord(child) && child.weight !== undefined).length
  if (DRAWING.includes(node.kind) && weighted > 0 && weighted < children.length) {
    problems.add(at, 'if one child has a weight, all must.')
  }
  const { need } = config
  node.count = isCount(need) ? need : children.length
  if (node.kind === 'parallel' && need !== undefined && !(isCount(need) && need <= children.length)) {
    problems.expected([...place, 'need'], `a whole number from 1 to ${children.length}`, need)
  }
  if (node.count < children.length) return `parallel, ${node.count} of ${children.length}`
  return node.lasts ? 'sequence, resuming' : wordsOf(node.kind)
}

function readSubtree(walk: Walk, reading: TreeReading, node: Node, value: unknown, place: Place): string {
  const { program, problems, subtrees, trees } = reading
  if (typeof value === 'string' && Object.hasOwn(subtrees, value)) {
    readNode(walk, reading, subtrees[value], ['subtrees', value], node)
    return value
  }
  const isKnown = typeof value === 'string' && Object.hasOwn(trees, value)
  const tree = isKnown ? trees[value] : value
  if (isTree(tree)) {
    const inner = readingOf(program, problems, tree.config.subtrees, programOf(tree, '').implementations)
    readNode(walk, { ...inner, params: reading.params }, tree.config.root, place, node)
    return tree.id
  }
  if (typeof value !== 'string') problems.expected(place, 'a tree or its name', value)
  else if (!isKnown) problems.unknown(place, 'subtree', value, Object.keys({ ...subtrees, ...trees }))
  return ''
}
