/**
 * One pair of colliders, reduced to a point that moves against one shape. Any two of circle and box sum to a
 * box with rounded corners, extruded by both heights. It is convex, so the point is inside for one interval.
 * Arguments and results are fields because V8 allocates for a double that crosses a call.
 */
export class Sweep {
  /** The point is at (x, y, z) + time × (dx, dy, dz) from the shape's centre. */
  x = 0
  y = 0
  z = 0
  dx = 0
  dy = 0
  dz = 0
  /** Half the straight sides, the corner radius, and half the height (Infinity for none). */
  halfX = 0
  halfY = 0
  radius = 0
  halfZ = 0
  /** How far `intersect` can grow or shrink the shape. Less than any of its sizes. */
  skin = 0

  /** From `intersect`: when the point is inside, along the whole line. */
  enter = 0
  exit = 0

  /** For `findNormal`, which gives the unit direction in which the point leaves the shape soonest. */
  time = 0
  nx = 0
  ny = 0
  nz = 0
  /** From `findNormal`: how far the point is outside the straight sides, the whole outline and the ends. */
  beyondX = 0
  beyondY = 0
  beyondSide = 0
  beyondTop = 0

  /** The straight-sided piece or the corner being tested, and its interval. */
  private pieceX = 0
  private pieceY = 0
  private pieceRadius = 0
  private pieceEnter = 0
  private pieceExit = 0

  /** Whether the line meets the shape, with so many skins added, from -1 to 1. Touching counts. */
  intersect(skins: number): boolean {
    const margin = skins * this.skin
    const { halfX, halfY } = this
    this.enter = Infinity
    this.exit = -Infinity
    if (this.radius === 0) {
      this.pieceX = halfX + margin
      this.pieceY = halfY + margin
      this.addBox()
    } else {
      this.pieceRadius = this.radius + margin
      if (halfX > 0) {
        this.pieceX = halfX + this.pieceRadius
        this.pieceY = halfY
        this.addBox()
        this.pieceX = halfX
        this.pieceY = halfY + this.pieceRadius
        this.addBox()
      }
      for (let corner = halfX > 0 ? 3 : 0; corner >= 0; corner--) {
        this.pieceX = corner & 1 ? -halfX : halfX
        this.pieceY = corner & 2 ? -halfY : halfY
        this.addCircle()
      }
    }
    this.pieceEnter = this.enter
    this.pieceExit = this.exit
    this.clip(this.z, this.dz, this.halfZ + margin)
    this.enter = this.pieceEnter
    this.exit = this.pieceExit
    return this.enter <= this.exit
  }

  findNormal(): void {
    const x = this.x + this.time * this.dx
    const y = this.y + this.time * this.dy
    const z = this.z + this.time * this.dz
    const beyondX = Math.abs(x) - this.halfX
    const beyondY = Math.abs(y) - this.halfY
    const toCorner = beyondX > 0 && beyondY > 0 ? Math.sqrt(beyondX * beyondX + beyondY * beyondY) : 0
    const beyondSide = (toCorner > 0 ? toCorner : Math.max(beyondX, beyondY)) - this.radius
    this.beyondX = beyondX
    this.beyondY = beyondY
    this.beyondSide = beyondSide
    this.beyondTop = Math.abs(z) - this.halfZ
    this.nx = 0
    this.ny = 0
    this.nz = 0
    if (this.beyondTop > beyondSide) {
      this.nz = z < 0 ? -1 : 1
    } else if (toCorner > 0) {
      this.nx = (x < 0 ? -beyondX : beyondX) / toCorner
      this.ny = (y < 0 ? -beyondY : beyondY) / toCorner
    } else if (x === 0 && y === 0 && this.halfX === 0 && this.dx * this.dx + this.dy * this.dy > 0) {
      // From a circle's very centre every direction is a way out, so the point's own is taken.
      const speed = Math.sqrt(this.dx * this.dx + this.dy * this.dy)
      this.nx = this.dx / speed
      this.ny = this.dy / speed
    } else if (beyondX >= beyondY) {
      this.nx = (x === 0 ? this.dx : x) < 0 ? -1 : 1
    } else {
      this.ny = (y === 0 ? this.dy : y) < 0 ? -1 : 1
    }
  }

  private addBox(): void {
    this.pieceEnter = -Infinity
    this.pieceExit = Infinity
    this.clip(this.x, this.dx, this.pieceX)
    this.clip(this.y, this.dy, this.pieceY)
    this.addPiece()
  }

  private addCircle(): void {
    const { dx, dy } = this
    const x = this.x - this.pieceX
    const y = this.y - this.pieceY
    const radiusSquared = this.pieceRadius * this.pieceRadius
    const speedSquared = dx * dx + dy * dy
    if (speedSquared === 0) {
      if (x * x + y * y > radiusSquared) return
      this.pieceEnter = -Infinity
      this.pieceExit = Infinity
    } else {
      // Measured from the closest approach: the textbook discriminant cancels badly for a long, fast path.
      const closest = -(x * dx + y * dy) / speedSquared
      const missX = x + closest * dx
      const missY = y + closest * dy
      const spare = radiusSquared - missX * missX - missY * missY
      if (spare < 0) return
      const halfSpan = Math.sqrt(spare / speedSquared)
      this.pieceEnter = closest - halfSpan
      this.pieceExit = closest + halfSpan
    }
    this.addPiece()
  }

  /** Narrows the piece's interval to when |start + time × move| ≤ half. Small enough to be inlined. */
  private clip(start: number, move: number, half: number): void {
    if (move === 0) {
      if (Math.abs(start) > half) this.pieceExit = Number.NaN
      return
    }
    const low = (-half - start) / move
    const high = (half - start) / move
    this.pieceEnter = Math.max(this.pieceEnter, Math.min(low, high))
    this.pieceExit = Math.min(this.pieceExit, Math.max(low, high))
  }

  private addPiece(): void {
    if (!(this.pieceEnter <= this.pieceExit)) return
    this.enter = Math.min(this.enter, this.pieceEnter)
    this.exit = Math.max(this.exit, this.pieceExit)
  }
}
