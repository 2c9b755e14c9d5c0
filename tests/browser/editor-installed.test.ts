// The editor as a game's author gets it: from the packed package, beside the game running under Vite.
import { execFile, spawn } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { button, enter, field, problems } from './editor-page.ts'
import { launchChromium } from './harness.ts'

const ROOT = join(import.meta.dirname, '../..')
const env = { ...process.env, NODE_ENV: undefined, NO_COLOR: '1' }
const npm = (cwd: string, ...args: string[]) => promisify(execFile)('npm', args, { cwd, env })

async function installGame(): Promise<string> {
  const scratch = mkdtempSync(join(tmpdir(), 'bitstate-game-'))
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true }))
  const game = join(scratch, 'examples/tower-defence')
  const filter = (path: string) => !/(node_modules|package-lock\.json)$/.test(path)
  cpSync(join(ROOT, 'examples/tower-defence'), game, { recursive: true, filter })
  await npm(ROOT, 'pack', '--pack-destination', scratch)
  await npm(game, 'install', '--prefer-offline', '--no-audit', '--no-fund')
  return game
}

/** Runs one of the game's commands until the test ends, and gives the address that it prints. */
function addressOf(cwd: string, command: string): Promise<string> {
  const [name, ...args] = command.split(' ')
  const child = spawn(join(cwd, 'node_modules/.bin', name), args, { cwd, env })
  onTestFinished(() => void child.kill())
  let output = ''
  return new Promise((resolve, reject) => {
    child.stderr.on('data', (chunk) => (output += chunk))
    child.stdout.on('data', (chunk) => {
      output += chunk
      const address = /http:\/\/127\.0\.0\.1:\d+\//.exec(output)?.[0]
      if (address) resolve(address)
    })
    child.on('exit', () => reject(new Error(output)))
  })
}

test('a designer edits the tower defence’s castle, saves, and the running game changes', {
  timeout: 900_000,
}, async () => {
  const folder = await installGame()
  const read = (path: string) => readFileSync(join(folder, path), 'utf8')
  expect(
    ['react', 'codemirror', '@xyflow'].filter((name) => existsSync(join(folder, 'node_modules', name))),
  ).toEqual([])
  const original = read('src/sim/castle.yaml')
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const [game, editor] = [await browser.newPage(), await browser.newPage()]
  const errors: Error[] = []
  for (const page of [game, editor])
    page.on('pageerror', (error) => errors.push(error)).setDefaultTimeout(120_000)

  await game.goto(await addressOf(folder, 'vite --host 127.0.0.1 --port 0'))
  await game.getByText('Lives 20').waitFor()
  await game.evaluate('globalThis.isSamePage = true')
  const address = await addressOf(folder, `${JSON.parse(read('package.json')).scripts.edit} --port 0`)
  expect(await (await fetch(`${address}licences.txt`)).text()).toMatch(
    /elkjs.*Eclipse Public.*## react .*Baag/s,
  )

  await editor.goto(address)
  await editor.locator('.caption', { hasText: 'Castle.lives <= 0' }).click()
  expect(await field(editor, 'Guard').innerText()).toContain('hasWavesLeft')
  expect(await field(editor, 'Do: add').innerText()).toContain('nextWave')
  await enter(editor, 'Guard: expression', 'Castle.livse <= 20')
  expect(await problems(editor)).toContain('Did you mean "lives"?')
  await field(editor, 'Guard: expression').fill('Castle.lives <= 20')
  expect(await game.getByText('The castle has fallen').count()).toBe(0)
  await button(editor, 'Save').click()

  await game.getByText('The castle has fallen').waitFor()
  expect(await game.evaluate('isSamePage')).toBe(true)
  expect(read('src/sim/castle.yaml')).toBe(original.replace('lives <= 0', 'lives <= 20'))
  expect(await problems(editor)).toContain('The preview is running this version.')
  expect(errors).toEqual([])
  if (process.env.SCREENSHOTS)
    await editor.screenshot({ path: join(process.env.SCREENSHOTS, 'editor-castle.png') })
})
