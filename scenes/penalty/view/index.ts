import { Or } from 'bitecs'
import { sendNow } from 'bitstate'
import { createSprites } from 'bitstate/pixi'
import { Container, Graphics } from 'pixi.js'
import type { Kit } from '../../app/kit/kit.ts'
import { PALETTE } from '../../app/kit/palette.ts'
import { traceScene } from '../../app/kit/trace.ts'
import { Person } from '../../common/view/person.ts'
import { addSelectedRows, createCaption, statesOf } from '../../common/view/states.ts'
import { createPenalty, headless, tickPenalty } from '../sim/index.ts'
import {
  AIM_LIMIT,
  Aim,
  AimFreely,
  BALL,
  isAttacker,
  KEEPER,
  KeeperOff,
  KeeperOn,
  type Penalty,
  TAKER,
} from '../sim/world.ts'
import { AREA, project, scaleAt, toGoalPlane } from './camera.ts'
import { drawFrame, drawGround, GRASS } from './ground.ts'

const PLAYER_METRES = 1.9
/** Larger than life, to be seen. */
const BALL_METRES = 0.19
/** In the order of RESULTS. */
const VERDICTS = ['', 'GOAL!', 'Saved!', 'Wide!']

function createPlayer(eid: number): Person {
  if (eid === KEEPER) return new Person({ shirt: PALETTE.amber, trousers: 0x1f2937, variant: eid })
  const kit = isAttacker(eid)
    ? { shirt: 0xe5484d, trousers: 0xf8fafc }
    : { shirt: 0x3b82f6, trousers: 0x1e2a52 }
  return new Person({ ...kit, variant: eid })
}

/** One unit is a hundredth of the ball's radius. Its first child is its shadow. */
function drawBall(): Container {
  const leather = new Graphics().circle(0, 0, 100).fill(0xffffff).regularPoly(0, 0, 38, 5)
  for (let i = 0; i < 5; i++) leather.circle(76 * Math.sin(1.257 * i), -76 * Math.cos(1.257 * i), 20)
  const shadow = new Graphics().ellipse(0, 0, 100, 40).fill({ color: 0, alpha: 0.3 })
  return new Container({ children: [shadow, leather.fill(0x1f2937)] })
}

/** Gives the function that shows the world's values, which a rewind may have changed. */
function addControls(kit: Kit, world: Penalty): () => void {
  const { Taker, Keeper, Score } = world
  const aimAt = (x: number, z: number) => sendNow(world, TAKER, Aim, { data: { x, z } })
  const keeper = kit.toggle('Keeper', true, (isOn) => sendNow(world, KEEPER, isOn ? KeeperOn : KeeperOff))
  const aimed = kit.toggle('Aim for him', false, (isOn) =>
    isOn ? aimAt(across.value, up.value) : sendNow(world, TAKER, AimFreely),
  )
  const metres = { value: 0, step: 0.1, format: (value: number) => `${value.toFixed(1)} m` }
  const across = kit.slider('Across', { ...metres, min: -AIM_LIMIT.x, max: AIM_LIMIT.x }, (x) =>
    aimAt(x, up.value),
  )
  const up = kit.slider('Up', { ...metres, max: AIM_LIMIT.z }, (z) => aimAt(across.value, z))
  kit.onClick((stageX, stageY) => {
    const { x, z } = toGoalPlane(stageX, stageY)
    const isNearGoal = Math.abs(x) <= AIM_LIMIT.x && z >= 0 && z <= AIM_LIMIT.z
    if (isNearGoal && kit.selection.eid !== KEEPER) aimAt(x, z)
  })
  kit.heading('Shots')
  const rows = [
    kit.readout('Goals', PALETTE.green),
    kit.readout('Saved', PALETTE.amber),
    kit.readout('Wide', PALETTE.rose),
  ]

  return () => {
    keeper.value = !Keeper.isOff[KEEPER]
    aimed.value = Boolean(Taker.isAimed[TAKER])
    if (across.value !== Taker.aimX[TAKER]) across.value = Taker.aimX[TAKER]
    if (up.value !== Taker.aimZ[TAKER]) up.value = Taker.aimZ[TAKER]
    for (const [i, tally] of [Score.goals, Score.saved, Score.wide].entries()) rows[i](String(tally[BALL]))
  }
}

export function mount(kit: Kit): void {
  const world = createPenalty(kit.seed, traceScene)
  const stage = kit.stage({ ...AREA, background: GRASS })

  // The ball and the players share one container, so that the nearer hides the farther.
  const sprites = createSprites<Container>(world, {
    query: [Or(world.Body, world.Score)],
    position: world.Position,
    snapDistance: 1,
    create: (eid) => (eid === BALL ? drawBall() : createPlayer(eid)),
    update(shown, eid, z) {
      const scale = scaleAt(shown.y)
      const spin = 2 * (shown.x + shown.y)
      shown.position = project(shown.x, shown.y)
      if (shown instanceof Person) return shown.show(world, eid, PLAYER_METRES * scale, z * scale)
      const [shadow, leather] = shown.children
      shown.zIndex = shown.y
      shown.y -= (z + BALL_METRES) * scale
      shown.scale.set((BALL_METRES * scale) / 100)
      shadow.y = (100 * (z + BALL_METRES)) / BALL_METRES
      leather.rotation = spin
    },
  })
  sprites.container.sortableChildren = true
  kit.defer(sprites.destroy)
  kit.selectable(sprites, 42)
  const frame = sprites.container.addChild(drawFrame())
  kit.defer(() => frame.destroy())

  const sight = new Graphics().circle(0, 0, 11).moveTo(-18, 0).lineTo(18, 0).moveTo(0, -18).lineTo(0, 18)
  sight.stroke({ color: PALETTE.amber, width: 3 })
  const verdict = createCaption(kit, 54)
  verdict.position.set(AREA.width / 2, 44)
  const captions = [TAKER, KEEPER].map((eid) => ({ eid, caption: createCaption(kit, 19) }))
  stage.addChild(drawGround(), sprites.container, sight, verdict, ...captions.map(({ caption }) => caption))

  const refreshControls = addControls(kit, world)
  const refreshSelected = addSelectedRows(kit, world, headless)

  kit.run({
    world,
    tick: () => tickPenalty(world),
    draw(alpha) {
      sprites.sync(alpha)
      for (const { eid, caption } of captions) {
        caption.text = statesOf(world, eid, headless.machines)
        caption.position.set(sprites.get(eid)?.x, (sprites.get(eid)?.zIndex ?? 0) + 20)
      }
      sight.visible = Boolean(world.Taker.isAimed[TAKER])
      sight.position = project(world.Taker.aimX[TAKER], 0, world.Taker.aimZ[TAKER])
      verdict.text = VERDICTS[world.Score.latest[BALL]]
      refreshControls()
      refreshSelected()
    },
  })
}
