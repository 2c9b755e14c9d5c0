import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { frames } from './harness.ts'
import {
  checksumOf,
  inspectorOf,
  openTab,
  PATIENCE_MS,
  press,
  sees,
  select,
  setUpGames,
  start,
  TABS,
  tickOf,
} from './inspector-hands.ts'

const openGame = setUpGames()
const box = (page: Page, path: string) => page.locator(`.state[data-path="${path}"]`)

test('one call mounts it, its styles stay its own, and one call removes it', async () => {
  const page = await openGame()
  const styleOf = (selector: string) =>
    page.locator(selector).evaluate((node) => [getComputedStyle(node).color, getComputedStyle(node).fontSize])
  expect(await styleOf('.pause')).toEqual(['rgb(230, 235, 242)', '13px'])
  expect(await styleOf('body > button')).toEqual(['rgb(255, 0, 0)', '40px'])
  await expect(page.evaluate(() => game.mountInspector(game.world))).rejects.toThrow(
    'already has an inspector',
  )
  await expect(
    page.evaluate(() => game.mountInspector(game.world, { container: null as never })),
  ).rejects.toThrow('container must be an element, but is null')
  await page.evaluate(() => game.inspector?.remove())
  expect(await page.locator('bitstate-inspector').count()).toBe(0)
  await expect(page.evaluate(() => game.bitstate.explain(game.world, 1))).rejects.toThrow('is not traced')

  const kept = await page.evaluate(() => {
    game.bitstate.startTrace(game.world, { capacity: 3 })
    game.mountInspector(game.world).remove()
    game.run(60)
    return game.bitstate.getTrace(game.world).length
  })
  expect(kept, "the game's own trace").toBe(3)
})

test('one entity is counted in the singular', async () => {
  const page = await openGame({ agents: 1 })
  const total = page.getByText(/^\d+ entit(y|ies)$/)
  await expect.poll(() => total.textContent(), { timeout: PATIENCE_MS }).toBe('1 entity')
  await page.evaluate(() => game.spawn())
  await expect.poll(() => total.textContent(), { timeout: PATIENCE_MS }).toBe('2 entities')
})

test('the diagram nests states, counts entities and rates, and selects by a click', async () => {
  const page = await openGame({ agents: 30 })
  await sees(page, '.state[data-path="calm.walk"] .count', '30')
  const [outer, inner] = await Promise.all(
    ['calm', 'calm.rest'].map((path) => box(page, path).locator('.box').boundingBox()),
  )
  if (!outer || !inner) throw new Error('A state is not drawn.')
  expect(inner.x > outer.x && inner.x + inner.width < outer.x + outer.width).toBe(true)
  expect(inner.y > outer.y && inner.y + inner.height < outer.y + outer.height).toBe(true)

  await page.evaluate(() => {
    for (const eid of [7, 9]) game.shout(eid, 9)
    game.run(20)
  })
  await sees(page, '.state[data-path="alert"] .count', '2')
  await sees(page, '.state[data-path="calm"] .count', '28')
  await sees(page, '.label', /Times taken while shown: 2noise \[isLoud\] 1\.8\/s/)
  await box(page, 'alert').click()
  await box(page, 'alert').click()
  expect(await page.evaluate(() => game.chosen)).toEqual([7, 9])
  expect(await box(page, 'alert').getAttribute('class')).toContain('active')
})

test('an entity shows its states, nodes, timers, mail and components, until it is gone', async () => {
  const page = await openGame()
  await page.evaluate(() => {
    game.shout(2, 9, 3)
    game.shout(2, 4, 4, 5000)
    game.run(10)
  })
  await select(page, 2)
  await openTab(page, 'Entity')
  await sees(page, '.states tr', /alertfor 0.45 s/)
  await sees(page, '.nodes tr', /listen.*running/)
  await sees(page, '.mail tr', /after 60000of alertin 59.\d s/)
  await sees(page, '.mail tr', 'noisefrom Guard 4 loudness: 4, word: "halt"in 4.50 s')
  await sees(page, '.components tr', 'Healthvalue 20.5motto "onward"')
  await sees(page, '.components tr', 'FollowsGuard 1')
  await sees(page, '.components tr', 'Bagitems ["rope", "key"]')
  await press(page, 'Why alert?')
  await sees(page, '.causes li', 'went from "calm.walk" to "alert" at tick 1, on "noise" sent by Guard 3')
  await page.evaluate(() => [game.remove(2), game.spawn()])
  await sees(page, '.bar', 'Nobody selected')
  await sees(page, '.causes li', 'Entity 2 (now gone) went')
})

