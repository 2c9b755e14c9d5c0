import { getTick, sendNow } from 'bitstate'
import { createCrowd } from 'bitstate/pixi'
import { Graphics } from 'pixi.js'
import type { Kit } from '../../app/kit/kit.ts'
import { PALETTE } from '../../app/kit/palette.ts'
import { traceScene } from '../../app/kit/trace.ts'
import { addSelectedRows } from '../../common/view/states.ts'
import { createChance, headless, tickChance } from '../sim/index.ts'
import { expectDots, measureDots, sharesOfDraws } from '../sim/shares.ts'
import {
  BRANCHES,
  byBranch,
  type Chance,
  DEALER,
  getWeights,
  HEAVIEST,
  SetWeights,
  TICK_RATE,
  type Weights,
} from '../sim/world.ts'
import { createDiagram, POOL_COLORS } from './diagram.ts'
import { createPlot, type Shares, WINDOW_SECONDS } from './plot.ts'

const SAMPLE_TICKS = 15
/** Draws are counted over this many samples: long enough to be steady, short enough to follow a slider. */
const COUNTED_SAMPLES = 12
const LINES = {
  oneToThree: { event: 'A', label: '1 → 3', color: PALETTE.blue },
  oneToTwo: { event: 'A', label: '1 → 2', color: PALETTE.rose },
  threeToOne: { event: 'B', label: '3 → 1', color: PALETTE.green },
  threeToTwo: { event: 'B', label: '3 → 2', color: PALETTE.text },
}

const percent = (share: number) => (Number.isNaN(share) ? 'none' : `${Math.round(100 * share)}%`)

/** The plots and the panel's figures. Call `sample` after each tick. */
function createCharts(kit: Kit, world: Chance) {
  const states = POOL_COLORS.map((color, i) => ({ label: `State ${i + 1}`, color }))
  const plotDraws = createPlot(kit, 'Share of draws', Object.values(LINES))
  const plotDots = createPlot(kit, 'Share of dots', states)
  kit.heading('Measured / expected')
  const rows = [...Object.values(LINES), ...states].map(({ label, color }) => kit.readout(label, color))
  const samples = kit.history<{ taken: Weights; draws: Shares; dots: Shares }>()
  let plotted: object | undefined

  function measure() {
    const taken = byBranch((branch) => world.Taken[branch][DEALER])
    const counted = samples.latest(COUNTED_SAMPLES)
    const before = counted.length === COUNTED_SAMPLES ? counted[0].taken : byBranch(() => 0)
    const draws = {
      measured: Object.values(sharesOfDraws(byBranch((branch) => taken[branch] - before[branch]))),
      expected: Object.values(sharesOfDraws(getWeights(world))),
    }
    return { taken, draws, dots: { measured: measureDots(world), expected: expectDots(world) } }
  }

  function plot(): void {
    const shown = samples.latest((WINDOW_SECONDS * TICK_RATE) / SAMPLE_TICKS + 1)
    if (plotted === shown.at(-1)) return
    plotted = shown.at(-1)
    const seconds = shown.map(({ tick }) => tick / TICK_RATE)
    plotDraws(
      seconds,
      shown.map(({ draws }) => draws),
    )
    plotDots(
      seconds,
      shown.map(({ dots }) => dots),
    )
  }

  return {
    sample(): void {
      if (getTick(world) % SAMPLE_TICKS === 0) samples.add(measure())
    },
    draw(): void {
      plot()
      // Measured figures change with each sample, so that they can be read. Expected ones follow a slider at once.
      const now = measure()
      const [sample = now] = samples.latest(1)
      const expected = [...now.draws.expected, ...now.dots.expected]
      for (const [i, share] of [...sample.draws.measured, ...sample.dots.measured].entries()) {
        rows[i](`${percent(share)} / ${percent(expected[i])}`)
      }
    },
  }
}

export function mount(kit: Kit): void {
  const world = createChance(kit.seed, traceScene)
  const stage = kit.stage({ x: 20, y: -10, width: 960, height: 590 })
  const diagram = createDiagram(kit)
  const crowd = createCrowd(world, {
    query: [world.Flight],
    position: world.Position,
    texture: kit.texture(new Graphics().circle(0, 0, 2.2).fill(0xffffff)),
    update(dot, eid) {
      dot.tint = POOL_COLORS[world.Flight.pool[eid]]
    },
  })
  stage.addChild(diagram.below, crowd.container, diagram.above)
  kit.defer(crowd.destroy)
  kit.selectable(crowd, 8)

  kit.heading('Weights')
  const sliders = byBranch((branch) => {
    const { event, label } = LINES[branch]
    return kit.slider(
      `On ${event}, ${label}`,
      { value: world.Weight[branch][DEALER], max: HEAVIEST, step: 1 },
      (weight) => sendNow(world, DEALER, SetWeights, { data: { ...getWeights(world), [branch]: weight } }),
    )
  })
  const charts = createCharts(kit, world)
  const refreshSelected = addSelectedRows(kit, world, headless)

  kit.run({
    world,
    tick() {
      tickChance(world)
      charts.sample()
    },
    draw(alpha) {
      crowd.sync(alpha)
      const weights = getWeights(world)
      const shares = sharesOfDraws(weights)
      for (const branch of BRANCHES) {
        if (sliders[branch].value !== weights[branch]) sliders[branch].value = weights[branch]
        diagram.labels[branch].text = `${LINES[branch].event}: ${percent(shares[branch])}`
      }
      charts.draw()
      refreshSelected()
    },
  })
}
