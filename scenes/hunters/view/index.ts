import { onTrace, sendNow } from 'bitstate'
import { createSprites } from 'bitstate/pixi'
import { Container, Graphics, type Text } from 'pixi.js'
import type { Kit } from '../../app/kit/kit.ts'
import { PALETTE } from '../../app/kit/palette.ts'
import { traceScene } from '../../app/kit/trace.ts'
import { Person } from '../../common/view/person.ts'
import { addSelectedRows, createCaption, statesOf } from '../../common/view/states.ts'
import { createHunt, headless, tickHunt } from '../sim/index.ts'
import { BOARS, CHIEF, Hit, HUNTERS, type Hunt, LEADERS } from '../sim/world.ts'
import { Boar } from './boar.ts'
import { drawMarks } from './marks.ts'
import { drawClearing, FOREST, HEIGHT, UNITS_A_METRE, WIDTH } from './scenery.ts'

const PERSON_HEIGHT = 54
const VIEWER_DAMAGE = 35
const RANKS = [
  { name: 'The hunter himself', eids: HUNTERS, color: 0xf08a3c, hat: 0x5f4029 },
  { name: 'His leader', eids: LEADERS, color: PALETTE.blue, hat: 0xf8fafc },
  { name: 'The chief', eids: [CHIEF], color: PALETTE.violet, hat: PALETTE.amber },
]

const rankOf = (eid: number) => RANKS.find(({ eids }) => eids.includes(eid))

function createCharacter(eid: number): Person | Boar {
  const rank = rankOf(eid)
  if (!rank) return new Boar()
  const person = new Person({ shirt: rank.color, trousers: 0x37412f, hat: rank.hat, variant: eid })
  const tool = person.hands.addChild(new Graphics())
  if (eid === CHIEF) tool.poly([8, -2, 40, -11, 40, 9, 8, 2]).fill(0xfde68a)
  else if (HUNTERS.includes(eid))
    tool.rect(10, -3, 42, 4.5).fill(0x27272a).roundRect(-10, -3, 34, 8, 3).fill(0x5f4029)
  return person
}

/** Lines may overlap by their leading. */
const covers = (a: Text, b: Text) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < 0.7 * a.height

function addAlarmLog(kit: Kit, world: Hunt): void {
  const log = kit.log('Alarms')
  const name = (eid: number) => headless.nameOf(world, eid)
  const stop = onTrace(world, (_world, { kind, entity, message }) => {
    if (kind !== 'transition' || message?.event !== 'alarm' || message.sender === 0) return
    const chain = [message.sender]
    while (chain.at(-1) !== entity && chain.length < RANKS.length)
      chain.push(world.Rank.boss[chain[chain.length - 1]])
    log(chain.length === 1 ? `${name(entity)} copes` : chain.map(name).join(' → '), rankOf(entity)?.color)
  })
  kit.defer(stop)
}

export function mount(kit: Kit): void {
  const world = createHunt(kit.seed, traceScene)
  const stage = kit.stage({ x: -50, y: -70, width: WIDTH + 100, height: HEIGHT + 120, background: FOREST })
  const sprites = createSprites(world, {
    query: [world.Body],
    position: world.Position,
    scale: UNITS_A_METRE,
    snapDistance: 0.5,
    create: createCharacter,
    update: (shown, eid) => shown.show(world, eid, PERSON_HEIGHT),
  })
  sprites.container.sortableChildren = true
  kit.defer(sprites.destroy)
  kit.selectable(sprites, 32)
  const marks = new Graphics()
  const captions = new Container()
  const captionOf = new Map<number, Text>()
  for (const eid of [CHIEF, ...LEADERS, ...HUNTERS, ...BOARS])
    captionOf.set(eid, captions.addChild(createCaption(kit, 13)))
  stage.addChild(drawClearing(), sprites.container, marks, captions)

  const naming = kit.toggle('Name the states', true)
  kit.button('Wound a hunter', () => {
    const eid = HUNTERS.includes(kit.selection.eid) ? kit.selection.eid : HUNTERS[0]
    kit.selection.select(eid)
    sendNow(world, eid, Hit, { data: { damage: VIEWER_DAMAGE } })
  })
  const refreshSelected = addSelectedRows(kit, world, headless)
  const showHealth = kit.readout('Health')
  kit.heading('Alarms handled by')
  const tallies = RANKS.map(({ name, color, eids }) => ({ eids, show: kit.readout(name, color) }))
  addAlarmLog(kit, world)

  /** The selected agent's comes first, and a caption that would cover an earlier one is left out. */
  function drawCaptions(selected: number): void {
    const placed: Text[] = []
    for (const [eid, caption] of [...captionOf].sort(
      ([a], [b]) => Number(b === selected) - Number(a === selected),
    )) {
      const { x = 0, zIndex: feet = 0 } = sprites.get(eid) ?? {}
      caption.text = statesOf(world, eid, headless.machines).replace('alive.', '')
      caption.position.set(x, feet + 4 + caption.height / 2)
      caption.visible = !placed.some((other) => covers(caption, other))
      if (caption.visible) placed.push(caption)
    }
  }

  kit.run({
    world,
    tick: () => tickHunt(world),
    draw(alpha) {
      const selected = kit.selection.eid
      sprites.sync(alpha)
      drawMarks(marks, world, sprites, selected)
      captions.visible = naming.value
      drawCaptions(selected)
      for (const { eids, show } of tallies)
        show(String(eids.reduce((sum, eid) => sum + world.Tally.count[eid], 0)))
      const hasHealth = HUNTERS.includes(selected) || BOARS.includes(selected)
      showHealth(hasHealth ? String(Math.ceil(world.Health.value[selected])) : '')
      refreshSelected()
    },
  })
}
