import { cos, sin } from '../math/trigonometry.ts'
import type { NearestSearch, RaySearch } from './closest-search.ts'
import type { RadiusSearch } from './radius-search.ts'

/** A wall must cross the line of sight before this share of it, so that nothing hides behind its own edge. */
const BLOCKING_SHARE = 1 - 1e-9

/** Narrows what a radius search found to what can be seen in a cone. */
export class Cone {
  /** Radians. `angle` is the whole width. */
  facing = 0
  angle = 0
  private readonly circle: RadiusSearch
  private readonly nearest: NearestSearch
  private readonly ray: RaySearch

  constructor(circle: RadiusSearch, nearest: NearestSearch, ray: RaySearch) {
    this.circle = circle
    this.nearest = nearest
    this.ray = ray
  }

  narrow(blockedBy: number, ignore: number): void {
    const { circle, nearest, ray } = this
    const { x, y, eids } = circle
    const facingX = cos(this.facing)
    const facingY = sin(this.facing)
    const isWhole = this.angle >= 2 * Math.PI
    const along = isWhole ? -1 : cos(this.angle / 2)
    const across = isWhole ? 0 : sin(this.angle / 2)
    nearest.x = ray.x = x
    nearest.y = ray.y = y
    let kept = 0
    for (let i = 0; i < circle.count; i++) {
      const eid = eids[i]
      nearest.test(eid)
      const toX = nearest.pointX - x
      const toY = nearest.pointY - y
      // A convex shape touches the cone if its nearest point is inside, or else only across an edge.
      let isSeen = isWhole || toX * facingX + toY * facingY >= along * nearest.value
      for (let side = -1; side <= 1 && !isSeen; side += 2) {
        ray.dx = facingX * along - side * facingY * across
        ray.dy = facingY * along + side * facingX * across
        ray.test(eid)
        isSeen = ray.value <= circle.radius
      }
      if (isSeen && blockedBy !== 0 && nearest.value > 0) {
        ray.dx = toX
        ray.dy = toY
        ray.best = BLOCKING_SHARE
        const blocker = ray.run(blockedBy, ignore)
        isSeen = blocker === 0 || blocker === eid
      }
      if (isSeen) eids[kept++] = eid
    }
    circle.count = kept
  }
}
