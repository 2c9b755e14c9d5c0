// Every agent moves, and then asks for its neighbours. The upkeep of the index is timed on both sides.
import { addEntity, createWorld } from 'bitecs'
import { addCollider, addCollision, addSimulation, CollisionSystem, queryRadius } from 'bitstate'
import Flatbush from 'flatbush'
import KDBush from 'kdbush'
import { type Comparison, type Suite, seeded, type Trial } from '../suite.ts'

/** Metres, and metres a tick. */
const BODY_RADIUS = 0.5
const TOP_SPEED = 0.2
const SQUARE_METRES_AN_AGENT = 25
/** Sights that hold about 8 and about 55 others. */
const SIGHTS = { few: 7.5, many: 20.5 }

const fraction = (agent: number, draw: number) => seeded(agent, draw, 0, 999_982) / 999_983

/** Agents 1 to `agents`, who turn back at the edge. */
function createCrowd(agents: number) {
  const side = Math.sqrt(agents * SQUARE_METRES_AN_AGENT)
  const column = (draw: number, low: number, high: number) =>
    Float64Array.from({ length: agents + 1 }, (_, eid) => low + (high - low) * fraction(eid, draw))
  const [x, y] = [column(0, 0, side), column(1, 0, side)]
  const [dx, dy] = [column(2, -TOP_SPEED, TOP_SPEED), column(3, -TOP_SPEED, TOP_SPEED)]
  function move() {
    for (let eid = 1; eid <= agents; eid++) {
      x[eid] += dx[eid]
      y[eid] += dy[eid]
      if (x[eid] < 0 || x[eid] > side) dx[eid] = -dx[eid]
      if (y[eid] < 0 || y[eid] > side) dy[eid] = -dy[eid]
    }
  }
  return { x, y, move }
}

function bitstate(agents: number, sight: number, reuses: boolean): Trial {
  const { x, y, move } = createCrowd(agents)
  const world = createWorld()
  addSimulation(world)
  addCollision(world, { position: { x, y } })
  for (let i = 0; i < agents; i++) addCollider(world, addEntity(world), { radius: BODY_RADIUS })
  const options = { into: new Uint32Array(agents) }
  let found = 0
  return {
    tick() {
      move()
      CollisionSystem(world)
      let count = 0
      for (let eid = 1; eid <= agents; eid++) {
        count += reuses
          ? queryRadius(world, x[eid], y[eid], sight, options)
          : queryRadius(world, x[eid], y[eid], sight).length
      }
      found += count
    },
    work: () => found,
  }
}

function kdbush(agents: number, sight: number): Trial {
  const { x, y, move } = createCrowd(agents)
  const into = new Uint32Array(agents)
  let found = 0
  return {
    tick() {
      move()
      const index = new KDBush(agents)
      for (let eid = 1; eid <= agents; eid++) index.add(x[eid], y[eid])
      index.finish()
      let count = 0
      for (let eid = 1; eid <= agents; eid++)
        count += index.withinInto(x[eid], y[eid], sight + BODY_RADIUS, into)
      found += count
    },
    work: () => found,
  }
}

function flatbush(agents: number, sight: number): Trial {
  const { x, y, move } = createCrowd(agents)
  const reach = sight + BODY_RADIUS
  let found = 0
  return {
    tick() {
      move()
      const index = new Flatbush(agents)
      for (let eid = 1; eid <= agents; eid++) index.add(x[eid], y[eid])
      index.finish()
      let count = 0
      for (let eid = 1; eid <= agents; eid++) {
        for (const item of index.search(x[eid] - reach, y[eid] - reach, x[eid] + reach, y[eid] + reach)) {
          const dx = x[item + 1] - x[eid]
          const dy = y[item + 1] - y[eid]
          if (dx * dx + dy * dy <= reach * reach) count++
        }
      }
      found += count
    },
    work: () => found,
  }
}

const contenders: Record<string, (agents: number) => Trial> = {}
const comparisons: Comparison[] = []
for (const [crowd, sight] of Object.entries(SIGHTS)) {
  contenders[`into ${crowd}`] = (agents) => bitstate(agents, sight, true)
  contenders[`array ${crowd}`] = (agents) => bitstate(agents, sight, false)
  contenders[`kdbush ${crowd}`] = (agents) => kdbush(agents, sight)
  contenders[`flatbush ${crowd}`] = (agents) => flatbush(agents, sight)
  for (const [form, peer] of [
    ['into', 'kdbush'],
    ['into', 'flatbush'],
    ['array', 'kdbush'],
  ]) {
    comparisons.push({
      title: `neighbours: ${crowd} each, ${form === 'into' ? 'with into' : 'as new arrays'}, against ${peer}`,
      ours: `${form} ${crowd}`,
      theirs: `${peer} ${crowd}`,
      agents: 10_000,
      ticks: 60,
    })
  }
}

export const suite: Suite = { contenders, comparisons }
