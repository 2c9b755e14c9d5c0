// Small games over generated components: each kind of field, in each way that the engine can be told about one.
import {
  addComponent,
  addEntity,
  addPrefab,
  createRelation,
  createWorld,
  getRelationTargets,
  IsA,
  removeComponent,
} from 'bitecs'
import {
  addMachine,
  addSimulation,
  defineMachine,
  despawn,
  getTick,
  queryInOrder,
  random,
  step,
  trackComponents,
  trackConstants,
} from 'bitstate'
import fc from 'fast-check'

/** More than any game here has. */
const IDS = 48
const TOOLS = [{ name: 'axe', swing() {} }, new Date(0)]

const add = (array, at, amount) => {
  array[at] = (array[at] ?? 0) + amount
}

/** How to make each kind of field, and to change it in a way that depends on what it held. */
const KINDS = {
  floats: [() => new Float64Array(400), (of, eid, n) => add(of.f, eid, n / 7)],
  bytes: [() => new Uint8Array(IDS).fill(9), (of, eid, n) => add(of.f, eid, n)],
  table: [() => Int16Array.from({ length: IDS }, (_, i) => i % 5), (of, eid, n) => add(of.f, eid, n)],
  strided: [() => new Float32Array(3 * IDS), (of, eid, n) => add(of.f, 3 * eid + (n % 3), n)],
  list: [() => [], (of, eid, n) => add(of.f, eid, n)],
  stack: [() => [], (of, _, n) => (n % 3 === 0 ? of.f.pop() : of.f.push(n))],
  keyed: [() => ({}), (of, eid, n) => (n % 4 === 0 ? delete of.f[eid] : add(of.f, eid, n))],
  map: [() => new Map(), (of, eid, n) => of.f.delete(eid) || of.f.set(eid, new Set([n]))],
  set: [() => new Set(), (of, eid) => of.f.delete(eid) || of.f.add(eid)],
  constants: [() => [], (of, eid, n) => Object.assign(of.f, { [eid]: [TOOLS[n % 2], TOOLS[0].swing] })],
  growing: [
    () => new Int32Array(2).fill(-1),
    (of, eid, n) => {
      if (eid >= of.f.length) of.f = Int32Array.from({ length: 2 * eid }, (_, i) => of.f[i] ?? -1)
      add(of.f, eid, n)
    },
  ],
  late: [
    () => [],
    (of, eid, n) => {
      of[`late${n % 2}`] ??= { f: n % 3 === 0 ? [] : new Int32Array(IDS) }
      add(of[`late${n % 2}`].f, eid, n)
    },
  ],
  shared: [
    () => [],
    (of, eid, n) => {
      of.f[eid] = n % 3 === 0 ? { log: [] } : (of.f[eid - 1] ?? of.f[eid] ?? { log: [] })
      of.f[eid].log.push(n)
    },
  ],
}

export const shapes = fc.array(
  fc.record({
    kind: fc.constantFrom(...Object.keys(KINDS)),
    given: fc.constantFrom('tracked', 'nested', 'state', 'pair'),
  }),
  { minLength: 2, maxLength: 6 },
)

export function createShapes(specs, seed) {
  const parts = specs.map(({ kind, given }) => {
    // A state's component is first seen at a save, when it may have grown or gained fields already.
    const [make, change] = KINDS[['late', 'growing'].includes(kind) && given === 'state' ? 'list' : kind]
    const store = () => ({ f: make() })
    const component =
      given === 'pair' ? createRelation({ store }) : given === 'nested' ? { in: store() } : store()
    return { given, component, change }
  })
  const listed = parts.filter(({ given }) => given === 'state').map(({ component }) => component)
  const Lamp = defineMachine({
    id: 'lamp',
    initial: 'on',
    states: { on: { components: listed, after: { 50: 'off' } }, off: { after: { 30: 'on' } } },
  })
  const world = createWorld({ parts, machines: [Lamp], Thing: {} })
  addSimulation(world, { seed })
  trackConstants(world, { TOOLS })
  const tracked = parts.flatMap(({ given, component }, i) =>
    given === 'state' ? [] : [[`C${i}`, component]],
  )
  trackComponents(world, { ...Object.fromEntries(tracked), Thing: world.Thing, IsA })
  return world
}

const PREFAB = 1

export function tickShapes(world) {
  const roll = (sides) => Math.floor(random(world) * sides)
  if (getTick(world) === 0) addMachine(world, addPrefab(world), world.machines[0])
  step(world)
  if (queryInOrder(world, [world.Thing]).length < 12)
    addEntity(world, world.Thing, ...(roll(3) ? [] : [IsA(PREFAB)]))
  const eids = queryInOrder(world, [world.Thing])
  for (const { given, component, change } of world.parts) {
    const [eid, other] = [eids[roll(eids.length)], eids[roll(Math.min(eids.length, 3))]]
    const own = given === 'pair' ? component(other) : component
    if (given !== 'state') (roll(4) ? addComponent : removeComponent)(world, eid, own)
    change(own.in ?? own, eid, roll(100))
  }
  if (roll(3) === 0) despawn(world, eids[roll(eids.length)])
}

/** All of the host's data, read without the engine. An object that is met again is shown as a number. */
export function lookAtShapes(world) {
  const seen = new Map([...TOOLS, TOOLS[0].swing].map((constant, i) => [constant, i]))
  const show = (value) => {
    if (Object(value) !== value) return value
    if (seen.has(value)) return `#${seen.get(value)}`
    seen.set(value, seen.size)
    // A rollback leaves an array as long as it had grown.
    if (value instanceof Int32Array) return Array.from({ length: IDS }, (_, i) => value[i] ?? -1).join()
    if (ArrayBuffer.isView(value)) return value.join()
    if (value[Symbol.iterator]) return Array.from(value, show)
    return Object.keys(value)
      .sort()
      .map((key) => [key, show(value[key])])
  }
  const eids = [...queryInOrder(world, [world.Thing])]
  return JSON.stringify(
    world.parts.map(({ given, component }) =>
      given === 'pair'
        ? [
            eids.map((eid) => getRelationTargets(world, eid, component)),
            [2, 3, 4, 5, 6].map((eid) => show(component(eid))),
          ]
        : [[...queryInOrder(world, [component])], show(component)],
    ),
  )
}
