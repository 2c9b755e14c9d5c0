import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs'
import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { createEditorServer, listen } from '../../cli/edit/server.ts'
import { Workspace } from '../../cli/edit/workspace.ts'
import { createGame, serve } from './serve.ts'

const DOOR = 'id: door\ninitial: shut\nstates:\n  shut: {}\n'
const EDITED = DOOR.replaceAll('shut', 'open')

async function start(more = {}, paths = ['ai']) {
  const game = createGame({
    'page/index.html': 'the page',
    'ai/door.yaml': DOOR,
    'outside.yaml': DOOR,
    ...more,
  })
  const { server, port } = await serve('page', paths)
  const call = (method, path, headers = {}, body = undefined) =>
    new Promise((resolve, reject) =>
      request({ host: '127.0.0.1', port, method, path, headers }, async (response) =>
        resolve({ status: response.statusCode, body: await text(response) }),
      )
        .on('error', reject)
        .end(body),
    )
  const save = async (name, base = DOOR, headers = {}) =>
    (await call('PUT', '/api/files', headers, JSON.stringify({ name, text: EDITED, base }))).status
  const list = async () => JSON.parse((await call('GET', '/api/files')).body)
  return { ...game, server, port, call, save, list }
}

test('a folder’s machine files are listed, broken ones too, and nothing else', async () => {
  const { list } = await start({
    'ai/deep/guard.json': '{ "id": "guard", "states": {} }',
    'ai/broken.yml': 'states: [',
    'ai/latin.yaml': Buffer.from('# caf\xe9\nstates: {}\n', 'latin1'),
    'ai/package.json': '{ "name": "game" }',
    'ai/look.yaml': 'bitstate: tree/1\nroot: { action: look }\n',
    'ai/node_modules/door.yaml': DOOR,
  })
  expect(await list()).toMatchObject([
    { name: 'ai/broken.yml', text: 'states: [' },
    { name: 'ai/deep/guard.json' },
    { name: 'ai/door.yaml', text: DOOR },
    { name: 'ai/latin.yaml', text: null, problem: expect.stringContaining('not UTF-8') },
  ])
})

test('a save keeps the file’s line ends and byte order mark, and leaves nothing beside it', async () => {
  const asOnWindows = (plain) => `\uFEFF${plain.replaceAll('\n', '\r\n')}`
  const { save, read } = await start({ 'ai/door.yaml': asOnWindows(DOOR) })
  expect(await save('ai/door.yaml')).toBe(200)
  expect(read('ai/door.yaml')).toBe(asOnWindows(EDITED))
  expect(readdirSync('ai')).toEqual(['door.yaml'])
})

test('a file that changed or went meanwhile is left alone, and of two saves at once only one is made', async () => {
  const { save, read, write } = await start({ 'ai/gone.yaml': DOOR })
  expect((await Promise.all([save('ai/door.yaml'), save('ai/door.yaml')])).sort()).toEqual([200, 409])
  write('ai/door.yaml', `${DOOR}# theirs\n`)
  expect([await save('ai/door.yaml'), await save('ai/door.yaml', null)]).toEqual([409, 409])
  expect(read('ai/door.yaml')).toContain('# theirs')
  rmSync('ai/gone.yaml')
  expect([await save('ai/gone.yaml'), existsSync('ai/gone.yaml')]).toEqual([409, false])
  expect([await save('ai/gone.yaml', null), read('ai/gone.yaml')]).toEqual([200, EDITED])
})

test('nothing outside the named paths is read or written, through a link either', async () => {
  const { save, read, list, call, folder } = await start({ 'ai/package.json': '{}', 'one.yaml': DOOR }, [
    'ai',
    'one.yaml',
  ])
  symlinkSync('../outside.yaml', 'ai/link.yaml')
  symlinkSync('../new.yaml', 'ai/dangling.yaml')
  symlinkSync('..', 'ai/up')
  expect((await list()).map(({ name }) => name)).toEqual(['ai/door.yaml', 'one.yaml'])
  for (const name of [
    'outside.yaml',
    'ai/../outside.yaml',
    `${folder}/outside.yaml`,
    'ai/link.yaml',
    'ai/up/outside.yaml',
  ])
    expect(await save(name), name).toBe(403)
  for (const name of ['new.yaml', 'ai/dangling.yaml', 'ai/up/new.yaml', 'ai/main.ts', 'ai/.hidden.yaml'])
    expect(await save(name, null), name).toBe(403)
  expect(await save('ai/package.json', '{}')).toBe(403)
  expect((await call('GET', '/../outside.yaml')).status).toBe(404)

  rmSync('one.yaml')
  symlinkSync('outside.yaml', 'one.yaml')
  expect([(await list())[1].text, await save('one.yaml')]).toEqual([null, 403])
  expect([read('outside.yaml'), existsSync('new.yaml')]).toEqual([DOOR, false])
})

test('it listens on loopback, and refuses what another site makes a browser send', async () => {
  const { server, port, call, save, read } = await start()
  expect(server.address().address).toBe('127.0.0.1')
  const foreign = [
    { origin: 'https://game.example' },
    { origin: 'null' },
    { origin: `http://127.0.0.1:${port + 1}` },
    { host: `game.example:${port}` },
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
  ]
  for (const headers of foreign) {
    const statuses = [
      (await call('GET', '/api/files', headers)).status,
      await save('ai/door.yaml', DOOR, headers),
    ]
    expect(statuses, JSON.stringify(headers)).toEqual([403, 403])
  }
  expect(read('ai/door.yaml')).toBe(DOOR)
  expect(await call('GET', '/?open=x', { host: `localhost:${port}` })).toEqual({
    status: 200,
    body: 'the page',
  })
  expect((await call('PUT', '/api/files', {}, '{ "name": 3')).status).toBe(400)
})

test('a path that cannot be edited, or a port that is taken, is refused by name', async () => {
  const { port } = await start({ 'look.yaml': 'bitstate: tree/1\n' })
  expect(() => new Workspace(['nowhere.yaml'])).toThrow('cannot read nowhere.yaml: no such file')
  expect(() => new Workspace(['look.yaml'])).toThrow('look.yaml is a tree file')
  const second = createEditorServer('page', new Workspace(['ai']), undefined)
  await expect(listen(second, [port])).rejects.toThrow(
    `cannot listen on port ${port}: address already in use`,
  )
  expect(await listen(second, [port, 0])).not.toBe(port)
  second.close()
})
