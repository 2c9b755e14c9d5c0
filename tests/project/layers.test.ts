import { expect, test } from 'vitest'
import { importsOf, reachedFrom, read, SOURCES, withoutComments } from './sources.ts'

const LAYERS = ['components/', 'src/', 'systems/', 'index.ts', 'scenes/']
const layerOf = (path) => (LAYERS.findIndex((layer) => path.startsWith(layer)) + 6) % 6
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
  expect(listed(edges.filter(({ file, path }) => layerOf(path) > layerOf(file)))).toEqual([])
})

test('no file imports itself, however indirectly', () => {
  const done = new Set()
  const cycles = []
  const visit = (file, trail) => {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(' → '))
    else if (!done.has(file)) {
      for (const edge of edges) if (edge.file === file) visit(edge.path, [...trail, file])
      done.add(file)
    }
  }
  for (const file of SOURCES) visit(file, [])
  expect(cycles).toEqual([])
})

test('scenes, examples and benchmarks reach the engine only through its entries', () => {
  const users = edges.filter(({ file }) => /^(scenes|examples|bench)\//.test(file))
  expect(listed(users.filter(({ name, path }) => name.startsWith('.') && layerOf(path) < 4))).toEqual([])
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
