import { addEntity, entityExists, removeEntity } from 'bitecs'
import {
  addMachine,
  checksum,
  countDeadLetters,
  defineEvent,
  despawn,
  entitiesIn,
  getStates,
  goTo,
  isIn,
  pendingMail,
  publish,
  raise,
  reloadMachine,
  removeMachine,
  restore,
  send,
  sendNow,
  snapshot,
  timeInState,
} from 'bitstate'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { machineOf, setUp } from './support.ts'

const [Left, Right] = [defineEvent('left'), defineEvent('right')]
const KINDS = 6
/** Each is heard by one kind alone. */
const PRIVATE = Array.from({ length: KINDS }, (_, kind) => defineEvent(`only${kind}`))
const AGENTS = 24

/**
 * Machines of one shape share their memory until an entity has two of them. With `apart`, one entity has had
 * them all before the story starts, so none is shared.
 */
function transcript({ deeds, doubling }, apart) {
  const { world, spawn, run, log } = setUp()
  const script = []
  const kindOf = (eid) => kinds.find((kind) => getStates(world, eid, kind).length > 0)
  const meddle = (_, own) => {
    const [deed, other, pick] = script.pop() ?? [99]
    const eid = other > AGENTS ? own : other
    if (!entityExists(world, eid)) return
    const event = [Left, Right, PRIVATE[pick]][other % 3]
    if (deed < 4) raise(world, eid, event)
    else if (deed < 8) send(world, eid, event, { delay: deed * 5 - 20 })
    else if (deed === 8) sendNow(world, eid, event)
    else if (deed === 9) publish(world, event)
    else if (deed === 10 && kindOf(eid)) goTo(world, eid, kindOf(eid), 'b')
    else if (deed === 11) {
      if (kindOf(eid)) removeMachine(world, eid, kindOf(eid))
      if (entityExists(world, eid) && !kindOf(eid)) addMachine(world, eid, kinds[pick])
    } else if (deed === 12 || deed === 13) {
      if (deed === 12) removeEntity(world, eid)
      else despawn(world, eid)
      spawn(kinds[pick])
    } else if (deed === 14 && script.length < doubling) addMachine(world, eid, kinds[pick])
  }
  const define = (kind) => {
    const hook = (name) => [(_, eid) => log.push(`${name} ${kind} ${eid}`), meddle]
    // Odd kinds have a timer, so there are two shapes. Each kind lists its states in another order.
    const states = [
      ['a', { entry: hook('a'), update: meddle, on: { left: 'c', right: 'b', [`only${kind}`]: 'b' } }],
      ['b', { entry: hook('b'), on: { left: 'c' }, ...(kind % 2 === 1 && { after: { 70: 'a' } }) }],
      ['c', { entry: hook('c'), exit: hook('-c'), on: { left: 'b', right: 'a' } }],
    ]
    const turned = states.map((_, i) => states[(i + kind) % states.length])
    return machineOf(Object.fromEntries(turned), { id: `kind${kind}` })
  }
  const kinds = Array.from({ length: KINDS }, (_, kind) => define(kind))
  const scout = addEntity(world)
  for (const kind of kinds) {
    addMachine(world, scout, kind)
    if (!apart) removeMachine(world, scout, kind)
  }
  despawn(world, scout)
  log.length = 0

  for (let i = 0; i < AGENTS; i++) spawn(kinds[i % KINDS])
  script.push(...deeds)
  let saved = snapshot(world)
  while (script.length > 0) {
    for (let eid = 1; eid <= AGENTS; eid++) if (entityExists(world, eid)) send(world, eid, Right)
    run(1)
    const [deed, , pick] = script.pop() ?? [99]
    if (deed < 20) saved = snapshot(world)
    else if (deed < 26) restore(world, saved)
    else if (deed < 34) reloadMachine(world, define(pick))
    for (const kind of kinds) {
      log.push(entitiesIn(world, kind, 'b').join())
      for (let eid = 1; eid <= AGENTS; eid++) {
        log.push(getStates(world, eid, kind), isIn(world, eid, kind, 'a'), timeInState(world, eid, kind, 'c'))
      }
    }
    log.push(pendingMail(world).length, countDeadLetters(world), checksum(world))
  }
  return log.join()
}

