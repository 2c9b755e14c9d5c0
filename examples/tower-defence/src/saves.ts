import { snapshot } from 'bitstate'
import type { Game } from './sim/components.ts'
import { loadGame } from './sim/game.ts'

const CACHE = 'tower-defence'
const SLOT = 'slot'

export async function save(world: Game) {
  const response = new Response(snapshot(world))
  await (await caches.open(CACHE)).put(SLOT, response)
  return 'Saved.'
}

export async function load(world: Game) {
  const saved = await (await caches.open(CACHE)).match(SLOT)
  if (!saved) return 'There is no saved game.'
  loadGame(world, new Uint8Array(await saved.arrayBuffer()))
  return 'Loaded.'
}
