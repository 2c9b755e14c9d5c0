import { addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, defineEvent, defineMachine, getStates, sendNow, step } from 'bitstate'

/** A world with a log that hooks write to. */
export function setUp(options = {}) {
  const world = createWorld()
  addSimulation(world, options)
  const log = []
  const say = (text) => () => void log.push(text)
  return {
    world,
    log,
    say,
    /** Entry and exit actions that log `+name` and `-name`. */
    logged: (name) => ({ entry: say(`+${name}`), exit: say(`-${name}`) }),
    /** The log so far, which is then emptied. */
    heard: () => log.splice(0).join(' '),
    spawn(...machines) {
      const eid = addEntity(world)
      for (const machine of machines) addMachine(world, eid, machine)
      return eid
    },
    run(ticks) {
      for (let i = 0; i < ticks; i++) step(world)
    },
    /** Delivers events without fields by name, and returns the states after the last. */
    play(eid, machine, ...names) {
      for (const name of names) sendNow(world, eid, defineEvent(name))
      return getStates(world, eid, machine).join(' ')
    },
  }
}

/** A machine that starts in its first state. */
export const machineOf = (states, rest = {}, implementations = {}) =>
  defineMachine({ id: 'm', initial: Object.keys(states)[0], states, ...rest }, implementations)

/** A machine that only listens: each event in `hooks` runs its action. */
export const listenerOf = (hooks, id = 'listener') =>
  defineMachine({
    id,
    on: Object.fromEntries(Object.entries(hooks).map(([name, actions]) => [name, { actions }])),
  })
