import { defineReaction, loadMachine } from 'bitstate/authoring'
import { expect, test } from 'vitest'
import { createGame } from './helpers.ts'

const text =
  '{ id: m, initial: a, states: { a: { always: { guard: { expr: isSeen() }, target: b } }, b: {} } }'

test('an async function or reaction is refused before any file runs it', () => {
  const functions = { isSeen: (async () => false) as never }
  expect(() => loadMachine(text, { functions })).toThrow('bindings.functions.isSeen: a hook cannot be async')
  expect(() => defineReaction({ async run() {} })).toThrow('defineReaction: a hook cannot be async')
})

test('a promise from a plain function is an error, and does not count as true', () => {
  const machine = loadMachine(text, { functions: { isSeen: () => Promise.resolve(false) as never } })
  expect(() => createGame().spawn(machine)).toThrow('it returned a promise')
})
