import { addComponent, addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, defineEvent, getStates, random, sendNow, sin, step } from 'bitstate'
import { checkFile, loadMachine } from 'bitstate/authoring'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createComponents, createGame, errorsOf } from './helpers.ts'

const Hit = defineEvent('hit', { damage: 'number', critical: 'boolean', weapon: 'string', by: 'entity' })
const bindings = {
  components: createComponents(),
  events: [Hit],
  constants: { LIMIT: 20, 上限: 3 },
  functions: { twice: (_world, _eid, value) => 2 * value, me: (_world, eid) => eid },
}

/** The value of an expression for entity 1 (health 15), which entity 2 (health 40, shielded) hits. */
function evaluate(expr: string, prepare = (_game) => {}) {
  const results = []
  const functions = { ...bindings.functions, keep: (_world, _eid, value) => results.push(value) }
  const machine = loadMachine(
    JSON.stringify({ id: 'm', on: { hit: { guard: { expr: `keep(${expr})` } } } }),
    { ...bindings, functions },
  )
  const game = createGame()
  const [eid, other] = [game.spawn(machine, 15), game.spawn(undefined, 40)]
  addComponent(game.world, other, game.Shield)
  game.Flags.angry[eid] = 1
  game.Flags.name[eid] = 'Ann'
  game.Body.speed.x[eid] = -2.5
  prepare(game)
  sendNow(game.world, eid, Hit, {
    from: other,
    data: { damage: 8, critical: false, weapon: 'axe', by: other },
  })
  return results.at(-1)
}

describe('values', () => {
  test.each([
    ['Health.value < 20 && event.damage > 5', true],
    ['Health.value < LIMIT - 5 || event.critical', false],
    ['Health.value / Health.max', 0.15],
    ['-Body.speed.x % 2 + Score + 上限', 3.5],
    ['Health.value[event.from] - Health.value[self]', 25],
    ['Health.value[0] + Health.value[9999] + Health.value[-1.5]', 0],
    ['has(Shield) || !has(Shield, event.by)', false],
    ['Flags.angry == true && Flags.angry', true],
    ['event.weapon == "axe" && Flags.name != \'Bob\' && event.type === "hit"', true],
    ['event.critical ? 1 : twice(event.damage) + me()', 17],
    ['clamp(Health.value, 0, 10) + min(1, 2) + max(1, abs(-2)) + floor(1.5) + ceil(1.5) + sqrt(9)', 19],
    ['sin(Health.value)', sin(15)],
    ['Health.value\u00a0>\u30001 ? "a\u00a0b" : ""', 'a\u00a0b'],
  ])('%s', (expr, value) => expect(evaluate(expr)).toBe(value))

  test('time is in milliseconds, and random() draws from the stream of the entity', () => {
    expect(evaluate('time', ({ world }) => [1, 2, 3].map(() => step(world)))).toBe(50)
    const { world, spawn } = createGame()
    expect(evaluate('random()')).toBe(random(world, spawn()))
  })

  test('an array that the host replaces to grow it is still found', () => {
    const grow = (game) => {
      sendNow(game.world, 1, Hit, { data: { damage: 0, critical: false, weapon: '', by: 0 } })
      game.Health.value = new Float64Array(128).fill(77)
    }
    expect(evaluate('Health.value', grow)).toBe(77)
  })

  test('any expression gives what JavaScript does', () => {
    const joined = (left, signs, right) =>
      fc
        .tuple(left, fc.constantFrom(...signs), right, fc.boolean())
        .map(([a, sign, b, bare]) => (bare ? `${a} ${sign} ${b}` : `(${a} ${sign} ${b})`))
    const { number, truth } = fc.letrec((tie) => ({
      number: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(
          '0',
          '0.1',
          '8',
          '15',
          'Health.value',
          'Body.speed.x',
          'event.damage',
          '-event.damage',
        ),
        joined(tie('number'), [...'+-*/%'], tie('number')),
        fc.tuple(tie('truth'), tie('number'), tie('number')).map(([a, b, c]) => `(${a} ? ${b} : ${c})`),
      ),
      truth: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom('true', 'event.critical'),
        joined(tie('number'), ['<', '<=', '>', '>=', '==', '!='], tie('number')),
        joined(tie('truth'), ['&&', '||'], tie('truth')),
        tie('truth').map((a) => `!(${a})`),
      ),
    }))
    const inJavaScript = (expr) =>
      new Function('Health', 'Body', 'event', `return ${expr}`)(
        { value: 15 },
        { speed: { x: -2.5 } },
        { damage: 8, critical: false },
      )
    const expressions = fc.oneof(number, truth).filter((expr) => expr.length < 900)
    fc.assert(
      fc.property(expressions, (expr) => Object.is(evaluate(expr), inJavaScript(expr))),
      { seed: 1, numRuns: 300 },
    )
  })
})

