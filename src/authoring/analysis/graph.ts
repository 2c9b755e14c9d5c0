import { type Hook, ROOT, type State, type Transition } from '../../machine/compile/chart.ts'
import { chartOf } from '../../machine/compile/machine.ts'
import type { Machine } from '../../machine/types.ts'
import { mermaidText } from '../files/mermaid.ts'
import { keysOf, paramsOf, rivalsOf, timerOf, transitionsOf } from './chart-facts.ts'

// States get made-up ids, so that a name is only ever a label.
const idOf = (state: State) => `s${state.index - ROOT}`
const indented = (lines: readonly string[]) => lines.map((line) => `  ${line}`)

/** A machine as a Mermaid state diagram. Guards are in brackets, and weights are percentages of their list. */
export function graphMachine(machine: Machine): string {
  const { root, states, id } = chartOf(machine, 'graphMachine')
  const body = root.kind === 'compound' ? inside(root) : declare(root, id)
  const arrows = states.slice(ROOT).flatMap(arrowsOf)
  return `${['stateDiagram-v2', ...indented([...body, ...arrows])].join('\n')}\n`
}

const moves = ({ targets, toPrevious }: Transition) => targets.length > 0 || toPrevious
const box = (id: string, lines: readonly string[]) => `state "${lines.join('<br>')}" as ${id}`
const targetsOf = (state: State) => new Set(transitionsOf(state).flatMap(({ targets }) => targets))

// Mermaid cannot draw an arrow between a state and one that holds it. So those that go inwards start at a box
// "any state", and those that go outwards end at a box "restart".
const goesIn = (source: State, target: State) => source.children.length > 0 && source.contains(target)
const goesOut = (source: State, target: State) => target.children.length > 0 && target.contains(source)

/** Its tree, and the transitions that have no target. */
function notesOf(state: State): string[] {
  const tree = state.tree ? [`tree ${mermaidText((state.tree.definition as { id: string }).id)}`] : []
  return [
    ...tree,
    ...transitionsOf(state)
      .filter((each) => !moves(each))
      .map(labelOf),
  ]
}

function restartsOf(state: State): string[] {
  return [...targetsOf(state)]
    .filter((target) => goesOut(state, target))
    .map((target) =>
      box(`${idOf(state)}r${idOf(target)}`, [`restart ${mermaidText(target.key || target.id)}`]),
    )
}

function declare(state: State, name = state.key): string[] {
  const { kind, children, parent, fallback } = state
  const id = idOf(state)
  const title = mermaidText(kind === 'history' ? `${name} (${state.deep ? 'H*' : 'H'})` : name)
  const own =
    children.length > 0
      ? [`${box(id, [title])} {`, ...indented(inside(state)), '}']
      : [box(id, [title, ...notesOf(state)]), ...restartsOf(state)]
  return [
    ...own,
    ...(state.returns ? [box(`${id}p`, ['previous state'])] : []),
    ...fallback
      .filter((to) => to.parent === parent && parent?.kind === 'compound')
      .map((to) => `${id} --> ${idOf(to)}`),
  ]
}

function inside(state: State): string[] {
  const { kind, children, histories, initial } = state
  const notes = notesOf(state)
  const hasAny = notes.length > 0 || [...targetsOf(state)].some((target) => goesIn(state, target))
  const extras = [
    ...histories.flatMap((history) => declare(history)),
    ...(hasAny ? [box(`${idOf(state)}a`, ['any state', ...notes])] : []),
    ...restartsOf(state),
  ]
  if (kind === 'parallel') {
    const regions = [...children.map((region) => declare(region)), extras].filter((lines) => lines.length > 0)
    return regions.flatMap((lines, i) => (i > 0 ? ['--', ...lines] : lines))
  }
  return [
    ...children.flatMap((child) => declare(child)),
    ...extras,
    ...(initial ? [`[*] --> ${idOf(initial)}`] : []),
    ...children.filter((child) => child.kind === 'final').map((final) => `${idOf(final)} --> [*]`),
  ]
}

function arrowsOf(source: State): string[] {
  const id = idOf(source)
  const arrows: string[] = []
  // Mermaid draws only one loop on a state, so they share it.
  const loops: string[] = []
  for (const transition of transitionsOf(source).filter(moves)) {
    const label = labelOf(transition)
    if (transition.toPrevious) arrows.push(`${id} --> ${id}p : ${label}`)
    for (const target of transition.targets) {
      const from = goesIn(source, target) ? `${id}a` : id
      const to = goesOut(source, target) ? `${id}r${idOf(target)}` : idOf(target)
      if (from === to) loops.push(label)
      else arrows.push(`${from} --> ${to} : ${label}`)
    }
  }
  return loops.length > 0 ? [...arrows, `${id} --> ${id} : ${loops.join('<br>')}`] : arrows
}

function labelOf(transition: Transition): string {
  const { guard, weight, actions } = transition
  const words = [mermaidText(triggerOf(transition))]
  if (guard) words.push(`[${nameOf(guard, 'guard')}]`)
  if (weight !== null) words.push(shareOf(weight, rivalsOf(transition)))
  if (actions.length > 0) words.push(`/ ${actions.map((action) => nameOf(action, 'action')).join(', ')}`)
  return words.join(' ')
}

function triggerOf(transition: Transition): string {
  const timer = timerOf(transition)
  if (!timer)
    return (
      { always: 'always', onDone: 'done', onFailure: 'failure' }[keysOf(transition)[0]] ?? transition.event
    )
  const { key, delay } = timer
  if (typeof delay !== 'number') return `after ${key}`
  return Number.isNaN(Number(key)) ? `after ${key} (${delay} ms)` : `after ${delay} ms`
}

function nameOf(hook: Hook, otherwise: string): string {
  const { event, state, tag, field } = paramsOf(hook)
  const subject = [event, state, tag, field].find((value) => typeof value === 'string')
  return mermaidText([hook.name || otherwise, subject ?? []].flat().join(' '))
}

function shareOf(weight: number | Hook, rivals: readonly Transition[]): string {
  if (typeof weight !== 'number') return `(weight ${nameOf(weight, 'varies')})`
  const total = rivals.reduce(
    (sum, rival) => sum + (typeof rival.weight === 'number' ? rival.weight : Number.NaN),
    0,
  )
  if (Number.isNaN(total)) return `(weight ${weight})`
  const percent = weight === 0 ? 0 : (weight / total) * 100
  const rounded = Number(percent.toFixed(1))
  return `${rounded === 0 && percent > 0 ? 'under 0.1' : rounded === 100 && percent < 100 ? 'over 99.9' : rounded}%`
}
