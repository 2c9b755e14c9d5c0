import { addComponent, removeComponent } from 'bitecs'
import { publish, send } from '../../events/send.ts'
import { despawn } from '../../machine/run/despawn.ts'
import { raise } from '../../machine/run/raise.ts'
import { setTimeScale } from '../../machine/run/time-scale.ts'
import { defineReaction, type Reaction } from './define.ts'

const event = { kind: 'event', description: 'The name of the event.' } as const
const data = { kind: 'data', description: "A value for each of the event's fields." } as const
const delay = { kind: 'number', default: 0, min: 0, description: 'Milliseconds before it is due.' } as const
const entity = { kind: 'entity', default: 'self', description: 'The entity that it happens to.' } as const
const tag = { kind: 'tag', description: 'A tracked component with no fields.' } as const

export const BUILT_IN_REACTIONS: Readonly<Record<string, Reaction>> = {
  send: defineReaction({
    description: 'Queue an event for one entity.',
    params: { event, to: { ...entity, description: 'The receiver.' }, data, delay },
    run: (world, from, { event, to, data, delay }) => send(world, to, event, { data, from, delay }),
  }),
  publish: defineReaction({
    description: 'Queue an event for every entity that is listening for it.',
    params: {
      event,
      data,
      delay,
      near: {
        kind: 'circle',
        optional: true,
        description: 'Only listeners whose collider touches this circle get it.',
      },
    },
    run: (world, from, { event, data, delay, near }) => publish(world, event, { data, from, delay, near }),
  }),
  raise: defineReaction({
    description: 'Give this entity an event, ahead of its mail.',
    params: {
      event,
      data,
      delay: {
        kind: 'number',
        optional: true,
        min: 0,
        description: 'With a delay, 0 included, it is queued instead.',
      },
    },
    run(world, eid, { event, data, delay }) {
      if (delay === undefined) raise(world, eid, event, data)
      else send(world, eid, event, { data, delay })
    },
  }),
  set: defineReaction({
    description: 'Write to a field of the context or of a tracked component.',
    params: {
      field: {
        kind: 'field',
        description: 'Such as context.ammo, Health.value or Health.value[event.from].',
      },
      value: { kind: 'value', description: 'The new value.' },
    },
    run: (world, eid, { field, value }, event) => field(world, eid, event, value),
  }),
  addTag: defineReaction({
    description: 'Add a tag to an entity.',
    params: { tag, entity },
    run: (world, _eid, { tag, entity }) => tag && entity !== 0 && addComponent(world, entity, tag),
  }),
  removeTag: defineReaction({
    description: 'Take a tag from an entity.',
    params: { tag, entity },
    run: (world, _eid, { tag, entity }) => tag && entity !== 0 && removeComponent(world, entity, tag),
  }),
  despawn: defineReaction({
    description: "Run an entity's exit actions and remove it.",
    params: { entity },
    run: (world, _eid, { entity }) => entity !== 0 && despawn(world, entity),
  }),
  setTimeScale: defineReaction({
    description: "Set the rate of an entity's timers, tree waits and cooldowns.",
    params: {
      scale: { kind: 'number', min: 0, description: '1 is normal, 2 is twice as fast, and 0 freezes them.' },
      entity,
    },
    run: (world, _eid, { scale, entity }) => entity !== 0 && setTimeScale(world, entity, scale),
  }),
}
