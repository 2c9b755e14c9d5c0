import { posix } from 'node:path'
import { expect, test } from 'vitest'
import { importsOf, reachedFrom, read, SOURCES, withoutComments } from './sources.ts'

/** From the bottom up, as in docs/architecture.md. Places in one layer may import each other, but not in a cycle. */
const LAYERS = [
  ['src/collections/'],
  ['components/'],
  ['src/world/', 'src/events/', 'src/math/'],
  ['src/machine/'],
  ['src/tree/', 'src/collision/', 'src/movement/', 'src/trace/', 'src/migration/', 'src/scenes/'],
  ['src/snapshot/', 'src/replay/'],
  ['src/diagram/'],
  ['src/editor/', 'src/inspector/', 'src/authoring/', 'src/pixi/'],
  ['systems/'],
  ['index.ts'],
  ['scenes/'],
  ['cli/', 'bench/', 'examples/'],
]
const layerOf = (path) => LAYERS.findIndex((places) => places.some((place) => path.startsWith(place)))
const isEngine = (path) => layerOf(path) >= 0 && layerOf(path) <= layerOf('index.ts')
const edges = SOURCES.flatMap((file) =>
  importsOf(file)
    .filter(({ path }) => path)
    .map((to) => ({ file, ...to })),
)
const listed = (found) => found.map(({ file, name }) => `${file} imports ${name}`)
const packagesOf = (files) => [
  ...new Set(
    files
      .flatMap(importsOf)
      .filter(({ path }) => !path)
      .map(({ name }) => name),
  ),
]
const simulations = SOURCES.filter((file) => /^scenes\/[^/]+\/sim\//.test(file))

test('imports point down the layers', () => {
  expect(edges.length).toBeGreaterThan(500)
  expect(SOURCES.filter((file) => layerOf(file) < 0)).toEqual([])
  expect(listed(edges.filter(({ file, path }) => layerOf(path) > layerOf(file)))).toEqual([])
})

function cyclesAmong(links) {
  const next = new Map(links.map(([from]) => [from, new Set()]))
  for (const [from, to] of links) if (from !== to) next.get(from).add(to)
  const done = new Set()
  const cycles = []
  const visit = (node, trail) => {
    if (trail.includes(node)) cycles.push([...trail.slice(trail.indexOf(node)), node].join(' → '))
    else if (!done.has(node)) {
      for (const to of next.get(node) ?? []) visit(to, [...trail, node])
      done.add(node)
    }
  }
  for (const node of next.keys()) visit(node, [])
  return cycles
}

test('no file imports itself, however indirectly', () => {
  expect(cyclesAmong(edges.map(({ file, path }) => [file, path]))).toEqual([])
})

test.each([
  ['folder', (path) => posix.dirname(path)],
  ['folder with all that is below it', (path) => posix.dirname(path).split('/').slice(0, 2).join('/')],
])('no %s of src imports itself through others', (_, folderOf) => {
  const inner = edges.filter(({ file }) => file.startsWith('src/'))
  expect(cyclesAmong(inner.map(({ file, path }) => [folderOf(file), folderOf(path)]))).toEqual([])
})

test('scenes, the command, examples and benchmarks reach the engine only through its entries', () => {
  const users = edges.filter(({ file }) => !isEngine(file))
  expect(listed(users.filter(({ name, path }) => name.startsWith('.') && isEngine(path)))).toEqual([])
})

test('only the queue decodes its records', () => {
  const readers = SOURCES.filter((file) => /\bRECORD_WORDS\b|queue\.words/.test(read(file)))
  expect(readers.filter((file) => !file.startsWith('components/event-queue/'))).toEqual([])
})

test('the main entry needs only bitecs and seedrandom, and no DOM, Node API or eval', () => {
  const files = reachedFrom('index.ts')
  expect(packagesOf(files).sort()).toEqual(['bitecs', 'seedrandom/lib/alea.js'])
  const foreign = /(?<![.\w])(document\.|window\.|process\.|Buffer\b|eval\(|new Function)/
  expect(files.filter((file) => foreign.test(withoutComments(read(file))))).toEqual([])
})

test('nothing headless reaches Pixi or a view', () => {
  const files = [...new Set([...simulations, 'cli/main.ts'].flatMap(reachedFrom))]
  expect(files.filter((file) => file.includes('/view/') || file.startsWith('src/pixi'))).toEqual([])
  expect(packagesOf(files)).not.toContain('pixi.js')
})

test('simulation code uses only the arithmetic that every JavaScript engine agrees on', () => {
  const varying =
    /Math\.(random|a?(sin|cos|tan)h?|atan2|exp|expm1|log\w*|pow|hypot|cbrt)\(| \*\*=? |Date\.now|new Date|performance\.now/
  const files = [
    ...reachedFrom('index.ts'),
    ...simulations,
    ...SOURCES.filter((file) => file.startsWith('src/authoring/')),
  ]
  expect(files.filter((file) => varying.test(withoutComments(read(file))))).toEqual([])
})
