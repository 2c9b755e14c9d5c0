import { addEntity, type World } from 'bitecs'
import { addMachine, defineEvent, defineMachine, publish, random, send } from 'bitstate'

const Alarm = defineEvent('alarm', { level: 'number' })
const Reply = defineEvent('reply')
const EXTRAS = 50

/**
 * Adds a few entities that use the rest of the engine all the time, so that the JavaScript engine cannot
 * specialise on one simple machine. Only bitstate pays for them.
 */
export function addCompany(world: World): void {
  const Extra = defineMachine(
    {
      id: 'extra',
      type: 'parallel',
      states: {
        legs: {
          initial: 'walking',
          states: {
            walking: {
              after: {
                pause: [
                  { target: 'running', weight: 2 },
                  { target: 'stunned', weight: 1 },
                ],
              },
            },
            running: { always: { target: 'walking', guard: (world, eid) => random(world, eid) < 0.1 } },
            stunned: { after: { 100: '$previous' } },
          },
        },
        voice: {
          initial: 'quiet',
          states: {
            quiet: {
              after: {
                2000: {
                  target: 'calling',
                  actions: (world, from) => publish(world, Alarm, { from, data: { level: 2 } }),
                },
              },
              on: {
                alarm: {
                  guard: (_, __, { data }) => data.level > 1,
                  actions: (world, _, { from }) => send(world, from, Reply),
                },
              },
            },
            calling: { on: { reply: 'quiet' }, after: { 50: 'quiet' } },
          },
        },
      },
    },
    { events: [Alarm, Reply], delays: { pause: (world, eid) => 50 + 200 * random(world, eid) } },
  )
  for (let i = 0; i < EXTRAS; i++) addMachine(world, addEntity(world), Extra)
}
