// Plays one generated chart on bitstate and on XState, and gives each one's states and actions after every step.
import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  addMachine,
  addSimulation,
  ClockSystem,
  defineEvent,
  defineMachine,
  EventQueueSystem,
  getStates,
  sendNow,
} from 'bitstate'
import { and, createActor, createMachine, not, raise, stateIn } from 'xstate'
import { generate } from './generate.ts'

/** A step with more actions than this is a cycle, which the engines end differently. */
const MAX_ACTIONS = 400

function transcript(start, script) {
  const host = { flags: [], log: [], cycled: false }
  const note = (text, endless = false) => {
    host.cycled ||= host.log.push(text) > MAX_ACTIONS || endless
    return host.cycled
  }
  const lines = []
  const engine = start(note, (flag) => host.flags[flag] === true)
  for (const step of [{ ms: 0 }, ...script]) {
    host.flags = step.flags ?? host.flags
    if (step.event) engine.send(step.event)
    engine.wait(step.ms ?? 0)
    if (host.cycled) break
    lines.push(
      `${step.event ?? step.ms}: ${host.log.splice(0).join(' ')} => ${engine.leaves().sort().join(' ')}`,
    )
  }
  return lines
}

const onBitstate = (config) => (note, isSet) => {
  const flag = (_, __, ___, params) => isSet(params.flag)
  const machine = defineMachine(config, {
    actions: {
      note: (world, eid, event, { text }) => note(labelled(text, event)) && removeEntity(world, eid),
    },
    guards: { flag, eventless: flag },
  })
  const world = createWorld()
  addSimulation(world, { tickRate: 1000 })
  const eid = addEntity(world)
  addMachine(world, eid, machine)
  return {
    send: (name) => sendNow(world, eid, defineEvent(name)),
    // Without StateSystem, as XState does not poll `always`.
    wait(ms) {
      EventQueueSystem(world)
      for (let i = 0; i < ms; i++) {
        ClockSystem(world)
        EventQueueSystem(world)
      }
    },
    leaves: () => getStates(world, eid, machine).map((path) => path.split('.').at(-1)),
  }
}

const labelled = (text, { type }) =>
  `${text}(${type === 'xstate.init' || type === 'bitstate.tick' ? '' : type.replace('.zero.', '.0.')})`

/**
 * Puts XState's built-ins in place of ours, and spells out two rules of ours: an `always` that has arrived is
 * skipped, and `after: 0` waits for the next tick.
 */
function forXState(value) {
  if (Array.isArray(value)) return value.map(forXState)
  if (typeof value !== 'object') return value
  const { type, params } = value
  if (type === 'raise') return raise({ type: params.event }, { delay: params.delay })
  if (type === 'stateIn') return stateIn(params.state)
  if (type === 'eventless') {
    const arrived = and(params.targets.map((id) => stateIn(`#${id}`)))
    return and([{ type: 'flag', params }, ...(params.targets.length > 0 ? [not(arrived)] : [])])
  }
  const keyOf = (key) => (key === '0' ? 'zero' : key)
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [keyOf(key), forXState(inner)]))
}

/** Timers in order of due time, then of when they were set. */
function createClock() {
  let timers = []
  let now = 0
  return {
    setTimeout(run, ms) {
      timers.push({ run, due: now + ms })
      return timers.at(-1)
    },
    clearTimeout(timer) {
      timers = timers.filter((other) => other !== timer)
    },
    wait(ms) {
      const end = now + ms
      while (timers.sort((a, b) => a.due - b.due)[0]?.due <= end) {
        now = timers[0].due
        timers.shift().run()
      }
      now = end
    },
  }
}

const onXState = (config) => (note, isSet) => {
  const machine = createMachine(
    { ...forXState(config), options: { maxIterations: MAX_ACTIONS } },
    {
      actions: { note: ({ event }, { text }) => note(labelled(text, event)) && actor.stop() },
      guards: { flag: (_, { flag }) => isSet(flag) },
      delays: { zero: 1 },
    },
  )
  const clock = createClock()
  const actor = createActor(machine, { clock })
  actor.subscribe({ error: ({ message }) => note(message, message.startsWith('Infinite loop')) })
  const leavesOf = (value) =>
    typeof value === 'string'
      ? [value]
      : Object.entries(value).flatMap(([key, inner]) =>
          Object.keys(inner).length > 0 ? leavesOf(inner) : [key],
        )
  const isActive = () => actor.getSnapshot().status === 'active'
  actor.start()
  return {
    send: (type) => isActive() && actor.send({ type }),
    wait: (ms) => isActive() && clock.wait(ms),
    leaves: () => leavesOf(actor.getSnapshot().value),
  }
}

/** Both transcripts, up to the first step that is a cycle in either engine. */
export function compare(seed) {
  const { config, script } = generate(seed)
  const ours = transcript(onBitstate(config), script)
  const theirs = ours.length === 0 ? [] : transcript(onXState(config), script.slice(0, ours.length - 1))
  return { config, ours: ours.slice(0, theirs.length), theirs }
}
