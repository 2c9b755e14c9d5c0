import { checkMachine, editFile, loadMachine, moveState, removeState } from 'bitstate/authoring'
import { migrationBetween, outlineOf } from 'bitstate/editor'
import { expect, test } from 'vitest'
import { renameMachine } from '../../src/authoring/edit/states.ts'
import { changedStarts, movesBetween } from '../../src/editor/model/moves.ts'
import * as renames from '../../src/editor/model/renames.ts'

const bindings = { standIns: true }
const read = (text) => outlineOf(checkMachine(text, bindings).config)

const WORKER = `id: worker
context: { ammo: 6, ammoMax: 9 }
events:
  hit: { damage: number, note: string }
delays:
  rest: 3000 + context.ammo
initial: idle
on:
  xstate.done.state.worker.trip: .idle
states:
  idle:
    every: rest
    defer: [ hit ]
    entry: { expr: context.ammo = context.ammoMax }
    after:
      # Not for long.
      rest: trip.away
  trip:
    use: ./go-to.yaml
    params: { speed: { expr: context.ammo * 2 } }
    exit: { type: set, params: { field: context.ammo, value: context.ammo - 1 } }
    on:
      hit:
        guard:
          type: and
          params:
            guards:
              - expr: event.type == 'hit' && event.damage > context.ammo
              - { type: not, params: { guard: { type: stateIn, params: { state: trip.away } } } }
        score: { expr: context.ammo }
        target: "#worker.idle"
        actions: { type: send, params: { event: hit, data: { damage: context.ammo, note: context.ammo } } }
`

test('renaming a delay, an event, a field or the machine follows each use', () => {
  const outline = read(WORKER)
  const after = (edits) => editFile(WORKER, edits)
  expect(after(renames.renameDelay(outline, 'rest', 'nap'))).toBe(WORKER.replaceAll('rest', 'nap'))
  expect(after(renames.renameEvent(outline, bindings, 'hit', 'hurt'))).toBe(WORKER.replaceAll('hit', 'hurt'))
  expect(after(renames.renameEventFields(outline, bindings, 'hit', new Map([['damage', 'harm']])))).toBe(
    WORKER.replaceAll('damage', 'harm'),
  )
  // The note is text, and only looks like an expression.
  expect(after(renames.renameContext(outline, bindings, 'ammo', 'shots'))).toBe(
    WORKER.replace(/(?<!note: context\.)ammo\b/g, 'shots'),
  )
  expect(renameMachine(WORKER, 'miner')).toBe(WORKER.replaceAll('worker', 'miner'))
})

test('renaming a state follows paths through the machine that it uses, and guards inside guards', () => {
  expect(moveState(WORKER, 'trip', 'errand')).toBe(WORKER.replaceAll('trip', 'errand'))
  expect(read(removeState(WORKER, 'trip')).byPath.get('idle').transitions).toEqual([])
})

test('a name that would change the meaning is refused', () => {
  expect(() => renames.renameDelay(read(WORKER), 'rest', '500')).toThrow('cannot be a number')
  expect(() => renames.renameContext(read(WORKER), bindings, 'ammo', 'a - b')).toThrow('could not name')
})

const NESTED = 'id: m\ninitial: a\nstates:\n  a: {}\n  b: { initial: c, states: { c: {}, d: {} } }\n'

test('a machine starts where it did after its initial state is nested, and each changed start is told', () => {
  const text = moveState(NESTED, 'a', 'b.a')
  expect(loadMachine(text).config).toMatchObject({ initial: 'b', states: { b: { initial: 'a' } } })
  expect(changedStarts(read(NESTED), read(text))).toEqual([
    'The machine now starts in “b” instead of “a”.',
    '“b” now starts in “a” instead of “c”.',
  ])
  expect(loadMachine(moveState(text, 'b.a', 'a')).config.initial).toBe('a')
  expect(changedStarts(read(NESTED), read(moveState(NESTED, 'a', 'z')))).toEqual([])
})

test('a rename or a move is recognised from two versions, and a deletion is not taken for one', () => {
  const moves = (text) => movesBetween(read(NESTED), read(text))
  expect(moves(moveState(NESTED, 'b', 'a.b'))).toEqual({ b: 'a.b' })
  expect(moves(moveState(moveState(NESTED, 'a', 'x'), 'b.d', 'b.y'))).toEqual({ a: 'x', 'b.d': 'b.y' })
  expect(moves(removeState(NESTED, 'b.d'))).toEqual({})
  expect(moves(editFile(removeState(NESTED, 'b'), [{ set: ['states', 'z'], value: {} }]))).toEqual({})
})

test('a renamed context field is carried over', () => {
  const renamed = editFile(WORKER, renames.renameContext(read(WORKER), bindings, 'ammo', 'shots'))
  expect(migrationBetween(read(WORKER), read(renamed))).toEqual({
    rename: { context: { worker: { ammo: 'shots' } } },
  })
})
