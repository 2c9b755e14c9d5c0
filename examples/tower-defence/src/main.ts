import { query } from 'bitecs'
import { advance, getStates, send, snapshot } from 'bitstate'
import type { Inspector } from 'bitstate/inspector'
import { Application } from 'pixi.js'
import { createGame, load, tick } from './sim/game.ts'
import { COLUMNS, ROWS } from './sim/map.ts'
import { build, TOWERS } from './sim/towers.ts'
import { Rush, SiegeMachine, WAVES } from './sim/waves.ts'
import { CASTLE } from './sim/world.ts'
import { CELL, createView } from './view.ts'

const SLOW_MOTION = 0.25
const SAVE = { cache: 'tower-defence', key: 'save' }
const ENDINGS: Record<string, string> = { won: 'You held the castle!', lost: 'The castle has fallen.' }

const byId = <Found = HTMLElement>(id: string) => document.getElementById(id) as Found
const isOn = (id: string) => byId<HTMLInputElement>(id).checked
const say = (text: string) => (byId('note').textContent = text)

export const game = createGame('first siege')
const opening = snapshot(game)
let inspector: Inspector | undefined
let chosen = 0

function addShop(): void {
  for (const [kind, { name, cost }] of TOWERS.entries()) {
    const radio = Object.assign(document.createElement('input'), { type: 'radio', name: 'tower' })
    radio.checked = kind === chosen
    radio.onchange = () => (chosen = kind)
    byId('shop').appendChild(document.createElement('label')).append(radio, ` ${name} ${cost}`)
  }
}

function showScore(): void {
  const { gold, lives, wave } = game.Castle
  const ending = ENDINGS[getStates(game, CASTLE, SiegeMachine)[0]]
  const creeps = query(game, [game.Creep]).length
  const siege = ending ?? `Wave ${wave[CASTLE]} of ${WAVES.length} · ${creeps} creeps`
  byId('score').textContent = `${siege} · ${gold[CASTLE]} gold · ${lives[CASTLE]} lives`
}

/** Shows what the action says, or why it failed. */
function onButton(id: string, action: () => string | Promise<string>): void {
  byId(id).onclick = async () => {
    try {
      say(await action())
    } catch (error) {
      say(`Could not ${id}: ${(error as Error).message}`)
    }
  }
}

onButton('save', async () => {
  const bytes = new Response(snapshot(game).slice())
  await (await caches.open(SAVE.cache)).put(SAVE.key, bytes)
  return 'Saved.'
})
onButton('load', async () => {
  const saved = await (await caches.open(SAVE.cache)).match(SAVE.key)
  if (!saved) return 'Nothing is saved yet.'
  load(game, new Uint8Array(await saved.arrayBuffer()))
  return 'Loaded.'
})
onButton('restart', () => {
  load(game, opening)
  return 'A new game.'
})
onButton('rush', () => {
  send(game, CASTLE, Rush)
  return 'Here comes the last wave.'
})

byId('inspect').onchange = async () => {
  const { mountInspector } = await import('bitstate/inspector')
  inspector?.remove()
  byId('dock').hidden = !isOn('inspect')
  inspector = isOn('inspect') ? mountInspector(game, { container: byId('dock') }) : undefined
}

async function start(): Promise<void> {
  const app = new Application()
  await app.init({
    width: COLUMNS * CELL,
    height: ROWS * CELL,
    antialias: true,
    resolution: devicePixelRatio,
  })
  const view = createView(app, game)
  const canvas = byId('field').appendChild(app.canvas)
  const cellsOf = ({ offsetX, offsetY }: MouseEvent) =>
    [(offsetX / canvas.clientWidth) * COLUMNS, (offsetY / canvas.clientHeight) * ROWS] as const

  canvas.onpointermove = (event) => view.showReach(chosen, ...cellsOf(event))
  canvas.onpointerleave = view.hideReach
  canvas.onclick = (event) => {
    const picked = view.pick(...cellsOf(event))
    if (inspector && picked !== 0) inspector.select(picked)
    else say(build(game, chosen, ...cellsOf(event)) || `${TOWERS[chosen].name} built.`)
  }
  app.ticker.add(({ elapsedMS }) => {
    const speed = isOn('slow') ? SLOW_MOTION : 1
    view.draw(advance(game, elapsedMS, { tick, scale: isOn('pause') ? 0 : speed }))
    showScore()
  })
}

addShop()
start()
