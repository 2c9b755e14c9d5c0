import { element } from './dom.ts'
import { messageOf, type Notice } from './notice.ts'

/** Long enough for a browser to have begun the download. */
const URL_LIFE_MS = 10_000

export interface FileRules {
  /** A longer file is refused unread. */
  readonly mostBytes: number
  /** As for an `<input type="file">`, such as '.yaml,.json'. */
  readonly accept?: string
}

/** Asks the viewer for a file. Whatever `use` throws is shown, and a file that it takes clears an older error. */
export type PickFile = (
  rules: FileRules,
  use: (name: string, bytes: Uint8Array) => void | Promise<void>,
) => void

export function createFilePicker(parent: HTMLElement, notice: Notice): PickFile {
  const input = parent.appendChild(element('input', { type: 'file', hidden: true }))
  return ({ mostBytes, accept = '' }, use) => {
    input.accept = accept
    // A mended file has the same name, which would not count as a change.
    input.value = ''
    input.onchange = async () => {
      const [file] = input.files ?? []
      if (!file) return
      notice.hide()
      try {
        if (file.size > mostBytes) throw new Error(`It is over ${mostBytes.toLocaleString('en')} bytes long.`)
        await use(file.name, new Uint8Array(await file.arrayBuffer()))
      } catch (error) {
        notice.show(`Could not open “${file.name}”`, messageOf(error))
      }
    }
    input.click()
  }
}

/** Hands a file to the browser's downloads. */
export function saveFile(name: string, data: BlobPart): void {
  const href = URL.createObjectURL(new Blob([data]))
  element('a', { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS)
}
