import {
  ClockSystem,
  cancel,
  checksum,
  defineEvent,
  EventQueueSystem,
  pendingMail,
  restore,
  send,
  snapshot,
} from 'bitstate'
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

/** With `crowded`, thousands of far-off entries come and go, and every third run starts from a save. */
function engine(deliver, crowded = false) {
  const { world, spawn } = setUp({ tickRate: 1000 })
  const eid = spawn(listenerOf({ note: (_, __, event) => deliver(event.data.n) }))
  const handles = []
  const Filler = defineEvent('filler')
  const fill = (count, after) =>
    Array.from({ length: count }, (_, i) => send(world, 0, Filler, { delay: after + i }))
  let extras = crowded ? fill(4200, 1e6).slice(4000) : []
  let runs = 0
  const upset = () => {
    if (++runs % 3 === 0) {
      const before = [checksum(world), pendingMail(world, eid)]
      restore(world, snapshot(world))
      expect([checksum(world), pendingMail(world, eid)]).toEqual(before)
    }
    for (const handle of extras) cancel(world, handle)
    extras = runs % 4 === 0 ? [] : fill(200, 2e6)
  }
  return {
    send: (n, options) => handles.push(send(world, eid, Note, { data: { n }, ...options })),
    cancel: (n) => cancel(world, handles[n]),
    run(ticks) {
      if (crowded) upset()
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

test('it does so among thousands of other delays too, and across saves', () => {
  const near = fc.record({ delay: fc.nat(1), priority: fc.integer({ min: -2, max: 2 }) })
  const soon = fc.record({ send: near, copies: fc.nat(2), reply: fc.option(near) })
  const property = fc.property(
    fc.array(fc.oneof({ weight: 3, arbitrary: soon }, command), { maxLength: 80, size: 'max' }),
    (commands) => {
      expect(transcript((deliver) => engine(deliver, true), commands)).toEqual(
        transcript(sortedList, commands),
      )
    },
  )
  fc.assert(property, { seed: 2, numRuns: 40 })
})

test('among thousands of other delays, a reply goes before mail of lower priority that was sent earlier', () => {
  const reply = { delay: 0, priority: 2 }
  const far = Array.from({ length: 4200 }, (_, i) => ({ send: { delay: 1e6 + i, priority: 0 }, copies: 1 }))
  const near = [2, 1].map((priority) => ({ send: { delay: 1, priority }, copies: 1, reply }))
  expect(transcript(engine, [...far, ...near, { ticks: 1 }]).filter(Number.isInteger)).toEqual([
    4200, 4202, 4201, 4203,
  ])
})
