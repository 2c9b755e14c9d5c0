import { Not } from 'bitecs'
import { onTransition } from 'bitstate'
import { BUILT_IN_KINDS } from 'bitstate/authoring'
import { createSprites } from 'bitstate/pixi'
import { element } from '../../app/dom.ts'
import type { Kit } from '../../app/kit/kit.ts'
import { PALETTE } from '../../app/kit/palette.ts'
import { clamp } from '../../common/sim/body.ts'
import { Person } from '../../common/view/person.ts'
import { createCourtyard, headless, tickCourtyard } from '../sim/index.ts'
import { INDOORS_Y, ROAD_Y } from '../sim/people.ts'
import { type Courtyard, DOOR, KEEPERS, YARD } from '../sim/world.ts'
import { addWiringButtons } from './buttons.ts'
import { Fixture } from './fixtures.ts'
import { drawScenery, GRASS, UNITS_A_METRE } from './scenery.ts'
import { Workbench } from './workbench.ts'

const PERSON_METRES = 1.45
/** Guests fade in and out over this much of their walk. */
const FADE_METRES = 0.4
const SHIRTS = [PALETTE.rose, PALETTE.blue, PALETTE.amber, PALETTE.violet]

function createPerson(eid: number): Person {
  if (KEEPERS.includes(eid))
    return new Person({ shirt: 0xb91c1c, trousers: 0x1f2937, variant: eid, hat: 0x1f2937 })
  const shirt = SHIRTS[eid % SHIRTS.length]
  return new Person({ shirt, trousers: 0x334155, variant: eid, hasSkirt: eid % 2 === 0 })
}

/** Gives the function that draws a frame. */
function addYard(kit: Kit, world: Courtyard): (alpha: number) => void {
  const [width, height] = [YARD.width * UNITS_A_METRE, YARD.height * UNITS_A_METRE]
  const placed = { position: world.Position, scale: UNITS_A_METRE, snapDistance: 1 }
  const fixtures = createSprites(world, {
    ...placed,
    query: [world.Position, Not(world.Body)],
    create: (eid) => new Fixture(kit, eid),
    update: (fixture, eid) => fixture.show(world, eid),
  })
  const people = createSprites(world, {
    ...placed,
    query: [world.Body],
    create: createPerson,
    update(person, eid) {
      const y = world.Position.y[eid]
      person.alpha = clamp(Math.min(y - INDOORS_Y, ROAD_Y - y) / FADE_METRES, 0, 1)
      person.show(world, eid, PERSON_METRES * UNITS_A_METRE)
    },
  })
  people.container.sortableChildren = true
  kit
    .stage({ width, height, background: GRASS })
    .addChild(drawScenery(), fixtures.container, people.container)
  for (const view of [people, fixtures]) {
    kit.defer(view.destroy)
    kit.selectable(view, 0.9 * UNITS_A_METRE)
  }
  return (alpha) => {
    fixtures.sync(alpha)
    people.sync(alpha)
  }
}

export async function mount(kit: Kit): Promise<void> {
  const { mountCanvas } = await import('./canvas/index.tsx')
  const world = createCourtyard(kit.seed)
  const drawYard = addYard(kit, world)
  const bench = new Workbench(world, kit.loop.changed)
  kit.defer(() => bench.close())
  const canvas = mountCanvas(kit.footer.appendChild(element('div', { className: 'wiring' })), bench)
  kit.defer(canvas.remove)

  kit.heading('Add a node')
  for (const { name } of BUILT_IN_KINDS) kit.button(name, () => canvas.add(name))
  kit.heading('Wiring')
  const refreshButtons = addWiringButtons(kit, bench)
  kit.heading('Ports')
  kit.readout('boolean', PALETTE.teal)('on or off')
  kit.readout('number', PALETTE.amber)('a value')
  kit.readout('pulse', PALETTE.violet)('a moment')

  const log = kit.log('What happened')
  kit.defer(
    onTransition(world, (_, { entity, machine, to }) => {
      const name = headless.nameOf(world, entity)
      if (to === 'entering') log(`${name} goes in`)
      if (machine !== 'device') return
      const [on, off] = entity === DOOR ? ['opens', 'shuts'] : ['comes on', 'goes off']
      log(`${name} ${to === 'on' ? on : off}`, to === 'on' ? PALETTE.teal : PALETTE.muted)
    }),
  )

  kit.run({
    world,
    tick: () => tickCourtyard(world),
    draw(alpha) {
      drawYard(alpha)
      bench.refresh()
      refreshButtons()
    },
  })
}
