import type { Chart, State } from '../../machine/compile/chart.ts'
import type { Place } from '../../machine/define/problems.ts'
import { BitstateError, shown } from '../../world/error.ts'
import { placeOf } from '../analysis/chart-facts.ts'
import { advised } from '../files/problem.ts'
import { Draft } from './draft.ts'
import { outlineOf, referencesOf, resolve, stateValue, targetText } from './references.ts'

function stateAt({ byPath }: Chart, path: string, call: string): State {
  const state = byPath.get(path)
  if (state) return state
  const unknown = { name: String(path), valid: [...byPath.keys()].slice(1) }
  throw new BitstateError(
    advised({ place: [], message: `${call}: there is no state ${shown(path)}.`, unknown }).message,
  )
}

/** After a state has come or gone: its parent starts in a child that it has, or in none. */
function mendInitial(draft: Draft, path: string, movedTo = ''): void {
  const state = outlineOf(draft.value).chart.byPath.get(path)
  if (!state) return
  const at = (key: string) => [...placeOf(state), key]
  const first = state.children.find((child) => movedTo.startsWith(`${child.path}.`)) ?? state.children[0]
  if (first && state.kind === 'compound' && state.initial === null) draft.set(at('initial'), first.key)
  if (first || state.histories.length > 0) return
  draft.remove(at('initial'))
  draft.remove(at('states'))
}

/**
 * Renames a state or moves it to another parent, and returns the file's new text. Both are dotted paths. Each
 * target, `initial` and `stateIn` goes on naming the state that it did.
 */
export function moveState(text: string, from: string, to: string): string {
  const draft = new Draft(text)
  const { chart, sources } = outlineOf(draft.value)
  const state = stateAt(chart, from, 'moveState')
  const refuse = (why: string) =>
    new BitstateError(`moveState: ${shown(from)} cannot become ${shown(to)}: ${why}.`)
  if (state.parent === null || typeof to !== 'string') throw refuse('give the paths of states')
  if (from === to) return draft.toString()
  const cut = to.lastIndexOf('.')
  const [parent, key] = [stateAt(chart, to.slice(0, Math.max(cut, 0)), 'moveState'), to.slice(cut + 1)]
  if (chart.byPath.has(to)) throw refuse('that name is taken')
  if (state.contains(parent)) throw refuse('it would be inside itself')
  if (parent.kind === 'final' || parent.kind === 'history')
    throw refuse(`a ${parent.kind} state holds no states`)
  if (/^(0|[1-9]\d*|\$previous|#.*|)$/s.test(key))
    throw refuse('a name is not empty, a whole number, $previous or an #id')

  const references = sources
    .flatMap(referencesOf)
    .map((reference) => ({ ...reference, named: resolve(chart, reference) }))
  // `initial` is put in first, so that it stands above `states`.
  const starts = parent === state.parent ? parent.initial === state : parent.children.length === 0
  const parallel = draft.get([...placeOf(parent), 'type']) === 'parallel'
  if (starts && !parallel) draft.set([...placeOf(parent), 'initial'], key)
  draft.move(placeOf(state), [...placeOf(parent), 'states', key])
  mendInitial(draft, state.parent.path, to)

  const after = outlineOf(draft.value).chart
  const now = (old: State) =>
    stateAt(after, state.contains(old) ? to + old.path.slice(from.length) : old.path, 'moveState')
  for (const { named, role, written, place, ...reference } of references) {
    if (!named) continue
    const [source, wanted] = [now(reference.source), named.map(now)]
    if (resolve(after, { source, role, written })?.every((found, i) => found === wanted[i])) continue
    draft.set(
      [...placeOf(source), ...place],
      role === 'target' ? targetText(source, wanted[0]) : stateValue(wanted),
    )
  }
  return draft.toString()
}

/** Deletes a state, the states in it and the transitions into them, and returns the file's new text. */
export function removeState(text: string, path: string): string {
  const draft = new Draft(text)
  const { chart, sources } = outlineOf(draft.value)
  const state = stateAt(chart, path, 'removeState')
  if (state.parent === null) throw new BitstateError('removeState: the root cannot be removed.')
  const doomed = new Map<string, { base: Place; owner: Place }>()
  for (const reference of sources.filter((source) => !state.contains(source.state)).flatMap(referencesOf)) {
    if (reference.role !== 'target' || !resolve(chart, reference)?.some((target) => state.contains(target)))
      continue
    const transition = { base: placeOf(reference.source), owner: reference.owner }
    doomed.set(JSON.stringify(transition), transition)
  }
  // From the last, so that positions in lists hold. A list or an `on` that is left empty goes too.
  for (const { base, owner } of [...doomed.values()].reverse()) {
    draft.remove([...base, ...owner])
    for (let length = owner.length - 1; length > 0; length--) {
      const above = [...base, ...owner.slice(0, length)]
      if (Object.keys(draft.get(above) ?? {}).length === 0) draft.remove(above)
    }
  }
  draft.remove(placeOf(state))
  mendInitial(draft, state.parent.path)
  return draft.toString()
}
