import { getTick } from 'bitstate'
import * as sim from 'bitstate/match'
import { Graphics, type PointData } from 'pixi.js'
import type { Kit } from '../../../app/kit/kit.ts'
import { PALETTE } from '../../../app/kit/palette.ts'
import type { Camera } from './camera.ts'
import { createLabels } from './labels.ts'
import { MESSAGE_TICKS, recentMessages } from './messages.ts'
import { project } from './projection.ts'
import type { MatchSprites } from './sprites.ts'

const { HALF_LENGTH, HALF_WIDTH } = sim.pitch
const LINE_PX = 13
const LABEL_PX = 60
const ARROWHEAD_PX = 8
const OPTIONS_SHOWN = 6
/** Where those who have no body speak from, in metres along the near touchline. */
const BENCHES = new Map([
  [sim.HOME, -14],
  [sim.REFEREE, 0],
  [sim.AWAY, 14],
])
const BENCH_Y = -HALF_WIDTH - 1.5
const JOB_COLOURS: Partial<Record<ReturnType<typeof sim.getJob>, number>> = {
  pressing: 0xff9aa8,
  tackling: 0xff9aa8,
  chasing: PALETTE.amber,
  covering: 0xd0bfff,
  marking: 0xd0bfff,
  supporting: 0xa5d0ff,
  running: PALETTE.teal,
}

export type OverlaySwitches = Record<
  'states' | 'messages' | 'jobs' | 'offside' | 'options',
  { value: boolean }
>

const spaced = (name: string) => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
const below = ({ x, y }: PointData, lines: number) => ({ x, y: y + lines * LINE_PX })

