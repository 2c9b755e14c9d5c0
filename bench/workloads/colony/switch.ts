// The floor: one bitecs system with a state column, no events and no kinds.
import { query } from 'bitecs'
import type { Trial } from '../../suite.ts'
import * as rules from './rules.ts'

const WALK = 0
const GATHER = 1
const CARRY = 2
const REST = 3
const FIGHT = 4
const DEAD = 5

export function handWritten(agents: number): Trial {
  const { world, Worker } = rules.createColony(agents)
  const { health, left, draws, trips } = Worker
  const state = new Uint8Array(agents + 1)
  const previous = new Uint8Array(agents + 1)
  const blinkLeft = new Uint8Array(agents + 1).fill(rules.BLINK_TICKS)
  const isLit = new Uint8Array(agents + 1)
  const lamps = query(world, [Worker]).filter(rules.blinks)

  function enter(eid: number, next: number): void {
    state[eid] = next
    if (next === REST) left[eid] = rules.REST_TICKS
    else if (next === FIGHT) left[eid] = rules.FIGHT_TICKS
    else if (next === DEAD) left[eid] = rules.DEAD_TICKS
    else left[eid] = rules.ticksOf(eid, draws[eid]++)
  }

  function hit(eid: number, damage: number): void {
    if (state[eid] === DEAD) return
    health[eid] -= damage
    if (state[eid] === FIGHT) return
    previous[eid] = state[eid]
    enter(eid, FIGHT)
  }

  function finish(eid: number): void {
    switch (state[eid]) {
      case WALK:
        enter(eid, GATHER)
        left[eid]--
        break
      case GATHER:
        enter(eid, CARRY)
        break
      case CARRY:
        enter(eid, trips[eid] % 4 === 3 ? REST : WALK)
        if (trips[eid]++ % 4 === 3) left[eid]--
        break
      case FIGHT:
        enter(eid, previous[eid])
        break
      case DEAD:
        health[eid] = rules.FULL_HEALTH
        enter(eid, WALK)
        break
      default:
        enter(eid, WALK)
    }
  }

  for (let eid = 1; eid <= agents; eid++) enter(eid, WALK)
  let tick = 0
  return {
    tick() {
      tick++
      for (let i = 0; i < rules.hitsATick(agents); i++)
        hit(rules.victimOf(i, tick, agents), rules.damageOf(i, tick))
      const eids = query(world, [Worker])
      for (let i = 0; i < eids.length; i++) {
        const eid = eids[i]
        if (health[eid] <= 0 && state[eid] !== DEAD) enter(eid, DEAD)
        if (--left[eid] === 0) finish(eid)
      }
      for (const eid of lamps) {
        if (--blinkLeft[eid] > 0) continue
        blinkLeft[eid] = rules.BLINK_TICKS
        isLit[eid] ^= 1
      }
    },
    work: () => rules.sum(trips),
  }
}
