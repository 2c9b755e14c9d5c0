// What must and must not compile, given the declarations that `bitstate types` wrote.
import { createWorld } from 'bitecs'
import { addMachine, defineEvent, defineMachine, despawn, isIn } from 'bitstate'
import { type Bindings, defineReaction, loadMachine } from 'bitstate/authoring'
import type { ScoutFile } from '../fixtures/scout.yaml.js'

const text = '' as ScoutFile
const world = createWorld()
const bindings = {
  actions: { shout() {} },
  reactions: { playSound: defineReaction({ run() {} }) },
  guards: { isArmed: () => true },
  weights: { fear: 1 },
  delays: { brief: 50 },
  components: { Health: { value: [] } },
  constants: { LOW: 20 },
  machines: { goTo: defineMachine({ id: 'goTo', context: { x: 0 } }) },
  events: [defineEvent('noise')],
}

const Scout = loadMachine(text, bindings)
isIn(world, 1, Scout, 'chase.near')
isIn(world, 1, Scout, 'flee.moving')
// @ts-expect-error: a misspelt path
isIn(world, 1, Scout, 'chase.naer')

loadMachine(text, {
  ...bindings,
  guards: { isArmed: (_world, _eid, { context }) => context.ammo + context.path[0] > 0 },
})
// @ts-expect-error: a field's type
loadMachine(text, { ...bindings, guards: { isArmed: (_world, _eid, { context }) => context.ammo === 'six' } })
loadMachine(text, {
  ...bindings,
  reactions: {},
  actions: { shout() {}, playSound() {} },
  weights: {},
  scores: { fear: 1 },
})

// @ts-expect-error: no bindings
loadMachine(text)
// @ts-expect-error: a missing action
loadMachine(text, { ...bindings, actions: { shuot() {} } })
// @ts-expect-error: neither an action nor a reaction
loadMachine(text, { ...bindings, reactions: {} })
// @ts-expect-error: a missing guard
loadMachine(text, { ...bindings, guards: {} })
// @ts-expect-error: neither a score nor a weight
loadMachine(text, { ...bindings, weights: {} })
// @ts-expect-error: a missing delay
loadMachine(text, { ...bindings, delays: {} })
// @ts-expect-error: a missing component
loadMachine(text, { ...bindings, components: {} })
// @ts-expect-error: a missing constant
loadMachine(text, { ...bindings, constants: {} })
// @ts-expect-error: a missing machine
loadMachine(text, { ...bindings, machines: {} })
// @ts-expect-error: a missing event
loadMachine(text, { ...bindings, events: [defineEvent('nose')] })

// Without declarations, any path and any bindings compile.
isIn(world, 1, loadMachine('id: m'), 'anything')
isIn(world, 1, loadMachine(new Uint8Array(), bindings), 'anything')
loadMachine('id: m', {
  weights: { luck: (_world, eid) => eid },
  actions: { say: (_world, eid, { type }) => void [eid, type] },
})
declare const maybe: Bindings | undefined
loadMachine('id: m', maybe)
addMachine(world, 1, loadMachine('id: m', { actions: { despawn } }))
