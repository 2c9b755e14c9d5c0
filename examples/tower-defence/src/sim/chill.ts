import { defineMachine, setTimeScale } from 'bitstate'
import { Chill } from './events.ts'
import { CHILL_MS, CHILL_SCALE } from './rules.ts'

/** A creep's second machine. While it is chilled, all its timers run slowly: a stun's, the gate's, and this one's. */
export const ChillMachine = defineMachine(
  {
    id: 'chill',
    initial: 'warm',
    on: { chill: '.chilled' },
    states: {
      warm: { entry: (world, eid) => setTimeScale(world, eid, 1) },
      chilled: {
        entry: (world, eid) => setTimeScale(world, eid, CHILL_SCALE),
        after: { [CHILL_MS * CHILL_SCALE]: 'warm' },
      },
    },
  },
  { events: [Chill] },
)
