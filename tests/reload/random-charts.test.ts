import { checksum, defineMachine, getStates, reloadMachine, restore, snapshot } from 'bitstate'
import { expect, test } from 'vitest'
import { setUp } from '../engine/support.ts'
import { generate } from '../oracle/generate.ts'

const CHARTS = Number(process.env.RUNS ?? 60)

/** Charts of different seeds share many paths, with other types, children and timers behind them. */
function chartOf(seed, edit = (config) => config) {
  const { config, script } = generate(seed)
  // Without raised events, done events and `always`, which can run in circles.
  const calm = JSON.stringify(config, (key, value) => {
    if (key === 'always' || key === 'onDone') return undefined
    if (key === '*') return undefined
    return value?.type === 'raise' ? 'note' : key === 'after' ? { ...value, 0: undefined } : value
  })
  const machine = defineMachine(edit(JSON.parse(calm)), {
    actions: { note: () => {} },
    guards: { flag: () => true },
  })
  return { machine, script }
}

function crowd(machine) {
  const kit = setUp({ tickRate: 200 })
  const eids = [0, 1, 2].map(() => kit.spawn(machine))
  /** Each entity hears another part of the script. */
  const act = (script) =>
    script.map(({ event }, i) => {
      kit.run(1)
      return eids.map((eid) => kit.play(eid, machine, ...(event && i % 3 !== eid - 1 ? [event] : []))).join()
    })
  return { world: kit.world, act }
}

test('a reload that only adds a state changes nothing', () => {
  for (let seed = 0; seed < CHARTS; seed++) {
    const { machine, script } = chartOf(seed)
    const spare = (config) => {
      for (const state of Object.values(config.states ?? {})) spare(state)
      if (config.initial) config.states = { spare: { after: { 5: {} } }, ...config.states }
      return config
    }
    const next = chartOf(seed, spare).machine
    const [unbroken, reloaded, loaded] = [crowd(machine), crowd(machine), crowd(next)]
    for (const { act } of [unbroken, reloaded]) act(script.slice(0, 12))
    reloadMachine(reloaded.world, next)
    restore(loaded.world, snapshot(unbroken.world))
    const goOn = ({ world, act }) => [checksum(world), act(script.slice(12)), checksum(world)]
    const expected = goOn(unbroken)
    expect([goOn(reloaded), goOn(loaded)], `seed ${seed}`).toEqual([expected, expected])
  }
})

test('after a reload to any other chart, entities rest in leaves and rollback is exact', () => {
  for (let seed = 0; seed < CHARTS; seed++) {
    const [first, second] = [chartOf(seed), chartOf(seed + 1)]
    const { world, act } = crowd(first.machine)
    act(first.script)
    reloadMachine(world, second.machine)
    for (const leaf of getStates(world, 1, first.machine)) {
      expect(second.machine.paths.filter((path) => `${path}.`.startsWith(`${leaf}.`))).toEqual([leaf])
    }
    const saved = snapshot(world)
    const expected = [act(second.script), checksum(world)]
    restore(world, saved)
    expect([act(second.script), checksum(world)], `seed ${seed}`).toEqual(expected)
  }
})