test('the sequence diagram marks unhandled, cancelled and dead letters', async () => {
  const page = await openGame()
  await page.evaluate(() => {
    game.bitstate.cancel(game.world, game.shout(1, 9, 2))
    game.shout(1, 9, 2)
    game.shout(2, 1, 3)
    game.shout(4, 9, 1)
    game.remove(4)
    game.run(1)
  })
  await openTab(page, 'Messages')
  const events = () => page.locator('.message .event').allTextContents()
  expect(await events()).toEqual(['noise · cancelled', 'noise', 'noise · unhandled', 'noise · dead letter'])
  expect(await page.locator('.lifeline title').allTextContents()).toEqual([
    'Guard 1',
    'Guard 2',
    'Guard 3',
    'entity 4 (gone)',
  ])
  await page.getByLabel('Which messages').selectOption('problems')
  expect(await events()).toHaveLength(3)
  await page.locator('.message.unhandled').click()
  await sees(page, '.causes li', 'guard "isLoud" refused "alert"')
})

test.each(['advance', 'asks'] as const)(
  'it pauses, steps, sends, breaks and rewinds a game that runs by %s',
  async (loop) => {
    const page = await openGame({ loop })
    await frames(page, 10)
    await press(page, 'Pause')
    const [paused, before] = [await tickOf(page), await checksumOf(page)]
    await frames(page, 5)
    await press(page, 'Step')
    await frames(page, 5)
    expect(await tickOf(page)).toBe(paused + 1)
    await press(page, 'Back')
    expect([await tickOf(page), await checksumOf(page)]).toEqual([paused, before])

    await select(page, 3)
    await openTab(page, 'Control')
    await page.getByLabel('State to break on').selectOption('alert')
    await press(page, 'Break on state')
    await page.getByLabel('Event to send').selectOption('noise')
    await page.getByLabel('loudness').fill('')
    await press(page, 'Send to selected')
    await sees(page, '.failure', 'Give loudness a number.')
    await page.getByLabel('loudness').fill('7')
    await page.getByLabel('delay').fill('500')
    await press(page, 'Send to selected')
    await press(page, 'Run')
    await sees(page, '.banner', 'Stopped on state "alert" of "guard": Guard 3')
    expect(await tickOf(page)).toBe(paused + 10)

    await page.getByLabel('Rewind', { exact: true }).press('Home')
    expect(await page.evaluate(() => game.bitstate.isIn(game.world, 3, game.Guard, 'alert'))).toBe(false)
    await page.getByLabel('Rewind', { exact: true }).press('End')
    expect(await tickOf(page)).toBe(paused + 10)
    await openTab(page, 'Why')
    await sees(
      page,
      '.causes li',
      `to "alert" at tick ${paused + 10}, on "noise" sent by the game at tick ${paused}`,
    )

    await page.evaluate(() => game.inspector?.remove())
    await page.waitForFunction((tick) => game.bitstate.getTick(game.world) > tick, paused + 10)
  },
)

test('it times each system, and says so when a game ignores its pause', async () => {
  const page = await openGame({ loop: 'deaf' })
  await openTab(page, 'Systems')
  for (const system of ['ClockSystem', 'EventQueueSystem', 'StateSystem', 'BehaviorTreeSystem']) {
    await sees(page, '.times tr', new RegExp(`${system}\\d+\\.\\d{3}1`))
  }
  await press(page, 'Pause')
  await sees(page, '.banner', 'The game is still running')
})

test('names that hold HTML stay text in every panel', async () => {
  const prefix = '<img src=x onerror=a()>'
  const page = await openGame({ prefix })
  await page.evaluate(() => {
    game.shout(2, 9, 3)
    game.shout(2, 9, 3, 9000)
    game.run(5)
  })
  await select(page, 2)
  await page.locator('.state').first().waitFor()
  for (const tab of TABS.filter((name) => name !== 'Systems')) {
    await openTab(page, tab)
    if (tab === 'Control') await press(page, 'Break on event')
    expect(await page.getByRole('tabpanel').textContent(), tab).toContain(prefix)
    expect(await page.locator('img, [onerror]').count(), tab).toBe(0)
  }
})

test('looking at every panel leaves the checksum as it would have been', async () => {
  const page = await openGame({ agents: 50 })
  const play = () =>
    page.evaluate(() => {
      game.shout(1 + (game.bitstate.getTick(game.world) % 7), 9, 20, 200)
      game.greet(2)
      game.run(15)
    })
  await page.locator('.state').first().waitFor()
  for (const [i, tab] of TABS.entries()) {
    await play()
    await select(page, 1 + i)
    await openTab(page, tab)
    await frames(page, 2)
  }
  const watched = await checksumOf(page)
  await start(page, { agents: 50, inspected: false })
  for (const _ of TABS) await play()
  expect(await checksumOf(page)).toBe(watched)
})

