import {
  addComponent,
  addEntity,
  addPrefab,
  createEntityIndex,
  createRelation,
  createWorld,
  getAllEntities,
  getRelationTargets,
  Hierarchy,
  hasComponent,
  IsA,
  observe,
  onAdd,
  onRemove,
  query,
  removeComponent,
  removeEntity,
} from 'bitecs'
import {
  addCollider,
  addCollision,
  addMachine,
  addSimulation,
  BitstateError,
  cancel,
  checksum,
  countDeadLetters,
  defineEvent,
  entitiesIn,
  getStates,
  getTick,
  random,
  restore,
  send,
  snapshot,
  step,
  timeInState,
  trackComponents,
} from 'bitstate'
import { describe, expect, test } from 'vitest'
import { listenerOf, machineOf, setUp } from '../engine/support.ts'

const Ping = defineEvent('ping', { about: 'entity' })
const living = (world) => [...getAllEntities(world)].sort((a, b) => a - b)

describe('entities', () => {
  test('save, spawn three, remove two, restore: exactly the saved entities', () => {
    const { world, spawn } = setUp()
    for (let i = 0; i < 4; i++) spawn()
    const saved = snapshot(world)
    for (let i = 0; i < 3; i++) spawn()
    for (const eid of [2, 4]) removeEntity(world, eid)
    restore(world, saved)
    expect([living(world), spawn()]).toEqual([[1, 2, 3, 4], 5])
  })

  test('remove, save, restore, spawn: the same ids and checksum as an unbroken run', () => {
    const [unbroken, rolled, fresh] = [setUp(), setUp(), setUp()]
    for (const { world, spawn } of [unbroken, rolled]) {
      for (let i = 0; i < 5; i++) spawn()
      for (const eid of [4, 1, 3]) removeEntity(world, eid)
    }
    const saved = snapshot(rolled.world)
    rolled.spawn()
    for (const { world } of [rolled, fresh]) restore(world, saved)
    const goOn = ({ world, spawn }) => [spawn(), spawn(), checksum(world), spawn(), spawn()]
    const expected = goOn(unbroken)
    expect(expected).toEqual([3, 1, expect.any(String), 4, 6])
    expect([goOn(rolled), goOn(fresh)]).toEqual([expected, expected])
  })

  test('survivors keep untracked components; the revived have none, though their id was in use', () => {
    const { world, spawn } = setUp()
    const Sprite = {}
    const [survivor, reused, removed] = [spawn(), spawn(), spawn()]
    const saved = snapshot(world)
    for (const eid of [survivor, reused, removed]) addComponent(world, eid, Sprite)
    removeEntity(world, removed)
    removeEntity(world, reused)
    expect(addEntity(world, Sprite)).toBe(reused)
    restore(world, saved)
    expect([...query(world, [Sprite])]).toEqual([survivor])
    addComponent(world, reused, Sprite)
    restore(world, saved)
    expect(hasComponent(world, reused, Sprite), 'it has now lived through one').toBe(true)
  })

  test('two futures that each reuse an id hold different entities', () => {
    const { world, spawn } = setUp()
    const Sprite = {}
    const eid = spawn()
    const before = snapshot(world)
    removeEntity(world, eid)
    spawn()
    const first = snapshot(world)
    restore(world, before)
    removeEntity(world, eid)
    addEntity(world, Sprite)
    restore(world, first)
    expect(hasComponent(world, eid, Sprite)).toBe(false)
  })
})

