import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

const source = (path: string) => fileURLToPath(new URL(path, import.meta.url))

export default defineConfig({
  resolve: {
    alias: [
      { find: /^bitstate$/, replacement: source('./index.ts') },
      { find: /^bitstate\/(pixi|authoring|inspector|editor)$/, replacement: source('./src/$1/index.ts') },
      { find: /^bitstate\/(match|match\/coaches)$/, replacement: source('./scenes/$1/index.ts') },
    ],
  },
  build: { outDir: 'site' },
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: { name: 'node', include: ['tests/**/*.test.ts'], exclude: ['tests/browser/**'] },
      },
      {
        extends: true,
        test: { name: 'browser', include: ['tests/browser/**/*.test.ts'], fileParallelism: false },
      },
    ],
  },
})
