import { ReactFlowProvider } from '@xyflow/react'
import { useCallback, useEffect, useState } from 'react'
import { createPortal } from 'react-dom'
import { Diagram } from './diagram/diagram.tsx'
import type { Files } from './files.ts'
import { Properties } from './forms/properties.tsx'
import { Problems } from './problems.tsx'
import { type Session, SessionContext } from './session.ts'
import { Toolbar } from './toolbar.tsx'

/** Undo and redo from anywhere but a field, which has its own. The text editor takes its keys before this. */
function listenForUndo(session: Session): () => void {
  function onKeyDown(event: KeyboardEvent): void {
    const key = event.key.toLowerCase()
    const isInField = event.target instanceof Element && event.target.matches('input:not([type=checkbox])')
    if (event.defaultPrevented || isInField || !(event.ctrlKey || event.metaKey)) return
    if (key !== 'z' && key !== 'y') return
    event.preventDefault()
    session.step(key === 'y' || event.shiftKey ? 'redo' : 'undo')
  }
  addEventListener('keydown', onKeyDown)
  return () => removeEventListener('keydown', onKeyDown)
}

/** The editor's panels. The preview and the scene's own controls are the app's, and share the grid in layout.css. */
export function Workbench({ session, files, stage }: { session: Session; files: Files; stage: HTMLElement }) {
  const [showsText, setShowsText] = useState(true)
  const [tab, setTab] = useState('Selected')
  const { picture } = session.preview
  const holdText = useCallback((holder: HTMLElement | null) => holder?.append(session.view.dom), [session])
  useEffect(() => listenForUndo(session), [session])
  useEffect(() => {
    let { selection } = session.status.value
    return session.status.subscribe(() => {
      if (selection !== session.status.value.selection) setTab('Selected')
      selection = session.status.value.selection
    })
  }, [session])

  return (
    <SessionContext value={session}>
      <Toolbar files={files} showsText={showsText} onShowText={setShowsText} />
      <section className="yaml" aria-label="Text" hidden={!showsText} ref={holdText} />
      <section className="canvas" aria-label="Diagram">
        <ReactFlowProvider>
          <Diagram />
        </ReactFlowProvider>
        <Problems onReveal={() => setShowsText(true)} />
      </section>
      <div className="tabs" role="tablist" hidden={Boolean(picture)}>
        {['Selected', 'Scene'].map((name) => (
          <button
            type="button"
            role="tab"
            key={name}
            aria-selected={tab === name}
            onClick={() => setTab(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <section className="properties" aria-label="Selected" hidden={tab !== 'Selected'}>
        <Properties />
      </section>
      {createPortal(picture, stage)}
    </SessionContext>
  )
}
