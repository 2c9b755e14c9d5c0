// The events that states have deferred: by machine id, then entity, then arrival.
import type { Simulation } from '../../../components/simulation.ts'
import { firstDeferred } from '../../machine/run/deferral.ts'
import { runtimeOf } from '../../machine/run/runtime.ts'
import type { Store } from '../../machine/run/store.ts'
import { type Deferred, keepDeferred, offerReleased } from '../../migration/released.ts'
import { countIn, damaged, listIn, textIn, wordsIn } from '../codec/checks.ts'
import { EventReader, EventWriter, eventKindIn } from './events.ts'
import type { LoadedMachine } from './load-machine.ts'
import { migrateEvents } from './migrate-events.ts'
import type { Loading, Section } from './section.ts'

const WHAT = 'its deferred events'

/** Each machine with its count, the kinds, two words an event (its kind and entity), and the contents. */
function gather(sim: Simulation): unknown {
  const { stores, state, bus } = runtimeOf(sim)
  const machines: [string, number][] = []
  const places = new Map<number, number>()
  const entries: number[] = []
  const events = new EventWriter(sim)
  for (const store of stores) {
    const start = entries.length
    for (const eid of store.chart.deferredCell < 0 ? [] : store.members.toArray()) {
      for (
        let entry = firstDeferred(store, store.rowOf(eid));
        entry !== 0;
        entry = state.deferred.after(entry)
      ) {
        const channel = state.deferred.channelOf(entry)
        if (!places.has(channel)) places.set(channel, places.size)
        entries.push(places.get(channel) as number, eid)
        events.write(bus.channels[channel], state.deferred.payloadOf(entry))
      }
    }
    if (entries.length > start) machines.push([store.chart.id, (entries.length - start) / 2])
  }
  if (entries.length === 0) return null
  const kinds = Array.from(places.keys(), (index) => [bus.channels[index].name, bus.channels[index].declared])
  return [machines, kinds, Int32Array.from(entries), Float64Array.from(events.numbers), events.texts]
}

/** The machine of each event; null where that is dropped. */
function ownersIn(saved: unknown, entries: Int32Array, { machines }: Loading): (LoadedMachine | null)[] {
  const owners: (LoadedMachine | null)[] = []
  for (const item of listIn(saved, WHAT)) {
    const [id, count] = listIn(item, WHAT)
    const loaded = machines.get(textIn(id, WHAT))
    const end = owners.length + countIn(count, WHAT)
    if (loaded === undefined || 2 * end > entries.length) damaged(WHAT)
    const running = new Set(loaded?.eids)
    while (owners.length < end) {
      if (loaded && !running.has(entries[2 * owners.length + 1])) damaged(WHAT)
      owners.push(loaded)
    }
  }
  return 2 * owners.length === entries.length ? owners : damaged(WHAT)
}

export const deferred: Section = {
  name: 'deferred',
  save: ({ sim }) => gather(sim),

  digest({ sim, add }) {
    const saved = gather(sim)
    if (saved !== null) add('deferred events', (hash) => hash.value(saved))
  },

  load(value, loading) {
    if (value === null || value === undefined) return {}
    const saved = listIn(value, WHAT)
    const entries = wordsIn(saved[2], WHAT)
    const owners = ownersIn(saved[0], entries, loading)
    const oldKinds = listIn(saved[1], WHAT).map((item) => eventKindIn(listIn(item, WHAT)))
    const oldContents = new EventReader(saved[3], saved[4], loading.entities)
    for (let at = 0; at < entries.length; at += 2) oldContents.check(oldKinds[entries[at]] ?? damaged(WHAT))
    oldContents.rewind()
    const { kinds, contents } = migrateEvents({ kinds: oldKinds, entries, contents: oldContents }, loading)
    const rt = runtimeOf(loading.sim)
    const lists: { store: Store; eid: number; events: Deferred[]; unlisted: readonly Deferred[] }[] = []
    return {
      finish() {
        for (const [i, owner] of owners.entries()) {
          const kind = kinds[entries[2 * i]]
          if (kind === null) continue
          const channel = rt.bus.named(kind.name, kind.fields)
          const payload = contents.take(rt.sim.generations, channel, true)
          const [store, eid] = [owner && rt.storeNamed(owner.chart.id), entries[2 * i + 1]]
          const last = lists.at(-1)
          if (!store?.has(eid)) channel.payloads.release(payload)
          else if (last?.store === store && last.eid === eid) last.events.push({ channel, payload })
          else lists.push({ store, eid, events: [{ channel, payload }], unlisted: [] })
        }
        for (const list of lists)
          list.unlisted = keepDeferred(list.store, list.store.rowOf(list.eid), list.events)
      },
      /** Only a changed definition can have let any go. */
      resume() {
        for (const { store, eid, unlisted } of lists) {
          offerReleased(rt, rt.frames.openOn(store, eid), store, unlisted)
          rt.frames.close()
        }
      },
    }
  },
}
