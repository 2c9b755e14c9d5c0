import { Container, type PointData } from 'pixi.js'
import type { Kit } from '../../../app/kit/kit.ts'

/** In picture units: what the wide shot must show, and what a close shot may not leave. */
const WIDE = { width: 1230, height: 700, middleY: -5 }
const LIMITS = { left: -680, right: 680, top: -350, bottom: 380 }
/** How much nearer than the wide shot each shot is, and the least pixels to a unit that it has on a phone. */
const SHOTS = {
  wide: { zoom: 1, least: 0 },
  follow: { zoom: 1.8, least: 0.85 },
  close: { zoom: 2.5, least: 1 },
} as const
/** Milliseconds in which the camera makes up about two thirds of its way. */
const EASING_MS = 380
/** However fast the match runs, what is followed stays within this share of the screen from its middle. */
const LEASH = 0.36
/** Pixels kept clear round what must be shown. The scoreboard and the caption lie over the top and the bottom. */
const MARGIN_PX = { x: 30, y: 50 }

export type Shot = keyof typeof SHOTS

/** What a close shot is of, in picture units. The camera moves off `middle`, and draws back, to fit `mustShow`. */
export interface Subject {
  readonly middle: PointData
  readonly mustShow?: readonly PointData[]
}

function spanOf(points: readonly PointData[], axis: 'x' | 'y') {
  const places = points.map((point) => point[axis])
  return { min: Math.min(...places), max: Math.max(...places) }
}

/** The nearest to `wanted` at which a span of twice `half` stays between the limits, or their middle. */
const within = (wanted: number, half: number, min: number, max: number) =>
  2 * half > max - min ? (min + max) / 2 : Math.max(min + half, Math.min(wanted, max - half))

/** Keeps the stage at one unit to a CSS pixel, and pans and zooms `picture` inside it. */
export function createCamera(kit: Kit) {
  const screen = { width: 1000, height: 600 }
  const stage = kit.stage(screen)
  const picture = stage.addChild(new Container())
  const middle = { x: 0, y: 0 }
  let mustCut = true

  const resizes = new ResizeObserver(() => {
    if (kit.main.clientWidth === 0 || kit.main.clientHeight === 0) return
    Object.assign(screen, { width: kit.main.clientWidth, height: kit.main.clientHeight })
    mustCut = true
    kit.stage(screen)
  })
  resizes.observe(kit.main)
  kit.defer(() => resizes.disconnect())

  function frame({ middle, mustShow = [middle] }: Subject, nearest: number) {
    const [across, down] = [spanOf(mustShow, 'x'), spanOf(mustShow, 'y')]
    const width = Math.max(screen.width / 2, screen.width - 2 * MARGIN_PX.x)
    const height = Math.max(screen.height / 2, screen.height - 2 * MARGIN_PX.y)
    const zoom = Math.min(nearest, width / (across.max - across.min), height / (down.max - down.min))
    const showing = (wanted: number, { min, max }: typeof across, pixels: number) =>
      Math.max(max - pixels / 2 / zoom, Math.min(wanted, min + pixels / 2 / zoom))
    return { zoom, x: showing(middle.x, across, width), y: showing(middle.y, down, height) }
  }

  return {
    stage,
    picture,
    /** Makes the next `aim` a jump. */
    cut(): void {
      mustCut = true
    },
    /** Gives whether it jumped. */
    aim(shot: Shot, subject: Subject, elapsedMs: number): boolean {
      const share = mustCut ? 1 : 1 - Math.exp(-elapsedMs / EASING_MS)
      mustCut = false
      const fitted = Math.min(screen.width / WIDE.width, screen.height / WIDE.height)
      const usual = Math.max(fitted * SHOTS[shot].zoom, SHOTS[shot].least)
      const {
        zoom: wanted,
        x,
        y,
      } = shot === 'wide' ? { zoom: usual, x: 0, y: WIDE.middleY } : frame(subject, usual)
      const zoom = picture.scale.x + share * (wanted - picture.scale.x)
      const [width, height] = [screen.width / zoom, screen.height / zoom]
      if (shot === 'wide') {
        middle.x += share * (x - middle.x)
        middle.y += share * (y - middle.y)
      } else {
        const chase = (from: number, to: number, span: number) =>
          to + Math.max(-LEASH * span, Math.min((1 - share) * (from - to), LEASH * span))
        middle.x = within(chase(middle.x, x, width), width / 2, LIMITS.left, LIMITS.right)
        middle.y = within(chase(middle.y, y, height), height / 2, LIMITS.top, LIMITS.bottom)
      }
      picture.scale.set(zoom)
      picture.position.set(screen.width / 2 - middle.x * zoom, screen.height / 2 - middle.y * zoom)
      return share === 1
    },
    /** Picture units to the stage's pixels. */
    toScreen: ({ x, y }: PointData): PointData => ({
      x: picture.x + x * picture.scale.x,
      y: picture.y + y * picture.scale.y,
    }),
  }
}

export type Camera = ReturnType<typeof createCamera>