describe('uses', () => {
  const text = `
    id: m
    delays: { rest: Health.value * 10 }
    initial: wait
    states:
      wait:
        update: { expr: Score += 1 }
        after:
          rest:
            - { target: weak, weight: { expr: 'max(20 - Health.value, 0)' } }
            - { target: strong, weight: { expr: 'max(Health.value - 20, 0)' } }
      weak: { entry: { expr: Flags.angry = Health.value < 20 } }
      strong: { entry: { expr: Flags.name = 'Ajax' } }`

  test('delays, weights and assignments, with one machine in two worlds', () => {
    const machine = loadMachine(text, bindings)
    const [a, b] = [createGame(), createGame()]
    a.spawn(machine, 10)
    b.spawn(machine, 30)
    for (let i = 0; i < 20; i++) for (const { world } of [a, b]) step(world)
    expect([getStates(a.world, 1, machine), a.Score[1], a.Flags.angry[1]]).toEqual([['weak'], 5, 1])
    expect([getStates(b.world, 1, machine), b.Score[1], b.Flags.name[1]]).toEqual([['strong'], 17, 'Ajax'])
  })

  test('faults that only show as it runs are reported with the expression, and write nothing', () => {
    const run = (expr) => loadMachine(JSON.stringify({ id: 'm', entry: { expr } }), bindings)
    const { spawn, Health } = createGame()
    expect(() => spawn(run('Health.value = 0 / Score'))).toThrow(
      /"Health.value = 0 \/ Score".*cannot hold NaN/s,
    )
    expect(Health.value[1]).toBe(100)
    expect(() => createGame().spawn(run('Score = event.damage'))).toThrow('has no field "damage"')

    const bare = createGame().world
    expect(() => addMachine(bare, addEntity(bare), run('Score = 1'))).toThrow('Entity 1 has no Score')
    const untracked = createWorld()
    addSimulation(untracked)
    expect(() => addMachine(untracked, addEntity(untracked), run('Score = 1'))).toThrow(
      'trackComponents(world, { Score })',
    )

    const small = createGame()
    while (small.spawn() < 63);
    expect(() => small.spawn(run('Health.value = 1'))).toThrow('has room for ids below 64')
  })
})

describe('mistakes point at the column', () => {
  const HEAD = 'id: m\non:\n  hit:\n    guard:\n      expr: '
  const columnOf = (line: string) => Number(line.split(/[: ]/)[1]) - '      expr: '.length

  test.each([
    ['Helth.value < 20', 1, 'Did you mean "Health"?'],
    ['Health.valu < 20', 8, 'Did you mean "value"?'],
    ['Health.value < 20 && event.damge > 5', 28, 'Did you mean "damage"?'],
    ['Health < 20', 1, 'such as Health.value'],
    ['Shield', 1, 'Ask has(Shield)'],
    ['Health.value <', 15, 'expected expression after <'],
    ['Health.value = 20', 14, 'Compare with =='],
    ['event.critical and true', 16, 'Use &&'],
    ['Score ** 2 > 1', 7, 'Powers differ between JavaScript engines'],
    ['(Score | 2) > 1', 8, 'there is no operator "|"'],
    ['event.damage + 1', 1, 'expected true or false, but this is a number'],
    ['event.weapon > 1', 1, 'expected a number, but this is text'],
    ['event.weapon == 1', 17, 'expected text'],
    ['1 < event.damage < 9', 1, 'expected a number'],
    ['true && min(1) > 0', 9, 'min takes 2 arguments'],
    ['twise(1) > 0', 1, 'Did you mean "twice"?'],
    ["'true && ''a'' == 1'", 19, 'expected text'],
    ['"true && \\"a\\" == 1"', 19, 'expected text'],
    [`${'('.repeat(2000)}1`, 1, '1000 characters'],
  ])('%s', (expr, column, words) => {
    const errors = errorsOf(HEAD + expr, bindings)
    expect(errors).toEqual([expect.stringContaining(words)])
    expect(columnOf(errors[0])).toBe(column)
  })

  test('on the right line of a folded expression', () => {
    expect(
      errorsOf(`${HEAD}>\n        Health.value < 20 &&\n        event.damge > 5\n`, bindings)[0],
    ).toMatch(/^7:15 /)
  })

  test.each([
    'globalThis.process',
    'Math.random() > 0',
    'constructor.constructor("return 1")()',
    'Health.constructor',
    'Health.value.length > 0',
    'Health["value"] > 0',
    'Health.value["constructor"] > 0',
    'event.constructor',
    'event.__proto__',
    'twice.call(1)',
    'toString()',
    '"a".length > 0',
    'this.world',
    '[1][0] > 0',
  ])('%s reaches nothing', (expr) => {
    expect(errorsOf(HEAD + JSON.stringify(expr), bindings)).toHaveLength(1)
  })

  test("check needs no bindings for syntax, kinds and the file's own events", () => {
    const check = (expr) =>
      checkFile(`events: { hit: { damage: number } }\n${HEAD}${expr}`).map(({ message }) => message)
    expect(check('Mana.value < cost(event.damage) + TAX')).toEqual([])
    expect(check('event.damge > 1')).toEqual([expect.stringContaining('Did you mean "damage"?')])
    expect(check('cost(1 +) > 1')).toHaveLength(1)
  })

  test('no text makes the compiler throw', () => {
    const pieces = fc.constantFrom(
      ...'Health value event damage has min self true null 1 "a" . , ( ) [ ] ? : ?. ! - < && = += ; ~ \\'.split(
        ' ',
      ),
      ' ',
    )
    const check = (parts) =>
      errorsOf(
        JSON.stringify({
          id: 'm',
          entry: { expr: parts.join('') },
          always: { guard: { expr: parts.join('') } },
        }),
        bindings,
      )
    fc.assert(
      fc.property(fc.array(pieces, { maxLength: 8 }), (parts) => check(parts).length > 0),
      { seed: 2, numRuns: 1000 },
    )
  })
})
