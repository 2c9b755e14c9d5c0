import { getTick, getTickRate } from 'bitstate'
import { Container, Graphics } from 'pixi.js'
import { type BodyWorld, Pose } from '../sim/body.ts'

/** A person is drawn this many units tall, about his middle. */
const HEIGHT = 100
const SHOULDER = { x: 14, y: -12 }
const STRIDE_RADIANS_A_METRE = 4
const INK = 0x1c1917
const SKINS = [0xf5cba7, 0xc68a5b, 0xe8b48a, 0x8d5a3b, 0xf1c19b]
const HAIRS = [0x4a2f1d, 0x1f1a17, 0xb9782f, 0x2e2018, 0x7a3f1d, 0xd9b25f, 0x33261d]

export interface Look {
  readonly shirt: number
  readonly trousers: number
  /** Picks the skin and the hair. */
  readonly variant: number
  readonly hat?: number
  readonly hasSkirt?: boolean
}

/** How far each arm is raised outwards, in radians from hanging. */
const ARMS: Record<number, number> = {
  [Pose.cheering]: 2.6,
  [Pose.guarding]: 1.2,
  [Pose.divingLeft]: 2.95,
  [Pose.divingRight]: 2.95,
  [Pose.dejected]: 0,
}
const TILTS: Record<number, number> = {
  [Pose.divingLeft]: -1.45,
  [Pose.divingRight]: 1.45,
  [Pose.lying]: -Math.PI / 2,
}

function drawHead({ variant, hat, hasSkirt }: Look) {
  const hair = HAIRS[variant % HAIRS.length]
  const head = new Container({ y: -33 })
  const skull = new Graphics()
  if (hasSkirt) skull.roundRect(-19, -14, 38, 34, 12).fill(hair)
  skull
    .ellipse(0, 6, 12, 11)
    .ellipse(0, 3, 18.5, 4)
    .fill(SKINS[variant % SKINS.length])
  skull.ellipse(0, -3, 16.5, 15).fill(hair)
  const face = new Container()
  const skin = new Graphics().ellipse(0, 4, 14, 12.5).fill(SKINS[variant % SKINS.length])
  const eyes = new Graphics().ellipse(-5, 0, 2, 2.6).ellipse(5, 0, 2, 2.6).fill(INK)
  const mouth = new Graphics().moveTo(-3.5, -1).quadraticCurveTo(0, 3, 3.5, -1)
  mouth.stroke({ color: INK, width: 1.4, cap: 'round', alpha: 0.7 })
  eyes.y = 3
  mouth.y = 10
  face.addChild(skin, eyes, mouth)
  head.addChild(skull, face)
  if (hat !== undefined) {
    head.addChild(new Graphics().roundRect(-14, -23, 28, 16, 7).ellipse(0, -8, 23, 4.5).fill(hat))
  }
  return { head, face, eyes, mouth }
}

/** A cartoon character who faces where he goes, swings his legs and shows his pose. */
export class Person extends Container {
  /** Put a tool here, pointing along +x from the origin. It turns with him. */
  readonly hands = new Container({ y: 2 })
  private readonly shadow = new Graphics().ellipse(0, 0, 21, 6).fill({ color: 0, alpha: 0.25 })
  private readonly figure = new Container({ sortableChildren: true })
  private readonly legs: Graphics[]
  private readonly arms: Graphics[]
  private readonly parts: ReturnType<typeof drawHead>

  constructor(look: Look) {
    super()
    const { shirt, trousers, variant, hasSkirt } = look
    this.legs = [-6.5, 6.5].map((x) => {
      const leg = new Graphics({ x, y: 16 }).roundRect(-5, 0, 10, 31, 4).fill(trousers)
      return leg.roundRect(-6, 27, 12, 7, 3.5).fill(INK)
    })
    this.arms = [-SHOULDER.x, SHOULDER.x].map((x) => {
      const arm = new Graphics({ x, y: SHOULDER.y }).roundRect(-4.5, -4, 9, 26, 4.5).fill(shirt)
      return arm.circle(0, 24, 4.8).fill(SKINS[variant % SKINS.length])
    })
    const torso = new Graphics().roundRect(-13.5, -18, 27, 38, 9).fill(shirt)
    if (hasSkirt) torso.poly([-13, 6, 13, 6, 20, 33, -20, 33]).fill(shirt)
    for (const arm of this.arms) arm.tint = 0xe4e4e4
    this.parts = drawHead(look)
    this.figure.addChild(...this.legs, torso, this.parts.head, ...this.arms, this.hands)
    this.shadow.y = HEIGHT / 2
    this.addChild(this.shadow, this.figure)
  }

  /** Call with x and y at his feet, as a view's `update` finds them. `height` and `lift` are in stage units. */
  show(world: BodyWorld, eid: number, height: number, lift = 0): void {
    const { Body, Walk } = world
    const [pose, faceX, faceY] = [Body.pose[eid], Body.faceX[eid], Body.faceY[eid]]
    const tilt = TILTS[pose] ?? 0
    const isWalking = Walk.speed[eid] > 0 && tilt === 0
    const swing = isWalking ? Math.sin(Body.metres[eid] * STRIDE_RADIANS_A_METRE) : 0
    const beat = Math.sin((9 * getTick(world)) / getTickRate(world) + eid)
    const side = faceX < 0 ? -1 : 1

    this.zIndex = this.y
    this.scale.set(height / HEIGHT)
    this.y -= height / 2 + lift
    this.shadow.y = HEIGHT / 2 + lift / this.scale.y
    this.shadow.visible = pose !== Pose.lying && pose !== Pose.sitting
    this.shadow.scale.x = tilt === 0 ? 1 : 2.2
    this.figure.rotation = tilt
    const hop = pose === Pose.cheering ? 7 * Math.abs(beat) : 2.5 * Math.abs(swing)
    this.figure.y = tilt !== 0 ? 32 : pose === Pose.sitting ? 4 : -hop

    for (const [i, sign] of [1, -1].entries()) {
      this.legs[i].rotation = pose === Pose.sitting ? -1.1 * side : 0.6 * sign * swing * faceX
      this.legs[i].scale.y = 1 - 0.25 * Math.max(0, sign * swing) * Math.abs(faceY)
      const reach = pose === Pose.working ? 1 + 0.25 * beat : pose === Pose.sitting ? 1.1 : 1.2
      const isReaching = [Pose.working, Pose.sitting, Pose.aiming, Pose.calling].some((each) => each === pose)
      const hanging = sign * ((ARMS[pose] ?? 0.18) - 0.5 * swing * faceX)
      this.arms[i].rotation = isReaching ? -side * reach : hanging
      this.arms[i].x = -sign * SHOULDER.x * (1 - 0.3 * Math.abs(faceX))
    }

    const { head, face, eyes, mouth } = this.parts
    const looksX = pose === Pose.lying ? 0 : faceX
    head.y = pose === Pose.dejected ? -27 : -33
    face.visible = faceY > -0.8
    face.x = (faceY < -0.4 ? 7 : 3) * looksX
    face.scale.x = faceY < -0.4 ? 0.65 : 1
    eyes.x = mouth.x = 4.5 * looksX
    eyes.scale.y = pose === Pose.lying ? 0.25 : 1
    mouth.scale.y = pose === Pose.dejected ? -1 : 1
    this.hands.rotation = pose === Pose.aiming ? Math.atan2(faceY, faceX) : side < 0 ? Math.PI + 0.7 : -0.7
    this.hands.scale.y = side
    this.hands.zIndex = faceY < -0.4 ? -1 : 1
  }
}
