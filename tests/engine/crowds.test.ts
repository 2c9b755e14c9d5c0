// Crowds whose hooks upset the queue, the rows and the lists of entities while the systems are working through them.
import { createHash } from 'node:crypto'
import { entityExists, removeEntity } from 'bitecs'
import {
  addMachine,
  cancel,
  defineEvent,
  defineMachine,
  despawn,
  entitiesIn,
  getStates,
  goTo,
  isIn,
  pendingMail,
  publish,
  raise,
  removeMachine,
  send,
  sendNow,
  startTrace,
} from 'bitstate'
import { expect, test } from 'vitest'
import { listenerOf, setUp } from './support.ts'

const [Left, Right] = [defineEvent('left'), defineEvent('right')]

/** Its own generator, so that the transcripts depend on nothing but the engine. */
function drawsFrom(seed) {
  let state = seed * 7919 + 1
  return (count) => {
    state = (state * 48271) % 2147483647
    return state % count
  }
}

function ringOf(form, hook, guard) {
  const update = hook('update', (world, eid) => eid % 4 !== 0 && raise(world, eid, Right))
  const updates = {
    update,
    updateAll: (world, eids) => [...eids].map((eid) => entityExists(world, eid) && update(world, eid)),
  }
  const state = (name, rest) => ({ entry: hook(`+${name}`), exit: hook(`-${name}`), ...rest })
  return {
    initial: 'a',
    always: { guard: guard('ring'), target: '.d' },
    states: {
      a: state('a', { [form]: updates[form], on: { left: 'c', right: 'b' } }),
      b: state('b', {
        initial: 'b1',
        on: { left: 'a', right: 'c' },
        states: { b1: { after: { 1: 'b2' } }, b2: { [form]: updates[form] }, back: { type: 'history' } },
        always: [
          { guard: guard('b'), target: 'c' },
          { guard: guard('b again'), actions: hook('stay') },
        ],
      }),
      c: { [form]: updates[form], on: { left: 'b.back', right: { target: 'c', reenter: true } } },
      d: state('d', {
        after: { 40: '$previous' },
        always: [1, 2].map((weight) => ({ weight, guard: guard('d'), target: 'a' })),
      }),
    },
  }
}

/** Every hook and guard that ran, in order. `spread` ids go unused after each agent, which makes the sets thin. */
function transcript(seed, traced, onGuard = () => {}) {
  const draw = drawsFrom(seed)
  const { world, spawn, run, log } = setUp({ onError: ({ message }) => log.push(message.slice(0, 40)) })
  if (traced) startTrace(world)
  const Second = listenerOf({ right: (_, eid) => log.push(`second ${eid}`) }, seed % 2 ? 'a' : 'z')
  const spread = seed % 3 === 0 ? 70 : 1
  const handles = []
  let deedsLeft = 0
  const deeds = [
    (eid) => log.push(cancel(world, handles[eid] ?? 0)),
    (eid) => send(world, eid, Left, { priority: draw(3) - 1 }),
    (eid) => Array.from({ length: 40 }, (_, i) => send(world, eid, Left, { delay: 1e6 + 20 * i })),
    () => Array.from({ length: 10 }, () => spawn(Crowd)),
    (eid) => raise(world, eid, Left),
    (eid) => sendNow(world, eid, Left),
    () => publish(world, Left),
    (eid) => isIn(world, eid, Crowd, paths[0]) && goTo(world, eid, Crowd, paths[1]),
    (eid) => addMachine(world, eid, Second),
    (eid) => removeMachine(world, eid, Second),
    (eid) => log.push(pendingMail(world, eid).length),
    () => log.push(entitiesIn(world, Crowd, paths[draw(2)]).join()),
    (eid) => [removeEntity(world, eid), spawn(Crowd)],
    (eid) => [removeMachine(world, eid, Crowd), entityExists(world, eid) && addMachine(world, eid, Crowd)],
  ]
  const meddle = (own) => {
    const eid = own + (draw(4) - 1) * spread
    if (draw(40) === 0 && entityExists(world, eid) && deedsLeft-- > 0) deeds[draw(deeds.length)](eid)
  }
  const hook = (name, act) => (_, eid) => {
    log.push(`${name} ${eid}`)
    act?.(world, eid)
    meddle(eid)
  }
  const guard = (name) => (_, eid) => {
    onGuard()
    hook(`${name}?`)(world, eid)
    return draw(12) === 0
  }
  const ring = () => ringOf(draw(2) ? 'update' : 'updateAll', hook, guard)
  const hasRegions = seed % 4 < 2
  const Crowd = defineMachine({
    id: 'm',
    ...(hasRegions ? { type: 'parallel', states: { x: ring(), y: ring() } } : ring()),
  })
  const paths = ['a', 'b'].map((path) => (hasRegions ? `x.${path}` : path))
  const agents = Array.from(
    { length: 20 + draw(100) },
    () => Array.from({ length: spread }, (_, i) => (i ? spawn() : spawn(Crowd)))[0],
  )
  for (let tick = 0; tick < 8; tick++) {
    deedsLeft = 30
    for (const eid of agents) if (draw(3) === 0) handles[eid] = send(world, eid, Right, { delay: draw(2) })
    run(1)
  }
  deedsLeft = 0
  for (const eid of agents) log.push(getStates(world, eid, Crowd).join(), despawn(world, eid))
  return log.join('\n')
}

const SEEDS = Array.from({ length: 36 }, (_, seed) => seed)

// Version 0.1.0 had other lists, other rows and no cached polls, and gave this digest.
test('hooks run in the same order as they always have', () => {
  const digest = createHash('sha256')
  for (const seed of SEEDS) digest.update(transcript(seed, false))
  expect(digest.digest('hex').slice(0, 16)).toBe('037466824f7d8a87')
})

test('a trace changes nothing, although a traced world does not use the cached polls', () => {
  const usesCache = (traced) => {
    let uses = false
    transcript(2, traced, () => {
      uses ||= new Error().stack.includes('askGuards')
    })
    return uses
  }
  expect([usesCache(false), usesCache(true)]).toEqual([true, false])
  for (const seed of SEEDS) expect(transcript(seed, true), `seed ${seed}`).toBe(transcript(seed, false))
})
