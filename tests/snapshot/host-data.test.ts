// Whatever the engine is told about is saved and checksummed, or refused by name.
import {
  addComponent,
  addEntity,
  createRelation,
  getHierarchyDepth,
  Hierarchy,
  hasComponent,
  query,
  removeComponent,
  removeEntity,
} from 'bitecs'
import {
  addCollider,
  addCollision,
  addMovement,
  checksum,
  MovementSystem,
  restore,
  snapshot,
  trackComponents,
  trackConstants,
} from 'bitstate'
import { describe, expect, test } from 'vitest'
import { machineOf, setUp } from '../engine/support.ts'

function tracking(components, constants = {}) {
  const kit = setUp()
  trackConstants(kit.world, constants)
  trackComponents(kit.world, components)
  return kit
}

describe('shapes', () => {
  class Columns {
    hp = []
    get size() {
      return this.hp.length
    }
  }

  test.each([
    ['an object keyed by entity', () => ({}), (C, e, v) => (C[e] = { v }), (C, e) => C[e]?.v],
    ['such an object as a field', () => ({ of: {} }), (C, e, v) => (C.of[e] = [v]), (C, e) => C.of[e]?.[0]],
    ['three values an entity', () => new Float32Array(3000), (C, e, v) => (C[e * 3] = v), (C, e) => C[e * 3]],
    ['the same in a plain array', () => [], (C, e, v) => (C[e * 3] = v), (C, e) => C[e * 3]],
    [
      'a field added later',
      () => ({ x: [] }),
      (C, e, v) => (Object.assign(C, { y: C.y ?? [] }).y[e] = v),
      (C, e) => C.y?.[e],
    ],
    [
      'a group added later',
      () => ({}),
      (C, e, v) => (Object.assign(C, { a: C.a ?? { b: new Int8Array(20) } }).a.b[e] = v),
      (C, e) => C.a?.b[e],
    ],
    ['a lone value added later', () => ({}), (C, _, v) => (C.total = v), (C) => C.total],
    ['a Map', () => new Map(), (C, e, v) => C.set(e, v), (C, e) => C.get(e)],
    ['a Set as a field', () => ({ seen: new Set() }), (C, _, v) => C.seen.add(v), (C) => [...C.seen].at(-1)],
    [
      'Maps of Sets',
      () => [],
      (C, e, v) => (C[e] = new Map([['k', new Set([v])]])),
      (C, e) => C[e] && [...C[e].get('k')][0],
    ],
    ['a class of arrays', () => new Columns(), (C, e, v) => (C.hp[e] = v), (C, e) => C.hp[e]],
  ])('%s goes back, forward and into another world', (_, make, set, get) => {
    const [C, Other] = [make(), make()]
    const { world } = tracking({ C })
    const eid = Array.from({ length: 10 }, () => addEntity(world, C))[9]
    const moments = [undefined, 1, 2].map((value) => {
      if (value) set(C, eid, value)
      return { value: get(C, eid), bytes: snapshot(world), sum: checksum(world) }
    })
    expect(new Set(moments.map(({ sum }) => sum)).size).toBe(3)
    const other = tracking({ C: Other }).world
    for (const { value, bytes, sum } of [1, 0, 2, 0].map((i) => moments[i])) {
      for (const each of [world, other]) restore(each, bytes)
      expect([get(C, eid), get(Other, eid), checksum(world), checksum(other)]).toEqual([
        value,
        value,
        sum,
        sum,
      ])
    }
  })

  class Private {
    #hp = []
    get hp() {
      return this.#hp
    }
  }

  test.each([
    [new Private(), /C is an instance of Private with private or inherited data/],
    [Object.create({ hp: [] }), /private or inherited data/],
    [{ [Symbol('hp')]: [] }, /data under a symbol/],
    [new DataView(new ArrayBuffer(8)), /C is an instance of DataView/],
    [{ bytes: new ArrayBuffer(8) }, /C\.bytes is an object/],
    [{ get: () => 0 }, /C\.get is a function/],
  ])('%o is refused, and not taken for a tag', (C, message) => {
    expect(() => tracking({ C })).toThrow(message)
  })

  test.each([
    [Object.assign([1, 2], { cost: 3 }), 'an array with the property "cost"'],
    [new (class Route extends Array {})(), 'an instance of Route'],
  ])('a list that holds more than its items is refused', (route, fault) => {
    const Path = { route: [] as unknown[] }
    const { world } = tracking({ Path })
    Path.route[addEntity(world, Path)] = route
    for (const call of [snapshot, checksum]) expect(() => call(world)).toThrow(fault)
  })

  test('a field that cannot be saved is refused when it turns up', () => {
    const C = {}
    const { world } = tracking({ C })
    C.cache = new WeakMap()
    for (const call of [snapshot, checksum])
      expect(() => call(world)).toThrow(/C holds an instance of WeakMap/)
  })
})

