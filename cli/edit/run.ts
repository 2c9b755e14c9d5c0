import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { BitstateError } from 'bitstate'
import { importNames } from '../authoring/bindings.ts'
import { print } from '../output.ts'
import { createEditorServer, listen } from './server.ts'
import { Workspace } from './workspace.ts'

/** A browser keeps drafts by port, so the same one is tried each time, and then those after it. */
const USUAL_PORTS = Array.from({ length: 20 }, (_, i) => 5280 + i)
const PAGE = join(dirname(createRequire(import.meta.url).resolve('bitstate/package.json')), 'dist/editor')

export async function edit(paths: string[], flags: { port?: number; bindings?: string }): Promise<void> {
  const workspace = new Workspace(paths)
  if (!existsSync(PAGE)) throw new BitstateError('the editor is not built. Run: npm run build')
  const names = flags.bindings === undefined ? undefined : await importNames(flags.bindings)
  const server = createEditorServer(PAGE, workspace, names)
  const port = await listen(server, flags.port === undefined ? USUAL_PORTS : [flags.port])
  const count = workspace.list().length
  print(`Editing ${count} machine file${count === 1 ? '' : 's'} at http://127.0.0.1:${port}/`)
  if (!names) print('To be offered your game’s own names, add --bindings MODULE.')
  print('Press Ctrl-C to stop.')
}
