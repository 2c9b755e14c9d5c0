import { getStates, isIn, sendNow } from 'bitstate'
import { describe, expect, test } from 'vitest'
import { BoyMachine } from '../../scenes/household/sim/boy.ts'
import { isThere } from '../../scenes/household/sim/errands.ts'
import { headless } from '../../scenes/household/sim/index.ts'
import { COOKING_MS } from '../../scenes/household/sim/mother.ts'
import { BOY, Drink, MOTHER, STAIRS, TICK_RATE, UPSTAIRS } from '../../scenes/household/sim/world.ts'
import { SEEDS, watch } from './watch.ts'

describe.each(SEEDS)('seed %s', (seed) => {
  const { world, entries, moves, play } = watch(headless, seed)
  let offTheFloor = 0
  play(900, () => {
    for (const eid of [BOY, MOTHER]) {
      const [x, y] = [world.Position.x[eid], world.Position.y[eid]]
      const stairX = STAIRS.footX + ((STAIRS.headX - STAIRS.footX) * y) / UPSTAIRS
      if (y !== 0 && y !== UPSTAIRS && Math.abs(x - stairX) > 1e-6) offTheFloor++
    }
  })

  test('the boy does everything, and nobody walks on air', () => {
    const states = new Set(moves('boy').map(({ to }) => to))
    expect([...states].sort()).toEqual(['eating', 'playing', 'sleeping', 'studying', 'toilet'])
    expect(offTheFloor).toBe(0)
  })

  test('he goes back to whatever the toilet or a meal interrupted', () => {
    const interrupted: string[] = []
    let returns = 0
    for (const { from, to } of moves('boy')) {
      if (to === 'toilet' || (to === 'eating' && from !== 'toilet')) interrupted.push(from)
      else if (from === 'toilet' || from === 'eating') {
        expect(to).toBe(interrupted.pop())
        returns++
      }
    }
    expect(returns).toBeGreaterThan(25)
  })

  test('his mother drops her chore, cooks by a message to herself, tells him and goes back to it', () => {
    const all = moves('mother')
    const starts = all.flatMap(({ event }, i) => (event === 'hungry' && i + 3 < all.length ? [i] : []))
    expect(starts.length).toBeGreaterThan(10)
    for (const start of starts) {
      const [dropped, stirring, cooked, back] = all.slice(start)
      expect(dropped.message).toMatchObject({ sender: BOY, how: 'send' })
      expect(cooked.message).toMatchObject({ event: 'mealCooked', sender: MOTHER, sentTick: stirring.tick })
      expect(cooked.tick - stirring.tick).toBe((COOKING_MS / 1000) * TICK_RATE)
      expect(back.to).toBe(dropped.from)
      expect(
        entries.some(({ event, message }) => event === 'mealReady' && message?.sentTick === back.tick),
      ).toBe(true)
    }
    const meals = moves('boy').filter(({ event }) => event === 'mealReady').length
    expect(Math.abs(meals - starts.length)).toBeLessThanOrEqual(1)
  })

  test('asking for food never changes what he is doing', () => {
    expect(moves('appetite').length).toBeGreaterThan(20)
    expect(new Set(moves('boy').map(({ event }) => event))).toEqual(
      new Set(['always', 'after aWhile', 'mealReady']),
    )
  })

  test('some messages go unhandled', () => {
    const unhandled = entries.filter(({ kind }) => kind === 'unhandled').map(({ event }) => event)
    expect(new Set(unhandled)).toEqual(new Set(['hungry', 'mealReady']))
  })
})

test.each(['playing', 'studying', 'sleeping', 'eating'] as const)('the toilet interrupts %s', (state) => {
  const { world, moves, playUntil } = watch(headless, '1')
  playUntil(() => isIn(world, BOY, BoyMachine, state) && isThere(world, BOY))
  const before = moves('boy').length
  sendNow(world, BOY, Drink)
  expect(getStates(world, BOY, BoyMachine)).toEqual(['toilet'])
  playUntil(() => !isIn(world, BOY, BoyMachine, 'toilet'))
  expect(moves('boy')[before + 1]).toMatchObject({ from: 'toilet', to: state })
  expect(world.Needs.bladder[BOY]).toBe(0)
})
