// Two worlds exchange inputs over a link that delays and reorders them. Both end as one with no link does.
import { createWorld } from 'bitecs'
import { addSimulation, checksum, random, syncTest } from 'bitstate'
import { createGame, type Game, type Input, SHIPS, tickGame } from './game.ts'
import { type Packet, Peer } from './peer.ts'

const TICKS = 600
const MAX_DELAY_TICKS = 9

// The players and the link draw from a world of their own, so that every run of this example is the same.
const chance = createWorld()
addSimulation(chance, { seed: 'link' })
const roll = (sides: number) => Math.floor(random(chance) * sides)

const peers = [new Peer(0), new Peer(1)]
const offline = createGame()
const link: { arrival: number; to: Peer; packet: Packet }[] = []
let inputs: Input[] = peers.map(() => ({ steer: 0, fire: false }))

for (let frame = 0; frame < TICKS + MAX_DELAY_TICKS; frame++) {
  for (const peer of peers) {
    peer.receive(
      link.filter(({ arrival, to }) => arrival === frame && to === peer).map(({ packet }) => packet),
    )
  }
  if (frame >= TICKS) continue
  inputs = inputs.map((held) => (roll(10) === 0 ? { steer: roll(3) - 1, fire: roll(2) === 0 } : held))
  for (const [player, peer] of peers.entries()) {
    const packet = peer.play(inputs[player])
    link.push({ arrival: frame + 1 + roll(MAX_DELAY_TICKS), to: peers[1 - player], packet })
  }
  // This world plays each tick twice, and would throw if the game kept state that no snapshot holds.
  syncTest(offline, { tick: (game) => tickGame(game, inputs) })
}

const result = (game: Game) =>
  `hits ${SHIPS.map((ship) => game.Hull.hits[ship]).join('-')}, checksum ${checksum(game)}`
for (const [player, { game, rollbacks, ticksRedone }] of peers.entries()) {
  console.log(
    `peer ${player}:  ${result(game)}, after ${rollbacks} rollbacks that redid ${ticksRedone} ticks`,
  )
}
console.log(`no link: ${result(offline)}`)
