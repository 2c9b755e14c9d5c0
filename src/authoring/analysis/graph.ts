import { type GraphState, type GraphTransition, graphOf, longCaption } from '../../diagram/index.ts'
import type { Machine } from '../../machine/types.ts'
import { mermaidText } from '../files/mermaid.ts'

/** A machine as a Mermaid state diagram. Guards are in brackets, and weights are percentages of their list. */
export function graphMachine(machine: Machine): string {
  return `${['stateDiagram-v2', ...indented(new Diagram(machine).lines())].join('\n')}\n`
}

const indented = (lines: readonly string[]) => lines.map((line) => `  ${line}`)
const moves = ({ targets, toPrevious }: GraphTransition) => targets.length > 0 || toPrevious
const box = (id: string, lines: readonly string[]) => `state "${lines.join('<br>')}" as ${id}`
const labelOf = (transition: GraphTransition) => longCaption(transition, mermaidText)
const isHistory = ({ kind }: GraphState) => kind === 'history'

/** Its tree, its other notes, and the transitions that have no target. */
const notesOf = ({ notes, transitions }: GraphState): string[] => [
  ...notes.map(mermaidText),
  ...transitions.filter((each) => !moves(each)).map(labelOf),
]

// Mermaid cannot draw an arrow between a state and one that holds it. So those that go inwards start at a box
// "any state", and those that go outwards end at a box "restart".
const holds = ({ children, path }: GraphState, other: GraphState) =>
  children.length > 0 && (path === '' || `${other.path}.`.startsWith(`${path}.`))

class Diagram {
  private readonly root: GraphState
  private readonly byPath = new Map<string, GraphState>()
  /** States get made-up ids, so that a name is only ever a label. */
  private readonly ids: Map<string, string>

  constructor(machine: Machine) {
    this.root = graphOf(machine, 'graphMachine')
    this.ids = new Map(['', ...machine.paths].map((path, i) => [path, `s${i}`]))
    const list = (state: GraphState): void => {
      this.byPath.set(state.path, state)
      state.children.forEach(list)
    }
    list(this.root)
  }

  lines(): string[] {
    const { root } = this
    const body = root.kind === 'compound' ? this.inside(root) : this.declare(root)
    return [...body, ...[...this.ids.keys()].flatMap((path) => this.arrowsOf(this.at(path)))]
  }

  private at(path: string): GraphState {
    return this.byPath.get(path) as GraphState
  }

  private idOf({ path }: GraphState): string {
    return this.ids.get(path) as string
  }

  private targetsOf({ transitions }: GraphState): GraphState[] {
    return [...new Set(transitions.flatMap(({ targets }) => targets))].map((path) => this.at(path))
  }

  private restartsOf(state: GraphState): string[] {
    return this.targetsOf(state)
      .filter((target) => holds(target, state))
      .map((target) =>
        box(`${this.idOf(state)}r${this.idOf(target)}`, [`restart ${mermaidText(target.key)}`]),
      )
  }

  private declare(state: GraphState, parent?: GraphState): string[] {
    const { key, children, transitions, fallback = [] } = state
    const id = this.idOf(state)
    const title = mermaidText(isHistory(state) ? `${key} (${state.deep ? 'H*' : 'H'})` : key)
    const own =
      children.length > 0
        ? [`${box(id, [title])} {`, ...indented(this.inside(state)), '}']
        : [box(id, [title, ...notesOf(state)]), ...this.restartsOf(state)]
    const siblings = parent?.kind === 'compound' ? parent.children : []
    return [
      ...own,
      ...(transitions.some(({ toPrevious }) => toPrevious) ? [box(`${id}p`, ['previous state'])] : []),
      ...fallback
        .map((path) => this.at(path))
        .filter((to) => siblings.includes(to))
        .map((to) => `${id} --> ${this.idOf(to)}`),
    ]
  }

  private inside(state: GraphState): string[] {
    const children = state.children.filter((child) => !isHistory(child))
    const notes = notesOf(state)
    const hasAny = notes.length > 0 || this.targetsOf(state).some((target) => holds(state, target))
    const extras = [
      ...state.children.filter(isHistory).flatMap((history) => this.declare(history, state)),
      ...(hasAny ? [box(`${this.idOf(state)}a`, ['any state', ...notes])] : []),
      ...this.restartsOf(state),
    ]
    const declared = children.map((child) => this.declare(child, state))
    if (state.kind === 'parallel') {
      const regions = [...declared, extras].filter((lines) => lines.length > 0)
      return regions.flatMap((lines, i) => (i > 0 ? ['--', ...lines] : lines))
    }
    return [
      ...declared.flat(),
      ...extras,
      ...state.children.filter(({ initial }) => initial).map((first) => `[*] --> ${this.idOf(first)}`),
      ...children.filter(({ kind }) => kind === 'final').map((final) => `${this.idOf(final)} --> [*]`),
    ]
  }

  private arrowsOf(source: GraphState): string[] {
    const id = this.idOf(source)
    const arrows: string[] = []
    // Mermaid draws only one loop on a state, so they share it.
    const loops: string[] = []
    for (const transition of source.transitions.filter(moves)) {
      const label = labelOf(transition)
      if (transition.toPrevious) arrows.push(`${id} --> ${id}p : ${label}`)
      for (const target of transition.targets.map((path) => this.at(path))) {
        const from = holds(source, target) ? `${id}a` : id
        const to = holds(target, source) ? `${id}r${this.idOf(target)}` : this.idOf(target)
        if (from === to) loops.push(label)
        else arrows.push(`${from} --> ${to} : ${label}`)
      }
    }
    return loops.length > 0 ? [...arrows, `${id} --> ${id} : ${loops.join('<br>')}`] : arrows
  }
}
