import {
  type EventDefinition,
  getStates,
  getTick,
  getTreeStatus,
  isIn,
  onTrace,
  send,
  type TreeStatus,
} from 'bitstate'
import { createSprites } from 'bitstate/pixi'
import type { Kit } from '../../app/kit/kit.ts'
import { PALETTE } from '../../app/kit/palette.ts'
import { traceScene } from '../../app/kit/trace.ts'
import { Person } from '../../common/view/person.ts'
import { DoorMachine } from '../sim/door.ts'
import { createHouse, tickHouse } from '../sim/index.ts'
import { GetIn, VisitorMachine } from '../sim/visitor.ts'
import { DOOR, Lock, Open, PLOT, Shut, Unlock, VISITOR } from '../sim/world.ts'
import { createWall, drawGround, OPENING, UNITS_A_METRE } from './house.ts'
import { createOutline, STATUS_COLORS } from './outline.ts'

const MARGIN = 20
const OUTLINE_WIDTH = 490
const VISITOR_METRES = 1.7

export function mount(kit: Kit): void {
  const world = createHouse(kit.seed, traceScene)
  const [width, height] = [PLOT.width * UNITS_A_METRE, PLOT.height * UNITS_A_METRE]
  const stage = kit.stage({
    x: -MARGIN,
    y: -MARGIN,
    width: width + OUTLINE_WIDTH + 3 * MARGIN,
    height: height + 2 * MARGIN,
  })
  const people = createSprites(world, {
    query: [VisitorMachine],
    position: world.Position,
    scale: UNITS_A_METRE,
    snapDistance: 1,
    create: () => new Person({ shirt: PALETTE.amber, trousers: 0x334155, variant: 0, hat: 0x7c2d12 }),
    update: (person, eid) => person.show(world, eid, VISITOR_METRES * UNITS_A_METRE),
  })
  const wall = createWall()
  const outline = createOutline(kit, GetIn, height)
  outline.container.x = width + 1.5 * MARGIN
  people.container.sortableChildren = true
  people.container.addChild(wall.container)
  stage.addChild(drawGround(), people.container, outline.container)
  kit.defer(people.destroy)
  kit.selectable(people, UNITS_A_METRE)

  const doorState = () => getStates(world, DOOR, DoorMachine).join()
  const tell = (...events: EventDefinition[]) => {
    for (const event of events) send(world, DOOR, event)
  }
  kit.button('Open', () => tell(Unlock, Open))
  kit.button('Shut', () => tell(Unlock, Shut))
  kit.button('Lock', () => tell(Lock))
  kit.onClick((x, y) => {
    const isOnDoor =
      x > OPENING.x && x < OPENING.x + OPENING.width && y > OPENING.y && y < OPENING.y + OPENING.height
    if (isOnDoor) tell(...({ open: [Shut], shut: [Lock] }[doorState()] ?? [Unlock, Open]))
  })
  const haunted = kit.toggle('The door also shuts by itself', true, (on) => {
    world.Door.haunted[DOOR] = on ? 1 : 0
  })
  const showDoor = kit.readout('Door')
  const showVisitor = kit.readout('Visitor')

  const log = kit.log('What happened')
  kit.defer(
    onTrace(world, (_, entry) => {
      if (entry.kind === 'transition' && entry.entity === DOOR && entry.from !== entry.to) {
        log(`the door is ${entry.from === 'locked' ? 'unlocked' : entry.to}`)
      }
      if (entry.kind !== 'node' || entry.to === 'running') return
      const status = entry.to as TreeStatus
      const node = GetIn.nodes.find(({ path }) => path === entry.node)
      outline.flash(entry.node, status)
      if (node?.kind === 'action') log(`${node.label}: ${status}`, STATUS_COLORS[status])
    }),
  )

  kit.run({
    world,
    tick: () => tickHouse(world),
    draw(alpha) {
      people.sync(alpha)
      wall.show(world.Door.swing[DOOR], isIn(world, DOOR, DoorMachine, 'locked'))
      outline.show((path) => getTreeStatus(world, VISITOR, GetIn, path), getTick(world))
      haunted.value = world.Door.haunted[DOOR] === 1
      showDoor(doorState())
      showVisitor(getStates(world, VISITOR, VisitorMachine).join())
    },
  })
}
