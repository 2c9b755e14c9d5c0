// Transitions that can never be taken, each with the reason.
import { timerOf, transitionsOf } from '../../diagram/index.ts'
import { type Chart, type Hook, ROOT, type State, type Transition } from '../../machine/compile/chart.ts'
import { matches } from '../../machine/compile/handlers.ts'
import { shown } from '../../world/error.ts'
import { isOpaque, isSure, keysOf, paramsOf } from './chart-facts.ts'

export function shadowsOf(chart: Chart): Map<Transition, string> {
  const shadows = new Map<Transition, string>()
  for (const state of chart.states.slice(ROOT)) {
    for (const list of [...state.on.values(), state.always]) {
      const reason = list.length > 0 ? listShadow(list[0]) : undefined
      for (const [transition, why] of reason
        ? list.map((each) => [each, reason] as const)
        : candidateShadows(list)) {
        shadows.set(transition, why)
      }
    }
  }
  return shadows
}

const guardKey = (guard: Hook): string =>
  JSON.stringify([guard.name, paramsOf(guard), guard.operands?.map(guardKey)])

function* candidateShadows(list: readonly Transition[]): Iterable<readonly [Transition, string]> {
  const guards = new Set<string>()
  let sure = false
  for (const transition of list) {
    const { weight, guard } = transition
    if (weight === 0) yield [transition, 'its weight is 0']
    if (isOutscored(transition, list))
      yield [transition, 'a candidate that has no guard always beats its score']
    if (weight !== null || transition.score !== null) continue
    // A host's guard may draw a random number, but is far more often written twice by mistake.
    const key = guard?.name && !guard.name.includes('random') ? guardKey(guard) : ''
    if (sure) yield [transition, 'it is shadowed by an earlier candidate that has no guard']
    else if (guards.has(key)) yield [transition, 'it is shadowed by an earlier candidate with the same guard']
    sure ||= isSure(transition)
    if (key !== '' && transition.event !== '') guards.add(key)
  }
}

/** The first of equal scores wins. */
function isOutscored(transition: Transition, list: readonly Transition[]): boolean {
  const own = transition.score
  const place = list.indexOf(transition)
  const beats = ({ guard, score }: Transition, i: number) =>
    guard === null && typeof score === 'number' && (i < place ? score >= Number(own) : score > Number(own))
  return typeof own === 'number' && list.some(beats)
}

/** Whether the list is sure to take the entity out of its state. */
const leaves = (list: readonly Transition[]): boolean =>
  list.some(isSure) &&
  list.every(
    ({ source, plan, toPrevious }) => toPrevious || (plan?.scope !== source && plan?.scope?.contains(source)),
  )

function listShadow(first: Transition): string | undefined {
  const { source, event } = first
  const [kind] = keysOf(first)
  if (kind === 'on' || kind === 'after') {
    // In a region, an `always` can lose to that of another region.
    const passing =
      source.children.length === 0 &&
      source.lane === 0 &&
      source.always.every(({ plan }) => plan?.entries.includes(source) === false)
    if (passing && leaves(source.always))
      return 'it is shadowed by the "always" that leaves this state at once'
  }
  if (kind === 'onDone' && source.tree === null && !canFinish(source)) {
    return 'this state has no tree and can never be done. Give it, or each of its regions, a final state'
  }
  if (kind === 'after') return timerShadow(first)
  if (kind !== 'on' || source.children.length === 0 || !isAnsweredBelow(source, event)) return undefined
  return `it is shadowed by the states inside, which always take ${shown(event)} first`
}

function canFinish(state: State): boolean {
  const { kind, children } = state
  if (isOpaque(state)) return true
  if (kind === 'parallel') return children.every((region) => region.kind === 'final' || canFinish(region))
  return children.some((child) => child.kind === 'final')
}

function timerShadow(first: Transition): string | undefined {
  const own = timerOf(first)?.delay
  const earlier = first.source.timers.find(
    ({ delay, event }) =>
      typeof delay === 'number' &&
      typeof own === 'number' &&
      delay < own &&
      leaves(first.source.on.get(event) ?? []),
  )
  return earlier && `it is shadowed by the timer that leaves this state after ${earlier.delay} ms`
}

function isAnsweredBelow({ kind, children }: State, key: string): boolean {
  const answers = (child: State) =>
    transitionsOf(child).some((each) => each.event !== '' && matches(each.event, key) && isSure(each)) ||
    (child.children.length > 0 && isAnsweredBelow(child, key))
  return kind === 'parallel' ? children.some(answers) : children.every(answers)
}
