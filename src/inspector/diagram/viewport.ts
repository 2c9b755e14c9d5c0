import type { LayoutBox } from '../../diagram/index.ts'
import { html, svg } from '../dom/elements.ts'

const MIN_SCALE = 0.05
const MAX_SCALE = 3
/** A small diagram is not blown up beyond this to fill the view. */
const MAX_FIT_SCALE = 1.25
/** Below this the text cannot be read, so a large diagram opens on a part of itself. */
const LEGIBLE_SCALE = 0.62
const PART_SCALE = 0.92
/** On a phone the 11 px labels never open smaller than 10 px, which is what `PART_SCALE` gives. */
const PHONE = '(max-width: 700px), (max-height: 500px)'
const BUTTON_ZOOM = 1.4
const WHEEL_ZOOM_A_PIXEL = 0.0015
const MARGIN_PX = 10
/** A press that moves further than this is a drag, and no click. */
const DRAG_PX = 4

/** An SVG that is moved by dragging, and zoomed by the wheel or its buttons. */
export function createViewport() {
  const content = svg('g')
  const picture = svg('svg', { class: 'diagram', role: 'group', 'aria-label': 'Diagram' }, content)
  let size = { width: 1, height: 1 }
  let view = { x: 0, y: 0, scale: 1 }
  /** Until the viewer takes over, the view follows the size of the panel and what there is to see. */
  let mode: 'auto' | 'whole' | 'free' = 'auto'
  /** The size of the panel when a part was last chosen. */
  let aimedFor = ''

  function place(x: number, y: number, scale: number): void {
    view = { x, y, scale }
    const transform = `translate(${x} ${y}) scale(${scale})`
    if (content.getAttribute('transform') !== transform) content.setAttribute('transform', transform)
  }

  /** Centres a point, as far as the diagram's edges allow. */
  function centre(x: number, y: number, scale: number): void {
    const along = (at: number, length: number, room: number) =>
      length * scale <= room - 2 * MARGIN_PX
        ? (room - length * scale) / 2
        : Math.max(Math.min(room / 2 - at * scale, MARGIN_PX), room - MARGIN_PX - length * scale)
    place(along(x, size.width, picture.clientWidth), along(y, size.height, picture.clientHeight), scale)
  }

  function wholeScale(): number {
    const across = (picture.clientWidth - 2 * MARGIN_PX) / size.width
    const down = (picture.clientHeight - 2 * MARGIN_PX) / size.height
    return Math.max(Math.min(across, down, MAX_FIT_SCALE), MIN_SCALE)
  }

  function showWhole(): void {
    mode = 'whole'
    centre(0, 0, wholeScale())
  }

  function isInView({ x, y, width, height }: LayoutBox): boolean {
    const [left, top] = [view.x + x * view.scale, view.y + y * view.scale]
    const [right, bottom] = [left + width * view.scale, top + height * view.scale]
    return left >= 0 && top >= 0 && right <= picture.clientWidth && bottom <= picture.clientHeight
  }

  function zoom(factor: number, x = picture.clientWidth / 2, y = picture.clientHeight / 2): void {
    mode = 'free'
    const scale = Math.min(Math.max(view.scale * factor, MIN_SCALE), MAX_SCALE)
    place(x - ((x - view.x) * scale) / view.scale, y - ((y - view.y) * scale) / view.scale, scale)
  }

  const onWheel = (event: WheelEvent) => {
    event.preventDefault()
    const { left, top } = picture.getBoundingClientRect()
    zoom(Math.exp(-event.deltaY * WHEEL_ZOOM_A_PIXEL), event.clientX - left, event.clientY - top)
  }
  picture.addEventListener('wheel', onWheel, { passive: false })
  picture.onpointerdown = (press) => {
    const start = view
    picture.onpointermove = ({ clientX, clientY, buttons, pointerId }) => {
      const [dx, dy] = [clientX - press.clientX, clientY - press.clientY]
      if (buttons === 0) picture.onpointermove = null
      else if (picture.hasPointerCapture(pointerId) || Math.hypot(dx, dy) > DRAG_PX) {
        picture.setPointerCapture(pointerId)
        mode = 'free'
        place(start.x + dx, start.y + dy, start.scale)
      }
    }
  }

  const button = (label: string, text: string, onclick: () => void) =>
    html('button', { 'aria-label': label, title: label, onclick }, text)
  return {
    picture,
    buttons: [
      button('Zoom out', '−', () => zoom(1 / BUTTON_ZOOM)),
      button('Zoom in', '+', () => zoom(BUTTON_ZOOM)),
      button('Fit the diagram', 'Fit', showWhole),
    ],
    show(drawing: SVGElement, width: number, height: number): void {
      content.replaceChildren(drawing)
      size = { width, height }
      mode = 'auto'
      aimedFor = ''
    },
    /** Keeps the whole diagram in view or, if it is too large, opens on `focus` and may follow it. */
    aim(focus: LayoutBox, follow: boolean): void {
      const panel = `${picture.clientWidth} ${picture.clientHeight}`
      if (mode === 'free') return
      const legible = matchMedia(PHONE).matches ? PART_SCALE : LEGIBLE_SCALE
      if (mode === 'whole' || wholeScale() >= legible) centre(0, 0, wholeScale())
      else if (panel !== aimedFor || (follow && !isInView(focus))) {
        centre(focus.x + focus.width / 2, focus.y + focus.height / 2, PART_SCALE)
      }
      aimedFor = panel
    },
  }
}
