// Rollback netcode: never wait for the other player. Guess their input, and redo the ticks that guessed wrong.
import { getTick, restore, snapshot } from 'bitstate'
import { createGame, type Input, tickGame } from './game.ts'

export interface Packet {
  readonly tick: number
  readonly input: Input
}

const IDLE: Input = { steer: 0, fire: false }

export class Peer {
  readonly game = createGame()
  rollbacks = 0
  ticksRedone = 0
  private readonly player: number
  /** All by tick. Packets come out of order, so `theirs` has gaps. */
  private readonly mine: Input[] = []
  private readonly theirs: (Input | undefined)[] = []
  private readonly guesses: Input[] = []
  private readonly saves = new Map<number, Uint8Array>()
  /** Every input before this tick is known, so no rollback goes further. */
  private confirmed = 0

  constructor(player: number) {
    this.player = player
  }

  /** Plays one tick, and returns the packet for the other peer. */
  play(input: Input): Packet {
    const tick = getTick(this.game)
    this.mine[tick] = input
    this.simulate()
    return { tick, input }
  }

  receive(packets: readonly Packet[]): void {
    const now = getTick(this.game)
    let firstWrong = now
    for (const { tick, input } of packets) {
      this.theirs[tick] = input
      const guess = this.guesses[tick]
      if (tick < firstWrong && (guess.steer !== input.steer || guess.fire !== input.fire)) firstWrong = tick
    }
    const save = this.saves.get(firstWrong)
    if (save !== undefined) {
      restore(this.game, save)
      while (getTick(this.game) < now) this.simulate()
      this.rollbacks++
      this.ticksRedone += now - firstWrong
    }
    while (this.confirmed < now && this.theirs[this.confirmed]) this.saves.delete(this.confirmed++)
  }

  private simulate(): void {
    const tick = getTick(this.game)
    const guess = this.theirs[tick] ?? this.guesses[tick - 1] ?? IDLE
    this.guesses[tick] = guess
    this.saves.set(tick, snapshot(this.game))
    tickGame(this.game, this.player === 0 ? [this.mine[tick], guess] : [guess, this.mine[tick]])
  }
}
