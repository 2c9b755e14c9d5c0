import { addEntity } from 'bitecs'
import { addMachine, isIn, reloadMachine } from 'bitstate'
import { loadMachine } from 'bitstate/authoring'
import text from './castle.yaml?raw'
import type { CastleFile } from './castle.yaml.js'
import { bindings } from './castle-bindings.ts'
import type { Game } from './components.ts'
import { START_GOLD, START_LIVES } from './rules.ts'

export const CastleMachine = loadMachine(text as CastleFile, bindings)

/** Under Vite, swaps in castle.yaml whenever it is saved. A file with a mistake leaves the game as it was. */
export function reloadCastleOnSave(world: Game, tell: (news: string) => void) {
  import.meta.hot?.accept('./castle.yaml?raw', (saved) => {
    if (!saved) return
    try {
      reloadMachine(world, loadMachine(saved.default, bindings))
      tell('Reloaded castle.yaml.')
    } catch (error) {
      tell(String(error))
    }
  })
}

export const isOver = (world: Game) => !isIn(world, world.castle, CastleMachine, 'standing')

export function addCastle(world: Game) {
  const { Castle } = world.components
  world.castle = addEntity(world, Castle)
  Castle.lives[world.castle] = START_LIVES
  Castle.gold[world.castle] = START_GOLD
  addMachine(world, world.castle, CastleMachine)
}
