import { addEntity, createWorld, query, removeEntity } from 'bitecs'
import {
  addMachine,
  addSimulation,
  BitstateError,
  createSceneManager,
  defineEvent,
  defineMachine,
  publish,
  type Scene,
  type SceneLoader,
  send,
  step,
  subscribe,
} from 'bitstate'
import fc from 'fast-check'
import { expect, test } from 'vitest'

function setUp(fadeMs = 0) {
  const calls: string[] = []
  const loader =
    (name: string, hooks: Scene = {}): SceneLoader =>
    (scope) => {
      scope.defer(() => calls.push(`${name} clean`))
      const record = (hook: 'create' | 'update' | 'freeze' | 'resume' | 'destroy') => () => {
        hooks[hook]?.(0)
        calls.push(`${name} ${hook}`)
      }
      const [create, update, destroy] = [record('create'), record('update'), record('destroy')]
      return { name, create, update, destroy, freeze: record('freeze'), resume: record('resume') }
    }
  const scenes = createSceneManager({ fadeMs })
  return { scenes, loader, take: () => calls.splice(0), names: () => scenes.stack.map(({ name }) => name) }
}

/** A loader that waits for `finish`. */
function slow(loader: SceneLoader) {
  let finish = () => {}
  const gate = new Promise<void>((resolve) => {
    finish = resolve
  })
  const load: SceneLoader = (scope) => gate.then(() => loader(scope))
  return { load, finish }
}

const settled = () => new Promise((resolve) => setImmediate(resolve))
const fail = () => {
  throw new Error('no such file')
}

test('a change destroys the stack from the top, then creates the new scene', async () => {
  const { scenes, loader, take } = setUp()
  scenes.change(loader('game'))
  scenes.push(loader('pause'))
  take()
  expect(await scenes.change(loader('menu'))).toBe(true)
  expect(take()).toEqual(['pause destroy', 'pause clean', 'game destroy', 'game clean', 'menu create'])
})

test('an overlay freezes what is under it, and the last scene cannot be popped', async () => {
  const { scenes, loader, take } = setUp()
  scenes.change(loader('game'))
  scenes.push(loader('pause'))
  scenes.update(16)
  expect(take()).toEqual(['game create', 'pause create', 'game freeze', 'pause update'])
  expect(await Promise.all([scenes.pop(), scenes.pop()])).toEqual([true, false])
  scenes.update(16)
  expect(take()).toEqual(['pause destroy', 'pause clean', 'game resume', 'game update'])
})

test('a change asked for in an update happens after it, even if the update then throws', () => {
  const { scenes, loader, take, names } = setUp()
  const crash = () => {
    scenes.change(loader('menu'))
    fail()
  }
  scenes.change(loader('game', { update: () => scenes.change(loader('over', { update: crash })) }))
  scenes.update(16)
  expect(take()).toEqual(['game create', 'game update', 'game destroy', 'game clean', 'over create'])
  expect(() => scenes.update(16)).toThrow('no such file')
  expect(names()).toEqual(['menu'])
})

test('the current scene runs while the next loads, and may ask for it on every update', async () => {
  const { scenes, loader, take, names } = setUp()
  const level = slow(loader('level'))
  scenes.change(loader('menu', { update: () => scenes.change(level.load) }))
  scenes.update(16)
  scenes.update(16)
  expect([scenes.loading, take()]).toEqual([true, ['menu create', 'menu update', 'menu update']])
  level.finish()
  await settled()
  expect(take()).toEqual(['menu destroy', 'menu clean', 'level create'])
  expect([scenes.loading, names()]).toEqual([false, ['level']])
})

test.each<[string, SceneLoader, string]>([
  ['throws', fail, 'no such file'],
  ['rejects', async () => fail(), 'no such file'],
  ['gives nothing', (() => {}) as unknown as SceneLoader, 'its loader gave undefined'],
])('a loader that %s is cleaned up, and the current scene runs on unfaded', async (_how, broken, message) => {
  const { scenes, loader, take } = setUp(100)
  scenes.change(loader('game'), { fadeMs: 0 })
  const change = scenes.change((scope) => {
    loader('broken')(scope)
    return broken(scope)
  })
  await expect(change).rejects.toThrow(BitstateError)
  await expect(change).rejects.toThrow(message)
  scenes.update(16)
  expect([scenes.fade, take()]).toEqual([0, ['game create', 'broken clean', 'game update']])
})

test('a later change drops one that is still loading, and cleans up what that one makes late', async () => {
  const { scenes, loader, take, names } = setUp()
  const first = slow(loader('first'))
  const results = Promise.all([scenes.change(first.load), scenes.change(loader('second'))])
  expect(await results).toEqual([false, true])
  first.finish()
  await settled()
  expect([names(), take()]).toEqual([['second'], ['second create', 'first clean']])
})

test('a push waits its turn behind a loading change', async () => {
  const { scenes, loader, names } = setUp()
  const level = slow(loader('level'))
  scenes.change(level.load)
  const pushed = scenes.push(loader('briefing'))
  level.finish()
  await pushed
  expect(names()).toEqual(['level', 'briefing'])
})

