import { posix } from 'node:path'
import { expect, test } from 'vitest'
import { read } from './sources.ts'

/** What an entry re-exports, with the file of each name. Read as text, because Pixi cannot load under Node. */
function exportsOf(entry) {
  return [...read(entry).matchAll(/^export (type )?(\*|\{[^}]*\}) from '(.*)'/gm)].flatMap(
    ([, typesOnly, names, from]) => {
      const file = posix.join(posix.dirname(entry), from)
      if (names === '*' || file.endsWith('/index.ts')) {
        return exportsOf(file).filter(({ name }) => names === '*' || names.split(/\W+/).includes(name))
      }
      return [...names.matchAll(/(type )?(\w+)/g)].map(([, type, name]) => ({
        name,
        file,
        isType: Boolean(typesOnly ?? type),
      }))
    },
  )
}

const ENTRIES = [
  'index.ts',
  'src/pixi/index.ts',
  'src/authoring/index.ts',
  'src/inspector/index.ts',
  'scenes/match/index.ts',
  'scenes/match/coaches/index.ts',
]
const all = ENTRIES.flatMap(exportsOf)

// A name may be added to this list, and never taken from it.
test('the public names are those that were promised', async () => {
  const lines = ENTRIES.flatMap((entry) =>
    exportsOf(entry)
      .map(({ name, isType }) => `${entry} ${isType ? 'type ' : ''}${name}\n`)
      .sort(),
  )
  await expect(lines.join('')).toMatchFileSnapshot('./exports.txt')
})

test('each has a doc comment', () => {
  const documented = ({ name, file }) => new RegExp(`\\*/\\nexport (async )?\\w+ ${name}\\b`).test(read(file))
  expect(all.filter((each) => !documented(each)).map(({ name }) => name)).toEqual([])
})

test('each type is in the API reference', () => {
  const types = read('docs/api.md').split('\n## Types\n')[1]
  const isListed = (name) => new RegExp(`\`${name}[\`<]`).test(types)
  expect(all.filter(({ name, isType }) => isType && !isListed(name)).map(({ name }) => name)).toEqual([])
})

test('each function, class and constant is in the API reference', () => {
  const reference = read('docs/api.md')
  expect(
    all.filter(({ name, isType }) => !isType && !reference.includes(`\`${name}`)).map(({ name }) => name),
  ).toEqual([])
})
