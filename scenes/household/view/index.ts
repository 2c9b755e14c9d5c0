import { getTick, onTrace, sendNow } from 'bitstate'
import { createSprites } from 'bitstate/pixi'
import type { Kit } from '../../app/kit/kit.ts'
import { PALETTE } from '../../app/kit/palette.ts'
import { traceScene } from '../../app/kit/trace.ts'
import { Pose } from '../../common/sim/body.ts'
import { Bubble } from '../../common/view/bubble.ts'
import { type Look, Person } from '../../common/view/person.ts'
import { addSelectedRows, createCaption, statesOf } from '../../common/view/states.ts'
import { BoyMachine } from '../sim/boy.ts'
import { isThere } from '../sim/errands.ts'
import { createHousehold, headless, tickHousehold } from '../sim/index.ts'
import { MotherMachine } from '../sim/mother.ts'
import { BOY, Drink, Exhaust, type Household, LINE_KEYS, LINES, MOTHER, SPOTS, Starve } from '../sim/world.ts'
import { drawHouse, drawProps, drawTools, SKY, UNITS_A_METRE, WIDTH } from './house.ts'

const MATTRESS_HEIGHT = 42
const PEOPLE: Record<number, { height: number; look: Look }> = {
  [BOY]: { height: 135, look: { shirt: 0xe5484d, trousers: 0x2f4b8f, variant: 2 } },
  [MOTHER]: { height: 178, look: { shirt: 0x7c5cd6, trousers: 0xe8b48a, variant: 4, hasSkirt: true } },
}

/** Gives the function that shows how great each need is. */
function addNeeds(kit: Kit, world: Household): () => void {
  kit.heading('The boy’s needs')
  const rows = [
    { levels: world.Needs.hunger, show: kit.readout('Hunger', PALETTE.amber) },
    { levels: world.Needs.tiredness, show: kit.readout('Tiredness', PALETTE.violet) },
    { levels: world.Needs.bladder, show: kit.readout('Bladder', PALETTE.blue) },
  ]
  kit.heading('Make him')
  kit.button('Hungry', () => sendNow(world, BOY, Starve))
  kit.button('Tired', () => sendNow(world, BOY, Exhaust))
  kit.button('Bursting', () => sendNow(world, BOY, Drink))
  return () => {
    for (const { levels, show } of rows) show(`${Math.round(levels[BOY])}%`)
  }
}

function addMessageLog(kit: Kit, world: Household): void {
  const log = kit.log('Messages')
  const name = (eid: number) => (eid === 0 ? 'You' : headless.nameOf(world, eid))
  const stop = onTrace(world, (_world, { kind, message }) => {
    if (message?.how !== 'send' && message?.how !== 'sendNow') return
    const line = `${name(message.sender)} → ${name(message.receiver)}: ${message.event}`
    if (kind === 'transition') log(line)
    if (kind === 'unhandled') log(`${line} (unhandled)`, PALETTE.rose)
  })
  kit.defer(stop)
}

function wordsOf(world: Household, eid: number): string {
  if (getTick(world) < world.Speech.untilTick[eid]) return LINES[LINE_KEYS[world.Speech.line[eid]]]
  return world.Body.pose[eid] === Pose.lying ? 'z z Z' : ''
}

export function mount(kit: Kit): void {
  const world = createHousehold(kit.seed, traceScene)
  const stage = kit.stage({ x: -70, y: -810, width: WIDTH + 140, height: 900, background: SKY })
  const props = drawProps()
  const tools = drawTools()

  const people = createSprites(world, {
    query: [world.Body],
    position: world.Position,
    scale: UNITS_A_METRE,
    create(eid) {
      const person = new Person(PEOPLE[eid].look)
      if (eid === MOTHER) person.hands.addChild(...Object.values(tools))
      return person
    },
    update(person, eid) {
      person.show(world, eid, PEOPLE[eid].height, world.Body.pose[eid] === Pose.lying ? MATTRESS_HEIGHT : 0)
    },
  })
  kit.defer(people.destroy)
  kit.selectable(people, 95)
  const overlays = [BOY, MOTHER].map((eid) => ({
    eid,
    caption: createCaption(kit, 26),
    bubble: new Bubble(kit, 32),
  }))
  stage.addChild(drawHouse(), props.steam, props.bowl, people.container, props.blanket)
  stage.addChild(...overlays.map(({ caption }) => caption), ...overlays.map(({ bubble }) => bubble))

  const refreshNeeds = addNeeds(kit, world)
  addMessageLog(kit, world)
  const refreshSelected = addSelectedRows(kit, world, headless)

  function drawOverlays(): void {
    for (const { eid, caption, bubble } of overlays) {
      const { x = 0, zIndex: feet = 0 } = people.get(eid) ?? {}
      caption.text = statesOf(world, eid, [BoyMachine, MotherMachine])
      caption.position.set(x, feet + (eid === BOY ? 16 : 44))
      // Hers sits higher, so that the two never cover each other.
      bubble.position.set(x, feet - (eid === BOY ? 140 : 206))
      bubble.say(wordsOf(world, eid), -60, WIDTH + 60)
    }
  }

  kit.run({
    world,
    tick: () => tickHousehold(world),
    draw(alpha) {
      people.sync(alpha)
      drawOverlays()
      const spot = isThere(world, MOTHER) ? SPOTS[world.Errand.spot[MOTHER]].name : ''
      for (const [name, tool] of Object.entries(tools)) tool.visible = name === spot
      props.steam.visible = Boolean(world.Meal.isOnStove[MOTHER])
      props.steam.alpha = 0.7 + 0.3 * Math.sin(getTick(world) / 8)
      props.bowl.visible = world.Meal.left[MOTHER] > 0
      props.blanket.visible = world.Body.pose[BOY] === Pose.lying
      refreshNeeds()
      refreshSelected()
    },
  })
}
