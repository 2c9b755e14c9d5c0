import { type Session, Tool, useSession, useStore } from 'bitstate/editor'
import type { DiskFile } from '../protocol.ts'
import type { App } from './app.ts'
import { baseOf, isUnsaved } from './disk.ts'

function Standing({ session, file }: { session: Session; file: DiskFile }) {
  useStore(session.status)
  if (file.text === null) return <p className="error">{file.problem}</p>
  if (!isUnsaved(file)) return <p>Saved</p>
  return (
    <p className="warning">{file.text === baseOf(file) ? 'Not saved' : 'Not saved, and changed on disk'}</p>
  )
}

export function Header({ app }: { app: App }) {
  useStore(app.disk.files)
  const trouble = useStore(app.disk.trouble)
  const opened = useStore(app.opened)
  const { file } = app
  return (
    <>
      <h1>{opened?.name ?? 'These folders hold no machine file that can be read'}</h1>
      {!opened && app.disk.files.value.map(({ name, problem }) => <p key={name}>{problem}</p>)}
      {!opened && (
        <button type="button" className="primary" onClick={() => app.create()}>
          New
        </button>
      )}
      {trouble && <p className="error">{trouble}</p>}
      {opened && file && <Standing session={opened.session} file={file} />}
      <a href="licences.txt" target="_blank" rel="noreferrer">
        Licences
      </a>
    </>
  )
}

/** The toolbar's controls for files. */
export function Files({ app }: { app: App }) {
  const { session, text } = useSession()
  const files = useStore(app.disk.files)
  useStore(app.opened)
  const { file } = app
  const isChanged = file !== undefined && text !== file.text
  return (
    <>
      <select aria-label="Machine" value={file?.name} onChange={({ target }) => app.open(target.value)}>
        {files.map((each) => (
          <option key={each.name} value={each.name}>
            {each.name + (isUnsaved(each) ? ' •' : '')}
          </option>
        ))}
      </select>
      {app.project.folders.length > 0 && (
        <Tool label="New" title="Make a machine file" onClick={() => app.create()} />
      )}
      <Tool label="Save" title="Write the file (Ctrl+S)" isPrimary={isChanged} onClick={() => app.save()} />
      <Tool
        label="Revert"
        title="Go back to the file as it is on disk"
        isEnabled={isChanged}
        onClick={() => file && app.disk.load(session, file)}
      />
    </>
  )
}

export function Transport({ app }: { app: App }) {
  const { loop } = app
  const isPaused = useStore(loop.isPaused)
  return (
    <div className="transport">
      <button type="button" onClick={() => loop.isPaused.set(!isPaused)}>
        {isPaused ? 'Play' : 'Pause'}
      </button>
      <button type="button" title="One tick" onClick={() => loop.step()}>
        Step
      </button>
      <button type="button" title="Start the stand-ins afresh" onClick={() => app.open(app.file?.name ?? '')}>
        Restart
      </button>
    </div>
  )
}
