import { readFileSync } from 'node:fs'
import Ajv from 'ajv'
import { addEntity, entityExists, removeEntity } from 'bitecs'
import { checksum, getTick, restore, snapshot } from 'bitstate'
import {
  addNode,
  addWiring,
  applyWiring,
  checkFile,
  connect,
  defineKind,
  disconnect,
  emit,
  findNode,
  getWiring,
  graphFile,
  loadWiring,
  readPort,
  writeWiring,
} from 'bitstate/authoring'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import schema from '../../schemas/wiring.json'
import { setUp } from '../engine/support.ts'

const FILE = readFileSync(new URL('../fixtures/wiring-v1.yaml', import.meta.url), 'utf8')
const Plate = defineKind('plate', { outputs: { pressed: 'boolean', stepped: 'pulse' } })
const Door = defineKind('door', {
  inputs: { open: 'boolean' },
  receive: (world, _, __, open) => world.log.push(`${open}@${getTick(world)}`),
})

function level(nodes, wires) {
  const game = setUp({ tickRate: 10 })
  const { world, spawn } = game
  world.log = game.log
  addWiring(world, [Plate, Door])
  const [left, right, door] = [spawn(), spawn(), spawn()]
  addNode(world, left, Plate, 'left')
  addNode(world, right, Plate, 'right')
  addNode(world, door, Door, 'door')
  const wiring = loadWiring(FILE)
  const joined = wires?.map((wire) => ({ from: wire.split(' ')[0], to: wire.split(' ')[1] }))
  applyWiring(world, nodes ? { nodes: { ...wiring.nodes, ...nodes }, wires: joined } : wiring)
  return { ...game, left, right, door, read: (name, port) => readPort(world, findNode(world, name), port) }
}

test('a plate opens a door through a delay and a gate, a tick for each wire', () => {
  const { world, run, heard, left, right } = level()
  emit(world, left, 'pressed', true)
  emit(world, right, 'pressed', true)
  run(20)
  emit(world, right, 'pressed', false)
  run(20)
  expect(heard()).toBe('true@8 false@22')
})

test.each([
  ['and', '0001'],
  ['or', '0111'],
  ['xor', '0110'],
  ['nand', '1110'],
  ['nor', '1000'],
])('the %s gate', (op, table) => {
  const { world, run, left, right, read } = level({ both: { kind: 'gate', op } }, [
    'left.pressed both.a',
    'right.pressed both.b',
  ])
  const outputs = [0, 1, 2, 3].map((bits) => {
    emit(world, left, 'pressed', bits >= 2)
    emit(world, right, 'pressed', bits % 2 === 1)
    run(1)
    return Number(read('both', 'out'))
  })
  expect(outputs.join('')).toBe(table)
})

test('pulses in one tick all count, and a comparison flips a toggle as it becomes true', () => {
  const { world, run, left, right, read } = level(
    { n: { kind: 'counter' }, three: { kind: 'compare', to: 3 }, lamp: { kind: 'toggle' } },
    ['left.stepped n.add', 'right.stepped n.add', 'n.count three.value', 'three.rose lamp.flip'],
  )
  for (const plate of [left, left, right, right]) emit(world, plate, 'stepped')
  run(5)
  expect([read('n', 'count'), read('three', 'out'), read('lamp', 'on')]).toEqual([4, true, true])
})

test('a loop oscillates from tick to tick', () => {
  const { run, heard } = level({ both: { kind: 'gate', op: 'nor' } }, [
    'both.out both.a',
    'both.out door.open',
  ])
  run(4)
  expect(heard()).toBe('true@1 false@2 true@3 false@4')
})

test('no pulse is dropped, across a save or after a receiver throws', () => {
  const { world, run, left, read } = level({ n: { kind: 'counter' } }, ['left.stepped n.add'])
  for (let i = 0; i < 500; i++) emit(world, left, 'stepped')
  restore(world, snapshot(world))
  for (let i = 0; i < 500; i++) emit(world, left, 'stepped')
  run(1)
  expect(read('n', 'count')).toBe(1000)

  let heard = 0
  const receive = () => {
    if (heard++ === 0) throw new Error('Jammed.')
  }
  const Bell = defineKind('bell', { inputs: { ring: 'pulse' }, receive })
  addWiring(world, [Bell])
  const bell = addEntity(world)
  addNode(world, bell, Bell, 'bell')
  connect(world, left, 'stepped', bell, 'ring')
  for (let i = 0; i < 3; i++) emit(world, left, 'stepped')
  expect(() => run(1)).toThrow('Jammed.')
  expect(heard).toBe(3)
})

