import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { BitstateError } from 'bitstate'
import { MAX_FILE_BYTES, type Names } from 'bitstate/authoring'
import sirv from 'sirv'
import * as v from 'valibot'
import { reasonOf } from '../files.ts'
import type { Project } from './protocol.ts'
import { OutOfBounds, type Workspace } from './workspace.ts'

/** A save holds two texts, and JSON's escapes make each longer. */
const MAX_REQUEST_BYTES = 6 * MAX_FILE_BYTES
const SAVE = v.object({ name: v.string(), text: v.string(), base: v.nullable(v.string()) })
const HEADERS = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy':
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
}

/**
 * Any site that the user visits can make the browser call a local port, or point a name of its own at it. So the
 * request must name this machine, and come from the editor's own page or from no page.
 */
function isOwn({ headers, socket }: IncomingMessage): boolean {
  const { host = '', origin = `http://${host}`, 'sec-fetch-site': site = 'none' } = headers
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host)
  return hosts.includes(host) && origin === `http://${host}` && (site === 'same-origin' || site === 'none')
}

function answer(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body))
}

/** Serves the built page from the folder `page`, and the calls of protocol.ts. */
export function createEditorServer(page: string, workspace: Workspace, names: Names | undefined): Server {
  const servePage = sirv(page)
  /** One save at a time, so that two cannot both find the file unchanged. */
  let saving: Promise<unknown> = Promise.resolve()

  async function save(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!(Number(request.headers['content-length']) <= MAX_REQUEST_BYTES))
      return answer(response, 413, { error: 'The file is too large to save.' })
    const body = v.safeParse(SAVE, await json(request).catch(() => undefined))
    if (!body.success) return answer(response, 400, { error: 'A save is JSON with name, text and base.' })
    const outcome = saving.then(() => workspace.save(body.output))
    saving = outcome.catch(() => {})
    const { isSaved, file } = await outcome
    answer(response, isSaved ? 200 : 409, file)
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value)
    const call = `${request.method} ${request.url}`
    if (!isOwn(request)) answer(response, 403, { error: 'The editor answers only its own page.' })
    else if (call === 'GET /api/project')
      answer(response, 200, { names, folders: workspace.folderNames } satisfies Project)
    else if (call === 'GET /api/files') answer(response, 200, workspace.list())
    else if (call === 'PUT /api/files') await save(request, response)
    else if (request.method === 'GET' || request.method === 'HEAD') servePage(request, response)
    else answer(response, 405, { error: 'The editor has no such call.' })
  }

  return createServer((request, response) =>
    route(request, response).catch((error: Error) => {
      const status = error instanceof OutOfBounds ? 403 : error instanceof BitstateError ? 422 : 500
      answer(response, status, { error: error.message })
    }),
  )
}

/** Listens on loopback only, on the first of the ports that is free, and gives that port. */
export async function listen(server: Server, ports: readonly number[]): Promise<number> {
  const [port, ...others] = ports
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening')
    return (server.address() as AddressInfo).port
  } catch (cause) {
    if (others.length > 0) return listen(server, others)
    throw new BitstateError(`cannot listen on port ${port}: ${reasonOf(cause)}. Try another --port.`, {
      cause,
    })
  }
}
