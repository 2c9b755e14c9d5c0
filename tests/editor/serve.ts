import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { createEditorServer, listen } from '../../cli/edit/server.ts'
import { Workspace } from '../../cli/edit/workspace.ts'

/** Makes a game's folder the working directory for one test. */
export function createGame(files) {
  const [folder, before] = [realpathSync(mkdtempSync(join(tmpdir(), 'bitstate-edit-'))), process.cwd()]
  const write = (name, content) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  for (const [name, content] of Object.entries(files)) write(name, content)
  process.chdir(folder)
  onTestFinished(() => {
    process.chdir(before)
    rmSync(folder, { recursive: true })
  })
  return { folder, write, read: (name) => readFileSync(join(folder, name), 'utf8') }
}

/** Serves those paths as `bitstate edit` does, until the test ends. */
export async function serve(page, paths, names = undefined) {
  const server = createEditorServer(page, new Workspace(paths), names)
  const port = await listen(server, [0])
  const stop = () => server.close().closeAllConnections()
  onTestFinished(stop)
  return { server, port, stop, origin: `http://127.0.0.1:${port}` }
}
