import { entitiesIn, getStates, getTick, stopTrace } from 'bitstate'
import { createCrowd } from 'bitstate/pixi'
import { Graphics } from 'pixi.js'
import type { Kit } from '../../app/kit/kit.ts'
import { PALETTE } from '../../app/kit/palette.ts'
import { traceScene } from '../../app/kit/trace.ts'
import { Forager } from '../sim/forager.ts'
import { createSwarm, OPENING_FORAGERS, setForagers, tickSwarm } from '../sim/index.ts'
import { FLOWER_RADIUS, FLOWERS, flowerAt, HIVE_RADIUS, MEADOW, MOST_FORAGERS } from '../sim/meadow.ts'

const STATES = [
  ['scouting', PALETTE.teal],
  ['feeding', PALETTE.rose],
  ['carrying', PALETTE.amber],
  ['returning', PALETTE.blue],
  ['resting', PALETTE.violet],
] as const
const COUNTS = [1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000, MOST_FORAGERS]
const DOT_TEXTURE_RADIUS = 2
const MARGIN = 20

/** Smaller dots for a larger crowd, so that its shape still shows. */
const dotRadius = (count: number) => Math.min(2.6, Math.max(0.6, 150 / Math.sqrt(count)))
const disc = (radius: number, color: number) =>
  new Graphics().circle(0, 0, radius).fill({ color, alpha: 0.12 }).stroke({ color, alpha: 0.5, width: 1.5 })

export function mount(kit: Kit): void {
  const world = createSwarm(kit.seed, OPENING_FORAGERS, traceScene)
  const { halfWidth, halfHeight } = MEADOW
  const [width, height] = [2 * (halfWidth + MARGIN), 2 * (halfHeight + MARGIN)]
  const stage = kit.stage({ x: -width / 2, y: -height / 2, width, height })
  stage.addChild(new Graphics().ellipse(0, 0, halfWidth + 4, halfHeight + 4).fill(PALETTE.surface))
  stage.addChild(disc(HIVE_RADIUS + 4, PALETTE.violet))
  const flowers = Array.from({ length: FLOWERS }, () => stage.addChild(disc(FLOWER_RADIUS + 4, PALETTE.rose)))

  const crowd = createCrowd(world, {
    query: [Forager],
    position: world.position,
    texture: kit.texture(new Graphics().circle(0, 0, DOT_TEXTURE_RADIUS).fill(0xffffff)),
    snapDistance: 5,
  })
  stage.addChild(crowd.container)
  kit.defer(crowd.destroy)
  kit.selectable(crowd, 6)

  const count = kit.slider('Foragers', { value: OPENING_FORAGERS, stops: COUNTS }, (foragers) =>
    setForagers(world, foragers),
  )
  kit.heading('States')
  const legend = STATES.map(([state, color]) => kit.readout(state, color))
  kit.heading('JavaScript time')
  const showTickMs = kit.readout('Simulation, a tick')
  const showDrawMs = kit.readout('Drawing, a frame')
  kit.toggle('Trace, to answer “why”', true, (isOn) => (isOn ? traceScene(world) : stopTrace(world)))
  kit.heading('Selected')
  const showSelected = kit.readout('Forager')

  function paint(): void {
    const foragers = STATES.reduce((sum, [state]) => sum + entitiesIn(world, Forager, state).length, 0)
    if (count.value !== foragers) count.value = foragers
    // Sizes are uploaded again whenever a crowd gains or loses members, so they need not be dynamic.
    const size = dotRadius(foragers) / DOT_TEXTURE_RADIUS
    STATES.forEach(([state, color], i) => {
      const eids = entitiesIn(world, Forager, state)
      for (const eid of eids) {
        const dot = crowd.get(eid)
        if (!dot) continue
        dot.tint = color
        dot.scaleX = dot.scaleY = size
      }
      legend[i](eids.length.toLocaleString('en'))
    })
  }

  kit.run({
    world,
    tick: () => tickSwarm(world),
    draw(alpha) {
      crowd.sync(alpha)
      paint()
      for (const [i, flower] of flowers.entries()) flower.position = flowerAt(i, getTick(world))
      showTickMs(`${kit.loop.tickMs.toFixed(2)} ms`)
      showDrawMs(`${kit.loop.drawMs.toFixed(2)} ms`)
      const { eid } = kit.selection
      showSelected(eid === 0 ? 'click one' : `${eid}, ${getStates(world, eid, Forager).join()}`)
    },
  })
}
