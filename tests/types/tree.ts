// Checked by tsc and never run.
import type { World } from 'bitecs'
import {
  addMachine,
  addTree,
  defineEvent,
  defineMachine,
  defineTree,
  type EventOf,
  type TreeConfig,
} from 'bitstate'

type Farm = World<{ hens: number[] }>
const Egg = defineEvent('egg', { grams: 'number' })
const actions = { feed() {} }
const guards = { isDay: () => true }

const Chores = defineTree(
  {
    id: 'chores',
    root: {
      sequence: [
        { condition: 'isDay' },
        { action: (world, eid) => (world.hens[eid] > 0 ? 'running' : 'success'), abort: 'count' },
        { waitFor: Egg, when: (_, __, event: EventOf<typeof Egg>) => event.data.grams > 50 },
        { timeout: 'dusk', child: { subtree: 'rest' } },
      ],
    },
    subtrees: { rest: { wait: (world, eid) => world.hens[eid] } },
  },
  { guards, actions: { count: (world: Farm, eid: number) => world.hens[eid] > 0 }, delays: { dusk: 500 } },
)
defineMachine({ id: 'farmer', initial: 'a', states: { a: { tree: Chores, onDone: 'a', onFailure: 'a' } } })

declare const unknownConfig: TreeConfig
defineTree(unknownConfig, { actions })

// @ts-expect-error a misspelt action
defineTree({ id: 'a', root: { sequence: [{ action: 'fede' }] } }, { actions })
// @ts-expect-error a misspelt action with params
defineTree({ id: 'a', root: { action: { type: 'fede', params: 1 } } }, { actions })
// @ts-expect-error an action in place of a guard
defineTree({ id: 'a', root: { guard: 'feed', child: { wait: 1 } } }, { actions, guards })
// @ts-expect-error a misspelt delay
defineTree({ id: 'a', root: { invert: { wait: 'dusc' } } }, { delays: { dusk: 1 } })
// @ts-expect-error a misspelt subtree
defineTree({ id: 'a', root: { subtree: 'rset' }, subtrees: { rest: { wait: 1 } } })
// @ts-expect-error a misspelt kind
defineTree({ id: 'a', root: { sequnce: [{ wait: 1 }] } })
// @ts-expect-error a misspelt option
defineTree({ id: 'a', root: { action: 'feed', abrot: 'feed' } }, { actions })
// @ts-expect-error a decorator with no child
defineTree({ id: 'a', root: { repeat: 3 } })
// @ts-expect-error a misspelt result
defineTree({ id: 'a', root: { action: () => 'runing' } })
// @ts-expect-error an action cannot be asynchronous
defineTree({ id: 'a', root: { action: async () => {} } })

const Errands = defineTree(
  {
    id: 'errands',
    root: {
      resume: true,
      sequence: [
        {
          scoreSelector: [
            { score: 'hunger', subtree: Chores, params: { hen: 1 } },
            { score: 'odds', wait: 1 },
          ],
        },
        { until: { type: 'not', params: { guard: 'isDay' } }, child: { alwaysSucceed: { action: 'feed' } } },
        {
          randomSelector: [
            { action: (_, __, { context }: { context: { eggs: number } }) => context.eggs > 0 },
          ],
        },
        { randomSequence: [{ condition: (_, __, { context }) => context.eggs === 0 }] },
      ],
    },
  },
  { actions, guards, scores: { hunger: 1 }, weights: { odds: 1 } },
)
// @ts-expect-error a misspelt score
defineTree({ id: 'a', root: { scoreSelector: [{ score: 'hungr', wait: 1 }] } }, { scores: { hunger: 1 } })
// @ts-expect-error a misspelt guard
defineTree({ id: 'a', root: { until: 'isDya', child: { wait: 1 } } }, { guards })

declare const farm: Farm
declare const bare: World
addTree(farm, 1, Chores)
addTree(farm, 1, Errands)
// @ts-expect-error a world that lacks what the tree's hooks read
addTree(bare, 1, Chores)
// @ts-expect-error the same, through a state
addMachine(bare, 1, defineMachine({ id: 'farmer', initial: 'a', states: { a: { tree: Chores } } }))