describe('room', () => {
  test.each([0, -1])('an array that grows by values of %i gives them to the same ids again', (fill) => {
    const Gold = { n: new Int32Array(4).fill(fill) }
    const { world } = tracking({ Gold })
    const spawn = () => {
      const eid = addEntity(world, Gold)
      if (eid >= Gold.n.length) Gold.n = Int32Array.from({ length: 2 * eid }, (_, i) => Gold.n[i] ?? fill)
      Gold.n[eid] += 7 * eid
      return Gold.n[eid]
    }
    for (let i = 0; i < 3; i++) spawn()
    const [saved, sum] = [snapshot(world), checksum(world)]
    const wave = () => [spawn(), spawn(), checksum(world)]
    const first = wave()
    restore(world, saved)
    expect([checksum(world), wave()]).toEqual([sum, first])
  })

  test.each([Uint8Array, Float64Array, BigInt64Array, Array])(
    'a table that is filled ahead stays whole: %o',
    (Kind) => {
      const value = (i) => (Kind === BigInt64Array ? BigInt(i) : i)
      const table = () => Kind.from({ length: 1001 }, (_, i) => value(i < 700 ? i % 4 : 9))
      const Lane = table()
      const { world } = tracking({ Lane })
      const saved = snapshot(world)
      for (const at of [addEntity(world, Lane), 699, 700, 850, 1000]) Lane[at] = value(5)
      restore(world, saved)
      expect(Lane).toEqual(table())
    },
  )

  test('one that is too short is refused, even if its values are all alike', () => {
    const make = (length) => ({ hp: new Int32Array(length).fill(100) })
    const [Long, Short, Enough] = [make(500), make(8), make(21)]
    const { world } = tracking({ Health: Long })
    for (let i = 0; i < 20; i++) addEntity(world, Long)
    const restoreInto = (Health) => () => restore(tracking({ Health }).world, snapshot(world))
    expect(restoreInto(Short)).toThrow('Health.hp has room for 8 values, but the snapshot needs 21')
    expect(restoreInto(Enough)).not.toThrow()
  })

  test('one that the saved game had grown is grown in the loading one', () => {
    const [Old, New] = [0, 1].map(() => ({ n: new Int32Array(2) }))
    const { world } = tracking({ Gold: Old })
    Old.n = new Int32Array(8)
    for (let i = 0; i < 5; i++) Old.n[addEntity(world, Old)] = i
    restore(tracking({ Gold: New }).world, snapshot(world))
    expect(New).toEqual(Old)
  })

  test('a plain array gets its length back, but keeps the room that a later game gave it', () => {
    const make = (room) => ({ hp: Array(room).fill(100), deck: [1, 2, 3, 4, 5, 6] })
    const [Old, New] = [make(10), make(50)]
    const { world } = tracking({ C: Old })
    Old.deck.pop()
    restore(tracking({ C: New }).world, snapshot(world))
    expect(New).toEqual({ hp: Array(50).fill(100), deck: [1, 2, 3, 4, 5] })
  })
})

