import type { ReactNode } from 'react'
import { useSession } from './session/context.ts'
import { useStore } from './session/store.ts'

interface ToolProps {
  readonly label: string
  readonly title: string
  /** It is enabled anyway while a field holds typing, as that goes into the file before the click is handled. */
  readonly isEnabled?: boolean
  readonly isPrimary?: boolean
  onClick(): void
}

export function Tool({ label, title, isEnabled = true, isPrimary, onClick }: ToolProps) {
  const typing = useStore(useSession().session.typing.pending)
  return (
    <button
      type="button"
      className={isPrimary ? 'primary' : undefined}
      title={title}
      disabled={!isEnabled && !typing}
      onClick={() => onClick()}
    >
      {label}
    </button>
  )
}

interface Props {
  readonly files: ReactNode
  readonly showsText: boolean
  onShowText(shows: boolean): void
}

export function Toolbar({ files, showsText, onShowText }: Props) {
  const { session, outline, isParsed, canUndo, canRedo } = useSession()
  return (
    <div className="toolbar" role="toolbar" aria-label="Editor">
      {files}
      <hr />
      <Tool label="Undo" title="Ctrl+Z" onClick={() => session.step('undo')} isEnabled={canUndo} />
      <Tool label="Redo" title="Ctrl+Shift+Z" onClick={() => session.step('redo')} isEnabled={canRedo} />
      <hr />
      <Tool
        label="Add state"
        title="Add a state at the top level"
        onClick={() => session.addState(outline.root)}
        isEnabled={isParsed}
      />
      <select
        aria-label="Find a state"
        value=""
        onChange={({ target }) => session.select(outline.byPath.get(target.value) ?? outline.root)}
      >
        <option value="">Find…</option>
        {outline.states.slice(1).map(({ path }) => (
          <option key={path} value={path}>
            {path}
          </option>
        ))}
      </select>
      <label>
        <input type="checkbox" checked={showsText} onChange={({ target }) => onShowText(target.checked)} />
        Text
      </label>
    </div>
  )
}