test('a fade covers the frozen old scene, swaps when dark, and uncovers the running new one', () => {
  const { scenes, loader, take } = setUp(100)
  scenes.change(loader('menu'), { fadeMs: 0 })
  scenes.change(loader('game'))
  take()
  const frames = [1, 2, 3, 4, 5].map(() => {
    scenes.update(50)
    return [scenes.fade, ...take()]
  })
  expect(frames).toEqual([
    [0.5],
    [1, 'menu destroy', 'menu clean', 'game create'],
    [0.5, 'game update'],
    [0, 'game update'],
    [0, 'game update'],
  ])
})

test('hooks that throw are named, and stop no clean-up', async () => {
  const { scenes, loader, take, names } = setUp()
  scenes.change(loader('game', { destroy: fail }))
  await expect(scenes.push(loader('map', { create: fail }))).rejects.toThrow('Scene "map" threw in create')
  await expect(scenes.change(loader('menu'))).rejects.toThrow('Scene "game" threw in destroy: no such file')
  expect([names(), take()]).toEqual([['menu'], ['game create', 'map clean', 'game clean', 'menu create']])
})

test('a scene whose create threw can be restarted, from under an overlay too, until the stack is cleared', async () => {
  const { scenes, loader, names } = setUp()
  let tries = 0
  await scenes.change(loader('menu'))
  await expect(scenes.change(loader('level', { create: () => ++tries < 3 && fail() }))).rejects.toThrow(
    'create',
  )
  await expect(scenes.restart()).rejects.toThrow('Scene "level" threw in create')
  await scenes.push(loader('apology'))
  expect([await scenes.restart(), names()]).toEqual([true, ['level']])
  await scenes.clear()
  expect(await scenes.restart()).toBe(false)
})

test('restart tries a first scene that failed to load again, but never in place of one that stayed', async () => {
  const { scenes, names } = setUp()
  let tries = 0
  await expect(scenes.change(() => (tries++ === 0 ? fail() : { name: 'menu' }))).rejects.toThrow(
    'failed to load',
  )
  await scenes.restart()
  await expect(scenes.change(fail)).rejects.toThrow('failed to load')
  expect([await scenes.restart(), names(), tries]).toEqual([true, ['menu'], 3])
})

test('bad arguments are refused by name', () => {
  const { scenes, loader } = setUp()
  const misspelt = { fade: 300 } as object
  expect(() => createSceneManager(misspelt)).toThrow(
    'createSceneManager: "fade" is not an option. Did you mean "fadeMs"?',
  )
  expect(() => scenes.change(loader('a'), misspelt)).toThrow('scenes.change: "fade" is not an option')
  expect(() => scenes.restart(misspelt)).toThrow('scenes.restart: "fade" is not an option')
  expect(() => scenes.update(Number.NaN)).toThrow('elapsedMs is NaN')
  expect(() => scenes.change(loader('a'), { fadeMs: -1 })).toThrow('fadeMs is -1')
  expect(() => scenes.push({} as SceneLoader)).toThrow('() => scene')
})

test("a restarted scene's old entities, mail, listeners and sprites are gone, even in a shared world", () => {
  const world = createWorld()
  addSimulation(world)
  const Ring = defineEvent('ring')
  const heard: string[] = []
  const Bell = defineMachine({
    id: 'bell',
    initial: 'quiet',
    states: { quiet: { on: { ring: { actions: () => heard.push('bell') } } } },
  })
  const sprites = new Set<object>()
  const scenes = createSceneManager()
  let visits = 0
  scenes.change(({ defer }) => ({
    create() {
      const visit = ++visits
      const bell = addEntity(world)
      const sprite = { visit }
      addMachine(world, bell, Bell)
      if (visit === 1) send(world, bell, Ring, { delay: 50 })
      sprites.add(sprite)
      defer(() => removeEntity(world, bell))
      defer(() => sprites.delete(sprite))
      defer(subscribe(world, Ring, () => heard.push(`listener ${visit}`)))
    },
    update: () => step(world),
  }))
  scenes.restart()
  publish(world, Ring)
  for (let i = 0; i < 10; i++) scenes.update(16)
  expect(heard).toEqual(['bell', 'listener 2'])
  expect([query(world, [Bell]).length, [...sprites]]).toEqual([1, [{ visit: 2 }]])
})

test('whatever is asked, each loaded scene is cleaned up once, and each created one destroyed once', async () => {
  const action = fc.record({
    kind: fc.constantFrom('change', 'push', 'pop', 'restart', 'update', 'wait'),
    isAsync: fc.boolean(),
    fails: fc.boolean(),
  })
  const property = fc.asyncProperty(fc.array(action, { maxLength: 30 }), async (actions) => {
    const scenes = createSceneManager({ fadeMs: 20 })
    const lives: string[][] = []
    const results: Promise<unknown>[] = []
    for (const { kind, isAsync, fails } of actions) {
      const load: SceneLoader = (scope) => {
        const life: string[] = []
        lives.push(life)
        scope.defer(() => life.push('clean'))
        const make = () =>
          fails ? fail() : { create: () => life.push('create'), destroy: () => life.push('destroy') }
        return isAsync ? Promise.resolve().then(make) : make()
      }
      if (kind === 'wait') await settled()
      else if (kind === 'update') scenes.update(16)
      else
        results.push(
          (kind === 'pop' || kind === 'restart' ? scenes[kind]() : scenes[kind](load)).catch(String),
        )
    }
    await Promise.all([scenes.clear(), ...results])
    for (const life of lives) expect(['clean', 'create,destroy,clean']).toContain(life.join())
  })
  await fc.assert(property, { seed: 5, numRuns: 300 })
})