describe('identity', () => {
  test('objects that were shared are shared again, and the checksum tells them from equal ones', () => {
    const [Squad, Lead] = [[], new Map()]
    const { world } = tracking({ Squad, Lead })
    const [a, b] = [addEntity(world, Squad), addEntity(world, Squad)]
    Squad[a] = Squad[b] = { path: [1] }
    Lead.set(a, { follows: Squad[a].path })
    const [saved, sum] = [snapshot(world), checksum(world)]
    Squad[b] = { path: Squad[a].path }
    expect(checksum(world)).not.toBe(sum)
    restore(world, saved)
    Squad[a].path.push(2)
    expect([Squad[b] === Squad[a], Lead.get(a).follows]).toEqual([true, [1, 2]])
  })

  test('constants, the objects inside them and components come back as themselves', () => {
    const prepare = () => {
      const Weapons = { bow: { range: 9, fire() {} }, when: new Date(0) }
      const components = { Holds: { what: [], sprite: [new WeakMap()] }, Wood: {} }
      return {
        Weapons,
        ...components,
        ...tracking(components, { Weapons, sprites: components.Holds.sprite }),
      }
    }
    const [here, there] = [prepare(), prepare()]
    const held = ({ Weapons, Wood }) => [Weapons, Weapons.bow, Weapons.bow.fire, Weapons.when, Wood]
    here.Holds.what[addEntity(here.world, here.Holds)] = held(here)
    restore(there.world, snapshot(here.world))
    for (const [i, object] of held(there).entries()) expect(there.Holds.what[1][i]).toBe(object)
    expect([checksum(there.world), there.Holds.sprite.length]).toEqual([checksum(here.world), 1])
    const bare = tracking({ Holds: { what: [] }, Wood: {} }).world
    expect(() => restore(bare, snapshot(here.world))).toThrow(/constant "Weapons".*trackConstants/)
    expect(() => trackConstants(bare, { max: 5 })).toThrow(/max is 5/)
  })

  test.each([ArrayBuffer, SharedArrayBuffer])(
    'views stay on their %o, even those of a removed entity',
    (Kind) => {
      const prepare = () => ({ pool: new Float32Array(new Kind(32)), Body: [] })
      const { pool, Body } = prepare()
      const { world } = tracking({ Body })
      const eid = addEntity(world, Body)
      Body[eid] = { at: pool.subarray(4, 6) }
      pool[5] = 3
      const saved = snapshot(world)
      removeEntity(world, eid)
      Body[eid] = undefined
      pool.fill(0)
      restore(world, saved)
      Body[eid].at[0] = 8
      expect([pool[4], pool[5]]).toEqual([8, 3])

      const [placed, named] = [prepare(), prepare()]
      placed.Body[eid] = { at: placed.pool.subarray(4, 6) }
      restore(tracking({ Body: placed.Body }).world, saved)
      trackConstants(world, { pool })
      restore(tracking({ Body: named.Body }, { pool: named.pool }).world, snapshot(world))
      expect([placed.pool[5], named.pool[5], named.Body[eid].at.buffer === named.pool.buffer]).toEqual([
        3,
        3,
        true,
      ])
    },
  )

  test('a view of a whole shared buffer is filled, not replaced', () => {
    const view = new Int32Array(new SharedArrayBuffer(8))
    const Inbox = [undefined, view]
    const { world } = tracking({ Inbox })
    addEntity(world, Inbox)
    const saved = snapshot(world)
    view[1] = 5
    restore(world, saved)
    expect([Inbox[1] === view, view[1]]).toEqual([true, 0])
  })
})

