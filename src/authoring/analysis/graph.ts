import { type Hook, ROOT, type State, type Transition } from '../../machine/chart.ts'
import { chartOf } from '../../machine/machine.ts'
import type { Machine } from '../../machine/types.ts'
import { mermaidText } from '../files/mermaid.ts'
import { keysOf, paramsOf, rivalsOf, timerOf, transitionsOf } from './chart-facts.ts'

// States get made-up ids, so that a name is only ever a label.
const idOf = (state: State) => `s${state.index - ROOT}`
const indented = (lines: readonly string[]) => lines.map((line) => `  ${line}`)

/** A machine as a Mermaid state diagram. Guards are in brackets, and weights are percentages of their list. */
export function graphMachine(machine: Machine): string {
  const { root, states, id } = chartOf(machine, 'graphMachine')
  const arrows = states.slice(ROOT).flatMap((state) => transitionsOf(state).filter(moves).flatMap(arrowsOf))
  // The root is drawn only if it has regions or something to show.
  const boxed =
    root.kind !== 'compound' ||
    transitionsOf(root).length > 0 ||
    root.tree !== null ||
    arrows.some((arrow) => /> s0\b/.test(arrow))
  const body = boxed ? declare(root, id) : inside(root)
  return `${['stateDiagram-v2', ...indented([...body, ...arrows])].join('\n')}\n`
}

const moves = ({ targets, toPrevious }: Transition) => targets.length > 0 || toPrevious

/** A transition with no target is listed in its state's box, as Mermaid draws only one loop on a state. */
function declare(state: State, name = state.key): string[] {
  const title = mermaidText(state.kind === 'history' ? `${name} (${state.deep ? 'H*' : 'H'})` : name)
  const tree = state.tree ? [`tree ${mermaidText((state.tree.definition as { id: string }).id)}`] : []
  const notes = [
    ...tree,
    ...transitionsOf(state)
      .filter((each) => !moves(each))
      .map(labelOf),
  ]
  const label = [title, ...notes].join('<br>')
  const head = `state "${label}" as ${idOf(state)}`
  const previous = state.returns ? [`state "previous" as ${idOf(state)}p`] : []
  const fallback = state.kind === 'history' && state.parent?.kind !== 'parallel' ? state.fallback : []
  return [
    ...(state.children.length > 0 ? [`${head} {`, ...indented(inside(state)), '}'] : [head]),
    ...previous,
    ...fallback.filter(({ parent }) => parent === state.parent).map((to) => `${idOf(state)} --> ${idOf(to)}`),
  ]
}

function inside({ kind, children, histories, initial }: State): string[] {
  const pseudo = histories.flatMap((history) => declare(history))
  if (kind === 'parallel')
    return [...children.flatMap((region, i) => [...(i > 0 ? ['--'] : []), ...declare(region)]), ...pseudo]
  return [
    ...children.flatMap((child) => declare(child)),
    ...pseudo,
    ...(initial ? [`[*] --> ${idOf(initial)}`] : []),
    ...children.filter((child) => child.kind === 'final').map((final) => `${idOf(final)} --> [*]`),
  ]
}

function arrowsOf(transition: Transition): string[] {
  const from = idOf(transition.source)
  const targets = transition.toPrevious ? [`${from}p`] : transition.targets.map(idOf)
  return targets.map((to) => `${from} --> ${to} : ${labelOf(transition)}`)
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
