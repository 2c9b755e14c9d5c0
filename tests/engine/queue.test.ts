import { ClockSystem, cancel, defineEvent, EventQueueSystem, send } from 'bitstate'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { listenerOf, setUp } from './support.ts'

const Note = defineEvent('note', { n: 'number' })
const timing = fc.record({
  delay: fc.oneof(fc.constant(0), fc.nat(3), fc.nat(40), fc.constantFrom(4096, 4097)),
  priority: fc.oneof(fc.constant(0), fc.integer({ min: -2, max: 2 }), fc.constantFrom(4096, 2 ** 40)),
})
const command = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.record({
      send: timing,
      copies: fc.oneof(fc.constant(1), fc.nat(30)),
      reply: fc.option(timing),
    }),
  },
  { weight: 3, arbitrary: fc.record({ cancel: fc.nat() }) },
  { weight: 2, arbitrary: fc.record({ ticks: fc.nat(3) }) },
)

/** The plain version: a list, sorted again before each delivery. */
function sortedList(deliver) {
  let pending = []
  let tick = 0
  let running = false
  return {
    send: (n, { delay, priority }) =>
      pending.push({ n, priority, due: delay > 0 || running ? tick + delay : null }),
    cancel(n) {
      const before = pending.length
      pending = pending.filter((entry) => entry.n !== n)
      return pending.length < before
    },
    run(ticks) {
      tick += ticks
      running = true
      for (const entry of pending) entry.due ??= tick
      while (pending.sort((a, b) => a.due - b.due || b.priority - a.priority || a.n - b.n)[0]?.due <= tick) {
        deliver(pending.shift().n)
      }
      running = false
    },
  }
}

function engine(deliver) {
  const { world, spawn } = setUp({ tickRate: 1000 })
  const eid = spawn(listenerOf({ note: (_, __, event) => deliver(event.data.n) }))
  const handles = []
  return {
    send: (n, options) => handles.push(send(world, eid, Note, { data: { n }, ...options })),
    cancel: (n) => cancel(world, handles[n]),
    run(ticks) {
      for (let i = 0; i < ticks; i++) ClockSystem(world)
      EventQueueSystem(world)
    },
  }
}

function transcript(createQueue, commands) {
  const seen = []
  const replies = []
  const post = (options, reply) => queue.send(replies.push(reply) - 1, options)
  const queue = createQueue((n) => {
    seen.push(n)
    if (replies[n]) post(replies[n], null)
  })
  for (const each of [...commands, { ticks: 4200 }, { ticks: 4200 }]) {
    if (each.send) for (let i = 0; i < each.copies; i++) post(each.send, each.reply)
    else if (each.ticks !== undefined) seen.push('run', queue.run(each.ticks))
    else if (replies.length > 0) seen.push(queue.cancel(each.cancel % replies.length))
  }
  return seen
}

test('the queue delivers and cancels exactly as a sorted list does', () => {
  const property = fc.property(fc.array(command, { maxLength: 80, size: 'max' }), (commands) => {
    expect(transcript(engine, commands)).toEqual(transcript(sortedList, commands))
  })
  fc.assert(property, { seed: 1, numRuns: 150 })
})
