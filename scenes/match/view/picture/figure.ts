import { Container, Graphics, Text } from 'pixi.js'
import { FONT } from '../../../app/kit/palette.ts'
import { isLight } from '../colours.ts'
import { isLegible } from '../phone.ts'
import type { Pose } from './pose.ts'
import { oval } from './shapes.ts'

/** A figure's own units from boots to hair. Its origin is half way up. */
export const FIGURE_HEIGHT = 100
const GROUND = FIGURE_HEIGHT / 2
const HIP = 14
const SHOULDER = -20
const HEAD = -38
const LEG = GROUND - HIP
const ARM = 27
const NUMBER_SIZE = 34
/** How much of a length across the pitch shows on the screen. */
const DEPTH = 0.5
const SKINS = [0xf1c6a0, 0xc68a5c, 0x8a5634, 0xe3b088, 0x63402a]
const HAIRS = [0x2a1c14, 0x15120f, 0x6b4423, 0xc9a04e, 0x1c1714, 0x3c2a1c, 0x9a4a22]
const OUTLINE = { color: 0x0c1a10, alpha: 0.55, width: 3 }

export interface Looks {
  readonly shirt: string
  readonly shorts: string
  readonly numberColour: string
  readonly number: number
  /** Any whole number. It picks the skin and the hair. */
  readonly variety: number
}

/** Stretches a limb, drawn downwards from its origin, from a joint to a point that far from it. */
function reach(limb: Graphics, length: number, x: number, y: number, dx: number, dy: number): void {
  limb.position.set(x, y)
  limb.rotation = Math.atan2(-dx, dy)
  limb.scale.y = Math.hypot(dx, dy) / length
}

/** A footballer. His shirt shows its number; his head, limbs and the mark at his feet show where he faces. */
export class Figure extends Container {
  private readonly pointer = new Graphics()
  private readonly body = new Container()
  private readonly legs: Graphics[]
  private readonly arms: Graphics[]
  private readonly face: Graphics
  private readonly hair: Graphics
  private readonly digits: Text
  private readonly card = new Graphics().chamferRect(24, -52, 12, 17, 2).fill(0xffffff).stroke(OUTLINE)

  constructor({ shirt, shorts, numberColour, number, variety }: Looks) {
    super()
    const skin = SKINS[variety % SKINS.length]
    const hair = HAIRS[variety % HAIRS.length]
    const limb = (width: number, length: number) =>
      new Graphics().chamferRect(-width / 2, -3, width, length + 3, 2).fill(skin)
    this.legs = [0, 1].map(() =>
      limb(10, LEG)
        .rect(-5, 19, 10, 12)
        .fill(shirt)
        .chamferRect(-6, 29, 12, 8, 3)
        .fill(0x14161c)
        .chamferRect(-8, -4, 16, 16, 3)
        .fill(shorts),
    )
    this.arms = [0, 1].map(() => limb(8, ARM).chamferRect(-5.5, -5, 11, 17, 3).fill(shirt))
    const torso = new Graphics().chamferRect(-20, -27, 40, 42, 6).fill(shirt).stroke(OUTLINE)
    this.digits = new Text({
      text: String(number),
      style: {
        fontFamily: FONT,
        fontSize: NUMBER_SIZE,
        fontWeight: '800',
        letterSpacing: -2,
        fill: numberColour,
      },
      anchor: 0.5,
      y: -6,
      resolution: 1,
      autoGenerateMipmaps: true,
    })
    const skull = new Graphics()
      .poly(oval(0, HEAD, 13))
      .fill(hair)
      .stroke(OUTLINE)
    this.face = new Graphics().poly(oval(0, 0, 10, 10)).fill(skin)
    this.hair = new Graphics().poly(oval(0, 0, 11, 7)).fill(hair)
    this.body.addChild(...this.legs, ...this.arms, torso, this.digits, skull, this.face, this.hair)

    const shadow = new Graphics().poly(oval(5, 0, 27, 22)).fill({ color: 0x06200c, alpha: 0.35 })
    this.pointer
      .poly([32, -13, 52, 0, 32, 13])
      .fill({ color: isLight(shirt) ? shirt : 0xffffff, alpha: 0.55 })
    const floor = new Container({
      y: GROUND - 2,
      scale: { x: 1, y: DEPTH },
      children: [shadow, this.pointer],
    })
    this.addChild(floor, this.body, this.card)
  }

  /** `faceX` and `faceY` are a unit vector on the grass, with y towards the eye. */
  setPose({ swing, arms, tilt, lift }: Pose, faceX: number, faceY: number): void {
    this.pointer.rotation = Math.atan2(faceY, faceX)
    this.body.rotation = tilt
    this.body.y = -lift * FIGURE_HEIGHT
    this.face.visible = faceY > -0.75
    this.face.position.set(5 * faceX, HEAD + 3)
    this.face.scale.x = Math.min(1, 0.85 + 0.6 * faceY)
    this.hair.position.set(-2 * faceX, HEAD - 6.5)
    for (const [i, side] of [-1, 1].entries()) {
      const ahead = side * swing
      const hipX = side * (5 + 4 * Math.abs(faceY))
      reach(
        this.legs[i],
        LEG,
        hipX,
        HIP,
        24 * ahead * faceX,
        LEG + 20 * ahead * faceY * DEPTH - 9 * ahead * ahead,
      )
      const [dx, dy] =
        arms === 'raised'
          ? [6 * side, -ARM - 4]
          : arms === 'holding'
            ? [18 * faceX - 6 * side, 16]
            : [6 * side - 15 * ahead * faceX, ARM - 2 - 10 * ahead * faceY - 5 * ahead * ahead]
      reach(this.arms[i], ARM, 20 * side, SHOULDER, dx, dy)
    }
  }

  /** `zoom` is pixels to a unit of his parent's. */
  showNumber(zoom: number): void {
    this.digits.visible = isLegible(NUMBER_SIZE * this.scale.y * zoom)
  }

  /** A small card beside his head, or none. */
  showCard(colour: number | undefined): void {
    this.card.visible = colour !== undefined
    if (colour !== undefined) this.card.tint = colour
  }
}
