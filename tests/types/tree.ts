// Checked by tsc and never run.
import type { World } from 'bitecs'
import { defineEvent, defineMachine, defineTree, type EventOf, type TreeConfig } from 'bitstate'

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
