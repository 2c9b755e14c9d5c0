// What is drawn afresh on each frame over the characters: health, shots and the path of each alarm.
import { getTick } from 'bitstate'
import type { EntityView } from 'bitstate/pixi'
import type { Container, Graphics, PointData } from 'pixi.js'
import { PALETTE } from '../../app/kit/palette.ts'
import { COPING_HEALTH, HURT_HEALTH, RANGE, SIGHT } from '../sim/hunter.ts'
import { BOARS, HUNTERS, type Hunt } from '../sim/world.ts'
import { UNITS_A_METRE } from './scenery.ts'

const SHOT_TICKS = 9
const ALARM_TICKS = 100
const HOP_TICKS = 14
const BAR_WIDTH = 30

function drawHealth(marks: Graphics, x: number, y: number, health: number): void {
  const color = health < HURT_HEALTH ? PALETTE.rose : health < COPING_HEALTH ? PALETTE.amber : PALETTE.green
  marks.rect(x - BAR_WIDTH / 2 - 1, y - 1, BAR_WIDTH + 2, 6).fill({ color: 0, alpha: 0.6 })
  marks.rect(x - BAR_WIDTH / 2, y, (BAR_WIDTH * health) / 100, 4).fill(color)
}

/** `done` is the share of the way that the alarm has come. */
function drawHop(marks: Graphics, from: PointData, to: PointData, done: number, alpha: number): void {
  const dots = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 12)
  for (let i = 1; i < dots * done; i++) {
    const t = i / dots
    marks.circle(from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t - 160 * t * (1 - t), 2.6)
  }
  marks.fill({ color: PALETTE.amber, alpha })
}

function drawAlarm(marks: Graphics, world: Hunt, sprites: EntityView<Container>, hunter: number): void {
  const age = getTick(world) - world.Call.tick[hunter]
  const handler = world.Call.answeredBy[hunter]
  if (handler === 0 || age > ALARM_TICKS) return
  const alpha = Math.min(1, (3 * (ALARM_TICKS - age)) / ALARM_TICKS)
  for (let eid = hunter, hops = age / HOP_TICKS; hops > 0; eid = world.Rank.boss[eid], hops--) {
    const [from, to] = [sprites.get(eid), sprites.get(world.Rank.boss[eid])]
    if (from && eid === handler)
      marks.circle(from.x, from.y, 34).stroke({ color: PALETTE.amber, width: 3, alpha })
    if (eid === handler || !from || !to) return
    drawHop(marks, from, to, Math.min(1, hops), alpha)
  }
}

export function drawMarks(
  marks: Graphics,
  world: Hunt,
  sprites: EntityView<Container>,
  selected: number,
): void {
  const { Health, Shot, Body } = world
  marks.clear()
  for (const eid of BOARS) {
    const boar = sprites.get(eid)
    if (boar && Health.value[eid] > 0 && Health.value[eid] < 100)
      drawHealth(marks, boar.x, boar.y - 26, Health.value[eid])
  }
  for (const eid of HUNTERS) {
    const hunter = sprites.get(eid)
    if (!hunter) continue
    drawHealth(marks, hunter.x, hunter.y - 40, Health.value[eid])
    drawAlarm(marks, world, sprites, eid)
    if (Shot.tick[eid] > 0 && getTick(world) - Shot.tick[eid] < SHOT_TICKS) {
      const [x, y] = [hunter.x + 28 * Body.faceX[eid], hunter.y + 28 * Body.faceY[eid]]
      marks.moveTo(x, y).lineTo(Shot.x[eid] * UNITS_A_METRE, Shot.y[eid] * UNITS_A_METRE - 14)
      marks.stroke({ color: 0xfffbeb, width: 1.5, alpha: 0.8 }).star(x, y, 6, 9, 4).fill(0xfde047)
    }
    if (eid !== selected) continue
    for (const metres of [SIGHT, RANGE]) {
      marks.circle(hunter.x, hunter.zIndex, metres * UNITS_A_METRE).fill({ color: 0xffffff, alpha: 0.07 })
    }
  }
}
