import type { World } from 'bitecs'
import { dueOf, forEachRecord, priorityOf } from '../../components/event-queue/contents.ts'
import { NEXT_RUN, TIMER } from '../../components/event-queue/queue.ts'
import { busOf, EVERYONE } from '../events/bus.ts'
import { isAlive, notAnEntity, simulationOf } from '../world/simulation.ts'
import type { TraceMessage } from './entry.ts'
import { dataOf, eventNameOf, howQueued, isSenderAlive, senderOf } from './message.ts'

/** One entry of the queue. */
export interface PendingMail {
  /** Its name, or for a timer `after` and its key. */
  readonly event: string
  readonly how: 'send' | 'publish' | 'after'
  /** Its `from`; 0 if there was none or it is gone. */
  readonly sender: number
  /** 0 if it is published, or if its entity is gone. */
  readonly receiver: number
  /** For undelayed mail the current tick, although the clock may move on before the queue next runs. */
  readonly dueTick: number
  readonly priority: number
  readonly data: TraceMessage['data']
  /** For `cancel`; 0 for a timer. */
  readonly handle: number
  /** The state that a timer belongs to; null for other mail. */
  readonly timer: { readonly machine: string; readonly state: string } | null
}

/**
 * The mail and timers in the queue, by due tick, priority and send order: all, or those addressed to one entity.
 * It needs no trace, and reads the whole queue.
 */
export function pendingMail(world: World, eid?: number): PendingMail[] {
  const sim = simulationOf(world)
  if (eid !== undefined && !Number.isInteger(eid)) notAnEntity(eid, 'pendingMail')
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
    const { local } = channel
    const payload = queue.payloadOf(record)
    const due = dueOf(queue, record)
    const priority = priorityOf(queue, record)
    const order = queue.handleOf(record)
    const mail: PendingMail = {
      event: eventNameOf(channel),
      how: howQueued(channel, target),
      sender: payload > 0 && isSenderAlive(sim, channel, payload) ? senderOf(channel, payload) : 0,
      receiver: alive ? target : 0,
      dueTick: due === NEXT_RUN ? sim.tick : due,
      priority,
      data: dataOf(sim, channel, payload),
      handle: local === null ? order : 0,
      timer: local && { machine: local.machine, state: local.path },
    }
    found.push({ mail, order })
  })
  found.sort(
    (a, b) => a.mail.dueTick - b.mail.dueTick || b.mail.priority - a.mail.priority || a.order - b.order,
  )
  return found.map(({ mail }) => mail)
}
