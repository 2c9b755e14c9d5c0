// Builds the page of `bitstate edit` into dist/editor.
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { defineConfig } from 'vite'
import project from '../../../vite.config.ts'

const LICENCES = 'licences.txt'
/** The EPL of elkjs and the MPL of bitecs ask that whoever gets the built code is told where its source is. */
const SOURCES = `
## Source code

Each library above is included unchanged. Its source is in the npm package of that name and version, or in the
repository that the package names: https://github.com/kieler/elkjs and https://github.com/eclipse-elk/elk for elkjs,
and https://github.com/NateTheGreatt/bitECS for bitecs.
`

export default defineConfig({
  root: import.meta.dirname,
  base: './',
  logLevel: 'warn',
  resolve: project.resolve,
  plugins: [
    { name: 'name-sources', writeBundle: ({ dir = '' }) => appendFileSync(join(dir, LICENCES), SOURCES) },
  ],
  build: {
    outDir: '../../../dist/editor',
    emptyOutDir: true,
    license: { fileName: LICENCES },
    // It is served from the same machine.
    chunkSizeWarningLimit: 2000,
    // "use client" and its like mean nothing in a page.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
})
