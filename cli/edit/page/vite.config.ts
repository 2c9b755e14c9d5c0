// Builds the page of `bitstate edit` into dist/editor.
import { appendFileSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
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

/** These have no licence file. Their notice is the comment at the top of their code. */
const HEADED = ['seedrandom/lib/alea.js', 'react-compiler-runtime']

function noticeOf(module: string): string {
  const code = readFileSync(createRequire(import.meta.url).resolve(module), 'utf8')
  return `\n## ${module}\n\n${/^(\s*(\/\/|\/?\*).*\n)+/.exec(code)?.[0]}`
}

const completeNotices = ({ dir = '' }) =>
  appendFileSync(join(dir, LICENCES), HEADED.map(noticeOf).join('') + SOURCES)

export default defineConfig({
  root: import.meta.dirname,
  base: './',
  logLevel: 'warn',
  resolve: project.resolve,
  plugins: [{ name: 'complete-notices', writeBundle: completeNotices }],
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
