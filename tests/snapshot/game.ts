// A host game that uses everything a snapshot has to hold, and never stops spawning and removing.
import {
  addComponent,
  addEntity,
  addPrefab,
  createRelation,
  createWorld,
  entityExists,
  getAllEntities,
  getHierarchyDepth,
  getRelationTargets,
  hasComponent,
  IsA,
  Not,
  removeComponent,
  removeEntity,
  Wildcard,
} from 'bitecs'
import {
  addCollider,
  addCollision,
  addMachine,
  addMovement,
  addSimulation,
  addStateColumn,
  BehaviorTreeSystem,
  CollisionSystem,
  cancel,
  countDeadLetters,
  defineEvent,
  defineMachine,
  defineTree,
  despawn,
  getContext,
  getReference,
  getStates,
  getTick,
  getTimeScale,
  MovementSystem,
  publish,
  queryInOrder,
  random,
  reloadMachine,
  removeMachine,
  resolveReference,
  send,
  setTimeScale,
  step,
  subscribe,
  timeInState,
  trackComponents,
} from 'bitstate'

const Hit = defineEvent('hit', { damage: 'number', by: 'entity', cry: 'string', hard: 'boolean' })
const Order = defineEvent('order', { about: 'entity' })
const Alarm = defineEvent('alarm')
const Noise = defineEvent('noise')
const Poke = defineEvent('poke')
const Angry = {}
const CAPACITY = 400

const note = (what) => (world, eid, event) =>
  void world.log.push(`${what} ${eid} ${event.type} ${event.from} ${JSON.stringify(event.data)}`)

const Chore = defineTree({
  id: 'chore',
  root: {
    resume: true,
    sequence: [
      { randomSequence: [{ wait: 20 }, { action: note('chore') }, { wait: 10 }] },
      {
        scoreSelector: [
          { score: (world, eid) => random(world, eid), wait: 30 },
          { score: 0.5, until: (world, eid) => random(world, eid) < 0.5, child: { wait: 20 } },
        ],
      },
    ],
  },
})

const Hide = defineMachine({
  id: 'hide',
  context: { peeks: 0 },
  initial: 'duck',
  states: {
    duck: { defer: ['order'], after: { 60: 'peek' } },
    peek: { entry: (_, __, { context }, { by }) => (context.peeks += by), after: { 20: 'duck' } },
  },
})

/** The second edition calls `busy` by another name, and has its states in another order. */
const defineUnit = (busy, order) =>
  defineMachine(
    {
      id: 'unit',
      type: 'parallel',
      context: { hits: 0, foe: '$entity', last: '', grudges: [], bold: false },
      on: {
        hit: {
          actions: [
            note('hit'),
            (world, eid, { data, context }) => {
              world.Health[eid] -= data.damage
              Object.assign(context, {
                hits: context.hits + 1,
                foe: data.by,
                last: data.cry,
                bold: data.hard,
              })
              context.grudges.push({ by: data.by })
            },
          ],
        },
        noise: { actions: note('hear') },
        contactBegin: { actions: note('touch') },
        contactEnd: { actions: note('part') },
      },
      states: order({
        mind: {
          initial: busy,
          states: order({
            [busy]: {
              initial: 'walk',
              on: {
                alarm: [
                  { target: 'flee', weight: 2 },
                  { target: 'stunned', weight: 1 },
                ],
              },
              states: {
                walk: { resume: true, entry: note('walk'), after: { nap: 'work' } },
                work: {
                  tree: Chore,
                  onDone: 'walk',
                  on: { order: { target: 'walk', actions: note('obey') } },
                },
                back: { type: 'history', history: 'deep' },
              },
            },
            flee: {
              use: Hide,
              params: { by: 2 },
              components: [Angry],
              after: { 90: `${busy}.back` },
              on: { poke: 'stunned' },
            },
            stunned: { defer: ['hit'], exit: note('wake'), after: { 50: '$previous' } },
          }),
        },
        body: {
          initial: 'dry',
          states: {
            dry: { every: 'nap', update: note('idle'), on: { poke: 'wet' } },
            wet: { components: [Angry], after: { 30: 'dry' } },
          },
        },
      }),
    },
    { delays: { nap: (world, eid) => random(world, eid) * 120 } },
  )

const Unit = defineUnit('busy', (states) => states)
const Edited = defineUnit('toil', (states) =>
  states.mind ? states : Object.fromEntries(Object.entries(states).reverse()),
)

/** The game's machine is edited every 25 ticks, and edited back. A rollback has to take the edition along. */
export function reloadFor(world, tick) {
  const isEdited = Math.floor(tick / 25) % 2 === 1
  const paths = isEdited ? { 'mind.busy': 'mind.toil' } : { 'mind.toil': 'mind.busy' }
  reloadMachine(world, isEdited ? Edited : Unit, { migrate: { states: { unit: paths } } })
}

const Fuse = defineMachine({
  id: 'fuse',
  initial: 'lit',
  states: { lit: { entry: note('lit'), after: { 80: 'spent' } }, spent: { type: 'final' } },
})

export const machines = [Unit, Fuse]

