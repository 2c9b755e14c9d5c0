import { addComponent, addEntity, addPrefab, IsA, removeEntity } from 'bitecs'
import { addMachine, checksum, despawn, getReference, getStates, resolveReference } from 'bitstate'
import { expect, test } from 'vitest'
import { machineOf, setUp } from '../engine/support.ts'

test('a reference never names the next owner of its id', () => {
  const { world, spawn } = setUp()
  const eid = spawn()
  const sum = checksum(world)
  const [reference] = Float64Array.of(getReference(world, eid))
  expect([resolveReference(world, reference), checksum(world)]).toEqual([eid, sum])
  for (let i = 0; i < 300; i++) {
    removeEntity(world, eid)
    expect(resolveReference(world, reference)).toBe(0)
    expect([spawn(), resolveReference(world, reference)]).toEqual([eid, 0])
    expect(resolveReference(world, getReference(world, eid))).toBe(eid)
  }
  expect([getReference(world, 0), resolveReference(world, 0)]).toEqual([0, 0])
})

test('an id, or a reference that an array has cut short, is refused', () => {
  const { world, spawn } = setUp()
  const reference = getReference(world, spawn())
  for (const given of [1, Math.fround(reference), reference >>> 0, Number.NaN, undefined, `${reference}`])
    expect(() => resolveReference(world, given)).toThrow(/is not a reference/)
  expect(() => getReference(world, 2)).toThrow(/entity 2 does not exist/)
})

test.each([despawn, removeEntity])('a prefab still makes instances after others went by %o', (remove) => {
  const { world, run } = setUp()
  const machine = machineOf({ a: {} })
  const [base, prefab] = [addPrefab(world), addPrefab(world)]
  addMachine(world, base, machine)
  addComponent(world, prefab, IsA(base))
  for (let wave = 0; wave < 3; wave++) {
    const eids = Array.from({ length: 4 - wave }, () => addEntity(world, IsA(prefab)))
    run(1)
    expect(eids.map((eid) => getStates(world, eid, machine)[0])).toEqual(eids.map(() => 'a'))
    for (const eid of eids) remove(world, eid)
  }
})
