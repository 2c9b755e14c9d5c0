import { advance, sendNow, snapshot } from 'bitstate'
import { mountInspector } from 'bitstate/inspector'
import { Application } from 'pixi.js'
import { load, save } from './saves.ts'
import { reloadCastleOnSave } from './sim/castle.ts'
import { CallHorde } from './sim/events.ts'
import { createGame, loadGame, tick } from './sim/game.ts'
import { COLUMNS, ROWS } from './sim/map.ts'
import { buildTower } from './sim/tower.ts'
import { TILE_PX } from './view/art.ts'
import { createCursor } from './view/cursor.ts'
import { createField } from './view/field.ts'
import { addTowerChoices, chosenKind, drawHud, find, show } from './view/hud.ts'

const SLOW_MOTION_SCALE = 0.25

export const world = createGame()
const newGame = snapshot(world)

// The Pause box is the only pause: the inspector's button and breakpoints set it too.
const loop = {
  get paused() {
    return find('#pause').checked
  },
  set paused(paused) {
    find('#pause').checked = paused
  },
  step: () => tick(world),
}

// A breakpoint can pause the game between two ticks of one frame.
function tickUnlessPaused() {
  if (!loop.paused) tick(world)
}

const tell = (text = '') => show('#notice', text)
reloadCastleOnSave(world, tell)

async function start() {
  const canvas = find<HTMLCanvasElement>('canvas')
  const app = new Application()
  await app.init({ canvas, width: COLUMNS * TILE_PX, height: ROWS * TILE_PX, antialias: true })
  const field = createField(app, world)
  let inspector: ReturnType<typeof mountInspector> | undefined

  function resetInspector() {
    const container = find<HTMLElement>('#inspector')
    container.hidden = !find('#inspect').checked
    inspector?.remove()
    field.mark(0)
    inspector = container.hidden
      ? undefined
      : mountInspector(world, { container, loop, onSelect: field.mark })
  }

  async function loadSaved() {
    tell(await load(world))
    // The inspector's past is another game's now, so there must be no rewinding into it.
    resetInspector()
  }

  addTowerChoices()
  const tileUnderCursor = createCursor(canvas, (tile, point) => {
    const picked = field.pick(point)
    if (!inspector || !picked) return tell(buildTower(world, chosenKind(), tile))
    inspector.select(picked)
    field.mark(picked)
  })
  find('#horde').onclick = () => sendNow(world, world.castle, CallHorde)
  find('#save').onclick = () => save(world).then(tell, (error) => tell(`Could not save: ${error}`))
  find('#load').onclick = () => loadSaved().catch((error) => tell(`Could not load: ${error}`))
  find('#restart').onclick = () => {
    loadGame(world, newGame)
    tell()
  }
  find('#inspect').onchange = () => {
    resetInspector()
    tell(inspector && 'Click a creep or a tower to inspect it.')
  }

  app.ticker.add(({ elapsedMS }) => {
    const scale = loop.paused ? 0 : find('#slow').checked ? SLOW_MOTION_SCALE : 1
    const alpha = advance(world, elapsedMS, { scale, tick: tickUnlessPaused })
    field.draw(alpha, chosenKind(), tileUnderCursor())
    drawHud(world)
  })
}

void start()
