import { entityExists, type World } from 'bitecs'
import {
  addMachine,
  cancel,
  checksum,
  defineEvent,
  defineMachine,
  despawn,
  explain,
  getStates,
  getTrace,
  goTo,
  type Machine,
  onTrace,
  onTransition,
  pendingMail,
  publish,
  raise,
  random,
  send,
  sendNow,
  startTrace,
  subscribe,
} from 'bitstate'
import { createMatch, Goal, nameOf, tickMatch } from 'bitstate/match'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { stage } from './stage.ts'

const IDS = 6
/** `token` is different for each event sent, so that a test can tell which transition sent which. */
const Ping = defineEvent('ping', { token: 'number' })
const Pong = defineEvent('pong', { token: 'number' })

/** A world in which hooks send, publish, raise, force, cancel and replace entities at random. */
function chaos(seed: number, traced: boolean) {
  const staged = stage(traced)
  const { world, spawn } = staged
  const sentBy: { eid: number; tick: number; state: string }[] = []
  let tick = 0
  let handle = 0
  let budget = 0
  const pick = (count: number) => Math.floor((random(world) * count + seed) % count)
  const meddle = (state: string) => (w: World, eid: number) => {
    if (budget-- <= 0) return
    const other = 1 + pick(IDS)
    if (!entityExists(w, other)) return
    const event = pick(2) === 0 ? Ping : Pong
    const data = { token: sentBy.push({ eid, tick, state }) - 1 }
    const choice = pick(8)
    if (choice < 2)
      handle = send(w, other, event, { data, delay: 100 * pick(4), via: (_, at) => (at % IDS) + 1 })
    else if (choice === 2) publish(w, event, { data, from: eid, delay: 100 * pick(3) })
    else if (choice === 3) sendNow(w, other, event, { data })
    else if (choice === 4) raise(w, eid, event, data)
    else if (choice === 5 && getStates(w, other, Flat).length > 0) goTo(w, other, Flat, 'b')
    else if (choice === 6) cancel(w, handle)
    else if (choice === 7) despawn(w, other)
  }
  const Flat: Machine = defineMachine({
    id: 'flat',
    initial: 'a',
    states: {
      a: {
        entry: meddle('a'),
        on: {
          ping: [
            { target: 'b', weight: 1 },
            { target: 'c', weight: 2 },
          ],
          pong: 'a',
        },
      },
      b: { entry: meddle('b'), on: { pong: { target: 'b', reenter: true } }, after: { 200: 'c' } },
      c: { update: meddle('c'), always: { guard: () => pick(3) === 0, target: 'a' } },
    },
  })
  const region = (name: string) => ({
    initial: 'x',
    states: { x: { on: { ping: 'y' } }, y: { entry: meddle(`${name}.y`), on: { pong: '$previous' } } },
  })
  const Wide = defineMachine({
    id: 'wide',
    type: 'parallel',
    states: { left: region('left'), right: region('right') },
  })
  return {
    world,
    sentBy,
    tick() {
      budget = 25
      for (let eid = 1; eid <= IDS; eid++) {
        if (entityExists(world, eid)) continue
        const fresh = spawn(Wide)
        addMachine(world, fresh, Flat)
      }
      tick++
      staged.run(1)
    },
  }
}

test('tracing, listening and asking never change the checksum', () => {
  fc.assert(
    fc.property(fc.nat(1000), fc.constantFrom('all', 'few', 'listener'), (seed, mode) => {
      const [plain, watched] = [chaos(seed, false), chaos(seed, mode !== 'listener')]
      if (mode === 'listener') onTransition(watched.world, () => {})
      for (let i = 0; i < 40; i++) {
        plain.tick()
        watched.tick()
        if (mode === 'few') startTrace(watched.world, { entities: entityExists(watched.world, 2) ? [2] : [] })
        if (mode !== 'listener') explain(watched.world, 2)
        pendingMail(watched.world)
        expect(checksum(watched.world)).toBe(checksum(plain.world))
      }
    }),
    { seed: 4, numRuns: 24 },
  )
})

test('every event is traced to the very entry of the state that sent it', () => {
  let checked = 0
  fc.assert(
    fc.property(fc.nat(1000), (seed) => {
      const { world, sentBy, tick } = chaos(seed, true)
      for (let i = 0; i < 25; i++) tick()
      for (const entry of getTrace(world)) {
        const token = entry.message?.data.token
        if (typeof token !== 'number') continue
        const { steps, complete } = explain(world, entry.entity, { entry })
        const sent = sentBy[token]
        expect(complete).toBe(true)
        expect(entry.message).toMatchObject({ sender: sent.eid, sentTick: sent.tick })
        expect(steps[1].link).toBe(sent.state === 'c' ? 'update' : 'hook')
        expect(steps[1].entry).toMatchObject({
          entity: sent.eid,
          entered: expect.arrayContaining([sent.state]),
        })
        if (sent.state !== 'c') expect(steps[1].entry.tick).toBe(sent.tick)
        checked++
      }
    }),
    { seed: 4, numRuns: 12 },
  )
  expect(checked).toBeGreaterThan(1000)
})

test('a listener can keep its entries: none changes after it was heard', () => {
  for (const seed of [1, 2, 3]) {
    const { world, tick } = chaos(seed, true)
    const kept: [entry: object, then: string][] = []
    onTrace(world, (_, entry) => kept.push([entry, JSON.stringify(entry)]))
    for (let i = 0; i < 25; i++) tick()
    expect(kept.length).toBeGreaterThan(200)
    expect(kept.filter(([entry, then]) => JSON.stringify(entry) !== then)).toEqual([])
  }
})

test('a celebration in the match goes back through the goal and the ball to the kick', () => {
  const [plain, match] = [createMatch({ seed: '7' }), createMatch({ seed: '7' })]
  startTrace(match)
  let scored = false
  subscribe(match, Goal, () => {
    scored = true
  })
  for (let i = 0; i < 150_000 && !scored; i++) for (const world of [plain, match]) tickMatch(world)
  const entry = getTrace(match).findLast(
    (each) => each.kind === 'transition' && each.to.endsWith('celebrating'),
  )
  const { steps } = explain(match, entry?.entity ?? 0, { entry, nameOf })
  expect(steps[0].text).toMatch(/celebrating.* on "goal" published by the referee/)
  expect(steps[2].text).toMatch(/the ball went from "live.\w+" to "dead.inNet"/)
  expect(steps.slice(3, 8).map((step) => step.entry.event)).toContain('shot')
  expect(checksum(match)).toBe(checksum(plain))
})
