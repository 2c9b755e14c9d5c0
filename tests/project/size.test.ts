import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build } from 'vite'
import { expect, test } from 'vitest'
import { ROOT } from './sources.ts'

const CORE = 'addSimulation, defineEvent, defineMachine, addMachine, send, publish, step, isIn'

test('a game that imports the core bundles none of the rest, and does not grow past 38 KB gzipped', async () => {
  const game = `import { ${CORE} } from '${join(ROOT, 'index.ts')}'; globalThis.used = [${CORE}]`
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [
      {
        name: 'game',
        resolveId: (id) => (id === 'game' ? id : null),
        load: (id) => (id === 'game' ? game : null),
      },
    ],
    build: { write: false, rolldownOptions: { input: 'game', external: ['bitecs'] } },
  })
  const [{ code, modules }] = output
  const bundled = Object.keys(modules).filter((id) => modules[id].renderedLength > 0)
  expect(
    bundled.filter((id) =>
      /src\/(tree|snapshot|replay|migration|trace|collision|movement|scenes)\//.test(id),
    ),
  ).toEqual([])
  expect(gzipSync(code).length).toBeLessThanOrEqual(38_000)
})
