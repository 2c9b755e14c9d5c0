import { expect, test } from 'vitest'
import { setUpBrowser } from './harness.ts'

const { openScene } = setUpBrowser()

async function openLibraries() {
  const page = await openScene('menu')
  await page.addScriptTag({ type: 'module', url: '/tests/browser/libraries.ts' })
  return page
}

test('sprites glide between ticks, and jump when a move is no journey', async () => {
  const page = await openLibraries()
  const seen = await page.evaluate(() => {
    const { bitstate, views, pixi, createGame } = libraries
    const { world, position, spawn, shown } = createGame()
    const eid = spawn(1, 2)
    let height = 0
    const sprites = views.createSprites(world, {
      ...shown,
      scale: 10,
      snapDistance: 5,
      create: () => new pixi.Container(),
      update(_sprite, _eid, z) {
        height = z
      },
    })
    const look = (ticks: number, x: number, alpha: number) => {
      for (let i = 0; i < ticks; i++) bitstate.step(world)
      position.x[eid] = x
      position.z[eid] = x / 2
      sprites.sync(alpha)
      return [sprites.get(eid)?.x, sprites.get(eid)?.y, height]
    }
    return {
      born: look(1, 1, 0),
      quarter: look(1, 5, 0.25),
      laterInTick: look(0, 5, 0.75),
      threeTicks: look(3, 17, 0.5),
      standing: look(1, 17, 0.5),
      far: look(1, 90, 0),
      dragged: look(0, 91, 0),
    }
  })
  expect(seen).toEqual({
    born: [10, 20, 5],
    quarter: [20, 20, 10],
    laterInTick: [40, 20, 20],
    threeTicks: [150, 20, 75],
    standing: [170, 20, 85],
    far: [900, 20, 450],
    dragged: [910, 20, 455],
  })
})

test('through random spawning, removal and id reuse, each entity has one object of its own', async () => {
  const page = await openLibraries()
  const outcome = await page.evaluate(() => {
    const { bitecs, bitstate, views, pixi, createGame } = libraries
    const { world, spawn, shown } = createGame()
    const Hidden = {}
    const births = new Map<number, number>()
    const made: InstanceType<typeof pixi.Container>[] = []
    const query = [...shown.query, bitecs.Not(Hidden)]
    const sprites = views.createSprites(world, {
      ...shown,
      query,
      create(eid) {
        made.push(new pixi.Container({ label: String(births.get(eid)), children: [new pixi.Graphics()] }))
        return made[made.length - 1]
      },
    })
    const crowd = views.createCrowd(world, { ...shown, query, texture: pixi.Texture.WHITE })
    const particles = () => (crowd.container as InstanceType<typeof pixi.ParticleContainer>).particleChildren
    const faults: string[] = []
    for (let turn = 1; turn <= 3000; turn++) {
      const roll = bitstate.random(world)
      const eid = [...births.keys()][Math.floor(bitstate.random(world) * births.size)]
      if (roll < 0.32 || eid === undefined) births.set(spawn(turn, 0), turn)
      else if (roll < 0.6 && births.delete(eid)) bitecs.removeEntity(world, eid)
      else if (roll < 0.7) bitecs.addComponent(world, eid, Hidden)
      else if (roll < 0.8) bitecs.removeComponent(world, eid, Hidden)
      else {
        sprites.sync()
        crowd.sync()
        const visible = [...births].filter(([one]) => !bitecs.hasComponent(world, one, Hidden))
        const counts = [sprites.container.children, made.filter((one) => !one.destroyed), particles()]
        if (counts.some(({ length }) => length !== visible.length)) faults.push(`count at ${turn}`)
        for (const [one, birth] of visible) {
          const isOwn = sprites.get(one)?.label === String(birth) && crowd.get(one)?.x === birth
          if (!isOwn || crowd.pick(birth + 0.2, 0, 0.4) !== one) faults.push(`entity ${one} at ${turn}`)
        }
      }
    }
    made.push(sprites.container.addChild(new pixi.Graphics({ label: 'scenery' })))
    sprites.destroy()
    return { faults, many: made.length > 500, left: made.filter((one) => !one.destroyed).length }
  })
  expect(outcome).toEqual({ faults: [], many: true, left: 0 })
})

test('a crowd is drawn where its entities are, in their current colours, and leaves the world alone', async () => {
  const page = await openLibraries()
  const seen = await page.evaluate(async () => {
    const { bitecs, bitstate, views, pixi, createGame } = libraries
    const { world, position, spawn, shown } = createGame()
    bitstate.trackComponents(world, { position })
    const renderer = await pixi.autoDetectRenderer({ width: 32, height: 8 })
    const [first] = [spawn(4, 4), spawn(20, 4)]
    let tint = 0xff0000
    const crowd = views.createCrowd(world, {
      ...shown,
      texture: pixi.Texture.WHITE,
      init: (particle) => Object.assign(particle, { scaleX: 4, scaleY: 4 }),
      update: (particle) => Object.assign(particle, { tint }),
    })
    const look = () => {
      const before = bitstate.checksum(world)
      crowd.sync(0.5)
      renderer.render(crowd.container)
      const context = new OffscreenCanvas(32, 8).getContext('2d')
      context?.drawImage(renderer.canvas, 0, 0)
      const colours = [3, 12, 19].map((x) => context?.getImageData(x, 3, 1, 1).data.slice(0, 3).join())
      return [...colours, bitstate.checksum(world) === before]
    }
    const red = look()
    tint = 0x00ff00
    const green = look()
    bitecs.removeEntity(world, first)
    return [red, green, look()]
  })
  expect(seen).toEqual([
    ['255,0,0', '0,0,0', '255,0,0', true],
    ['0,255,0', '0,0,0', '0,255,0', true],
    ['0,0,0', '0,0,0', '0,255,0', true],
  ])
})