describe('machines and mail', () => {
  test('saved at tick 40 of a 100-tick timer, it fires once, 60 ticks later, and no entry reruns', () => {
    const { world, spawn, run, logged, heard } = setUp({ tickRate: 100 })
    const machine = machineOf({ wait: { ...logged('wait'), after: { 1000: 'done' } }, done: logged('done') })
    const eid = spawn(machine)
    run(40)
    const saved = snapshot(world)
    run(70)
    heard()
    restore(world, saved)
    expect([timeInState(world, eid, machine, 'wait'), [...entitiesIn(world, machine, 'wait')]]).toEqual([
      400,
      [eid],
    ])
    run(59)
    expect(heard()).toBe('')
    run(1)
    expect([heard(), getTick(world)]).toEqual(['-wait +done', 100])
    run(200)
    expect(heard()).toBe('')
  })

  test('chained mail in flight and a relation both come back', () => {
    const Boss = listenerOf({
      ping: (world, eid, { from, data }) => world.heard.push([eid, from, data.about]),
    })
    const prepare = () => {
      const world = createWorld({ heard: [], ChildOf: createRelation() })
      addSimulation(world)
      trackComponents(world, { ChildOf: world.ChildOf })
      return world
    }
    const [first, second] = [prepare(), prepare()]
    const [boss, middle, child] = [addEntity(first), addEntity(first), addEntity(first)]
    addMachine(first, boss, Boss)
    addComponent(first, child, first.ChildOf(middle))
    addComponent(first, middle, first.ChildOf(boss))
    send(first, child, Ping, { data: { about: middle }, from: child, delay: 1, via: first.ChildOf })
    restore(second, snapshot(first), { machines: [Boss] })
    step(second)
    expect(second.heard).toEqual([[boss, child, middle]])
    expect([...query(second, [second.ChildOf(middle)])]).toEqual([child])
  })

  test('whoever was dead in saved mail stays dead, though another has the id', () => {
    const { world, spawn, log, run } = setUp()
    const Ear = listenerOf({ ping: (_, eid, { from, data }) => log.push([eid, from, data.about]) })
    const [ear, deaf, doomed] = [spawn(Ear), spawn(), spawn(Ear)]
    const data = { about: doomed }
    send(world, doomed, Ping, { data, delay: 20 })
    send(world, ear, Ping, { data, from: doomed, delay: 20 })
    send(world, deaf, Ping, { data, delay: 20, via: (_, eid) => (eid === deaf ? doomed : 0) })
    removeEntity(world, doomed)
    expect(spawn(Ear)).toBe(doomed)
    restore(world, snapshot(world))
    run(3)
    expect([log, countDeadLetters(world)]).toEqual([[[ear, 0, 0]], 1])
  })

  test('a saved handle still cancels, and a later one is void', () => {
    const { world, spawn } = setUp()
    const eid = spawn()
    const post = () => send(world, eid, Ping, { data: { about: 0 }, delay: 500 })
    const early = post()
    const saved = snapshot(world)
    const late = post()
    cancel(world, early)
    restore(world, saved)
    expect([cancel(world, late), cancel(world, early), cancel(world, early)]).toEqual([false, true, false])
  })

  test('a prefab keeps a machine that the world first met after the save', () => {
    const { world, spawn, run } = setUp()
    const machine = machineOf({ a: {} })
    const prefab = addPrefab(world)
    addComponent(world, prefab, machine)
    const [saved, sum] = [snapshot(world), checksum(world)]
    spawn(machine)
    restore(world, saved)
    expect(checksum(world)).toBe(sum)
    const eid = addEntity(world, IsA(prefab))
    run(1)
    expect([getStates(world, eid, machine), getStates(world, prefab, machine)]).toEqual([['a'], []])
  })

  test("a state's components follow it, and the host's own use of one is left alone", () => {
    const { world, spawn, play } = setUp()
    const [Calm, Wild] = [{}, {}]
    const machine = machineOf({
      calm: { components: [Calm], on: { go: 'wild' } },
      wild: { components: [Wild] },
    })
    const [eid, bystander] = [spawn(machine), addEntity(world, Wild)]
    const saved = snapshot(world)
    play(eid, machine, 'go')
    restore(world, saved)
    expect([[...query(world, [Calm])], [...query(world, [Wild])]]).toEqual([[eid], [bystander]])
  })
})

