import type { World } from 'bitecs'
import type { Simulation } from '../../components/simulation.ts'
import { ACTIVITY } from '../machine/compile/activity.ts'
import { asTag } from '../machine/define/component.ts'
import type { Needed } from '../machine/define/inferred.ts'
import { DefinitionError, Problems } from '../machine/define/problems.ts'
import { BitstateError, isRecord, shown } from '../world/error.ts'
import { ADOPT } from '../world/new-components.ts'
import { subsystemOf } from '../world/simulation.ts'
import { declareSubsystem } from '../world/subsystems.ts'
import { activityOf } from './activity.ts'
import type { CheckedTree, SubtreesOf } from './checked.ts'
import { readNode, type Walk } from './nodes.ts'
import { PROGRAM, Program } from './program.ts'
import { readingOf } from './reading.ts'
import { register, SECTION } from './register.ts'
import { TreeRuntime } from './runtime.ts'
import { TreeSection } from './section.ts'
import type { Tree, TreeConfig, TreeImplementations } from './types.ts'

const KEYS = ['id', 'root', 'loop', 'subtrees', 'description', 'meta', 'version']

type Table<Name extends string> = { readonly [Key in Name]: unknown }

/** Checks a whole behaviour tree and compiles it. Throws one error that gives the path of each mistake. */
export function defineTree<
  const C,
  W extends World = World,
  Action extends string = never,
  Guard extends string = never,
  Delay extends string = never,
  Weight extends string = never,
  Score extends string = never,
  Subtree extends string = never,
>(
  config: C &
    TreeConfig<W> &
    NoInfer<
      CheckedTree<
        C,
        {
          action: Action
          guard: Guard
          delay: Delay
          weight: Weight
          score: Score | Weight
          tree: Subtree | SubtreesOf<C>
        }
      >
    >,
  implementations?: TreeImplementations<W> & {
    readonly actions?: Table<Action>
    readonly guards?: Table<Guard>
    readonly delays?: Table<Delay>
    readonly weights?: Table<Weight>
    readonly scores?: Table<Score>
    readonly trees?: Table<Subtree>
  },
): Tree<Needed<W>>
export function defineTree(config: unknown, implementations: unknown = {}): Tree {
  if (!isRecord(config) || !isRecord(implementations)) {
    throw new BitstateError(
      `defineTree takes a config and then its implementations, both objects, but got ${shown(config)} and ` +
        `${shown(implementations)}.`,
    )
  }
  const program = compile(config, implementations)
  const tree = asTag<Tree>(
    {
      id: program.id,
      config: config as unknown as TreeConfig,
      nodes: program.nodes.map(({ path, kind, label, parent }) => ({
        path,
        kind,
        label,
        parent: parent?.index ?? -1,
      })),
      events: [...program.events.values()],
    },
    (self) => ({
      [PROGRAM]: program,
      [ACTIVITY]: activityOf(self),
      [ADOPT]: (sim: Simulation) => register(subsystemOf(sim, TreeRuntime), self, 'addComponent'),
    }),
  )
  declareSubsystem(SECTION, TreeSection)
  return tree
}

function compile(config: Record<string, unknown>, implementations: Record<string, unknown>): Program {
  const { id, loop = true } = config
  const program = new Program(typeof id === 'string' ? id : '', implementations)
  const problems = new Problems()
  problems.keys([], config, KEYS)
  if (id === undefined) problems.add(['id'], 'this tree has no id. Give it one, such as id: "patrol".')
  else if (program.id === '') problems.expected(['id'], 'a name for the tree', id)
  if (typeof loop === 'boolean') program.loops = loop
  else problems.expected(['loop'], 'true or false', loop)
  const reading = readingOf(program, problems, config.subtrees, implementations)
  const walk: Walk = { open: [], seen: new Set(), full: false }
  readNode(walk, reading, config.root, ['root'], null)

  // A subtree that nothing uses is checked too, in a program that is then thrown away.
  const spare = {
    ...reading,
    program: new Program(program.id, implementations),
    events: new Map(program.events),
  }
  for (const [name, root] of Object.entries(reading.subtrees)) {
    spare.program.byPath.clear()
    if (!walk.seen.has(root)) readNode(walk, spare, root, ['subtrees', name], null)
  }
  if (problems.found.length === 0) return program
  // A subtree is read once for each use.
  const distinct = new Map(problems.found.map((found) => [`${found.place} ${found.message}`, found]))
  throw new DefinitionError(program.id === '' ? 'The tree' : `Tree "${program.id}"`, [...distinct.values()])
}
