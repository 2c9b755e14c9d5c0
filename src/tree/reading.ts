// Resolving the names in one tree's config. A subtree from another definition has a reading of its own.
import { isEventDefinition } from '../events/define.ts'
import type { HookReading } from '../machine/define/hooks.ts'
import { addEvent, readImplementations, readTable } from '../machine/define/implementations.ts'
import type { Place, Problems } from '../machine/define/problems.ts'
import { shown } from '../world/error.ts'
import { isTree, type Program } from './program.ts'

export interface TreeReading extends HookReading {
  readonly program: Program
  readonly trees: Record<string, unknown>
  readonly subtrees: Record<string, unknown>
}

export function readingOf(
  program: Program,
  problems: Problems,
  subtrees: unknown,
  given: Record<string, unknown>,
): TreeReading {
  const names = readImplementations(given, program.events, problems, ['trees'])
  const at = ['implementations', 'trees']
  const trees = readTable(problems, given.trees, at)
  for (const [name, tree] of Object.entries(trees)) {
    if (!isTree(tree)) problems.expected([...at, name], 'a tree made by defineTree', tree)
  }
  return {
    ...names,
    program,
    problems,
    events: program.events,
    params: undefined,
    trees,
    subtrees: readTable(problems, subtrees, ['subtrees']),
  }
}

export function readEvent({ events, problems, listed }: TreeReading, event: unknown, place: Place): string {
  if (isEventDefinition(event)) return addEvent(events, problems, event, place)
  if (typeof event !== 'string' || event === '')
    problems.expected(place, "an event or an event's name", event)
  else if (/^(.*\.)?\*$|^xstate\.|^bitstate\.tick$/s.test(event)) {
    problems.add(place, `a tree waits for one event of the game's own, not for ${shown(event)}.`)
  } else if (listed && !listed.includes(event)) problems.unknown(place, 'listed event', event, listed)
  return typeof event === 'string' ? event : ''
}
