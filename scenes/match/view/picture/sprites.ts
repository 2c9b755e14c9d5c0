import { getTick } from 'bitstate'
import { BALL, getCarrier, getPlayer, isKeeper, isLive, type Match, TICK_RATE } from 'bitstate/match'
import { createSprites } from 'bitstate/pixi'
import { Container, Graphics, type PointData } from 'pixi.js'
import type { Kit } from '../../../app/kit/kit.ts'
import { CARD_COLOURS, isLight, type Strip } from '../colours.ts'
import { FIGURE_HEIGHT, Figure } from './figure.ts'
import { drawGoal } from './goal.ts'
import { poseOf } from './pose.ts'
import { nearness, project, UNITS } from './projection.ts'

/** How tall a player is drawn: larger than life from afar, and nearer to it as the camera closes in. */
const TALLEST_METRES = 3.9
const SHORTEST_METRES = 2.7
const WANTED_HEIGHT_PX = 40
/** In a figure's units. */
const BALL_RADIUS = 12
const TRAIL_SECONDS = 0.16
const TRAIL_SPEED = 9

function createFigure(match: Match, eid: number, strips: readonly Strip[]): Figure {
  const { side, number, name } = getPlayer(match, eid)
  const strip = strips[side]
  const shirt = isKeeper(eid) ? strip.keeper : strip.shirt
  const keeperNumber = isLight(shirt) ? '#14181f' : '#ffffff'
  return new Figure({
    shirt,
    shorts: isKeeper(eid) || side === 1 ? shirt : strip.number,
    numberColour: isKeeper(eid) ? keeperNumber : strip.number,
    number,
    variety: [...name].reduce((sum, letter) => sum + letter.charCodeAt(0), number),
  })
}

function drawBall(): Graphics {
  const ball = new Graphics().circle(0, 0, BALL_RADIUS).fill(0xffffff).stroke({ color: 0x10141c, width: 2.5 })
  for (const angle of [0, 2.1, 4.2]) ball.circle(6.5 * Math.cos(angle), 6.5 * Math.sin(angle), 2.6)
  return ball.fill(0x394150)
}

/** The players, the ball and the goals, nearest in front. `felled` gives the player who lies on the grass, or 0. */
export function createMatchSprites(kit: Kit, match: Match, strips: readonly Strip[], felled: () => number) {
  const { Player, Position, Velocity, Ball } = match
  /** Picture units to one of a figure's, at the middle of the pitch. */
  let size = 1
  let pixelsAUnit = 1
  let lag = 0
  let onGrass = 0

  const players = createSprites(match, {
    query: [Player],
    position: Position,
    create: (eid) => createFigure(match, eid, strips),
    update(figure, eid) {
      const { x, y } = figure
      const feet = project(x, y)
      const scale = size * nearness(y)
      figure.position.set(feet.x, feet.y - (scale * FIGURE_HEIGHT) / 2)
      figure.scale.set(scale)
      figure.zIndex = -y
      figure.showNumber(pixelsAUnit)
      figure.setPose(poseOf(match, eid, lag, eid === onGrass), Player.faceX[eid], -Player.faceY[eid])
      figure.showCard(
        Player.sentOff[eid] ? CARD_COLOURS.red : Player.booked[eid] ? CARD_COLOURS.yellow : undefined,
      )
    },
  })
  const ball = drawBall()
  const trail = new Graphics()
    .poly([0, -BALL_RADIUS, 1, 0, 0, BALL_RADIUS])
    .fill({ color: 0xffffff, alpha: 0.35 })
  const flyer = new Container({ children: [trail, ball] })
  // Shows through whoever stands in front of the ball.
  const ghost = Object.assign(drawBall(), { alpha: 0.6, zIndex: Number.MAX_SAFE_INTEGER })
  players.container.addChild(flyer, ghost, drawGoal(-1), drawGoal(1))

  /** The entity is drawn as its shadow, and the ball itself among the players. */
  const shadows = createSprites(match, {
    query: [Ball],
    position: Position,
    create: () => new Graphics().ellipse(3, 0, BALL_RADIUS * 1.15, BALL_RADIUS * 0.6).fill(0x04140a),
    update(shadow, _, z) {
      const { x, y } = shadow
      const scale = size * nearness(y)
      shadow.position = project(x, y)
      shadow.scale.set(scale)
      shadow.alpha = Math.max(0.3, 0.55 - 0.03 * z)
      const at = project(x, y, z)
      flyer.position.set(at.x, at.y - 0.7 * BALL_RADIUS * scale)
      flyer.scale.set(scale * (1 + 0.035 * z))
      flyer.zIndex = 0.3 - y
      ball.rotation = ghost.rotation = 1.2 * (x + y)
      ghost.position = flyer.position
      ghost.scale = flyer.scale

      const [vx, vy, vz] = [Velocity.x[BALL], Velocity.y[BALL], Velocity.z[BALL]]
      const seconds = Math.min(TRAIL_SECONDS, (getTick(match) - lag - Ball.touchedAt[BALL]) / TICK_RATE)
      trail.visible = isLive(match) && !getCarrier(match) && seconds > 0 && Math.hypot(vx, vy) > TRAIL_SPEED
      const tail = project(x - vx * seconds, y - vy * seconds, Math.max(0, z - vz * seconds))
      trail.rotation = Math.atan2(tail.y - at.y, tail.x - at.x)
      trail.scale.x = Math.hypot(tail.x - at.x, tail.y - at.y) / flyer.scale.x
    },
  })
  kit.defer(players.destroy)
  kit.defer(shadows.destroy)
  kit.selectable(players, 22)

  /** In picture units, `height` body heights above a player's feet. */
  function above(eid: number, height: number): PointData {
    const figure = players.get(eid)
    return figure ? { x: figure.x, y: figure.y + (0.5 - height) * FIGURE_HEIGHT * figure.scale.y } : flyer
  }

  return {
    layers: [shadows.container, players.container],
    above,
    /** Where the ball's shadow is, in picture units. */
    ball: (): PointData => shadows.get(BALL) ?? flyer,
    /** `zoom` is pixels to a picture unit. */
    draw(alpha: number, zoom: number): void {
      const metres = Math.max(SHORTEST_METRES, Math.min(TALLEST_METRES, WANTED_HEIGHT_PX / (zoom * UNITS)))
      size = (metres * UNITS) / FIGURE_HEIGHT
      lag = 1 - alpha
      onGrass = felled()
      pixelsAUnit = zoom
      players.sync(alpha)
      shadows.sync(alpha)
    },
  }
}

export type MatchSprites = ReturnType<typeof createMatchSprites>
