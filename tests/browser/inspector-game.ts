// A game with no Pixi and no scene kit, as a page of the inspector's tests runs it.
import { addComponent, addEntity, createRelation, createWorld, removeEntity, type World } from 'bitecs'
import * as bitstate from 'bitstate'
import { type Inspector, mountInspector } from 'bitstate/inspector'

const { addMachine, addSimulation, advance, defineEvent, defineMachine, defineTree, send, step } = bitstate

export interface Setup {
  readonly agents?: number
  /** Put before every name of a machine, state, event, field, guard, node, component and entity. */
  readonly prefix?: string
  /** `advance` in each frame; `step` in each frame, with or without asking; or only when the test says. */
  readonly loop?: 'advance' | 'asks' | 'deaf' | 'manual'
  readonly inspected?: boolean
}

function define(p: string) {
  const Noise = defineEvent(`${p}noise`, { [`${p}loudness`]: 'number', word: 'string' })
  const Hello = defineEvent(`${p}hello`)
  const Look = defineTree({
    id: `${p}look`,
    root: {
      sequence: [
        { name: `${p}turn`, wait: 100 },
        { name: `${p}listen`, waitFor: Hello },
      ],
    },
  })
  const Guard = defineMachine(
    {
      id: `${p}guard`,
      initial: `${p}calm`,
      states: {
        [`${p}calm`]: {
          initial: 'walk',
          on: { [Noise.name]: { guard: `${p}isLoud`, target: `${p}alert` } },
          states: { walk: { after: { a: 'rest' } }, rest: { after: { a: 'walk' } } },
        },
        [`${p}alert`]: { tree: Look, after: { 60000: `${p}calm` } },
      },
    } as bitstate.MachineConfig,
    {
      events: [Noise, Hello] as bitstate.EventDefinition[],
      guards: {
        [`${p}isLoud`]: (_, __, { data }) => Number((data as Record<string, unknown>)[`${p}loudness`]) > 5,
      },
      delays: { a: (world, eid) => 300 + 600 * bitstate.random(world, eid) },
    },
  )
  return { Noise, Hello, Guard }
}

export function startGame({ agents = 4, prefix = '', loop = 'manual', inspected = true }: Setup = {}) {
  const { Noise, Hello, Guard } = define(prefix)
  const world = createWorld()
  const Health = { [`${prefix}value`]: new Float64Array(agents + 9), motto: [] as string[] }
  const Follows = createRelation()
  const Bag = { items: new Map([[2, new Set(['rope', 'key'])]]) }
  addSimulation(world, { seed: 'inspector', tickRate: 20 })
  bitstate.trackComponents(world, { [`${prefix}Health`]: Health, Follows, Bag })
  for (let i = 0; i < agents; i++) {
    const eid = addEntity(world)
    addMachine(world, eid, Guard)
    if (i >= 4) continue
    addComponent(world, eid, Health)
    Health[`${prefix}value`][eid] = 10 * eid + 0.5
    Health.motto[eid] = `${prefix}onward`
    if (i === 1) addComponent(world, eid, Bag)
    if (i > 0) addComponent(world, eid, Follows(1))
  }
  const tick = (each: World = world) => {
    step(each)
    bitstate.BehaviorTreeSystem(each)
  }
  const chosen: number[] = []
  const mount = () =>
    mountInspector(world, {
      nameOf: (_, eid) => `${prefix}Guard ${eid}`,
      onSelect: (eid) => chosen.push(eid),
    })
  const inspector: Inspector | undefined = inspected ? mount() : undefined
  if (loop !== 'manual') {
    requestAnimationFrame(function frame() {
      requestAnimationFrame(frame)
      if (loop === 'advance') advance(world, 50, { tick })
      else if (loop === 'deaf' || inspector?.mayTick()) tick()
    })
  }
  return {
    world,
    bitstate,
    mountInspector,
    inspector,
    chosen,
    Guard,
    run(ticks: number): void {
      for (let i = 0; i < ticks; i++) tick()
    },
    shout: (eid: number, loudness: number, from = 0, delay = 0) =>
      send(world, eid, Noise, {
        from,
        delay,
        data: { [`${prefix}loudness`]: loudness, word: `${prefix}halt` } as never,
      }),
    greet: (eid: number) => send(world, eid, Hello),
    remove: (eid: number) => removeEntity(world, eid),
    spawn: () => addEntity(world),
  }
}

declare global {
  var game: ReturnType<typeof startGame>
}
