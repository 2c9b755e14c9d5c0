# The course of a game. Save this file while the game runs, and the game goes on under the new rules.
bitstate: machine/1
id: castle
events:
  slain: host
  breach: host
  callHorde: host
delays:
  rest: Castle.restMs
initial: standing
states:
  standing:
    initial: resting
    always: { guard: { expr: Castle.lives <= 0 }, target: lost }
    on:
      slain:
        actions: { expr: Castle.gold += event.bounty }
      breach:
        actions: { expr: Castle.lives -= 1 }
      callHorde: { guard: hasWavesLeft, target: .fighting, actions: skipToHorde }
    states:
      resting:
        # The length of the rest is kept in a field, so that the score line can count it down.
        entry: { expr: Castle.restMs = 8000 }
        after: { rest: fighting }
      fighting:
        entry: nextWave
        always: { guard: isClear, target: cleared }
      cleared:
        always:
          - { guard: hasWavesLeft, target: resting }
          - { target: "#castle.won" }
  won: { type: final }
  lost: { type: final }
