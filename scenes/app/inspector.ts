import { element } from './dom.ts'
import { icon } from './icons.ts'
import type { Kit } from './kit/kit.ts'

/** Mounts an inspector for `kit.loop.world` in `dock`, and gives the function that removes it. */
type OpenInspector = (kit: Kit, dock: HTMLElement) => Promise<() => void>

/** The app shows the button and takes the key only when this is set. */
const openInspector: OpenInspector | undefined = undefined

/** Gives a scene that runs a world its Inspect button and the I key. */
export function addInspectorButton(
  kit: Kit,
  page: HTMLElement,
  header: HTMLElement,
  open = openInspector,
): void {
  if (!open || !kit.loop.world) return
  const dock = element('div', { className: 'dock', hidden: true })
  const button = element(
    'button',
    { title: 'Inspector (I)', ariaLabel: 'Inspect', ariaPressed: 'false' },
    icon('inspect'),
    element('span', {}, 'Inspect'),
  )
  let close: (() => void) | undefined
  /** Counts requests, so that an inspector that arrives after a later one is removed again. */
  let latest = 0

  const setOpen = async (isOpen: boolean) => {
    const request = ++latest
    close?.()
    close = undefined
    dock.hidden = !isOpen
    button.ariaPressed = String(isOpen)
    if (!isOpen) return
    try {
      const remove = await open(kit, dock)
      if (request === latest) close = remove
      else remove()
    } catch (error) {
      setOpen(false)
      kit.showError('Could not open the inspector', error instanceof Error ? error.message : String(error))
    }
  }
  const toggle = () => setOpen(Boolean(dock.hidden))

  button.onclick = toggle
  kit.onKey('i', toggle)
  kit.loop.onWorld(() => setOpen(!dock.hidden))
  kit.defer(() => setOpen(false))
  header.lastElementChild?.before(button)
  page.append(dock)
}
