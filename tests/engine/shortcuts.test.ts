import { entityExists, removeEntity } from 'bitecs'
import {
  addMachine,
  cancel,
  checksum,
  defineEvent,
  goTo,
  pendingMail,
  publish,
  raise,
  send,
  sendNow,
  startTrace,
} from 'bitstate'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { listenerOf, machineOf, setUp } from './support.ts'

const [Left, Right] = [defineEvent('left'), defineEvent('right')]

/** Simple transitions and runs of like events take shortcuts, which a traced world never does. */
function transcript(deeds, traced) {
  const { world, spawn, run, log } = setUp()
  if (traced) startTrace(world)
  const script = [...deeds]
  const Second = listenerOf({ left: (_, eid) => log.push(`second ${eid}`) }, 'second')
  const meddle = (_, own) => {
    const [deed, other, event] = script.pop() ?? [99]
    const eid = deed % 2 === 0 ? own : other
    if (!entityExists(world, eid)) return
    if (deed < 12) raise(world, eid, event)
    else if (deed < 20) send(world, eid, event, { priority: deed === 19 ? 1 : 0 })
    else if (deed < 22) sendNow(world, eid, event)
    else if (deed === 22) publish(world, event)
    else if (deed === 23) addMachine(world, eid, Second)
    else if (deed < 26) {
      removeEntity(world, eid)
      spawn(Ring)
    }
  }
  const state = (name, left, right) => ({
    entry: [(_, eid) => log.push(name + eid), meddle],
    updateAll: (_, eids) => eids.map((eid) => meddle(world, eid) ?? meddle(world, eid)),
    on: { left, right },
  })
  const Ring = machineOf({
    a: state('a', 'c', 'b'),
    b: state('b', 'a', 'c'),
    c: state('c', { target: 'c', reenter: true }, 'a'),
  })
  for (let i = 0; i < 6; i++) spawn(Ring)
  while (script.length > 0) run(1)
  return [log, checksum(world)]
}

test('the shortcuts change nothing', () => {
  const deed = fc.tuple(fc.nat(45), fc.integer({ min: 1, max: 6 }), fc.constantFrom(Left, Right))
  const property = fc.property(fc.array(deed, { minLength: 150, maxLength: 300 }), (deeds) => {
    expect(transcript(deeds, false)).toEqual(transcript(deeds, true))
  })
  fc.assert(property, { seed: 4, numRuns: 100, endOnFailure: true })
})

/** A crowd gets mail in bulk, and now and then a hook upsets the queue or the columns under the loop. */
function crowdTranscript({ deeds, form, agents }, traced) {
  const { world, spawn, run, log } = setUp()
  if (traced) startTrace(world)
  const Second = listenerOf({ right: (_, eid) => log.push(`second ${eid}`) }, 'second')
  const handles = []
  const script = []
  const meddle = (_, own) => {
    const [deed, offset] = script.pop() ?? [99]
    const eid = own + offset
    if (deed > 9 || !entityExists(world, eid)) return
    if (deed === 0) log.push(cancel(world, handles[eid] ?? 0))
    else if (deed === 1) for (let i = 1; i < 12; i++) log.push(cancel(world, handles[own + i] ?? 0))
    else if (deed === 2) send(world, eid, Left, { priority: offset })
    else if (deed === 3) for (let i = 0; i < 100; i++) send(world, eid, Left, { delay: 1e6 + 20 * i })
    else if (deed === 4) for (let i = 0; i < 40; i++) spawn(Ring)
    else if (deed === 5) raise(world, eid, Left)
    else if (deed === 6) goTo(world, eid, Ring, 'b')
    else if (deed === 7) addMachine(world, eid, Second)
    else if (deed === 8) log.push(pendingMail(world, eid).length)
    else {
      removeEntity(world, eid)
      spawn(Ring)
    }
  }
  const update = (_, eid) => {
    log.push(`update ${eid}`)
    if (eid % 4 !== 0) raise(world, eid, Right)
    meddle(world, eid)
  }
  const updates = {
    update,
    updateAll: (_, eids) => eids.map((eid) => entityExists(world, eid) && update(world, eid)),
  }
  const entry = (name) => [(_, eid) => log.push(name + eid), meddle]
  const Ring = machineOf({
    a: { entry: entry('a'), [form]: updates[form], on: { left: 'c', right: 'b' } },
    b: { entry: entry('b'), on: { left: 'a', right: 'c' } },
    c: { [form]: updates[form], on: { left: 'd', right: 'a' } },
    d: { entry: entry('d'), after: { 1: 'a' } },
  })
  for (let i = 0; i < agents; i++) spawn(Ring)
  script.push(...deeds)
  for (let tick = 0; script.length > 0; tick++) {
    for (let eid = 1; eid <= agents; eid++)
      handles[eid] = send(world, eid, Right, { delay: tick % 3 === 2 ? 1 : 0 })
    run(1)
  }
  return [log.join(), checksum(world)]
}

test('the loops over a crowd change nothing', () => {
  const deed = fc.tuple(fc.nat(100), fc.integer({ min: -1, max: 2 }))
  const crowd = fc.record({
    deeds: fc.array(fc.noBias(deed), { minLength: 600, maxLength: 700 }),
    form: fc.constantFrom('update', 'updateAll'),
    agents: fc.integer({ min: 20, max: 150 }),
  })
  const property = fc.property(crowd, (given) => {
    expect(crowdTranscript(given, false)).toEqual(crowdTranscript(given, true))
  })
  fc.assert(property, { seed: 5, numRuns: 60, endOnFailure: true })
})
