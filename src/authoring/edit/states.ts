import type { Place } from '../../machine/define/problems.ts'
import { BitstateError, shown } from '../../world/error.ts'
import { advised } from '../files/problem.ts'
import { Draft } from './draft.ts'
import { contains, idOf, keysOf, type Outline, outlineOf, type State, targetText } from './outline.ts'
import { referencesOf, resolve, stateValue } from './references.ts'

/** The event for a state's completion is this and its id. */
const DONE = 'xstate.done.state.'

function stateAt({ byPath, states }: Outline, path: string, call: string): State {
  const state = byPath.get(path)
  if (state) return state
  const unknown = { name: String(path), valid: states.slice(1).map((each) => each.path) }
  throw new BitstateError(
    advised({ place: [], message: `${call}: there is no state ${shown(path)}.`, unknown }).message,
  )
}

const isInitial = ({ parent, key }: State) =>
  parent !== undefined && parent.config.type !== 'parallel' && parent.config.initial === key

/** After a state has gone: its parent starts in a child that it has, or in none. */
function mendInitial(draft: Draft, path: string): void {
  const { place, config, children } = stateAt(outlineOf(draft.value), path, 'edit')
  const first = children.find((child) => child.config.type !== 'history')
  if (first && config.type !== 'parallel' && !children.some(isInitial))
    draft.set([...place, 'initial'], first.key)
  if (children.length > 0) return
  draft.remove([...place, 'initial'])
  draft.remove([...place, 'states'])
}

/** Makes entering `top` lead to `state`. */
function startIn(draft: Draft, top: State, state: State): void {
  for (let at = state; at !== top && at.parent; at = at.parent) {
    if (at.parent.config.type !== 'parallel') draft.set([...at.parent.place, 'initial'], at.key)
  }
}

/** Rewrites each mention of a state that no longer names it. `pathNow` gives where a state of `before` is. */
function mendReferences(draft: Draft, before: Outline, pathNow: (old: State) => string): void {
  const after = outlineOf(draft.value)
  const now = (old: State) => stateAt(after, pathNow(old), 'edit')
  for (const reference of before.states.flatMap(referencesOf)) {
    const wanted = resolve(before, reference)?.map(({ state, rest }) => ({ state: now(state), rest }))
    if (!wanted) continue
    const source = now(reference.source)
    const found = resolve(after, { ...reference, source })
    if (found?.every(({ state, rest }, i) => state === wanted[i].state && rest === wanted[i].rest)) continue
    const [{ state, rest }] = wanted
    const byId = String(reference.written).startsWith('#') && `#${idOf(state)}${rest}`
    const text = byId || (reference.role === 'target' ? targetText(source, state, rest) : stateValue(wanted))
    draft.set([...source.place, ...reference.place], text)
  }
  for (const { place, config } of after.states) {
    for (const event of keysOf(config.on).filter((key) => key.startsWith(DONE))) {
      const finished = before.byId.get(event.slice(DONE.length))
      const renamed = finished ? DONE + idOf(now(finished)) : event
      if (renamed !== event) draft.move([...place, 'on', event], [...place, 'on', renamed])
    }
  }
}

/**
 * Renames a state or moves it to another parent, and returns the file's new text. Both are dotted paths. Each
 * target and `stateIn` goes on naming the state that it did, and a machine that started in it still does.
 */
export function moveState(text: string, from: string, to: string): string {
  const draft = new Draft(text)
  const before = outlineOf(structuredClone(draft.value))
  const state = stateAt(before, from, 'moveState')
  const refuse = (why: string) =>
    new BitstateError(`moveState: ${shown(from)} cannot become ${shown(to)}: ${why}.`)
  if (!state.parent || typeof to !== 'string') throw refuse('give the paths of states')
  if (from === to) return draft.toString()
  const cut = to.lastIndexOf('.')
  const [parent, key] = [stateAt(before, to.slice(0, Math.max(cut, 0)), 'moveState'), to.slice(cut + 1)]
  const { type, use } = parent.config
  if (before.byPath.has(to)) throw refuse('that name is taken')
  if (contains(state, parent)) throw refuse('it would be inside itself')
  if (type === 'final' || type === 'history') throw refuse(`a ${type} state holds no states`)
  if (use !== undefined) throw refuse('a state that uses a machine holds no states of its own')
  if (/^(0|[1-9]\d*|\$previous|#.*|)$/s.test(key))
    throw refuse('a name is not empty, a whole number, $previous or an #id')

  // `initial` is put in first, so that it stands above `states`.
  if (parent.children.length === 0 && type !== 'parallel') draft.set([...parent.place, 'initial'], key)
  draft.move(state.place, [...parent.place, 'states', key])
  let top = state
  while (top.parent && isInitial(top)) top = top.parent
  if (top !== state && contains(top, parent)) {
    const after = outlineOf(draft.value)
    startIn(draft, stateAt(after, top.path, 'moveState'), stateAt(after, to, 'moveState'))
  }
  if (parent !== state.parent) mendInitial(draft, state.parent.path)
  mendReferences(draft, before, (old) => (contains(state, old) ? to + old.path.slice(from.length) : old.path))
  return draft.toString()
}

/** Gives a machine another id, and returns the file's new text. Targets such as `#guard.patrol` follow. */
export function renameMachine(text: string, id: string): string {
  const draft = new Draft(text)
  const before = outlineOf(structuredClone(draft.value))
  draft.set(['id'], id)
  mendReferences(draft, before, ({ path }) => path)
  return draft.toString()
}

/** Deletes a state, the states in it and the transitions into them, and returns the file's new text. */
export function removeState(text: string, path: string): string {
  const draft = new Draft(text)
  const outline = outlineOf(draft.value)
  const state = stateAt(outline, path, 'removeState')
  if (!state.parent) throw new BitstateError('removeState: the root cannot be removed.')
  const doomed = new Map<string, { base: Place; owner: Place }>()
  for (const reference of outline.states.filter((each) => !contains(state, each)).flatMap(referencesOf)) {
    const targets = reference.role === 'target' ? resolve(outline, reference) : undefined
    if (!targets?.some((target) => contains(state, target.state))) continue
    const transition = { base: reference.source.place, owner: reference.owner }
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
  draft.remove(state.place)
  mendInitial(draft, state.parent.path)
  return draft.toString()
}
