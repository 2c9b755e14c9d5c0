import type { SceneScope } from 'bitstate'
import {
  autoDetectRenderer,
  Container,
  type Renderer,
  Text,
  type TextStyleOptions,
  type Texture,
} from 'pixi.js'
import { FONT, PALETTE } from './palette.ts'

const LARGEST_PIXEL_RATIO = 2
/** Text is laid out at this size and scaled, since browsers round the metrics of tiny fonts. */
const LAYOUT_FONT_PX = 32
/** However small the stage is drawn, its text is at least this high. */
const LEAST_TEXT_PX = 10.5
const TEXTURE_RESOLUTION = 2

/** The part of the plane that must stay in view. x and y, 0 by default, are its top left corner. */
interface Area {
  readonly x?: number
  readonly y?: number
  readonly width: number
  readonly height: number
  readonly background?: number
}

export interface Stage {
  /**
   * Gives the container to draw in, centred and scaled so that `area` fits the window. Make an area about
   * 1,000 units wide: Pixi picks a curve's segments by its size in units, so a 1-unit circle has corners.
   */
  fit(area: Area): Container
  /** Centred text, `legibleSize(size)` units high and always sharp. Lengths in `style` are in 32nds of that. */
  text(text: string, size: number, style?: TextStyleOptions): Text
  /** `size`, or more while the stage is drawn so small that text of that size could not be read. */
  legibleSize(size: number): number
  /** Renders `shape` to a texture, and destroys `shape`. */
  texture(shape: Container): Texture
  /** Hears clicks and taps on the stage, in its units. */
  onClick(listener: (x: number, y: number) => void): void
  readonly root: Container
  /** Takes the canvas over from the last scene. */
  show(): void
  render(): void
}

/** One for the page's life: browsers allow few WebGL contexts, and making one takes long. */
let sharedRenderer: Promise<Renderer> | undefined

/** Pixi frees a Graphics' own geometry only when `destroy` has no options, so `{ children: true }` would leak. */
function destroyTree(node: Container): void {
  for (const child of [...node.children]) destroyTree(child)
  node.destroy()
}

export async function createStage(parent: HTMLElement, scope: SceneScope): Promise<Stage> {
  sharedRenderer ??= autoDetectRenderer({
    antialias: true,
    autoDensity: true,
    background: PALETTE.background,
  })
  const renderer = await sharedRenderer
  const { canvas } = renderer
  const screen = new Container()
  const root = screen.addChild(new Container())
  const textures: Texture[] = []
  const labels = new Map<Text, number>()
  const clickListeners: ((x: number, y: number) => void)[] = []
  const resizes = new ResizeObserver(resize)
  let area: Area | undefined
  let isShown = false

  scope.defer(() => {
    resizes.disconnect()
    if (canvas.parentElement === parent) canvas.remove()
    destroyTree(screen)
    for (const label of labels.keys()) label.destroy()
    for (const texture of textures) texture.destroy(true)
  })

  parent.addEventListener('click', (event) => {
    if (event.target !== canvas) return
    const { x, y } = root.toLocal({ x: event.offsetX, y: event.offsetY })
    for (const listener of clickListeners) listener(x, y)
  })

  const legibleSize = (size: number) => Math.max(size, LEAST_TEXT_PX / root.scale.x)

  function fitText(size: number, label: Text): void {
    label.scale.set(legibleSize(size) / LAYOUT_FONT_PX)
    label.resolution = label.scale.x * root.scale.x * renderer.resolution
  }

  function resize(): void {
    const { clientWidth: width, clientHeight: height } = parent
    if (!area || width === 0 || height === 0) return
    renderer.resize(width, height, Math.min(devicePixelRatio, LARGEST_PIXEL_RATIO))
    const scale = Math.min(width / area.width, height / area.height)
    root.scale.set(scale)
    root.x = width / 2 - ((area.x ?? 0) + area.width / 2) * scale
    root.y = height / 2 - ((area.y ?? 0) + area.height / 2) * scale
    labels.forEach(fitText)
    // Resizing clears the canvas, and a scene under an overlay has no next frame.
    render()
  }

  function show(): void {
    isShown = true
    if (!area) return
    renderer.background.color = area.background ?? PALETTE.background
    parent.prepend(canvas)
    resize()
    resizes.observe(parent)
  }

  function render(): void {
    if (area && isShown) renderer.render(screen)
  }

  return {
    root,
    show,
    render,
    legibleSize,
    fit(wanted) {
      area = wanted
      parent.classList.add('staged')
      parent.style.setProperty('--aspect', String(area.width / area.height))
      if (isShown) show()
      return root
    },
    text(text, size, style) {
      const label = new Text({
        text,
        anchor: 0.5,
        style: { fontFamily: FONT, fill: PALETTE.text, align: 'center', ...style, fontSize: LAYOUT_FONT_PX },
      })
      labels.set(label, size)
      label.once('destroyed', () => labels.delete(label))
      fitText(size, label)
      return label
    },
    texture(shape) {
      const texture = renderer.generateTexture({
        target: shape,
        resolution: TEXTURE_RESOLUTION,
        antialias: true,
      })
      textures.push(texture)
      destroyTree(shape)
      return texture
    },
    onClick: (listener) => clickListeners.push(listener),
  }
}
