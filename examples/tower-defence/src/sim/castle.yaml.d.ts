// Written by `bitstate types`. Run it again when the machine file changes.
import type { MachineFile } from 'bitstate/authoring'

export type CastleFile = MachineFile<{
  paths: 'standing' | 'standing.resting' | 'standing.fighting' | 'standing.cleared' | 'won' | 'lost'
  context: Record<never, never>
  actions: 'nextWave' | 'skipToHorde'
  guards: 'hasWavesLeft' | 'isClear'
  components: 'Castle'
  events: 'breach' | 'callHorde' | 'slain'
}>
