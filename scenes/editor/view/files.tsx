// Opening, importing and exporting. The address names the open file, so Restart, Back and a new seed keep it.
import { decodeFile, MAX_FILE_BYTES } from 'bitstate/authoring'
import {
  ask,
  draftText,
  dropDraft,
  newMachine,
  StoredDraft,
  storeText,
  Tool,
  useSession,
} from 'bitstate/editor'
import { useMemo } from 'react'
import { saveFile } from '../../app/files.ts'
import type { Kit } from '../../app/kit/kit.ts'
import { fileNameOf, keyFor, listOwnFiles } from '../model/drafts.ts'
import { type GalleryMachine, namesakesOf, textOf } from '../model/gallery.ts'

export const FIRST_OPENED = 'hunters/hunter'
const MACHINE_FILE = { mostBytes: MAX_FILE_BYTES, accept: '.yaml,.yml,.json' }

interface Props {
  readonly kit: Kit
  readonly gallery: readonly GalleryMachine[]
  /** The text of the open gallery machine before any edit. */
  readonly original: string | undefined
}

export function Files({ kit, gallery, original }: Props) {
  const { session, text } = useSession()
  const open = (key: string) =>
    kit.open(`?${new URLSearchParams({ scene: 'editor', open: key, seed: kit.seed })}`)
  const titles = [...new Set(gallery.map(({ title }) => title))]
  const ownFiles = useMemo(
    () => listOwnFiles(gallery).map((key) => ({ key, name: fileNameOf(key) })),
    [gallery],
  )

  function create(): void {
    const key = keyFor('untitled.yaml')
    storeText(key, newMachine(key.replace(/^\w+\/|\.yaml$/g, '')))
    open(key)
  }

  function close(): void {
    if (!confirm('Close this file? Changes that you have not exported will be lost.')) return
    dropDraft(session.key)
    open(FIRST_OPENED)
  }

  async function importFile(name: string, bytes: Uint8Array): Promise<void> {
    // A file with mistakes opens, to be mended. One whose bytes are not text would be damaged by an export.
    const imported = decodeFile(bytes, name)
    const namesakes = namesakesOf(imported, gallery)
    const choice =
      namesakes.length === 0
        ? 0
        : await ask(
            `Where should “${name}” open?`,
            `The gallery has a machine called “${namesakes[0].machine.id}” too. In a scene, your file takes the place of that machine’s draft, which stays one Undo away.`,
            ['As a file of my own', ...namesakes.map(({ title }) => `In the scene ${title}`)],
          )
    if (choice < 0) return
    const home = namesakes[choice - 1]
    const key = home?.key ?? keyFor(name, imported)
    if (key === session.key) session.change(() => imported)
    else {
      if (home) new StoredDraft(key, textOf(home)).set(imported)
      else if (draftText(key) === undefined) storeText(key, imported)
      open(key)
    }
  }

  return (
    <>
      <select aria-label="Machine" value={session.key} onChange={({ target }) => open(target.value)}>
        {titles.map((title) => (
          <optgroup key={title} label={title}>
            {gallery
              .filter((entry) => entry.title === title)
              .map(({ key, scene, machine }) => (
                <option key={key} value={key}>{`${scene} / ${machine.id}`}</option>
              ))}
          </optgroup>
        ))}
        {ownFiles.length > 0 && (
          <optgroup label="Your files">
            {ownFiles.map(({ key, name }) => (
              <option key={key} value={key}>
                {key === session.key ? fileNameOf(key, text) : name}
              </option>
            ))}
          </optgroup>
        )}
      </select>
      <Tool label="New" title="Start a machine of your own" onClick={create} />
      <Tool
        label="Import"
        title="Open a YAML or JSON file"
        onClick={() => kit.pickFile(MACHINE_FILE, importFile)}
      />
      <Tool
        label="Export"
        title="Download the text"
        onClick={() => saveFile(fileNameOf(session.key, session.text), session.text)}
      />
      {original === undefined ? (
        <Tool label="Close" title="Forget this file" onClick={close} />
      ) : (
        <Tool
          label="Revert"
          title="Go back to the scene’s own machine"
          onClick={() => session.change(() => original)}
          isEnabled={text !== original}
        />
      )}
    </>
  )
}
