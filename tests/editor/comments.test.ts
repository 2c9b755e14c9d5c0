// Comments stay with what they describe, whatever a designer does.
import { checkMachine, editFile, moveState, removeState } from 'bitstate/authoring'
import { outlineOf } from 'bitstate/editor'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse, parseDocument, stringify } from 'yaml'
import * as edits from '../../src/editor/model/edits.ts'
import { fixture } from '../authoring/helpers.ts'

const check = (text) => checkMachine(text, { standIns: true })

const GUARD = `id: g
initial: alerted
states:
  # walks the wall
  patrol: {}
  # heard something
  alerted: # stays a while
    initial: look
    states:
      # turns his head
      look:
        # nothing yet

      # the last resort

      shout:
        on:
          # only once
          noise: look # quickly
          sight:
            # first choice
            - { guard: isNear, target: look }
            - '#g.patrol' # else
        # entry: yell
# the end
`

test('a file with comments everywhere is written back as it was', () => {
  expect(editFile(GUARD, [])).toBe(GUARD)
  const heading =
    '# heading\n\n# the name\nid: g\nstates:\n\n  a:\n  # above b\n  b: # beside b\n  c: |\n    # text\n\n# foot\n'
  expect(editFile(heading, [])).toBe(heading)
})

test('the comment above a first key moves and goes with that key', () => {
  const moved = moveState(GUARD, 'alerted.look', 'look')
  expect(moved).toMatch(/\n {2}# turns his head\n {2}look:\n {4}# nothing yet\n/)
  expect(moved).toContain('alerted: # stays a while\n')
  expect(removeState(GUARD, 'patrol')).toContain('states:\n  # heard something\n  alerted:')
})

test('the comments of a table that a move has emptied go with what moved', () => {
  const text = 'id: m\n# when bored\nafter: # soon\n  500: .a\nstates: { a: {} }\n'
  const [transition] = outlineOf(check(text).config).transitions
  expect(editFile(text, edits.setTrigger(transition, { kind: 'always', key: '' }))).toBe(
    'id: m\n# when bored\n# soon\nalways: .a\nstates: { a: {} }\n',
  )
})

test('a guard keeps its comment when it is wrapped in another, and when one before it is dropped', () => {
  const set = (text, value) => editFile(text, [{ set: ['guard'], value }])
  expect(set('guard:\n  # hurt\n  expr: a\n', { type: 'not', params: { guard: { expr: 'a' } } })).toMatch(
    /^# hurt\nguard:/,
  )
  expect(set('guard:\n  - a # one\n  - b # two\n  - c # three\n', ['a', 'c'])).toBe(
    'guard:\n  - a # one\n  - c # three\n',
  )
})

test('no comment is lost and no data changes, wherever comments stand', () => {
  const lines =
    `${fixture('machine-v1.yaml')}meta: &m\n  empty:\n  list:\n    - - 1\n    -\n      a: [\n        1,\n        { b: 2 }\n        ]\n  same: &s\n    c: 3\n  again:\n    <<: *s`.split(
      '\n',
    )
  const spot = fc.tuple(fc.nat(lines.length - 1), fc.integer({ min: -3, max: 12 }))
  const property = fc.property(fc.array(spot, { maxLength: 25 }), (spots) => {
    const commented = [...lines]
    for (const [i, [line, indent]] of spots.entries())
      commented[line] += indent === -3 ? '\n' : `${indent < 0 ? ' ' : `\n${' '.repeat(indent)}`}# c${i};`
    const text = commented.join('\n')
    fc.pre(parseDocument(text).errors.length === 0)
    const edited = editFile(text, [])
    expect(parse(edited)).toEqual(parse(text))
    expect(edited.match(/c\d+;/g)?.sort()).toEqual(text.match(/c\d+;/g)?.sort())
  })
  fc.assert(property, { seed: 5, numRuns: 60 })
})

test('JSON with trailing commas is JSON after an edit', () => {
  const text = '{\n  "id": "a,}",\n  "tags": ["x", ],\n}\n'
  expect(JSON.parse(editFile(text, [{ set: ['initial'], value: 'b' }]))).toEqual({
    id: 'a,}',
    tags: ['x'],
    initial: 'b',
  })
})

/** States are called s0, s1…, and each transition has a guard g0, g1… that it is known by. */
function chartOf(shape) {
  const root = { id: 'm' }
  const all = [root]
  let guards = 0
  for (const [i, { parent }] of shape.entries()) {
    const holder = all[parent % all.length]
    holder.initial ??= `s${i}`
    holder.states ??= {}
    all.push(Object.assign(holder.states, { [`s${i}`]: { id: `id${i}` } })[`s${i}`])
  }
  for (const [i, { targets }] of shape.entries()) {
    const list = targets.map((target) => ({ guard: `g${guards++}`, target: `#id${target % shape.length}` }))
    if (list.length > 0) all[i + 1].on = { poke: list.length > 1 ? list : list[0] }
  }
  return root
}

/** Gives each state and transition a comment that names it, above it or beside it. */
function withComments(text, styles) {
  const lines = text.split('\n')
  const commented = lines.map((line, i) => {
    const isSingle = /^ *poke:$/.test(line) && !lines[i + 1].includes('- ')
    const name = /^ *(?:- guard: )?([sg]\d+):?$/.exec(line)?.[1] ?? (isSingle && /g\d+/.exec(lines[i + 1])[0])
    if (!name) return line
    const above = `${/^ */.exec(line)[0]}# on ${name}\n${line}`
    // A comment above an event is about all of its candidates, once it has several.
    if (isSingle) return `${line} # on ${name}`
    return [above, `\n${above}`, `${line} # on ${name}`][styles[i % styles.length]]
  })
  return commented.join('\n')
}

/** The state or transition that each comment stands above or beside. */
function subjectsIn(text) {
  const lines = text.split('\n')
  return lines.flatMap((line, i) => {
    const name = /# on (\w+)/.exec(line)?.[1]
    const code = lines.slice(i).map((each) => each.replace(/(^| )# .*/, ''))
    return name
      ? [[name, /\b[sg]\d+(?=\b|x)/.exec(code.join('\n').replace(/(initial|target): \S+/g, ''))?.[0]]]
      : []
  })
}

test('through any edits, each comment stays at its state or transition, and goes only with it', () => {
  const state = fc.record({ parent: fc.nat(4), targets: fc.array(fc.nat(9), { maxLength: 3 }) })
  const trigger = fc.constantFrom(
    { kind: 'on', key: 'poke' },
    { kind: 'on', key: 'prod' },
    { kind: 'after', key: '500' },
    { kind: 'always', key: '' },
  )
  const steps = fc.array(fc.tuple(fc.nat(9), fc.nat(50), fc.nat(50), trigger), { minLength: 1, maxLength: 8 })
  const styles = fc.array(fc.nat(2), { minLength: 1, maxLength: 7 })

  function edited(text, [action, a, b, to]) {
    const { states, transitions } = outlineOf(check(text).config)
    const [chosen, home] = [states[1 + (a % (states.length - 1))], states[b % states.length]]
    const transition = transitions[a % transitions.length]
    if (!chosen) return text
    if (action === 0) return removeState(text, chosen.path)
    if (action === 1) return moveState(text, chosen.path, `${chosen.path}x`)
    if (action <= 4 || !transition) {
      if (`${home.path}.`.startsWith(`${chosen.path}.`)) return text
      return moveState(text, chosen.path, home.parent ? `${home.path}.${chosen.key}` : chosen.key)
    }
    if (action === 5) return editFile(text, edits.removeTransition(transition))
    if (action === 6) return editFile(text, edits.setAmount(transition, 'weight', b % 3 || undefined))
    if (action === 7 && transition.index > 0) return editFile(text, edits.tryEarlier(transition))
    return transition.trigger.key === to.key ? text : editFile(text, edits.setTrigger(transition, to))
  }

  const property = fc.property(
    fc.array(state, { minLength: 2, maxLength: 6 }),
    styles,
    steps,
    (shape, style, list) => {
      let text = withComments(stringify(chartOf(shape)), style)
      for (const step of list) {
        text = edited(text, step)
        const { states, transitions } = outlineOf(check(text).config)
        const names = [
          ...states.slice(1).map(({ key }) => key.replaceAll('x', '')),
          ...transitions.map(({ config }) => config.guard),
        ]
        expect(subjectsIn(text).sort(), text).toEqual(names.map((name) => [name, name]).sort())
        expect(check(text).machine, text).not.toBeNull()
      }
    },
  )
  fc.assert(property, { seed: 11, numRuns: 80 })
})
