import { readFileSync } from 'node:fs'
import { addComponent, addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, type Machine, trackComponents } from 'bitstate'
import { checkFile, checkMachine } from 'bitstate/authoring'

export const fixture = (name: string) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8')

const CAPACITY = 64
export const Fleeing = {}

export const createComponents = () => ({
  Health: { value: new Float64Array(CAPACITY), max: new Float64Array(CAPACITY) },
  Flags: { angry: new Uint8Array(CAPACITY), name: [] as string[] },
  Body: { speed: { x: new Float64Array(CAPACITY) } },
  Score: [] as number[],
  Shield: {},
  Fleeing,
})

export const sentryBindings = { components: createComponents(), actions: { lookAround() {} } }

/** A world that tracks components of its own. Each entity that `spawn` makes has those with fields. */
export function createGame(options = {}) {
  const world = createWorld()
  addSimulation(world, options)
  const components = createComponents()
  trackComponents(world, components)
  const { Health, Flags, Body, Score } = components
  function spawn(machine?: Machine, health = 100) {
    const eid = addEntity(world)
    for (const component of [Health, Flags, Body, Score]) addComponent(world, eid, component)
    Health.value[eid] = health
    Health.max[eid] = 100
    Score[eid] = 0
    Flags.name[eid] = ''
    if (machine) addMachine(world, eid, machine)
    return eid
  }
  return { world, spawn, ...components }
}

/** Each error as `line:column path: message`. */
export const errorsOf = (text: string, bindings = {}) =>
  checkMachine(text, bindings)
    .problems.filter(({ severity }) => severity === 'error')
    .map(({ line, column, path, message }) => `${line}:${column} ${path.join('.')}: ${message}`)

export const warningsOf = (config: object) =>
  checkFile(JSON.stringify({ id: 'm', ...config })).map(
    ({ path, message }) => `${path.join('.')}: ${message}`,
  )
