// Writes the package's JavaScript, one file for each source file. TypeScript adds the declarations.
import { readdirSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { build, type Plugin } from 'rolldown'

const ENTRIES = [
  'index.ts',
  'src/pixi/index.ts',
  'src/authoring/index.ts',
  'src/inspector/index.ts',
  'scenes/match/index.ts',
  'scenes/match/coaches/index.ts',
  'cli/main.ts',
  'cli/match/play.ts',
]

/** An import of nothing but constants is left bare, and esbuild would warn every user of that. */
const dropBareImports: Plugin = {
  name: 'drop-bare-imports',
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) {
      if (file.type === 'chunk') file.code = file.code.replace(/^import "\..*\n/gm, '')
    }
  },
}

const { bench, dir } = parseArgs({
  options: { bench: { type: 'boolean', default: false }, dir: { type: 'string', default: 'dist' } },
}).values
const benchmarks = readdirSync('bench', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => `bench/${file}`)

await build({
  input: bench ? [...ENTRIES, ...benchmarks] : ENTRIES,
  external: (id, importer, isResolved) => importer !== undefined && !isResolved && !id.startsWith('.'),
  // V8 loads an imported constant at each use. With the values written in, mail is about a fifth quicker.
  optimization: { inlineConst: { mode: 'all', pass: 3 } },
  plugins: [dropBareImports],
  output: { dir, cleanDir: !bench, preserveModules: true, preserveModulesRoot: '.' },
})
