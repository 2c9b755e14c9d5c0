import { writeWiring } from 'bitstate/authoring'
import { element } from '../../app/dom.ts'
import type { Kit } from '../../app/kit/kit.ts'
import type { Workbench } from './workbench.ts'

/** Enough of a file for `loadWiring` to see that it is too long. */
const MOST_BYTES_READ = 8_000_000

export function addFileButtons(kit: Kit, bench: Workbench): void {
  const input = element('input', { type: 'file', accept: '.yaml,.yml,.json', hidden: true })
  input.onchange = async () => {
    const [file] = input.files ?? []
    if (!file) return
    try {
      bench.open(new Uint8Array(await file.slice(0, MOST_BYTES_READ).arrayBuffer()), file.name)
    } catch (error) {
      kit.showError(`Could not import “${file.name}”`, (error as Error).message)
    }
    // A mended file has the same name, which would not count as a change.
    input.value = ''
  }
  let url = ''
  kit.defer(() => URL.revokeObjectURL(url))
  kit.button('Import', () => input.click())
  kit.button('Export', () => {
    URL.revokeObjectURL(url)
    url = URL.createObjectURL(new Blob([writeWiring(bench.wiring)]))
    element('a', { href: url, download: 'courtyard.wiring.yaml' }).click()
  })
  kit.panel.append(input)
}
