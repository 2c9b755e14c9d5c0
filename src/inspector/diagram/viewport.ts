import { html, svg } from '../dom.ts'

const MIN_SCALE = 0.05
const MAX_SCALE = 3
/** A small diagram is not blown up beyond this to fill the view. */
const MAX_FIT_SCALE = 1.25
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
  /** Until the viewer moves it, the diagram follows the size of the panel. */
  let fitted = true

  function place(x: number, y: number, scale: number): void {
    view = { x, y, scale }
    const transform = `translate(${x} ${y}) scale(${scale})`
    if (content.getAttribute('transform') !== transform) content.setAttribute('transform', transform)
  }

  function fitAll(): void {
    fitted = true
    const { clientWidth: width, clientHeight: height } = picture
    const room = Math.min((width - 2 * MARGIN_PX) / size.width, (height - 2 * MARGIN_PX) / size.height)
    const scale = Math.max(Math.min(room, MAX_FIT_SCALE), MIN_SCALE)
    place((width - size.width * scale) / 2, (height - size.height * scale) / 2, scale)
  }

  function zoom(factor: number, x = picture.clientWidth / 2, y = picture.clientHeight / 2): void {
    fitted = false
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
        fitted = false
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
      button('Fit the diagram', 'Fit', fitAll),
    ],
    show(drawing: SVGElement, width: number, height: number): void {
      content.replaceChildren(drawing)
      size = { width, height }
      fitAll()
    },
    keepFitted(): void {
      if (fitted) fitAll()
    },
  }
}
