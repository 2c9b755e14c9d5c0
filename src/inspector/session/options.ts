import type { World } from 'bitecs'
import { type EventDefinition, isEventDefinition } from '../../events/define.ts'
import { BitstateError, isRecord, shown } from '../../world/error.ts'
import { checkOptions } from '../../world/options.ts'

/** A game loop that the inspector can hold. */
export interface InspectorLoop {
  /** The inspector sets it inside a tick when it breaks, so check it before each tick. */
  paused: boolean
  /** Runs one tick, now or in the next frame. */
  step(): void
}

/** What the inspector needs of a recording. */
export interface Timeline {
  readonly start: number
  readonly end: number
  seek(tick: number, maxTicks?: number): boolean
  send(eid: number, event: EventDefinition, options: never): unknown
  publish(event: EventDefinition, options: never): unknown
}

/** Pauses when an entity enters a state of a machine or, if `machine` is null, when an event is delivered. */
export interface Breakpoint {
  /** The machine's id. */
  readonly machine: string | null
  /** The state's path, or the event's name. */
  readonly name: string
  readonly selectedOnly?: boolean
}

/** The settings of `mountInspector`. */
export interface InspectorOptions<W extends World = World> {
  /** The element to fill, which needs a height. By default the inspector lies over the right edge of the window. */
  container?: HTMLElement
  /** Needless for a game that runs on `advance`, or that asks `mayTick` before each tick. */
  loop?: InspectorLoop
  /** What to call a live entity. */
  nameOf?: (world: W, eid: number) => string | undefined
  /** Hears the entity chosen in the inspector, 0 for none, so that the game can mark it. */
  onSelect?: (eid: number) => void
  /** Events to offer for sending by hand, besides those that the world has used. */
  events?: readonly EventDefinition[]
  /** The world's recording, if it has one. Rewinding and sending then go through it. */
  recording?: Timeline
  /** The breakpoints to begin with, such as those of the inspector before a restart. */
  breakpoints?: readonly Breakpoint[]
  /** Begins off the page, to keep the past until the viewer opens it. */
  hidden?: boolean
}

const hasMethod = (value: unknown, name: string): boolean =>
  isRecord(value) && typeof value[name] === 'function'

function isBreakpoint(value: unknown): boolean {
  if (!isRecord(value)) return false
  checkOptions('mountInspector, in a breakpoint', value, ['machine', 'name', 'selectedOnly'])
  return typeof value.name === 'string' && (value.machine === null || typeof value.machine === 'string')
}

const RULES = new Map<string, [what: string, holds: (value: unknown) => boolean]>([
  ['container', ['an element', (value) => value instanceof HTMLElement]],
  ['loop', ['an object with paused and step()', (value) => hasMethod(value, 'step')]],
  ['nameOf', ['a function', (value) => typeof value === 'function']],
  ['onSelect', ['a function', (value) => typeof value === 'function']],
  ['events', ['a list of events', (value) => Array.isArray(value) && value.every(isEventDefinition)]],
  ['recording', ['a recording', (value) => hasMethod(value, 'seek')]],
  [
    'breakpoints',
    ['a list of { machine, name }', (value) => Array.isArray(value) && value.every(isBreakpoint)],
  ],
  ['hidden', ['true or false', (value) => typeof value === 'boolean']],
])

export function checkInspectorOptions(options: unknown): void {
  const refuse = (problem: string) => new BitstateError(`mountInspector: ${problem}.`)
  if (typeof document === 'undefined')
    throw refuse('there is no page here. Without one, use startTrace and explain')
  if (options instanceof Node) throw refuse('options must be an object such as { container }')
  checkOptions('mountInspector', options, [...RULES.keys()])
  for (const [key, [what, holds]] of RULES) {
    const value = (options as Record<string, unknown>)[key]
    if (value !== undefined && !holds(value)) throw refuse(`${key} must be ${what}, but is ${shown(value)}`)
  }
}
