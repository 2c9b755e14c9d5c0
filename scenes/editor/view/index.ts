import { createElement } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { element } from '../../app/dom.ts'
import type { Kit } from '../../app/kit/kit.ts'
import { loadGallery } from '../model/gallery.ts'
import { draftText, FILE } from './drafts.ts'
import { createFiles, FIRST_OPENED } from './files.ts'
import { previewScene } from './preview/scene.ts'
import { previewStandIns } from './preview/stand-ins.tsx'
import { Session, selectedIn, selectionOf } from './session.ts'
import { Workbench } from './workbench.tsx'
import '@xyflow/react/dist/base.css'
import './layout.css'
import './diagram/diagram.css'
import './forms/forms.css'

export async function mount(kit: Kit): Promise<void> {
  const gallery = await loadGallery()
  const key = kit.params.get('open') ?? FIRST_OPENED
  const open = gallery.find((entry) => entry.key === key)
  if (!open && !key.startsWith(FILE)) {
    throw new Error(`There is no machine “${key}”. Try ${gallery.map((entry) => entry.key).join(', ')}.`)
  }
  if (!open && draftText(key) === undefined) {
    throw new Error(
      `This browser has no draft of “${key.slice(FILE.length)}”. Import the file in the editor.`,
    )
  }
  const preview = open ? await previewScene(kit, open, gallery) : previewStandIns(kit, key.slice(FILE.length))
  const session = new Session(key, preview)
  kit.defer(() => session.destroy())

  function removeSelected(): void {
    const status = session.status.value
    const chosen = selectedIn(status)
    if ('to' in status.selection) session.select(selectionOf(chosen))
    else session.remove(chosen)
  }
  kit.onKey('Delete', removeSelected)
  kit.onKey('Backspace', removeSelected)

  const holder = element('div', { className: 'editor' })
  kit.main.before(holder)
  const root = createRoot(holder)
  kit.defer(() => {
    // React keeps its last root, and in it the render before the last. Neither may lead to the world.
    flushSync(() => root.render(null))
    root.unmount()
    holder.remove()
  })
  root.render(
    createElement(Workbench, { session, files: createFiles(kit, session, gallery), stage: kit.main }),
  )
}
