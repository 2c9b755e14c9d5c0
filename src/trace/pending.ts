import type { World } from 'bitecs'
import { forEachRecord } from '../../components/event-queue/contents.ts'
import { NEXT_RUN, TIMER } from '../../components/event-queue/queue.ts'
import type { Simulation } from '../../components/simulation.ts'
import { busOf, EVERYONE } from '../events/bus.ts'
import type { Channel } from '../events/channel.ts'
import { runtimeOf } from '../machine/run/runtime.ts'
import type { Store } from '../machine/run/store.ts'
import { FROZEN, timerChannel } from '../machine/run/timers.ts'
import { isAlive, notAnEntity, simulationOf } from '../world/simulation.ts'
import { clocksOf } from '../world/time-scale.ts'
import { deferredEventsOf } from './deferrals.ts'
import type { TraceMessage } from './entry.ts'
import { dataOf, eventNameOf, howQueued, isSenderAlive, senderOf } from './message.ts'

/** An event or a timer that waits. */
export interface PendingMail {
  /** Its name, or for a timer `after` and its key. */
  readonly event: string
  readonly how: 'send' | 'publish' | 'after' | 'deferred'
  /** Its `from`; 0 if there was none or it is gone. */
  readonly sender: number
  /** 0 if it is published, or if its entity is gone. */
  readonly receiver: number
  /**
   * For undelayed mail the current tick, although the clock may move on before the queue next runs. Infinity for
   * a deferred event or a frozen timer.
   */
  readonly dueTick: number
  readonly priority: number
  readonly data: TraceMessage['data']
  /** For `cancel`; 0 for a timer or a deferred event. */
  readonly handle: number
  /** The state that a timer belongs to; null for other mail. */
  readonly timer: { readonly machine: string; readonly state: string } | null
}

/**
 * The mail and timers in the queue, by due tick, priority and send order, and then the frozen timers and deferred
 * events: all, or those of one entity. It needs no trace, and reads the whole queue.
 */
export function pendingMail(world: World, eid?: number): PendingMail[] {
  const sim = simulationOf(world)
  if (eid !== undefined && !Number.isInteger(eid)) notAnEntity(eid, 'pendingMail')
  const stalled = runtimeOf(sim).stores.flatMap((store) => {
    const mayStall = store.chart.deferring.length > 0 || clocksOf(sim).byEntity.size > 0
    const eids = !mayStall ? [] : eid === undefined ? Array.from(store.members.toArray()) : [eid]
    return eids.flatMap((each) => stalledMail(sim, store, each))
  })
  return [...queuedMail(sim, eid), ...stalled]
}

/** As if it were due at no time. */
function mailOf(sim: Simulation, channel: Channel, payload: number, receiver: number): PendingMail {
  const { local } = channel
  return {
    event: eventNameOf(channel),
    how: local === null ? 'deferred' : 'after',
    sender: payload > 0 && isSenderAlive(sim, channel, payload) ? senderOf(channel, payload) : 0,
    receiver,
    dueTick: Number.POSITIVE_INFINITY,
    priority: 0,
    data: dataOf(sim, channel, payload),
    handle: 0,
    timer: local && { machine: local.machine, state: local.path },
  }
}

/** What waits for one machine of an entity outside the queue. */
function stalledMail(sim: Simulation, store: Store, eid: number): PendingMail[] {
  const bus = busOf(sim)
  const frozen = store
    .activeStates(eid)
    .flatMap((state) =>
      state.timers
        .filter(({ cell }) => store.cells[store.rowOf(eid) + cell] === FROZEN)
        .map((timer) => mailOf(sim, timerChannel(bus, store, state, timer), TIMER, eid)),
    )
  const deferred = deferredEventsOf(store, eid).map(({ channel, payload }) =>
    mailOf(sim, bus.channels[channel], payload, eid),
  )
  return [...frozen, ...deferred]
}

function queuedMail(sim: Simulation, eid: number | undefined): PendingMail[] {
  const { queue, channels } = busOf(sim)
  const found: { mail: PendingMail; order: number }[] = []
  forEachRecord(queue, (record) => {
    const target = queue.targetOf(record)
    if (eid !== undefined && target !== eid) return
    const alive =
      queue.payloadOf(record) === TIMER ||
      (target !== EVERYONE && isAlive(sim, target, queue.generationOf(record)))
    if (eid !== undefined && !alive) return
    const channel = channels[queue.channelOf(record)]
    const due = queue.dueOf(record)
    const order = queue.handleOf(record)
    const mail: PendingMail = {
      ...mailOf(sim, channel, queue.payloadOf(record), alive ? target : 0),
      how: howQueued(channel, target),
      dueTick: due === NEXT_RUN ? sim.tick : due,
      priority: queue.priorityOf(record),
      handle: channel.local === null ? order : 0,
    }
    found.push({ mail, order })
  })
  found.sort(
    (a, b) => a.mail.dueTick - b.mail.dueTick || b.mail.priority - a.mail.priority || a.order - b.order,
  )
  return found.map(({ mail }) => mail)
}