test('a loop that doubles its pulses ends in an error that names its wire', () => {
  const { world, spawn, run } = setUp()
  const receive = (_, eid) => ['a', 'b'].map((port) => emit(world, eid, port))
  const Echo = defineKind('echo', { inputs: { in: 'pulse' }, outputs: { a: 'pulse', b: 'pulse' }, receive })
  addWiring(world, [Echo])
  addNode(world, spawn(), Echo, 'echo')
  for (const port of ['a', 'b']) connect(world, 1, port, 1, 'in')
  emit(world, 1, 'a')
  expect(() => run(99)).toThrow('The wire from "echo.a" to "echo.in" was given over 100000 pulses')
})

test('an unknown option is refused', () => {
  expect(() => loadWiring('wires: []', { kind: [] })).toThrow('Did you mean "kinds"?')
  expect(() => writeWiring({ nodes: {}, wires: [] }, { formt: 'json' })).toThrow('Did you mean "format"?')
  expect(() => writeWiring({ nodes: {}, wires: [] }, { format: 'yml' })).toThrow('"yaml" or "json"')
  expect(() => defineKind('door', { input: {} })).toThrow('Did you mean "inputs"?')
})

test('mismatched types, unknown ports and a second wire to a level are refused when connected', () => {
  const { world, left, door } = level()
  expect(() => connect(world, left, 'stepped', door, 'open')).toThrow(
    '"left.stepped" gives a pulse, but "door.open" takes a boolean',
  )
  expect(() => connect(world, left, 'pressed', door, 'constructor')).toThrow(/not one of the inputs/)
  expect(() => connect(world, left, 'pressed', door, 'open')).toThrow(/already has a wire/)
  expect(() => emit(world, left, 'pressed', 1)).toThrow(/true or false/)
})

test.each([
  ['a removed entity', ({ world, left }) => removeEntity(world, left)],
  ['disconnect', ({ world, left, door }) => disconnect(world, left, 'pressed', door, 'open')],
])('%s takes the wire away, and the input falls', (_, cut) => {
  const game = level({}, ['left.pressed door.open'])
  emit(game.world, game.left, 'pressed', true)
  game.run(1)
  cut(game)
  game.run(2)
  expect([game.heard(), getWiring(game.world).wires]).toEqual(['true@1 false@2', []])
})

test('applying again keeps levels, drops what is gone, and changes nothing on a mistake', () => {
  const { world, run, heard, right } = level()
  const wiring = loadWiring(FILE)
  const wait = findNode(world, 'wait')
  emit(world, right, 'pressed', true)
  run(5)
  const before = checksum(world)
  applyWiring(world, wiring)
  expect(() =>
    applyWiring(world, { ...wiring, nodes: { ...wiring.nodes, hatch: { kind: 'door' } } }),
  ).toThrow(/nodes.hatch/)
  expect(checksum(world)).toBe(before)
  const { wait: _, ...nodes } = wiring.nodes
  applyWiring(world, { nodes: { ...nodes, both: { kind: 'gate', op: 'or' } }, wires: wiring.wires.slice(2) })
  run(1)
  expect([heard(), entityExists(world, wait)]).toEqual(['true@6', false])
})

test('a delay that is shortened with a level on its way still ends at its input', () => {
  const wires = ['left.pressed wait.in', 'wait.out door.open']
  const { world, run, heard, left } = level({ wait: { kind: 'delay', ms: 3000 } }, wires)
  emit(world, left, 'pressed', true)
  run(2)
  const wiring = getWiring(world)
  applyWiring(world, { ...wiring, nodes: { ...wiring.nodes, wait: { kind: 'delay', ms: 200 } } })
  run(5)
  emit(world, left, 'pressed', false)
  run(60)
  expect(heard()).toBe('true@5 false@11')
})

