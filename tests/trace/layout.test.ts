import { defineMachine, type MachineConfig } from 'bitstate'
import { layoutMachine, type MachineLayout, mountInspector } from 'bitstate/inspector'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { stage } from './stage.ts'

type Box = MachineLayout['boxes'][number]
interface Draft {
  id: string
  type?: string
  initial?: string
  states?: Record<string, Draft>
  on?: Record<string, string>
}

/** Each number in `parents` hangs a state under an earlier one. Links may join any two states. */
function machineOf(parents: number[], parallel: boolean[], links: [number, number][]) {
  const all: Draft[] = [{ id: 'm' }]
  for (const [i, parent] of parents.entries()) {
    const above = all[parent % all.length]
    const key = i % 4 === 0 ? `a rather long name ${i}` : `s${i}`
    all.push({ id: `n${i}` })
    above.states = { ...above.states, [key]: all[i + 1] }
    if (parallel[parent % parallel.length] && !above.initial) above.type = 'parallel'
    else if (!above.type) above.initial ??= key
  }
  for (const [i, [from, to]] of links.entries()) {
    const source = all[from % all.length]
    source.on = { ...source.on, [`event${i}`]: `#${all[to % all.length].id}` }
  }
  return defineMachine(all[0] as MachineConfig)
}

const holds = (outer: Box, { x, y }: { x: number; y: number }, margin: number) =>
  x >= outer.x - margin &&
  x <= outer.x + outer.width + margin &&
  y >= outer.y - margin &&
  y <= outer.y + outer.height + margin
const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
const isBelow = (inner: Box, outer: Box) =>
  inner !== outer && (outer.path === '' || inner.path.startsWith(`${outer.path}.`))

test('any machine is laid out with nested boxes that do not collide, and a label for each transition', async () => {
  const link = fc.tuple(fc.nat(20), fc.nat(20))
  const machines = fc.tuple(
    fc.array(fc.nat(6), { maxLength: 10, size: 'max' }),
    fc.array(fc.boolean(), { minLength: 3 }),
    fc.array(link, { maxLength: 10, size: 'max' }),
  )
  await fc.assert(
    fc.asyncProperty(machines, async ([parents, parallel, links]) => {
      const machine = machineOf(parents, parallel, links)
      const { boxes, edges, labels } = await layoutMachine(machine)
      const boxAt = (path: string) => boxes.find((box) => box.path === path) as Box
      expect(boxes.map(({ path }) => path)).toEqual(['', ...machine.paths])
      for (const box of boxes) {
        expect(box.width, box.path).toBeGreaterThan(box.title.length * 7.8)
        for (const other of boxes) {
          const corner = { x: other.x + other.width, y: other.y + other.height }
          if (isBelow(other, box)) expect(holds(box, other, -1) && holds(box, corner, -1)).toBe(true)
          else if (other !== box && !isBelow(box, other)) expect(overlap(box, other)).toBe(false)
        }
      }
      for (const { from, to, points } of edges) {
        expect(holds(boxAt(from), points[0], 1) && holds(boxAt(to), points[points.length - 1], 1)).toBe(true)
      }
      expect(labels).toHaveLength(links.length)
      for (const label of labels)
        expect(holds(boxes[0], { x: label.x + label.width, y: label.y }, 0)).toBe(true)
    }),
    { seed: 7, numRuns: 40, endOnFailure: true },
  )
})

test('labels name timers, guards, weights, results and returns', async () => {
  const isBrave = () => true
  const { boxes, labels } = await layoutMachine(
    defineMachine({
      id: 'guard',
      initial: 'work',
      on: { hit: '.stunned' },
      states: {
        work: {
          initial: 'walk',
          onDone: { target: 'work', reenter: true },
          states: {
            walk: { always: [{ guard: isBrave, weight: 2, target: 'end' }] },
            end: { type: 'final' },
            back: { type: 'history' },
          },
        },
        stunned: { after: { 300: '$previous' }, on: { poke: { actions: () => {} }, heal: 'work.back' } },
      },
    }),
  )
  expect(labels.map(({ text }) => text).sort()).toEqual(
    ['↻ done', 'always [isBrave] ×2', '▸ hit', '· poke', 'heal', 'after 300 → $previous'].sort(),
  )
  expect(boxes.filter(({ initial }) => initial).map(({ path }) => path)).toEqual(['work', 'work.walk'])
  expect(boxes.find(({ kind }) => kind === 'history')?.path).toBe('work.back')
})

test('without a page, mountInspector says what to use', () => {
  expect(() => mountInspector(stage().world)).toThrow('use startTrace and explain')
})
