import { defineMachine, defineTree, type Implementations, isIn, sendNow, type TreeAction } from 'bitstate'
import { between, face, hasArrived, Pose, stand, walkTo } from '../../common/sim/body.ts'
import { DoorMachine } from './door.ts'
import { DOOR, DOORSTEP_Y, DOORWAY, GATE_Y, HEARTH_Y, type House, Open, PLOT, Unlock } from './world.ts'

const METRES_A_SECOND = 1.5

const doorIs = (world: House, state: 'open' | 'locked') => isIn(world, DOOR, DoorMachine, state)
const halt = (world: House, eid: number) => stand(world, eid, Pose.upright)

const walkUp: TreeAction<House> = (world, eid) => {
  if (world.Position.y[eid] <= DOORSTEP_Y) return 'success'
  walkTo(world, eid, DOORWAY.x, DOORSTEP_Y, METRES_A_SECOND)
  return 'running'
}

export const GetIn = defineTree(
  {
    id: 'getIn',
    root: {
      retry: 'forever',
      child: {
        name: 'try',
        selector: [
          { subtree: 'enter' },
          {
            name: 'longWay',
            sequence: [
              { action: 'walkUp', abort: 'halt' },
              {
                name: 'lock',
                selector: [
                  { condition: 'isUnlocked' },
                  { name: 'useKey', sequence: [{ action: 'findKey' }, { wait: 1400 }, { action: 'unlock' }] },
                ],
              },
              { action: 'open', start: 'turnHandle' },
              { subtree: 'enter' },
            ],
          },
        ],
      },
    },
    subtrees: {
      enter: { guard: 'wayIsClear', child: { action: 'walkIn', abort: 'halt' } },
    },
  },
  {
    guards: {
      isUnlocked: (world: House) => !doorIs(world, 'locked'),
      wayIsClear: (world, eid) => doorIs(world, 'open') || world.Position.y[eid] < DOORWAY.y,
    },
    actions: {
      walkUp,
      halt,
      findKey: (world, eid) => {
        stand(world, eid, Pose.working)
        face(world, eid, DOORWAY.x + 1, DOORWAY.y)
      },
      unlock: (world, eid) => void sendNow(world, DOOR, Unlock, { from: eid }),
      turnHandle: (world, eid) => {
        halt(world, eid)
        sendNow(world, DOOR, Open, { from: eid })
      },
      open: (world) => {
        if (!doorIs(world, 'open')) return 'failure'
        return world.Door.swing[DOOR] === 1 ? 'success' : 'running'
      },
      walkIn: (world, eid, event) => {
        if (walkUp(world, eid, event, undefined) === 'running') return 'running'
        if (world.Position.y[eid] === HEARTH_Y) return 'success'
        walkTo(world, eid, DOORWAY.x, HEARTH_Y, METRES_A_SECOND)
        return 'running'
      },
    },
  },
)

export const visitor = {
  actions: {
    appear: (world, eid) => {
      world.Position.x[eid] = between(world, eid, 1, PLOT.width - 1)
      world.Position.y[eid] = GATE_Y
      halt(world, eid)
      face(world, eid, DOORWAY.x, DOORWAY.y)
    },
    cheer: (world, eid) => {
      stand(world, eid, Pose.cheering)
      face(world, eid, DOORWAY.x, GATE_Y)
    },
    goUpstairs: (world, eid) => walkTo(world, eid, PLOT.width - 0.9, HEARTH_Y - 0.6, METRES_A_SECOND),
  },
  guards: { hasArrived },
} satisfies Implementations<House>

export const VisitorMachine = defineMachine(
  {
    id: 'visitor',
    initial: 'arriving',
    states: {
      arriving: { entry: 'appear', after: { 700: 'gettingIn' } },
      gettingIn: { tree: GetIn, onDone: 'inside' },
      inside: { entry: 'cheer', after: { 1200: 'leaving' } },
      leaving: { entry: 'goUpstairs', always: { guard: 'hasArrived', target: 'arriving' } },
    },
  },
  visitor,
)
