import { Container, Graphics } from 'pixi.js'
import { Pose } from '../../common/sim/body.ts'
import type { Hunt } from '../sim/world.ts'

const HIDE = 0x6b4a35
const BRISTLE = 0x3f2b20
const HALF_HEIGHT = 15

/** Drawn facing right, and mirrored or pitched to where it goes. */
export class Boar extends Container {
  private readonly figure = new Container()
  private readonly legs = [-11, -6, 5, 10].map((x) =>
    new Graphics({ x, y: 5 }).roundRect(-2, 0, 4, 11, 2).fill(BRISTLE),
  )
  private readonly head = new Graphics({ x: 11, y: -1 })

  constructor() {
    super()
    const body = new Graphics()
      .poly([-12, -7, -8, -14, -4, -10, 0, -16, 4, -11, 8, -15, 12, -6])
      .fill(BRISTLE)
    body.moveTo(-16, -3).lineTo(-21, -8).stroke({ color: BRISTLE, width: 2 }).ellipse(0, 0, 17, 11).fill(HIDE)
    this.head.poly([-2, -8, 0, -15, 5, -7]).fill(BRISTLE)
    this.head
      .poly([-3, -9, 6, -8, 16, 0, 16, 6, -2, 9])
      .fill(0x7b573f)
      .ellipse(16, 3, 2.4, 3.8)
      .fill(0xe0a193)
    this.head.poly([8, 7, 12, 7, 14, -3]).fill(0xfffbeb).circle(6, -2.5, 1.5).fill(0x111111)
    this.figure.addChild(...this.legs, body, this.head)
    this.addChild(new Graphics().ellipse(0, HALF_HEIGHT, 19, 5).fill({ color: 0, alpha: 0.22 }), this.figure)
  }

  /** Call with x and y at its feet. */
  show({ Body, Walk }: Hunt, eid: number): void {
    const pose = Body.pose[eid]
    const isMoving = Walk.speed[eid] > 0
    const side = Body.faceX[eid] < 0 ? -1 : 1
    this.zIndex = this.y
    this.y -= HALF_HEIGHT
    this.alpha = pose === Pose.lying ? 0.6 : 1
    this.figure.scale.set(side, pose === Pose.lying ? -1 : 1)
    this.figure.y = pose === Pose.lying || pose === Pose.frozen ? 5 : 0
    this.figure.rotation = isMoving ? 0.5 * side * Body.faceY[eid] : 0
    this.head.rotation = !isMoving && pose === Pose.upright ? 0.6 : 0
    for (const [i, leg] of this.legs.entries()) {
      leg.visible = pose !== Pose.frozen
      leg.rotation = isMoving ? 0.6 * Math.sin(5 * Body.metres[eid] + i * Math.PI) : 0
    }
  }
}