describe('components', () => {
  test('every kind of array and value comes back, sharing nothing with the save', () => {
    const { world, spawn } = setUp()
    const pool = new Float32Array(8)
    const All = {
      big: new BigInt64Array(4),
      deep: { byte: new Uint8ClampedArray(4), real: new Float64Array(4) },
      windows: [0, 2, 4, 6].map((at) => pool.subarray(at, at + 2)),
      any: [],
    }
    const value = () => [null, undefined, -0, NaN, 2 ** 40, 7n, '\ud800é', JSON.parse('{"__proto__":[true]}')]
    trackComponents(world, { All })
    const eid = spawn()
    addComponent(world, eid, All)
    All.big[eid] = -5n
    All.deep.byte[eid] = 200
    All.deep.real[eid] = -0
    All.windows[eid][1] = 1.5
    All.any[eid] = value()
    const saved = snapshot(world)
    for (let round = 0; round < 2; round++) {
      All.big[eid] = 0n
      All.deep = { byte: new Uint8ClampedArray(9), real: new Float64Array(9) }
      pool.fill(9)
      All.any[eid].pop()
      removeComponent(world, eid, All)
      restore(world, saved)
      expect([All.big[eid], All.deep.byte[eid], All.deep.real[eid], pool[3]]).toEqual([-5n, 200, -0, 1.5])
      expect([All.any[eid], hasComponent(world, eid, All)]).toEqual([value(), true])
    }
  })

  test('an id first issued after the save has its first values again', () => {
    const { world, spawn } = setUp()
    const Health = { hp: new Int32Array(9).fill(100), name: [] }
    trackComponents(world, { Health })
    const saved = snapshot(world)
    const eid = spawn()
    Health.hp[eid] = 1
    Health.name[eid] = 'gone'
    restore(world, saved)
    expect([Health.hp[eid], Health.name[eid]]).toEqual([100, undefined])
  })

  test('a component first tracked after the save is taken away', () => {
    const { world, spawn } = setUp()
    const [eid, saved, Late] = [spawn(), snapshot(world), {}]
    trackComponents(world, { Late })
    addComponent(world, eid, Late)
    restore(world, saved)
    expect(hasComponent(world, eid, Late)).toBe(false)
  })

  test('removing a newcomer sets off no cascade, and hierarchy queries follow', () => {
    const { world, spawn, log, say } = setUp()
    const ChildOf = createRelation({
      exclusive: true,
      autoRemoveSubject: true,
      onTargetRemoved: say('orphan'),
    })
    const [Follows, Node] = [createRelation({ autoRemoveSubject: true }), {}]
    trackComponents(world, { ChildOf })
    const [child, parent] = [addEntity(world, Node), addEntity(world, Node)]
    addComponent(world, child, ChildOf(parent))
    const saved = snapshot(world)
    const newcomer = spawn()
    addComponent(world, child, ChildOf(newcomer))
    addComponent(world, parent, ChildOf(child))
    addComponent(world, parent, Follows(newcomer))
    expect([...query(world, [Node, Hierarchy(ChildOf)])]).toEqual([child, parent])
    restore(world, saved)
    expect([living(world), log, getRelationTargets(world, parent, Follows)]).toEqual([
      [child, parent],
      [],
      [],
    ])
    expect([...query(world, [Node, Hierarchy(ChildOf)])]).toEqual([parent, child])
    removeEntity(world, parent)
    expect(living(world)).toEqual([])
  })

  test.each([
    [{ Health: { max: 100, hp: [] } }, /Health\.max is 100/],
    [{ Health: new WeakMap() }, /Health is an instance of WeakMap/],
    [{ Health: undefined }, /Health is undefined/],
    [{ Pair: createRelation()(1) }, /Track the relation itself/],
    [[[]], /expected an object such as/],
  ])('trackComponents refuses %o', (components, message) => {
    expect(() => trackComponents(setUp().world, components)).toThrow(message)
  })

  test('a value that cannot be saved is named', () => {
    const { world } = setUp()
    const Path = { cache: [] }
    trackComponents(world, { Path })
    const cycle = []
    cycle.push(cycle, cycle)
    for (const [value, named] of [
      [new Date(0), 'an instance of Date'],
      [{ [Symbol()]: 1 }, 'an object with a symbol'],
      [{ run() {} }, 'a function'],
      [cycle, 'a cycle'],
    ]) {
      const eid = addEntity(world, Path)
      Path.cache[eid] = value
      for (const call of [snapshot, checksum])
        expect(() => call(world)).toThrow(`Path.cache of entity 1 holds ${named}`)
      removeEntity(world, eid)
    }
  })
})

