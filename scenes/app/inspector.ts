import type { InspectorOptions } from 'bitstate/inspector'
import type { Headless } from '../common/sim/headless.ts'
import { element } from './dom.ts'
import { icon } from './icons.ts'
import type { Kit } from './kit/kit.ts'

const SIMS = import.meta.glob<{ headless?: Headless }>('../*/sim/index.ts')
const extraOptions = new WeakMap<Kit, InspectorOptions>()
const openers = new WeakMap<Kit, () => void>()
const inspected = new WeakSet<Kit>()

export const isInspected = (kit: Kit): boolean => inspected.has(kit)

/** Tells the inspector what only the scene knows, such as its recording. Call it before `kit.run`. */
export function inspectWith(kit: Kit, options: InspectorOptions, beforeOpen?: () => void): void {
  if (beforeOpen) openers.set(kit, beforeOpen)
  extraOptions.set(kit, options)
}

/** Fetches the inspector. Gives the function that mounts it in `dock`, which gives the one that removes it. */
async function loadInspector(kit: Kit, scene: string | undefined, dock: HTMLElement) {
  const [{ mountInspector }, sim] = await Promise.all([
    import('bitstate/inspector'),
    SIMS[`../${scene}/sim/index.ts`]?.(),
  ])
  return () => {
    const { loop, selection } = kit
    if (!loop.world) return undefined
    const inspector = mountInspector(loop.world, {
      container: dock,
      loop,
      nameOf: sim?.headless?.nameOf,
      onSelect: selection.select,
      ...extraOptions.get(kit),
    })
    inspector.select(selection.eid)
    const stopListening = selection.onChange(inspector.select)
    return () => {
      stopListening()
      inspector.remove()
    }
  }
}

/** Gives a scene that runs a world its Inspect button and the I key. */
export function addInspectorButton(kit: Kit, page: HTMLElement, header: HTMLElement): void {
  if (!kit.loop.world) return
  const dock = element('div', { className: 'dock', hidden: true })
  const button = element(
    'button',
    { title: 'Inspector (I)', ariaLabel: 'Inspect', ariaPressed: 'false' },
    icon('inspect'),
    element('span', {}, 'Inspect'),
  )
  let close: (() => void) | undefined
  /** Counts requests, so that one that a later one has overtaken mounts nothing. */
  let latest = 0

  const setOpen = async (isOpen: boolean) => {
    const request = ++latest
    close?.()
    close = undefined
    dock.hidden = !isOpen
    button.ariaPressed = String(isOpen)
    inspected.delete(kit)
    if (!isOpen) return
    inspected.add(kit)
    openers.get(kit)?.()
    try {
      const mount = await loadInspector(kit, page.dataset.scene, dock)
      if (request === latest) close = mount()
    } catch (error) {
      setOpen(false)
      kit.showError('Could not open the inspector', error instanceof Error ? error.message : String(error))
    }
  }
  const toggle = () => setOpen(Boolean(dock.hidden))

  button.onclick = toggle
  kit.onKey('i', toggle)
  kit.loop.on('run', () => setOpen(!dock.hidden))
  kit.defer(() => setOpen(false))
  header.lastElementChild?.before(button)
  page.append(dock)
}
