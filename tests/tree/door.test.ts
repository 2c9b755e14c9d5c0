import { getStates, getTreeStatus, isIn, onTrace, random, send } from 'bitstate'
import { expect, test } from 'vitest'
import { DoorMachine } from '../../scenes/door/sim/door.ts'
import { createHouse, tickHouse } from '../../scenes/door/sim/index.ts'
import { GetIn, VisitorMachine } from '../../scenes/door/sim/visitor.ts'
import { DOOR, DOORWAY, Lock, Open, Shut, Unlock, VISITOR } from '../../scenes/door/sim/world.ts'

/** The results of the tree's actions until the visitor is inside. */
function visit(meddle: (world: ReturnType<typeof createHouse>) => void): string[] {
  const world = createHouse('1')
  const results: string[] = []
  world.Door.haunted[DOOR] = 0
  onTrace(world, (_, entry) => {
    const node = GetIn.nodes.find(({ path }) => entry.kind === 'node' && path === entry.node)
    if (node?.kind === 'action' && entry.kind === 'node' && entry.to !== 'running') {
      results.push(entry.to === 'success' ? node.label : `${node.label} ${entry.to}`)
    }
  })
  for (let i = 0; i < 3000 && !isIn(world, VISITOR, VisitorMachine, 'inside'); i++) {
    meddle(world)
    tickHouse(world)
  }
  expect(getStates(world, VISITOR, VisitorMachine)).toEqual(['inside'])
  return results
}

const LONG_WAY = ['walkUp', 'findKey', 'unlock', 'open', 'walkIn']

test('he walks up to a locked door, unlocks it, opens it and enters', () => {
  expect(visit(() => {})).toEqual(LONG_WAY)
})

test('he goes straight through an open door', () => {
  expect(visit((world) => [Unlock, Open].map((event) => send(world, DOOR, event)))).toEqual(['walkIn'])
})

test('a door locked in his face aborts the walk, and he tries again', () => {
  let isLocked = false
  const results = visit((world) => {
    if (isLocked || getTreeStatus(world, VISITOR, GetIn, 'try.longWay.enter') !== 'running') return
    isLocked = true
    send(world, DOOR, Lock)
  })
  expect(results).toEqual([...LONG_WAY.slice(0, -1), 'walkIn aborted', ...LONG_WAY])
})

test('whatever the viewer does, he never passes a door that is not open, and never sticks', () => {
  const world = createHouse('meddler')
  let entries = 0
  for (let i = 0; i < 20_000; i++) {
    if (random(world) < 0.01) send(world, DOOR, [Open, Shut, Lock, Unlock][Math.floor(4 * random(world))])
    const wasOutside = world.Position.y[VISITOR] >= DOORWAY.y
    tickHouse(world)
    if (!wasOutside || world.Position.y[VISITOR] >= DOORWAY.y) continue
    entries++
    expect(getStates(world, DOOR, DoorMachine)).toEqual(['open'])
    expect(world.Position.x[VISITOR]).toBe(DOORWAY.x)
  }
  expect(entries).toBeGreaterThan(15)
})