describe('what needs no tracking', () => {
  const burning = (Burning, path = 'burning') =>
    machineOf({
      [path]: {
        components: [{}, Burning],
        entry: (_, eid) => (Burning.left[eid] += 10),
        update: (_, eid) => Burning.left[eid]--,
      },
    })

  test("the values of a state's components", () => {
    const [Burning, Elsewhere] = [0, 1].map(() => ({ left: new Int32Array(8) }))
    const { world, spawn, run } = setUp()
    const empty = snapshot(world)
    const machine = burning(Burning)
    const eid = spawn(machine)
    const [saved, sum] = [snapshot(world), checksum(world)]
    Burning.left[eid]++
    expect(checksum(world)).not.toBe(sum)
    run(4)
    restore(world, saved)
    expect([Burning.left[eid], checksum(world)]).toEqual([10, sum])
    restore(world, empty)
    expect(Burning.left[spawn(machine)], 'from before the machine was first used').toBe(10)

    const other = setUp().world
    trackComponents(other, { Burning: Elsewhere })
    const migrate = { states: { m: { burning: 'alight' } } }
    restore(other, saved, { machines: [burning(Elsewhere, 'alight')], migrate })
    expect([Elsewhere.left[eid], hasComponent(other, eid, Elsewhere)]).toEqual([10, true])
  })

  test("who has a state's component, where the host has given or taken it itself", () => {
    const Wet = {}
    const { world, spawn } = setUp()
    const [swimmer, rock, log] = [
      spawn(machineOf({ swimming: { components: [Wet] } })),
      addEntity(world, Wet),
      spawn(),
    ]
    const holders = () => [...query(world, [Wet])].sort()
    const moments = [
      () => {},
      () => addComponent(world, log, Wet),
      () => removeComponent(world, swimmer, Wet),
      () => removeEntity(world, rock),
    ].map((change) => {
      change()
      return [snapshot(world), holders(), checksum(world)]
    })
    expect(new Set(moments.map(([, , sum]) => sum)).size).toBe(4)
    for (const [bytes, ...expected] of moments) {
      restore(world, bytes)
      expect([holders(), checksum(world)]).toEqual(expected)
    }
  })

  test('one that cannot be saved is refused, unless it is named as a constant', () => {
    const Glow = { filter: [new WeakMap()] }
    const { world, spawn } = setUp()
    spawn(machineOf({ lit: { components: [Glow] } }))
    expect(() => snapshot(world)).toThrow(/m\.lit\[0\]\.filter of entity 0 holds an instance of WeakMap/)
    trackConstants(world, { Glow })
    restore(world, snapshot(world))
  })

  test.each([false, true])('positions and velocities (position tracked: %s)', (isTracked) => {
    const prepare = () => {
      const [position, velocity] = [0, 1].map(() => ({ x: new Float32Array(8), y: [0, 0, 0] }))
      const { world } = tracking(isTracked ? { position } : {})
      addMovement(world, { position, velocity })
      addCollision(world, { position })
      return { world, position, velocity }
    }
    const [here, there] = [prepare(), prepare()]
    const [mover, wall] = [addEntity(here.world, here.velocity), addEntity(here.world)]
    addCollider(here.world, wall, { radius: 1 })
    here.velocity.x[mover] = 60
    const [saved, sum] = [snapshot(here.world), checksum(here.world)]
    const changes = [
      () => here.position.y[mover]++,
      () => here.position.x[wall]++,
      () => here.velocity.y[mover]++,
      () => removeComponent(here.world, mover, here.velocity),
    ]
    for (const change of changes) {
      change()
      expect(checksum(here.world)).not.toBe(sum)
      restore(here.world, saved)
      expect(checksum(here.world)).toBe(sum)
    }
    restore(there.world, saved)
    MovementSystem(there.world)
    expect(there.position.x[mover]).toBe(1)
  })
})

describe('relations', () => {
  const common = () => {
    const amount = new Uint32Array(9).fill(1)
    return () => ({ amount })
  }

  test.each([
    ['its own arrays', () => () => ({ amount: new Uint32Array(200).fill(1) })],
    ['arrays that all pairs share', common],
  ])("a pair's store with %s goes back, whether or not the pair existed", (_, store) => {
    const Contains = createRelation({ store: store() })
    const { world, spawn } = tracking({ Contains })
    const [bag, gold] = [spawn(), spawn()]
    const pickUp = () => {
      addComponent(world, bag, Contains(gold))
      Contains(gold).amount[bag] += 5
      removeComponent(world, bag, Contains(gold))
      return Contains(gold).amount[bag]
    }
    const saves = [0, 1].map(() => [snapshot(world), pickUp()])
    for (const [saved, amount] of [...saves, saves[0]]) {
      restore(world, saved)
      expect(pickUp()).toBe(amount)
    }
  })

  test('depths that bitecs has let go stale are the same after a rollback', () => {
    const peer = (rollsBack) => {
      const ChildOf = createRelation()
      const { world, spawn } = tracking({ ChildOf })
      const [cart, rider, sword, gem] = [spawn(), spawn(), spawn(), spawn()]
      const levels = () => [0, 1, 2, 3].map((depth) => [...query(world, [Hierarchy(ChildOf, depth)])])
      addComponent(world, sword, ChildOf(rider))
      levels()
      addComponent(world, rider, ChildOf(cart))
      if (rollsBack) {
        const saved = snapshot(world)
        removeComponent(world, rider, ChildOf(cart))
        restore(world, saved)
      }
      const seen = [levels(), getHierarchyDepth(world, sword, ChildOf)]
      addComponent(world, gem, ChildOf(sword))
      removeComponent(world, sword, ChildOf(rider))
      return [seen, levels()]
    }
    expect(peer(true)).toEqual(peer(false))
  })
})
