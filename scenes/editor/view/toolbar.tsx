import { useRef } from 'react'
import { FILE, listFiles } from './drafts.ts'
import type { Files } from './files.ts'
import { useSession } from './session.ts'

interface Props {
  readonly files: Files
  readonly showsText: boolean
  onShowText(shows: boolean): void
}

export function Toolbar({ files, showsText, onShowText }: Props) {
  const { session, text, outline, isParsed, canUndo, canRedo } = useSession()
  const { original } = session.preview
  const picker = useRef<HTMLInputElement>(null)
  const button = (label: string, title: string, onClick: () => void, isEnabled = true) => (
    <button type="button" title={title} onClick={onClick} disabled={!isEnabled}>
      {label}
    </button>
  )
  const titles = [...new Set(files.gallery.map(({ title }) => title))]
  const ownFiles = listFiles()

  return (
    <div className="toolbar" role="toolbar" aria-label="Editor">
      <select aria-label="Machine" value={session.key} onChange={({ target }) => files.open(target.value)}>
        {titles.map((title) => (
          <optgroup key={title} label={title}>
            {files.gallery
              .filter((entry) => entry.title === title)
              .map(({ key, scene, machine }) => (
                <option key={key} value={key}>{`${scene} / ${machine.id}`}</option>
              ))}
          </optgroup>
        ))}
        {ownFiles.length > 0 && (
          <optgroup label="Your files">
            {ownFiles.map((key) => (
              <option key={key} value={key}>
                {key.slice(FILE.length)}
              </option>
            ))}
          </optgroup>
        )}
      </select>
      {button('New', 'Start a machine of your own', files.create)}
      {button('Import', 'Open a YAML or JSON file', () => picker.current?.click())}
      {button('Export', 'Download the text', files.export)}
      {original === undefined
        ? button('Close', 'Forget this file', files.close)
        : button(
            'Revert',
            'Go back to the scene’s own machine',
            () => session.change(() => original),
            text !== original,
          )}
      <hr />
      {button('Undo', 'Ctrl+Z', () => session.step('undo'), canUndo)}
      {button('Redo', 'Ctrl+Shift+Z', () => session.step('redo'), canRedo)}
      <hr />
      {button('Add state', 'Add a state at the top level', () => session.addState(outline.root), isParsed)}
      <select
        aria-label="Find a state"
        value=""
        onChange={({ target }) => session.select({ state: target.value })}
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
      <input
        type="file"
        accept=".yaml,.yml,.json"
        hidden
        ref={picker}
        onChange={({ target }) => {
          const file = target.files?.[0]
          if (file) files.import(file)
          target.value = ''
        }}
      />
    </div>
  )
}
