import type { Breakpoint, Inspector, InspectorOptions } from 'bitstate/inspector'
import type { Headless } from '../common/sim/headless.ts'
import { element } from './dom.ts'
import { icon } from './icons.ts'
import type { Kit } from './kit/kit.ts'
import { messageOf } from './notice.ts'

const SIMS = import.meta.glob<{ headless?: Headless }>('../*/sim/index.ts')

const extras = new WeakMap<Kit, { options: InspectorOptions; beforeOpen?: () => void }>()
const inspected = new WeakSet<Kit>()
/** By scene name, for as long as the page lasts. */
const keptBreakpoints = new Map<string, readonly Breakpoint[]>()
/** The scene that has the inspector open. It stays open through a restart, so that its breakpoints hold. */
let openIn: string | undefined

/** Tells the inspector what only the scene knows, such as its recording. Call it before `kit.run`. */
export function inspectWith(kit: Kit, options: InspectorOptions, beforeOpen?: () => void): void {
  extras.set(kit, { options, beforeOpen })
}

export const isInspected = (kit: Kit): boolean => inspected.has(kit)

/** Fetches the inspector. Gives the function that mounts it, hidden, on the loop's present world. */
async function loadInspector(kit: Kit, scene: string, dock: HTMLElement) {
  const [{ mountInspector }, sim] = await Promise.all([
    import('bitstate/inspector'),
    SIMS[`../${scene}/sim/index.ts`]?.(),
  ])
  return () =>
    kit.loop.world &&
    mountInspector(kit.loop.world, {
      container: dock,
      hidden: true,
      loop: kit.loop,
      nameOf: sim?.headless?.nameOf,
      onSelect: kit.selection.select,
      breakpoints: keptBreakpoints.get(scene),
      ...extras.get(kit)?.options,
    })
}

/**
 * Gives a scene that runs a world its Inspect button and the I key. Closing only hides the inspector, which goes on
 * keeping history. Gives the function to call once the scene is on screen.
 */
export async function addInspector(kit: Kit, scene: string, page: HTMLElement, header: HTMLElement) {
  const dock = element('div', { className: 'dock', hidden: true })
  const button = element(
    'button',
    { title: 'Inspector (I)', ariaLabel: 'Inspect', ariaPressed: 'false' },
    icon('inspect'),
    element('span', {}, 'Inspect'),
  )
  let mount = openIn === scene ? await loadInspector(kit, scene, dock) : undefined
  let inspector: Inspector | undefined

  function setOpen(isOpen: boolean): void {
    openIn = isOpen ? scene : undefined
    dock.hidden = !isOpen
    button.ariaPressed = String(isOpen)
    if (isOpen) inspected.add(kit)
    else inspected.delete(kit)
    if (isOpen) extras.get(kit)?.beforeOpen?.()
    if (isOpen) inspector ??= mount?.()
    if (!inspector) return
    inspector.hidden = !isOpen
    inspector.select(kit.selection.eid)
    if (isOpen && kit.selection.eid !== 0) inspector.open('Why')
  }

  function remove(): void {
    if (inspector) keptBreakpoints.set(scene, inspector.breakpoints)
    inspector?.remove()
    inspector = undefined
  }

  async function toggle(): Promise<void> {
    try {
      setOpen(Boolean(dock.hidden))
      // On a phone it lies under the stage.
      if (!dock.hidden) dock.scrollIntoView({ block: 'nearest' })
      if (mount) return
      mount = await loadInspector(kit, scene, dock)
      if (dock.isConnected) setOpen(!dock.hidden)
    } catch (error) {
      setOpen(false)
      kit.showError('Could not open the inspector', messageOf(error))
    }
  }

  if (kit.loop.world) {
    button.onclick = toggle
    kit.onKey('i', toggle)
    kit.selection.onChange((eid) => inspector?.select(eid))
    kit.loop.on('change', () => inspector?.capture())
    kit.loop.on('run', () => {
      remove()
      setOpen(!dock.hidden)
    })
    kit.defer(remove)
    header.lastElementChild?.before(button)
    page.append(dock)
  }
  return () => setOpen(openIn === scene && mount !== undefined)
}
