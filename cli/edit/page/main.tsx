// The page of `bitstate edit`.
import { mountEditor } from 'bitstate/editor'
import { createRoot } from 'react-dom/client'
import { App } from './app.ts'
import { Files, Header, Transport } from './controls.tsx'
import { isUnsaved, readProject } from './disk.ts'

/** How often the files are read again while the page is visible. */
const REFRESH_MS = 1500

const part = (selector: string) => document.querySelector(`main > ${selector}`) as HTMLElement
const app: App = new App(await readProject(), (session) =>
  mountEditor(session, part('.main'), <Files app={app} />),
)
await app.disk.refresh()
createRoot(part('header')).render(<Header app={app} />)
createRoot(part('.footer')).render(<Transport app={app} />)

async function keepReading(): Promise<void> {
  if (!document.hidden) await app.disk.refresh()
  setTimeout(keepReading, REFRESH_MS)
}
setTimeout(keepReading, REFRESH_MS)
addEventListener('focus', () => app.disk.refresh())

addEventListener('keydown', (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 's') return
  event.preventDefault()
  app.save()
})
addEventListener('beforeunload', (event) => {
  app.opened.value?.session.typing.finish()
  if (app.disk.files.value.some(isUnsaved)) event.preventDefault()
})
