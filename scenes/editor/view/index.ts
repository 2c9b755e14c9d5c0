import { step } from 'bitstate'
import { draftText, mountEditor, previewStandIns, Session } from 'bitstate/editor'
import { createElement } from 'react'
import type { Kit } from '../../app/kit/kit.ts'
import { fileNameOf } from '../model/drafts.ts'
import { loadGallery, textOf } from '../model/gallery.ts'
import { upgradeDrafts } from '../model/upgrades.ts'
import { FIRST_OPENED, Files } from './files.tsx'
import { previewScene } from './preview/scene.ts'

export async function mount(kit: Kit): Promise<void> {
  upgradeDrafts()
  const gallery = await loadGallery()
  const key = kit.params.get('open') ?? FIRST_OPENED
  const open = gallery.find((entry) => entry.key === key)
  if (!open && draftText(key) === undefined) {
    const keys = gallery.map((entry) => entry.key).join(', ')
    throw new Error(`There is no machine “${key}”, and this browser has no draft of it. Try ${keys}.`)
  }
  const { loop, seed } = kit
  const preview = open
    ? await previewScene(kit, open, gallery)
    : previewStandIns({ loop, seed, step, bindings: { file: fileNameOf(key), standIns: true } })
  const original = open && textOf(open)
  const session = new Session(key, original ?? '', preview)
  kit.defer(mountEditor(session, kit.main, createElement(Files, { kit, gallery, original })))
}