/** What is drawn about the players: lines on the grass under them, and words over them. */
export function createOverlays(
  kit: Kit,
  match: sim.Match,
  camera: Camera,
  sprites: MatchSprites,
  on: OverlaySwitches,
) {
  const lines = new Graphics()
  const labels = createLabels(kit)
  const spot = (x: number, y: number) => camera.toScreen(project(x, y))
  const feet = (eid: number) => camera.toScreen(sprites.above(eid, 0))
  const head = (eid: number) => camera.toScreen(sprites.above(eid, 1))
  /** How many lines of text stand over each entity in this frame. */
  const stacks = new Map<number, number>()

  function caption(eid: number, text: string, color?: number, alpha?: number): void {
    const row = stacks.get(eid) ?? 0
    stacks.set(eid, row + 1)
    labels.show(text, below(head(eid), -0.7 - row), color, alpha)
  }

  function arrow(from: PointData, to: PointData, color: number, alpha: number, width = 1.5): void {
    const angle = Math.atan2(to.y - from.y, to.x - from.x)
    const barb = (turn: number) => ({
      x: to.x - ARROWHEAD_PX * Math.cos(angle + turn),
      y: to.y - ARROWHEAD_PX * Math.sin(angle + turn),
    })
    lines
      .poly([from, to], false)
      .poly([barb(0.45), to, barb(-0.45)], false)
      .stroke({ color, alpha, width })
  }

  function drawOffsideLine(): void {
    const { side } = sim.getPhase(match)
    const x = sim.getOffsideLine(match, side)
    const direction = sim.getDirection(match, side)
    const edge = [spot(x, -HALF_WIDTH), spot(x, HALF_WIDTH)]
    const goalLine = [HALF_WIDTH, -HALF_WIDTH].map((y) => spot(HALF_LENGTH * direction, y))
    lines.poly([...edge, ...goalLine]).fill({ color: 0, alpha: 0.14 })
    lines.poly(edge, false).stroke({ color: PALETTE.amber, width: 2 })
    for (const eid of sim.PLAYERS) {
      const isBeyond = (match.Position.x[eid] - x) * direction > 0 && !match.Player.sentOff[eid]
      if (isBeyond && sim.sideOf(eid) === side && sim.isLive(match)) caption(eid, 'offside', PALETTE.amber)
    }
  }

  function drawJob(eid: number): void {
    const job = sim.getJob(match, eid)
    const color = JOB_COLOURS[job]
    labels.show(spaced(job), below(feet(eid), 0.8), color, color ? 1 : 0.8)
    if (!color) return
    const { man, toX, toY } = match.Player
    if (job === 'marking' && man[eid])
      lines.poly([feet(eid), feet(man[eid])], false).stroke({ color, width: 2 })
    else arrow(feet(eid), spot(toX[eid], toY[eid]), color, 0.8)
  }

  /** The best few, with their scores in hundredths of a goal. */
  function drawOptions(carrier: number): void {
    const taken: PointData[] = []
    const all = sim.getOptions(match)
    // Carries in every direction score alike, and would crowd out the passes.
    const bestCarry = all.find(({ play }) => play === 'carry')
    const shown = all
      .filter((option) => option.play !== 'carry' || option === bestCarry)
      .slice(0, OPTIONS_SHOWN)
    for (const [rank, { play, x, y, score, chance }] of shown.entries()) {
      const color = rank === 0 ? PALETTE.teal : 0xffffff
      arrow(feet(carrier), spot(x, y), color, rank === 0 ? 1 : 0.55, 1 + 2 * chance)
      let at = below(spot(x, y), on.jobs.value ? 1.8 : 0.9)
      const overlaps = (other: PointData) =>
        Math.abs(other.x - at.x) < LABEL_PX && Math.abs(other.y - at.y) < LINE_PX - 1
      while (taken.some(overlaps)) at = below(at, 0.5)
      taken.push(at)
      labels.show(`${play} ${(100 * score).toFixed(1)}`, at, color)
    }
  }

  function drawMessages(): void {
    const placeOf = (eid: number) => (BENCHES.has(eid) ? spot(BENCHES.get(eid) ?? 0, BENCH_Y) : feet(eid))
    for (const eid of BENCHES.keys()) labels.show(sim.nameOf(match, eid), below(placeOf(eid), 0.7))
    for (const { tick, event, sender, receiver } of recentMessages(match)) {
      const fade = Math.min(1, 2 - (2 * (getTick(match) - tick)) / MESSAGE_TICKS)
      const isOrder = sender === sim.HOME || sender === sim.AWAY
      const color = isOrder ? 0xcfe4ff : PALETTE.amber
      arrow(placeOf(sender), placeOf(receiver), color, fade * (isOrder ? 0.3 : 1), isOrder ? 1 : 2)
      if (BENCHES.has(receiver)) labels.show(`“${event}”`, below(placeOf(receiver), 1.7), color, fade)
      else caption(receiver, `“${event}”`, color, fade)
    }
  }

  function drawPilot(eid: number): void {
    const { x, y } = feet(eid)
    const radius = 0.6 * (y - head(eid).y)
    lines.ellipse(x, y, radius, radius / 2).stroke({ color: PALETTE.teal, width: 2.5 })
  }

  return {
    under: lines,
    over: labels.container,
    /** `pilot` is the player to mark as the viewer's, or 0. */
    draw(pilot: number): void {
      lines.clear()
      // They lie inside the picture, under the players, but are measured in pixels.
      lines.pivot.copyFrom(camera.picture.position)
      lines.scale.set(1 / camera.picture.scale.x)
      labels.clear()
      stacks.clear()
      const carrier = sim.getCarrier(match)
      if (on.offside.value && !sim.getShootout(match) && !sim.isOver(match)) drawOffsideLine()
      for (const eid of sim.PLAYERS) {
        if (on.states.value) {
          const state = sim.getState(match, eid)
          caption(eid, state.slice(state.lastIndexOf('.') + 1))
        }
        if (on.jobs.value) drawJob(eid)
        const isNamed = eid === carrier || eid === kit.selection.eid || sim.getJob(match, eid) === 'taking'
        if (isNamed || eid === pilot)
          caption(eid, sim.getPlayer(match, eid).name, eid === pilot ? PALETTE.teal : undefined)
      }
      if (pilot) drawPilot(pilot)
      if (on.options.value && carrier) drawOptions(carrier)
      if (on.messages.value) drawMessages()
    },
  }
}
