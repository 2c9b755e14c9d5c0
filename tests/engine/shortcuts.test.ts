import { entityExists, removeEntity } from 'bitecs'
import { addMachine, checksum, defineEvent, publish, raise, send, sendNow, startTrace } from 'bitstate'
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
