import { readdirSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'

export const ROOT = join(import.meta.dirname, '../..')
export const read = (path) => readFileSync(join(ROOT, path), 'utf8')

export const filesIn = (folder, pattern) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .map((file) => posix.join(folder, file.replaceAll('\\', '/')))
    .filter((file) => pattern.test(file) && !file.includes('node_modules'))

export const SOURCES = [
  'index.ts',
  ...['components', 'src', 'systems', 'scenes', 'cli', 'bench', 'examples'].flatMap((folder) =>
    filesIn(folder, /\.tsx?$/),
  ),
]

/** Where a Markdown page's relative links lead, as paths from the root. */
export function linksOf(page) {
  const prose = read(page).replace(/^```[\s\S]*?^```/gm, '')
  const links = [...prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g)]
  return links.map(([, target]) => posix.join(posix.dirname(page), target))
}

export const withoutComments = (code) => code.replace(/\/\*[\s\S]*?\*\/|(^|\s)\/\/.*/gm, '$1')

/** `bitstate/editor` is a name within the project only: users get the editor built. */
const ENTRIES = {
  bitstate: 'index.ts',
  'bitstate/pixi': 'src/pixi/index.ts',
  'bitstate/authoring': 'src/authoring/index.ts',
  'bitstate/inspector': 'src/inspector/index.ts',
  'bitstate/editor': 'src/editor/index.ts',
  'bitstate/match': 'scenes/match/index.ts',
  'bitstate/match/coaches': 'scenes/match/coaches/index.ts',
}

/** What a file imports: project files by path, and packages by name. */
export function importsOf(file) {
  const found = withoutComments(read(file)).matchAll(/(?:\bfrom |^import |\bimport\()'([^']+)'/gm)
  return [...found].map(([, name]) => ({
    name,
    path: name.startsWith('.') ? posix.join(posix.dirname(file), name) : ENTRIES[name],
  }))
}

/** The files that a file leads to, itself included. */
export function reachedFrom(start) {
  const reached = new Set([start])
  for (const file of reached) {
    for (const { path } of importsOf(file)) if (SOURCES.includes(path)) reached.add(path)
  }
  return [...reached]
}
