// Loaded into a page, so that a test's `page.evaluate` can use the packages as a game would.
import * as bitecs from 'bitecs'
import * as bitstate from 'bitstate'
import * as views from 'bitstate/pixi'
import * as pixi from 'pixi.js'

function createGame() {
  const world = bitecs.createWorld()
  const position = { x: [] as number[], y: [] as number[], z: [] as number[] }
  bitstate.addSimulation(world)
  const spawn = (x: number, y: number) => {
    const eid = bitecs.addEntity(world, position)
    position.x[eid] = x
    position.y[eid] = y
    position.z[eid] = 0
    return eid
  }
  return { world, position, spawn, shown: { query: [position], position } }
}

const all = { bitecs, bitstate, views, pixi, createGame }

declare global {
  var libraries: typeof all
}
globalThis.libraries = all