describe('observers', () => {
  function setUpEnemies() {
    const { world, ...rest } = setUp()
    const Enemy = { hp: new Int32Array(20) }
    trackComponents(world, { Enemy })
    const [stays, dies] = [addEntity(world, Enemy), addEntity(world, Enemy)]
    Enemy.hp[dies] = 7
    const [saved, sum] = [snapshot(world), checksum(world)]
    const born = addEntity(world, Enemy)
    removeEntity(world, dies)
    Enemy.hp[dies] = 0
    return { world, ...rest, Enemy, stays, dies, born, saved, sum }
  }

  test('hear of what changed and nothing else, with the values in place', () => {
    const { world, Enemy, dies, born, saved, log } = setUpEnemies()
    observe(world, onAdd(Enemy), (eid) => log.push(`+${eid} ${Enemy.hp[eid]}`))
    observe(world, onRemove(Enemy), (eid) => log.push(`-${eid}`))
    restore(world, saved)
    expect(log).toEqual([`-${born}`, `+${dies} 7`])
  })

  test('that write, draw, send or spawn do not change the result', () => {
    const { world, Enemy, saved, sum } = setUpEnemies()
    observe(world, onRemove(Enemy), () => addEntity(world))
    observe(world, onAdd(Enemy), (eid) => {
      Enemy.hp[eid] = 100 * random(world, eid)
      send(world, addEntity(world), Ping, { data: { about: eid } })
    })
    restore(world, saved)
    expect(checksum(world)).toBe(sum)
  })

  test('that throw are reported once the restore is whole', () => {
    const { world, Enemy, saved, sum } = setUpEnemies()
    for (const hook of [onAdd, onRemove]) observe(world, hook(Enemy), () => JSON.parse('{'))
    expect(() => restore(world, saved)).toThrow(/An observer during restore threw/)
    expect(checksum(world)).toBe(sum)
  })

  test('that undo the restore for ever are given up on', () => {
    const { world, Enemy, saved } = setUpEnemies()
    observe(world, onAdd(Enemy), (eid) => removeComponent(world, eid, Enemy))
    expect(() => restore(world, saved)).toThrow(/keeps undoing it/)
    step(world)
  })
})

describe('reviveAll', () => {
  const [Unit, Sprite] = [{}, {}]

  /** A world of two units with untracked sprites, and a save of another whose units have the same ids. */
  function twoWorlds() {
    const [here, there] = [setUp(), setUp()]
    for (const { world } of [here, there]) {
      trackComponents(world, { Unit })
      for (let i = 0; i < 2; i++) addEntity(world, Unit, Sprite)
    }
    return { ...here, other: there.world }
  }

  test.each([
    [false, '', [1, 2]],
    [true, '-1 -2 +1 +2', []],
  ])('%s: observers hear "%s" of entities that match the save by chance', (reviveAll, changes, kept) => {
    const { world, other, log, heard } = twoWorlds()
    observe(world, onAdd(Unit), (eid) => log.push(`+${eid}`))
    observe(world, onRemove(Unit), (eid) => log.push(`-${eid}`))
    restore(world, snapshot(other), { reviveAll })
    expect([heard(), [...query(world, [Sprite])], checksum(world)]).toEqual([changes, kept, checksum(other)])
  })

  test('an entity that an observer spawns meanwhile does not pass for a saved one', () => {
    const { world, other } = twoWorlds()
    for (const eid of [2, 1]) removeEntity(other, eid)
    for (let i = 0; i < 2; i++) addEntity(other, Unit)
    observe(world, onRemove(Unit), (eid) => eid === 2 && addEntity(world, Sprite))
    restore(world, snapshot(other), { reviveAll: true })
    expect([[...query(world, [Sprite])], checksum(world)]).toEqual([[], checksum(other)])
  })

  test('no hook runs, and relations, timers and mail carry on', () => {
    const { world, spawn, logged, say, heard } = setUp()
    const OwnedBy = createRelation({ autoRemoveSubject: true })
    const Follows = createRelation({ onTargetRemoved: say('lost') })
    trackComponents(world, { OwnedBy, Follows })
    const Fuse = machineOf({
      lit: { ...logged('lit'), after: { 100: 'spent' } },
      spent: { on: { ping: { actions: (_, __, { data }) => say(`ping:${data.about}`)() } } },
    })
    const [owner, bomb, follower] = [spawn(), spawn(Fuse), spawn()]
    addComponent(world, bomb, OwnedBy(owner))
    addComponent(world, follower, Follows(owner))
    send(world, bomb, Ping, { data: { about: owner }, delay: 200 })
    const sum = checksum(world)
    expect(heard()).toBe('+lit')
    restore(world, snapshot(world), { reviveAll: true })
    expect([heard(), checksum(world), getRelationTargets(world, bomb, OwnedBy)]).toEqual(['', sum, [owner]])
    for (let i = 0; i < 12; i++) step(world)
    expect(heard()).toBe(`-lit ping:${owner}`)
  })
})