test('with 100,000 agents it answers, and draws and traces only what is shown', async () => {
  const page = await openGame({ agents: 100_000 })
  await sees(page, '.state[data-path="calm"] .count', '100,000')
  await select(page, 77_777)
  await page.evaluate(() => game.run(40))
  const traced = await page.evaluate(() => game.bitstate.getTrace(game.world).map(({ entity }) => entity))
  expect([...new Set(traced)]).toEqual([77_777])
  for (const tab of TABS) {
    await openTab(page, tab)
    await page.evaluate(() => game.run(1))
    expect(await inspectorOf(page).locator('*').count(), tab).toBeLessThan(300)
  }

  await openTab(page, 'Control')
  await page.getByLabel('State to break on').selectOption('alert')
  await press(page, 'Break on state')
  await page.evaluate(() => [game.shout(4321, 9, 5), game.run(1)])
  await press(page, 'Why?')
  await sees(
    page,
    '.causes li',
    /Guard 4321 went from "calm.\w+" to "alert" at tick 47, on "noise" sent by Guard 5/,
  )
  await press(page, 'Keep history to rewind')
  await frames(page, 2)
  await page.evaluate(() => game.run(3))
  await press(page, 'Back')
  expect(await tickOf(page)).toBe(47)
})

test('it lists the states of a machine that is very large, and of any machine without elkjs', async () => {
  const page = await openGame({ inspected: false })
  await page.route(/elk/, (route) =>
    route.fulfill({ contentType: 'text/javascript', body: 'throw new Error()' }),
  )
  await page.evaluate(() => {
    const states = Object.fromEntries(Array.from({ length: 4000 }, (_, i) => [`s${i}`, {}]))
    game.bitstate.addMachine(
      game.world,
      1,
      game.bitstate.defineMachine({ id: 'huge', initial: 's7', states }),
    )
    game.mountInspector(game.world)
  })
  await sees(page, '.note', 'more than 100 states')
  await sees(page, 'tbody', /^s71$/)
  await page.getByLabel('Machine', { exact: true }).selectOption('guard')
  await sees(page, '.note', 'npm install elkjs')
  await sees(page, 'tbody', 'calm.walk4')
})

test('with 300 machines, each shows its own counts, for entities that run several too', async () => {
  const page = await openGame({ inspected: false, agents: 0 })
  await page.evaluate(() => {
    const { addMachine, defineMachine, goTo, removeMachine } = game.bitstate
    const region = { initial: 'a', states: { a: {}, b: {} } }
    const kinds = Array.from({ length: 300 }, (_, i) =>
      defineMachine({ id: `kind${i}`, type: 'parallel', states: { left: region, right: region } }),
    )
    for (let i = 0; i < 1500; i++) {
      const eid = game.spawn()
      addMachine(game.world, eid, kinds[i % 300])
      if (i % 300 === 299) goTo(game.world, eid, kinds[299], i < 600 ? 'left.b' : 'right.b')
      else if (i % 100 === 50) addMachine(game.world, eid, kinds[299])
      if (i === 150) removeMachine(game.world, eid, kinds[299])
    }
    game.remove(8)
    game.mountInspector(game.world)
  })
  const counts = () => page.locator('.state .count').allTextContents()
  await page.getByLabel('Machine', { exact: true }).selectOption('kind299')
  await expect.poll(counts, { timeout: PATIENCE_MS }).toEqual(['19', '19', '17', '2', '19', '16', '3'])
  await page.getByLabel('Machine', { exact: true }).selectOption('kind7')
  await expect.poll(counts, { timeout: PATIENCE_MS }).toEqual(['4', '4', '4', '', '4', '4', ''])
})

test('Why says what to do about an entity that the trace has not seen change', async () => {
  const page = await openGame()
  await select(page, 1)
  await openTab(page, 'Why')
  await sees(page, '[role=tabpanel]', 'It has been in "calm.walk" of "guard" since tick 0.')
  await sees(page, '.note', 'Run or step until it changes')
})

test('it shows context, scores, deferred mail, frozen timers, colliders and contacts', async () => {
  const page = await openGame({ inspected: false })
  await page.evaluate(`import('/tests/browser/inspector-colony.ts').then((module) => module.startColony())`)
  await sees(page, '.state[data-path="eating"]', 'defer orderresume')
  await sees(page, '.state[data-path="fetching.walking"] .count', '1')
  await sees(page, '.label text', 'always [hasFood and not isBusy] score hunger')
  await select(page, 1)
  await openTab(page, 'Why')
  await sees(
    page,
    '.causes li',
    /with hasFood = true and isBusy = false.*scores "eating" 0.75, "fetching" 0.5/,
  )
  await openTab(page, 'Messages')
  await sees(page, '.message', 'order · deferred')
  await sees(page, '.message', 'whistle · nobody took it')
  await openTab(page, 'Entity')
  await sees(page, '.context', 'hunger0.75job"hauling"friendBopath[3, 4]')
  await sees(page, 'h2', 'Timers, at time scale 0')
  await sees(page, '.mail tr', 'after 5000of eatingfrozen')
  await sees(page, '.mail tr', 'orderfrom Bo urgency: 2deferred')
  await sees(page, '.described', /circle/)
  await press(page, 'The stove')
  await sees(page, '.described', /box/)
  await sees(page, '.described button', 'Ada')
})
