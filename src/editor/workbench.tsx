import { ReactFlowProvider } from '@xyflow/react'
import { type ReactNode, useCallback, useEffect, useState } from 'react'
import { createPortal } from 'react-dom'
import { Diagram } from './diagram/diagram.tsx'
import { Properties } from './forms/properties.tsx'
import { Problems } from './problems.tsx'
import { SessionContext } from './session/context.ts'
import type { Session } from './session/session.ts'
import { Toolbar } from './toolbar.tsx'

interface Props {
  readonly session: Session
  readonly stage: HTMLElement
  readonly files: ReactNode
}

/** The editor's panels. The preview and its controls are the host's, and share the grid in layout.css. */
export function Workbench({ session, files, stage }: Props) {
  const [showsText, setShowsText] = useState(true)
  const [tab, setTab] = useState('Selected')
  const { picture } = session.preview
  const holdText = useCallback((holder: HTMLElement | null) => holder?.append(session.view.dom), [session])
  useEffect(() => {
    let { visit } = session.status.value
    return session.status.subscribe(() => {
      if (visit !== session.status.value.visit) setTab('Selected')
      visit = session.status.value.visit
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