test('machines of one shape behave alike whether or not they share memory', () => {
  const deed = fc.tuple(fc.nat(70), fc.integer({ min: 1, max: 2 * AGENTS }), fc.nat(KINDS - 1))
  const story = fc.record({
    deeds: fc.array(fc.noBias(deed), { minLength: 500, maxLength: 600 }),
    doubling: fc.constantFrom(0, 300),
  })
  const property = fc.property(story, (given) => {
    expect(transcript(given, false)).toBe(transcript(given, true))
  })
  fc.assert(property, { seed: 6, numRuns: 80, endOnFailure: true })
})

test('a save in which an entity has two machines opens in a world where none has', () => {
  const [First, Second] = ['first', 'second'].map((id) =>
    machineOf({ a: { on: { left: 'b' } }, b: {} }, { id }),
  )
  const source = setUp()
  const both = source.spawn(First)
  source.play(both, First, 'left')
  addMachine(source.world, both, Second)
  const single = source.spawn(Second)

  const { world, spawn } = setUp()
  for (const machine of [Second, First]) spawn(machine)
  restore(world, snapshot(source.world))
  const statesOf = (eid) => [First, Second].map((machine) => getStates(world, eid, machine))
  expect([statesOf(both), statesOf(single)]).toEqual([
    [['b'], ['a']],
    [[], ['a']],
  ])
})

test('mail finds only its own entity, however often the id has been used', () => {
  const { world, spawn, run, heard, say } = setUp()
  const Machine = machineOf({ a: { on: { left: 'b' } }, b: { entry: say('hit') } })
  const uses = 600
  for (let i = 0; i < uses; i++) {
    const eid = spawn(Machine)
    send(world, eid, Left, { delay: 1 })
    removeEntity(world, eid)
  }
  const last = spawn(Machine)
  run(2)
  expect([last, heard(), countDeadLetters(world)]).toEqual([1, '', uses])
  send(world, last, Left)
  run(1)
  expect(heard()).toBe('hit')
})

const timed = (id, initial) => machineOf({ waits: { after: { 50: 'rests' } }, rests: {} }, { id, initial })

test.each([
  ['gains a second machine', (world, eid) => addMachine(world, eid, machineOf({ a: {} }, { id: 'extra' }))],
  ['has its machine reloaded', (world) => reloadMachine(world, timed('first', 'waits'))],
])('an entity that %s leaves no timer to the next user of its id', (_, change) => {
  const { world, spawn, run } = setUp()
  const [First, Second] = [timed('first', 'waits'), timed('second', 'rests')]
  spawn(Second)
  const eid = spawn(First)
  change(world, eid)
  removeEntity(world, eid)
  expect(spawn(Second)).toBe(eid)
  const bystander = spawn(First)
  removeEntity(world, eid)
  expect(pendingMail(world)).toHaveLength(1)
  run(60)
  expect(getStates(world, bystander, First)).toEqual(['rests'])
})

test('an entity whose machine was reloaded leaves no history to the next user of its id', () => {
  const { world, spawn, play } = setUp()
  const on = { initial: 'low', states: { low: { on: { up: 'high' } }, high: {}, last: { type: 'history' } } }
  const lamp = (id) =>
    machineOf({ off: { on: { flip: 'on.last' } }, on: { ...on, on: { flip: 'off' } } }, { id })
  const [First, Second] = [lamp('first'), lamp('second')]
  spawn(Second)
  const eid = spawn(First)
  play(eid, First, 'flip', 'up', 'flip')
  reloadMachine(world, lamp('first'))
  removeEntity(world, eid)
  expect(play(spawn(Second), Second, 'flip')).toBe('on.low')
})