test('after a rollback, the revived are shown, the unborn are not, and nothing glides', async () => {
  const page = await openLibraries()
  const seen = await page.evaluate(() => {
    const { bitecs, bitstate, views, pixi, createGame } = libraries
    const { world, position, spawn, shown } = createGame()
    bitstate.trackComponents(world, { position })
    const [walker, doomed] = [spawn(1, 0), spawn(2, 0)]
    const sprites = views.createSprites(world, { ...shown, create: () => new pixi.Container() })
    const saved = bitstate.snapshot(world)
    bitstate.step(world)
    const unborn = spawn(3, 0)
    bitecs.removeEntity(world, doomed)
    position.x[walker] = 9
    sprites.sync()
    bitstate.restore(world, saved)
    sprites.sync(0)
    return [walker, doomed, unborn].map((eid) => sprites.get(eid)?.x)
  })
  expect(seen).toEqual([1, 2, undefined])
})

test('with a Hierarchy term, objects come and go with their entities, and hooks get parents first', async () => {
  const page = await openLibraries()
  const faults = await page.evaluate(() => {
    const { bitecs, bitstate, views, pixi, createGame } = libraries
    const { world, position, spawn, shown } = createGame()
    const ChildOf = bitecs.createRelation({ exclusive: true })
    const births = new Map<number, number>()
    const pick = () => [...births.keys()][Math.floor(bitstate.random(world) * births.size)]
    const lineOf = (eid?: number): number[] =>
      eid === undefined ? [] : [eid, ...lineOf(bitecs.getRelationTargets(world, eid, ChildOf)[0])]
    const depthOf = (eid: number) => lineOf(eid).length - 1
    const cases = [undefined, 1].map((depth) => {
      const updated: number[] = []
      const view = views.createSprites(world, {
        ...shown,
        query: depth ? [bitecs.Hierarchy(ChildOf, depth)] : [position, bitecs.Hierarchy(ChildOf)],
        create: (eid) => new pixi.Container({ label: String(births.get(eid)) }),
        update: (_, eid) => updated.push(eid),
      })
      return { depth, view, updated }
    })
    const faults: string[] = []
    for (let turn = 1; turn <= 600; turn++) {
      const [roll, eid, other] = [bitstate.random(world), pick(), pick()]
      if (roll < 0.25 || eid === undefined) births.set(spawn(turn, 0), turn)
      else if (roll < 0.4 && births.delete(eid)) bitecs.removeEntity(world, eid)
      else if (roll < 0.7 && !lineOf(other).includes(eid)) bitecs.addComponent(world, eid, ChildOf(other))
      if (roll < 0.7) continue
      for (const { depth, view, updated } of cases) {
        view.sync()
        const wanted = [...births.keys()]
          .filter((one) => depth === undefined || depthOf(one) === depth)
          .sort((a, b) => depthOf(a) - depthOf(b) || a - b)
        const isOwn = (one: number) =>
          view.get(one)?.label === `${births.get(one)}` && view.get(one)?.x === births.get(one)
        if (`${updated.splice(0)}` !== `${wanted}`) faults.push(`order at ${turn}, depth ${depth}`)
        if (view.container.children.length !== wanted.length || !wanted.every(isOwn))
          faults.push(`objects at ${turn}`)
      }
    }
    return faults
  })
  expect(faults).toEqual([])
})

test('a view can be destroyed after its stage, whether or not that took its children', async () => {
  const page = await openLibraries()
  const seen = await page.evaluate(async () => {
    const { views, pixi, createGame } = libraries
    const outcomes = []
    for (const children of [true, false]) {
      const { world, spawn, shown } = createGame()
      const eid = spawn(1, 1)
      const game = new pixi.Application()
      await game.init({ width: 8, height: 8, autoStart: false })
      const create = () =>
        new pixi.Container({
          children: [new pixi.Graphics().rect(0, 0, 2, 2).fill(0), new pixi.Text({ text: 'a' })],
        })
      const sprites = views.createSprites(world, { ...shown, create })
      const all = [sprites, views.createCrowd(world, { ...shown, texture: pixi.Texture.WHITE })]
      for (const view of all) game.stage.addChild(view.container) && view.sync()
      const sprite = sprites.get(eid)
      game.render()
      game.destroy(true, { children })
      for (const view of all) view.destroy()
      outcomes.push(sprite?.destroyed, ...all.map(({ container }) => container.destroyed))
    }
    return outcomes
  })
  expect(seen).toEqual(Array(6).fill(true))
})

test('an unknown option is refused, with the nearest', async () => {
  const page = await openLibraries()
  const messages = await page.evaluate(() => {
    const { views, pixi, createGame } = libraries
    const { world, shown } = createGame()
    const crowd = { ...shown, texture: pixi.Texture.WHITE }
    return [
      () =>
        views.createSprites(world, { ...shown, create: () => new pixi.Container(), ...{ onUpdate() {} } }),
      () => views.createCrowd(world, { ...crowd, ...{ snap: 1 } }),
      () => views.createCrowd(world, { ...crowd, dynamic: { colour: true } as object }),
    ].map((call) => {
      try {
        return call() && 'accepted'
      } catch (error) {
        return String(error).match(/create\w+|(?<=mean ")\w+/g)
      }
    })
  })
  expect(messages).toEqual([
    ['createSprites', 'update'],
    ['createCrowd', 'snapDistance'],
    ['createCrowd', 'color'],
  ])
})
