// One seed gives one checksum for a whole match in Node, Chromium and Firefox.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { build } from 'vite'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { playWholeMatch } from '../snapshot/whole-match.ts'
import { launchChromium } from './harness.ts'

const PATIENCE_MS = 300_000
const PAGE = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script type="module">
  const result = await import('/match.js').then((module) => module.playWholeMatch()).catch(String)
  fetch('/result', { method: 'POST', body: JSON.stringify(result) })
</script>`

/** Keeps Firefox off the network: it has no page to load but ours. */
const FIREFOX_PREFS = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.prefetch-next': false,
  'app.normandy.enabled': false,
  'app.update.auto': false,
  'app.update.disabledForTesting': true,
  'browser.aboutwelcome.enabled': false,
  'browser.newtabpage.enabled': false,
  'browser.region.network.url': '',
  'browser.region.update.enabled': false,
  'browser.safebrowsing.blockedURIs.enabled': false,
  'browser.safebrowsing.downloads.enabled': false,
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'browser.search.update': false,
  'browser.shell.checkDefaultBrowser': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.blocklist.enabled': false,
  'extensions.getAddons.cache.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'messaging-system.rsexperimentloader.enabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'toolkit.telemetry.enabled': false,
  'toolkit.telemetry.unified': false,
  'dom.max_script_run_time': 0,
}

let script = ''
let inNode: unknown

beforeAll(async () => {
  const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url))
  const lib = { entry: path('../snapshot/whole-match.ts'), formats: ['es'] }
  const [{ output }] = await build({ root: path('../..'), logLevel: 'error', build: { write: false, lib } })
  script = output[0].code
  inNode = playWholeMatch()
  expect(inNode).toEqual({
    ticks: expect.toSatisfy((ticks) => ticks > 100_000),
    checksum: expect.any(String),
  })
}, PATIENCE_MS)

/** Serves the page on a free local port until the test ends. `result` is what it posts back. */
async function serveMatch() {
  const server = createServer()
  const result = new Promise((resolve) => {
    server.on('request', async (request, response) => {
      if (request.method === 'POST') resolve(JSON.parse(await text(request)))
      const isScript = request.url === '/match.js'
      response.writeHead(200, { 'content-type': isScript ? 'text/javascript' : 'text/html' })
      response.end(isScript ? script : PAGE)
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${server.address().port}/`, result }
}

test('Chromium ends the match on the checksum that Node does', { timeout: PATIENCE_MS }, async () => {
  const { url, result } = await serveMatch()
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  await (await browser.newPage()).goto(url, { waitUntil: 'commit' })
  expect(await result).toEqual(inNode)
})

test('Firefox ends the match on the checksum that Node does', { timeout: PATIENCE_MS }, async () => {
  const { url, result } = await serveMatch()
  const profile = mkdtempSync(join(tmpdir(), 'bitstate-firefox-'))
  const prefs = Object.entries(FIREFOX_PREFS).map(
    ([key, value]) => `user_pref("${key}", ${JSON.stringify(value)});`,
  )
  writeFileSync(join(profile, 'user.js'), prefs.join('\n'))
  // A release build honours the settings server above only with the second variable.
  const env = {
    ...process.env,
    HOME: profile,
    MOZ_REMOTE_SETTINGS_DEVTOOLS: '1',
    MOZ_CRASHREPORTER_DISABLE: '1',
  }
  const firefox = spawn('firefox-esr', ['--headless', '--no-remote', '--profile', profile, url], {
    env,
    stdio: 'ignore',
  })
  const ended = once(firefox, 'exit').then(
    ([code]) => `Firefox exited with code ${code}.`,
    () => 'This test needs `firefox-esr` on PATH. On Debian: apt-get install firefox-esr',
  )
  onTestFinished(async () => {
    firefox.kill()
    await ended
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 })
  })
  expect(await Promise.race([result, ended])).toEqual(inNode)
})
