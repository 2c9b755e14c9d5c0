// Which draft is which. A draft's key is `scene/id` for a gallery machine, or `file/` and a name for any other.
import { checkMachine } from 'bitstate/authoring'
import { draftText, freeName, listDrafts } from 'bitstate/editor'
import type { GalleryMachine } from './gallery.ts'

const FILE = 'file/'
/** The wiring scene keeps its draft in the same storage. */
const WIRING = 'wiring/'

/** The drafts that belong to no scene, those of machines that the gallery no longer has included. */
export const listOwnFiles = (gallery: readonly GalleryMachine[]): string[] =>
  listDrafts().filter((key) => !key.startsWith(WIRING) && !gallery.some((entry) => entry.key === key))

/** The file's name. One that was begun in the editor is called after its machine. */
export function fileNameOf(key: string, text = draftText(key) ?? ''): string {
  const name = key.slice(key.indexOf('/') + 1)
  if (!key.startsWith(FILE)) return `${name}.${/^\s*\{\s*"/.test(text) ? 'json' : 'yaml'}`
  if (!/^untitled\d*\.yaml$/.test(name)) return name
  const id = checkMachine(text, { standIns: true }).config?.id
  return typeof id === 'string' && id !== '' ? `${id}.yaml` : name
}

/** The key for a file of this name. A draft that holds anything but `text` is left alone, and a number is added. */
export function keyFor(name: string, text?: string): string {
  const [, stem, extension] = /^(.+?)(\.\w+|)$/s.exec(name) ?? []
  const taken = listDrafts().filter((key) => key.endsWith(extension) && draftText(key) !== text)
  const stems = taken.map((key) => key.slice(0, key.length - extension.length))
  return freeName(FILE + stem, stems) + extension
}
