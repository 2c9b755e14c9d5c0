// Opening, importing and exporting. The address names the open file, so Restart, Back and a new seed keep it.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { checkMachine } from 'bitstate/authoring'
import { element } from '../../app/dom.ts'
import type { Kit } from '../../app/kit/kit.ts'
import { freeName } from '../model/edits.ts'
import { type GalleryMachine, homeOf } from '../model/gallery.ts'
import { nameEverything } from '../model/named.ts'
import { dropDraft, FILE, listFiles, openDraft, saveDraft } from './drafts.ts'
import type { Session } from './session.ts'
import { EXTENSIONS, replacement } from './text.ts'

export const FIRST_OPENED = 'hunters/hunter'
const MOST_BYTES = 4 * 1024 * 1024
const BLANK = 'bitstate: machine/1\nid: untitled\ninitial: idle\nstates:\n  idle: {}\n'

export function createFiles(kit: Kit, session: Session, gallery: readonly GalleryMachine[]) {
  function open(key: string): void {
    const href = `?${new URLSearchParams({ scene: 'editor', open: key, seed: kit.seed })}`
    const link = kit.panel.appendChild(element('a', { href }))
    link.click()
    link.remove()
  }

  /** What was there before is one Undo away. */
  function openWith(key: string, text: string, original = text): void {
    if (key === session.key) {
      session.change(() => text)
      return
    }
    const state = openDraft(key, original, EXTENSIONS)
    saveDraft(key, state.update(replacement(state, text)).state)
    open(key)
  }

  return {
    gallery,
    open,
    create(): void {
      const stems = listFiles().map((key) => key.replace(/\.yaml$/, ''))
      openWith(`${freeName(`${FILE}untitled`, stems)}.yaml`, BLANK)
    },
    close(): void {
      if (!confirm('Close this file? Changes that you have not exported will be lost.')) return
      dropDraft(session.key)
      open(FIRST_OPENED)
    },
    async import(file: File): Promise<void> {
      const refuse = (why: string) => session.refuse(`${file.name} was not opened: ${why}`)
      if (file.size > MOST_BYTES) return refuse('it is over 4 MB.')
      const bytes = await file.arrayBuffer().catch(() => undefined)
      if (!bytes) return refuse('it could not be read.')
      const text = legacyHookDecode(bytes).replace(/\r\n?/g, '\n')
      // A file with mistakes opens, to be mended. One whose bytes are not text would be damaged by an export.
      if (/[\0\uFFFD]/.test(text)) return refuse('it is not UTF-8 text. Save it as UTF-8.')
      // Two scenes may each have a machine of that id, and the open one comes first.
      const nearest = gallery.toSorted(
        (a, b) => Number(b.key === session.key) - Number(a.key === session.key),
      )
      const home = homeOf(text, nearest)
      if (!home) return openWith(FILE + file.name, text)
      const { key, machine, headless } = home
      openWith(key, text, nameEverything(machine, headless.implementations?.[machine.id]).text)
    },
    export(): void {
      const { key, text } = session
      const isJson = /^\s*\{\s*"/.test(text) && checkMachine(text, { standIns: true }).config !== null
      const stem = key.slice(key.indexOf('/') + 1)
      const download = key.startsWith(FILE) ? stem : `${stem}.${isJson ? 'json' : 'yaml'}`
      const href = URL.createObjectURL(new Blob([text]))
      element('a', { href, download }).click()
      URL.revokeObjectURL(href)
    },
  }
}

export type Files = ReturnType<typeof createFiles>
