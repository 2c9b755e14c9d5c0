import { face, stand, walkTo } from '../../common/sim/body.ts'
import { BOY, type Household, MOTHER, SPOTS, type SpotName, STAIRS, UPSTAIRS } from './world.ts'

const BOY_SPEED = 3.2
const MOTHER_SPEED = 2.4

/** Makes the action that sends someone to a spot. */
export function headFor(name: SpotName) {
  const spot = SPOTS.findIndex((each) => each.name === name)
  return (world: Household, eid: number) => {
    world.Errand.spot[eid] = spot
  }
}

export const isBoundFor = (world: Household, eid: number, name: SpotName) =>
  SPOTS[world.Errand.spot[eid]].name === name

export function isThere({ Position, Errand }: Household, eid: number): boolean {
  const spot = SPOTS[Errand.spot[eid]]
  return Position.x[eid] === spot.x && Position.y[eid] === spot.y
}

/** Points each of them at the next corner on the way to his or her spot: straight there, or by the stairs. */
export function ErrandSystem(world: Household): void {
  for (let eid = BOY; eid <= MOTHER; eid++) {
    const spot = SPOTS[world.Errand.spot[eid]]
    const x = world.Position.x[eid]
    const y = world.Position.y[eid]
    const speed = eid === BOY ? BOY_SPEED : MOTHER_SPEED
    const isOnStairs = y !== 0 && y !== UPSTAIRS
    if (isThere(world, eid)) {
      stand(world, eid, spot.pose)
      face(world, eid, x + spot.faces, y)
    } else if (y === spot.y) walkTo(world, eid, spot.x, y, speed)
    else if (isOnStairs || x === stairsAt(y)) walkTo(world, eid, stairsAt(spot.y), spot.y, speed)
    else walkTo(world, eid, stairsAt(y), y, speed)
  }
}

const stairsAt = (floor: number) => (floor === UPSTAIRS ? STAIRS.headX : STAIRS.footX)
