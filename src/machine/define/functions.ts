// Functions that look like hooks but would do nothing, or the wrong thing, if the engine called them.
import type { Place, Problems } from './problems.ts'

/** What to write for each of XState's actions, by its `type`. */
const XSTATE_ACTIONS = new Map([
  ['xstate.assign', 'Write the field in an action: (world, eid, { context }) => { context.count += 1 }'],
  ['xstate.raise', "Write { type: 'raise', params: { event } }"],
  ['xstate.sendTo', 'Call send(world, receiver, Event) in an action'],
  ['xstate.emit', 'Call publish(world, Event) in an action'],
  ['xstate.cancel', 'Call cancel(world, handle) in an action'],
  ['xstate.spawnChild', 'Call addEntity and addMachine in an action'],
  ['xstate.stopChild', 'Call despawn in an action'],
])
const ANY_ACTION = 'Write an action (world, eid, event) that does the work itself'

/** Why XState's action of this type cannot run here, and what to write instead. */
export const refusalOfXStateAction = (type: string): string =>
  `XState's ${type.replace('xstate.', '')}() does nothing outside XState. ${XSTATE_ACTIONS.get(type) ?? ANY_ACTION}.`

/** XState's helpers keep their meaning in properties. Their names may have been minified. */
function refusalOfHelper(helper: Record<string, unknown>): string | null {
  const { type, check, resolve } = helper
  if (typeof type === 'string' && type.startsWith('xstate.')) return refusalOfXStateAction(type)
  if (typeof resolve === 'function') return `XState's actions do nothing outside XState. ${ANY_ACTION}.`
  if (typeof check !== 'function') return null
  if ('stateValue' in helper) {
    return "XState's stateIn() is never true outside XState. Write { type: 'stateIn', params: { state } }."
  }
  return (
    "XState's and(), or() and not() are never true outside XState. Write { type: 'and', params: { guards } }, " +
    "the same with 'or', or { type: 'not', params: { guard } }."
  )
}

/** Why a function cannot be a hook, or null if it can. */
export function refusalOf(run: object): string | null {
  const tag = Object.prototype.toString.call(run)
  if (tag.includes('Async')) {
    return (
      'a hook cannot be async, as the engine never waits for it. Start the work in a plain function, and send ' +
      'an event when it is done.'
    )
  }
  if (tag.includes('Generator')) {
    return 'a hook cannot be a generator, as its body would never run. Give each step a state or a tree node.'
  }
  return refusalOfHelper(run as Record<string, unknown>)
}

/** Refuses a function that cannot be a hook. */
export function checkFunction(problems: Problems, run: object, place: Place): void {
  const refusal = refusalOf(run)
  if (refusal !== null) problems.add(place, refusal)
}

/** XState calls `params` that are a function. Here the hook would get the function itself. */
export function checkParams(problems: Problems, params: unknown, place: Place): void {
  if (typeof params !== 'function') return
  problems.add(
    place,
    'params are passed on as they are, and a function is never called. Give plain values, and read what ' +
      'changes from event.data or event.context in the hook.',
  )
}
