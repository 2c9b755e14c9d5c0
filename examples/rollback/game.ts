// Two ships on a line. Each player steers and fires; shots are entities, and a hit stuns for half a second.
import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  addMachine,
  addSimulation,
  defineEvent,
  defineMachine,
  despawn,
  queryInOrder,
  random,
  send,
  step,
  trackComponents,
} from 'bitstate'

/** What a player holds down during one tick. */
export interface Input {
  readonly steer: number
  readonly fire: boolean
}

const CAPACITY = 64
const SHOT_SPEED = 3
/** The entity of each player's ship. */
export const SHIPS = [1, 2]

const createComponents = () => ({
  Body: { x: new Float64Array(CAPACITY), speed: new Float64Array(CAPACITY) },
  Hull: { hits: new Int32Array(CAPACITY) },
  Aimed: { at: new Int32Array(CAPACITY) },
})
export type Game = ReturnType<typeof createComponents>

const Fire = defineEvent('fire')
const Hit = defineEvent('hit')

const Shot = defineMachine({
  id: 'shot',
  initial: 'flying',
  states: { flying: { after: { 400: { actions: (game: Game, eid) => despawn(game, eid) } } } },
})

function shoot(game: Game, ship: number): void {
  const { Body, Aimed } = game
  const rival = ship === SHIPS[0] ? SHIPS[1] : SHIPS[0]
  const shot = addEntity(game, Body, Aimed)
  Aimed.at[shot] = rival
  Body.x[shot] = Body.x[ship]
  Body.speed[shot] = (Body.x[rival] > Body.x[ship] ? SHOT_SPEED : -SHOT_SPEED) * (0.5 + random(game, ship))
  addMachine(game, shot, Shot)
}

const Ship = defineMachine({
  id: 'ship',
  initial: 'ready',
  on: { hit: { target: '.stunned', actions: (game: Game, eid) => void game.Hull.hits[eid]++ } },
  states: {
    ready: { on: { fire: { target: 'reloading', actions: shoot } } },
    reloading: { after: { 250: 'ready' } },
    stunned: { after: { 500: 'ready' } },
  },
})

export function createGame(): Game {
  const components = createComponents()
  const game = createWorld({ ...components })
  addSimulation(game, { seed: 'duel' })
  trackComponents(game, components)
  for (const x of [-30, 30]) {
    const ship = addEntity(game, game.Body, game.Hull)
    game.Body.x[ship] = x
    addMachine(game, ship, Ship)
  }
  return game
}

export function tickGame(game: Game, inputs: readonly Input[]): void {
  const { Body, Aimed } = game
  for (const [player, { steer, fire }] of inputs.entries()) {
    Body.speed[SHIPS[player]] = steer / 2
    if (fire) send(game, SHIPS[player], Fire)
  }
  step(game)
  for (const eid of queryInOrder(game, [Body])) Body.x[eid] += Body.speed[eid]
  for (const shot of queryInOrder(game, [Aimed])) {
    if (Math.abs(Body.x[shot] - Body.x[Aimed.at[shot]]) > 2) continue
    send(game, Aimed.at[shot], Hit)
    removeEntity(game, shot)
  }
}
