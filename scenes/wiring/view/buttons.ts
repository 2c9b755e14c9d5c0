import { decodeFile, MAX_FILE_BYTES } from 'bitstate/authoring'
import { stepOf } from 'bitstate/editor'
import { saveFile } from '../../app/files.ts'
import type { Kit } from '../../app/kit/kit.ts'
import type { Workbench } from './workbench.ts'

const WIRING_FILE = { mostBytes: MAX_FILE_BYTES, accept: '.yaml,.yml,.json' }

/** Adds the buttons and keys for the draft's history and its file. Gives the function that refreshes them. */
export function addWiringButtons(kit: Kit, bench: Workbench): () => void {
  const { draft } = bench
  const undo = kit.button('Undo', () => bench.step('undo'))
  const redo = kit.button('Redo', () => bench.step('redo'))
  const revert = kit.button('Revert', () => bench.revert())
  kit.button('Import', () =>
    kit.pickFile(WIRING_FILE, (name, bytes) =>
      bench.open(decodeFile(bytes, name), name, `Imported ${name}.`),
    ),
  )
  kit.button('Export', () =>
    saveFile(`courtyard.wiring.${/^\s*\{\s*"/.test(draft.text) ? 'json' : 'yaml'}`, draft.text),
  )

  function onKeyDown(event: KeyboardEvent): void {
    const step = stepOf(event)
    if (!step || event.composedPath()[0] instanceof HTMLInputElement) return
    event.preventDefault()
    bench.step(step)
  }
  addEventListener('keydown', onKeyDown)
  kit.defer(() => removeEventListener('keydown', onKeyDown))

  return () => {
    undo.disabled = !draft.can('undo')
    redo.disabled = !draft.can('redo')
    revert.disabled = !bench.isChanged
  }
}