test('a pulse emitted just before its entity is removed arrives, and one on a cut wire does not', () => {
  const { world, run, left, right, read } = level({ n: { kind: 'counter' } }, [
    'left.stepped n.add',
    'right.stepped n.subtract',
  ])
  for (const plate of [left, right]) emit(world, plate, 'stepped')
  removeEntity(world, left)
  disconnect(world, right, 'stepped', findNode(world, 'n'), 'subtract')
  run(2)
  expect(read('n', 'count')).toBe(1)
})

test('a world rolled back, or restored afresh, stays in lockstep through rewiring and removal', () => {
  const wirings = [
    loadWiring(FILE),
    {
      nodes: { left: { kind: 'plate' }, n: { kind: 'counter' } },
      wires: [{ from: 'left.stepped', to: 'n.add' }],
    },
  ]
  const act = ({ world, run, left, right }, deed) => {
    if (deed < 4) emit(world, deed < 2 ? left : right, 'pressed', deed % 2 === 0)
    else if (deed < 6) applyWiring(world, wirings[deed - 4])
    else if (deed === 6) emit(world, left, 'stepped')
    else if (deed === 7) removeEntity(world, findNode(world, 'wait'))
    else run(1)
  }
  const property = fc.property(
    fc.array(fc.tuple(fc.nat(11), fc.nat(11), fc.boolean()), { minLength: 30 }),
    (script) => {
      const unbroken = level()
      let rolled = level()
      for (const [deed, detour, afresh] of script) {
        const saved = snapshot(rolled.world)
        if (afresh) rolled = level({}, [])
        act(rolled, detour)
        restore(rolled.world, saved)
        for (const game of [unbroken, rolled]) act(game, deed)
        expect(checksum(rolled.world)).toBe(checksum(unbroken.world))
      }
    },
  )
  fc.assert(property, { seed: 5, numRuns: 15 })
})

describe('files', () => {
  test('version 1 opens, is written back as it was, and fits the schema', () => {
    const wiring = loadWiring(FILE, { kinds: [Plate, Door] })
    expect(writeWiring(wiring)).toBe(FILE)
    expect(loadWiring(writeWiring(wiring, { format: 'json' }))).toEqual(wiring)
    expect(loadWiring(`\uFEFF${FILE.replaceAll('\n', '\r\n')}`)).toEqual(wiring)
    const fits = new Ajv().compile(schema)
    expect([FILE, FILE.replace('op: and', 'op: adn')].map((text) => fits(parse(text)))).toEqual([true, false])
  })

  test('check gives the line and the nearest name of each mistake, with no game', () => {
    const text = FILE.replace('left.pressed', 'left.stepped')
      .replace('both.b', 'btoh.b')
      .replace('ms: 500', 'ms: -1')
    expect(checkFile(FILE)).toEqual([])
    expect(checkFile(text).map(({ line, message }) => `${line}: ${message}`)).toEqual([
      '9: expected 0 or more milliseconds, but found -1.',
      '13: "left.stepped" gives a pulse, but "wait.in" takes a boolean.',
      '15: there is no node "btoh". Did you mean "both"?',
    ])
    expect(checkFile(FILE.replace(/.*door\.open.*/, ''))).toMatchObject([{ severity: 'warning', line: 10 }])
  })

  test('a bad type, place or description is reported once, where it is', () => {
    const text = FILE.replace('pressed: boolean', 'pressed: BOOLEAN').replace('120', 'NA')
    const paths = checkFile(text.replace(/description: .*/, 'description: []')).map(({ path }) =>
      path.join('.'),
    )
    expect(paths).toEqual(['description', 'kinds.plate.outputs.pressed', 'nodes.right.at.1'])
    expect(loadWiring(FILE.replace(/description: .*/, 'description:'))).not.toHaveProperty('description')
  })

  test('names stay text in a graph', () => {
    const graph = graphFile(
      writeWiring({
        nodes: JSON.parse('{"<b>":{"kind":"lever"},"__proto__":{"kind":"door"}}'),
        wires: [{ from: '<b>.on', to: '__proto__.open' }],
      }),
    )
    expect(graph).toContain('n0["#lt;b#gt;<br>lever"]')
    expect(graph).toContain('n0 -->|"on to open"| n1')
  })
})