/** Prepared, and still empty. */
export function createGame(seed = 'game') {
  const column = () => new Float32Array(CAPACITY)
  const components = {
    Position: { x: column(), y: column() },
    Velocity: { x: column(), y: column() },
    // Never set on spawn, so each newcomer inherits what its id last held.
    Health: new Int32Array(CAPACITY).fill(100),
    Mind: { handle: [], name: [], bag: [], friend: [] },
    Marked: {},
    ChildOf: createRelation({ exclusive: true, autoRemoveSubject: true }),
    Likes: createRelation({ store: () => ({ amount: [] }) }),
  }
  const world = createWorld({ ...components, log: [], Mood: new Uint8Array(CAPACITY) })
  addSimulation(world, { seed })
  trackComponents(world, { ...components, IsA })
  addMovement(world, { position: world.Position, velocity: world.Velocity })
  addCollision(world, { position: world.Position })
  world.moods = addStateColumn(world, Unit, world.Mood, { region: 'mind' })
  subscribe(world, Alarm, (_, event) => world.log.push(`alarm ${event.from}`))
  return world
}

const PREFAB = 1

function spawn(world) {
  const { Position, Velocity, Health, Mind } = world
  const eid = addEntity(world, Position, Velocity, Health, Mind)
  for (const axis of [Position.x, Position.y, Velocity.x, Velocity.y]) axis[eid] = random(world) * 8 - 4
  Mind.handle[eid] = Mind.friend[eid] = 0
  Mind.name[eid] = `née ${getTick(world)} 名`
  Mind.bag[eid] = { coins: [eid], lucky: eid % 2 === 0 }
  addCollider(world, eid, { radius: 1, sensor: true, probe: random(world) < 0.4 })
  if (random(world) < 0.7) return addMachine(world, eid, Unit)
  addComponent(world, eid, IsA(PREFAB))
}

function meddle(world, eid, other) {
  const { ChildOf, Likes, Mind, Marked } = world
  const later = () => ({
    from: other,
    delay: Math.floor(random(world) * 4) * 40,
    priority: random(world) < 0.3 ? 1 : 0,
  })
  const deeds = [
    () => removeEntity(world, eid),
    () => despawn(world, eid),
    () => other < eid && addComponent(world, eid, ChildOf(other)),
    () => other < eid && addComponent(world, eid, ChildOf(other)),
    () => {
      addComponent(world, eid, Likes(other))
      Likes(other).amount[eid] = random(world)
    },
    () => removeComponent(world, eid, Likes(getRelationTargets(world, eid, Likes)[0] ?? other)),
    () => send(world, eid, Order, { ...later(), data: { about: other }, via: ChildOf }),
    () => send(world, eid, Order, { ...later(), data: { about: eid }, via: Likes }),
    () => {
      const data = { damage: 3, by: other, cry: Mind.name[other], hard: eid > other }
      Mind.handle[eid] = send(world, eid, Hit, { ...later(), data })
    },
    () => world.log.push(`cancel ${cancel(world, Mind.handle[eid])}`),
    () => send(world, eid, Poke),
    () => publish(world, Alarm, later()),
    () => addMachine(world, eid, Fuse),
    () => removeMachine(world, eid, Fuse),
    () => (hasComponent(world, eid, Marked) ? removeComponent : addComponent)(world, eid, Marked),
    () => Mind.bag[eid].coins.push(getTick(world)),
    () => setTimeScale(world, eid, [0, 1 / 3, 1, 2.5][Math.floor(random(world) * 4)]),
    () => publish(world, Noise, { ...later(), near: { x: world.Position.x[eid], y: 0, radius: 3 } }),
    () => {
      world.log.push(
        `friend ${resolveReference(world, Mind.friend[eid])} ${getHierarchyDepth(world, eid, ChildOf)}`,
      )
      Mind.friend[eid] = getReference(world, other)
    },
  ]
  deeds[Math.floor(random(world) * deeds.length)]()
}

/** The meddling comes last, so that a save finds undelayed mail and machines that have yet to start. */
export function tickGame(world) {
  if (getTick(world) === 0) addMachine(world, addPrefab(world), Unit)
  step(world)
  BehaviorTreeSystem(world)
  MovementSystem(world)
  CollisionSystem(world)
  if (queryInOrder(world, [world.Mind]).length < 14) for (let i = 0; i < 2; i++) spawn(world)
  const eids = queryInOrder(world, [world.Mind])
  for (let i = 0; i < 10; i++) {
    const [eid, other] = [0, 1].map(() => eids[Math.floor(random(world) * eids.length)])
    if (entityExists(world, eid) && entityExists(world, other)) meddle(world, eid, other)
  }
}

/** What a host can see, read without the checksum. */
export function look(world) {
  const { Position, Health, Mind, Marked, ChildOf, Likes } = world
  const terms = [Angry, Marked, Not(Marked), Unit, Fuse, ChildOf(Wildcard), Wildcard(Likes), IsA(PREFAB)]
  return JSON.stringify([
    getTick(world),
    countDeadLetters(world),
    terms.map((term) => [...queryInOrder(world, [Mind, term])]),
    [...getAllEntities(world)]
      .sort((a, b) => a - b)
      .map((eid) => [
        [eid, Position.x[eid], Health[eid], Mind.handle[eid], Mind.name[eid], Mind.bag[eid]],
        [
          getStates(world, eid, Unit),
          getStates(world, eid, Fuse),
          timeInState(world, eid, Unit, 'mind.stunned'),
          getStates(world, eid, Unit).length > 0 && { ...getContext(world, eid, Unit) },
          [getTimeScale(world, eid), world.moods[world.Mood[eid]], Mind.friend[eid]],
        ],
        getRelationTargets(world, eid, ChildOf),
        getRelationTargets(world, eid, Likes).map((target) => [target, Likes(target).amount[eid]]),
      ]),
  ])
}

/** Plays some ticks, and returns all that the hooks logged. */
export function play(world, ticks) {
  world.log.length = 0
  for (let i = 0; i < ticks; i++) tickGame(world)
  return world.log.join('\n')
}
