import type { ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { listenForKeys } from './keys.ts'
import type { Session } from './session/session.ts'
import { Workbench } from './workbench.tsx'
import '@xyflow/react/dist/base.css'
import './layout.css'
import './diagram/diagram.css'
import './forms/forms.css'

/**
 * Lays the editor out round `stage`, the preview's place in the page. `files` are the host's controls for opening
 * and saving. Gives the function that takes it away and ends the session.
 */
export function mountEditor(session: Session, stage: HTMLElement, files: ReactNode): () => void {
  const holder = Object.assign(document.createElement('div'), { className: 'editor' })
  stage.before(holder)
  stage.parentElement?.classList.add('with-editor')
  const listening = new AbortController()
  session.typing.listen(listening.signal)
  listenForKeys(session, listening.signal)
  const root = createRoot(holder)
  root.render(<Workbench session={session} stage={stage} files={files} />)
  return () => {
    listening.abort()
    session.destroy()
    // React keeps its last root, and in it the render before the last. Neither may lead to the world.
    flushSync(() => root.render(null))
    root.unmount()
    holder.remove()
  }
}
