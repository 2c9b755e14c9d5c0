// A chart as games write them: nested states, an `always` guard, timers, payloads and `$previous`, in 20 kinds.
import type { Suite } from '../suite.ts'
import { bitstate } from './colony/bitstate.ts'
import { withContext } from './colony/context.ts'
import { createColony, sum } from './colony/rules.ts'
import { handWritten } from './colony/switch.ts'
import { yuka } from './colony/yuka.ts'

const large = { agents: 100_000, ticks: 600 }
const small = { agents: 5_000, ticks: 8000 }

export const suite: Suite = {
  contenders: {
    updateAll: (agents) => bitstate(agents, 'updateAll'),
    update: (agents) => bitstate(agents, 'update'),
    context: withContext,
    Yuka: yuka,
    switch: handWritten,
    'bare bitecs'(agents) {
      const colony = createColony(agents)
      return { tick() {}, work: () => sum(colony.Worker.health) }
    },
  },
  comparisons: [
    { title: 'colony: updateAll against Yuka', ours: 'updateAll', theirs: 'Yuka', ...large },
    { title: 'colony: update against Yuka', ours: 'update', theirs: 'Yuka', ...large },
    { title: 'colony: update with context against Yuka', ours: 'context', theirs: 'Yuka', ...large },
    { title: 'colony: updateAll against a switch', ours: 'updateAll', theirs: 'switch', ...large },
    { title: 'colony, 5,000 agents: updateAll against Yuka', ours: 'updateAll', theirs: 'Yuka', ...small },
    {
      title: 'colony: bytes above bare bitecs',
      ours: 'updateAll',
      theirs: 'bare bitecs',
      ...large,
      measure: 'overhead',
      unlike: true,
    },
  ],
}