describe('a refusal names its cause and leaves the world untouched', () => {
  const Guard = machineOf({ idle: {} }, { id: 'guard' })
  const x = () => new Float32Array(9)
  function prepare({ tickRate = 60, Position = { x: x(), y: x() }, name = 'Position', collides = true }) {
    const { world } = setUp({ tickRate })
    trackComponents(world, { [name]: Position })
    if (collides) addCollision(world, { position: { x: x(), y: x() } })
    return { world, Position }
  }
  const source = prepare({})
  for (let eid = 1; eid <= 4; eid++) source.Position.x[addEntity(source.world, source.Position)] = eid
  addMachine(source.world, 1, Guard)
  addCollider(source.world, 1, { radius: 1 })
  send(source.world, 1, Ping, { data: { about: 0 } })
  const saved = snapshot(source.world)
  const machines = [Guard]
  const OtherPing = machineOf({ a: {} }, {}, { events: [defineEvent('ping')] })

  test.each([
    [/tickRate of 60, and this world of 30/, { tickRate: 30 }, { machines }],
    [/machine "guard", which this world has not registered/, {}, {}],
    [/two machines with the id "guard"/, {}, { machines: [Guard, machineOf({ idle: {} }, { id: 'guard' })] }],
    [/"ping" has two sets of fields/, {}, { machines: [Guard, OtherPing] }],
    [/component "Position", which this world does not track/, { name: 'Place' }, { machines }],
    [/"Position" was saved with the fields x, y, but here it has x/, { Position: { x: x() } }, { machines }],
    [
      /Position\.y was saved as Float32Array, but here it is Array/,
      { Position: { x: x(), y: [] } },
      { machines },
    ],
    [/Position\.x has room for 4/, { Position: { x: new Float32Array(4), y: x() } }, { machines }],
    [/Call addCollision first/, { collides: false }, { machines }],
    [/"machine" is not an option/, {}, { machine: Guard }],
    [/reviveAll must be true or false, but got 1/, {}, { machines, reviveAll: 1 }],
    [/expected a machine made by defineMachine/, {}, { machines: [{}] }],
    [/trees must be made by defineTree/, {}, { machines, trees: [Guard] }],
  ])('%s', (message, settings, options) => {
    const { world } = prepare(settings)
    addEntity(world)
    const before = snapshot(world)
    expect(() => restore(world, saved, options)).toThrow(message)
    expect(() => restore(world, saved, options)).toThrow(BitstateError)
    expect(snapshot(world)).toEqual(before)
  })

  test('a shared entity index', () => {
    const index = createEntityIndex()
    const [world, other] = [createWorld(index), createWorld(index)]
    addSimulation(world)
    addEntity(other)
    for (const call of [snapshot, restore]) expect(() => call(world, saved)).toThrow(/shared entity index/)
  })

  test.each([snapshot, restore, checksum])('inside a hook: %o', (call) => {
    const { spawn } = setUp()
    expect(() => spawn(machineOf({ a: { entry: (world) => call(world, saved) } }))).toThrow(/inside a hook/)
  })
})
