import { Prefab, type World } from 'bitecs'
import { listIds } from '../collections/id-bits.ts'
import { checkOwnIndex, holdersOf, maxIdOf } from '../world/bitecs-storage.ts'
import { idleSimulation } from '../world/calls.ts'
import { subsystemsOf } from '../world/subsystems.ts'
import { Hash } from './codec/hash.ts'
import { trackingOf } from './host/tracked.ts'
import { digestComponent } from './sections/components.ts'
import { digestEntities } from './sections/entities.ts'
import { digestMachine, machinesInUse } from './sections/machines.ts'
import { digestMail } from './sections/mail.ts'
import { saveStreams } from './sections/random-streams.ts'
import { digestRelation } from './sections/relations.ts'

/** A hash for each part of the simulation that holds anything, by a name that an error can show. */
export function hashParts(world: World, call: string): Map<string, Hash> {
  const sim = idleSimulation(world, call)
  checkOwnIndex(world, call)
  const parts = new Map<string, Hash>()
  const add = (name: string, digest: (hash: Hash) => unknown) => {
    const hash = new Hash()
    if (digest(hash) !== false) parts.set(name, hash)
  }
  add('clock', (hash) => hash.number(sim.tickRate).number(sim.tick))
  add('entities', (hash) =>
    digestEntities(sim, hash.value(listIds(holdersOf(world, Prefab, maxIdOf(world))))),
  )
  const { components, relations } = trackingOf(sim)
  for (const tracked of components)
    add(`component ${tracked.name}`, (hash) => digestComponent(world, tracked, hash))
  for (const { name, relation } of relations) {
    add(`relation ${name}`, (hash) => digestRelation(world, name, relation, hash))
  }
  for (const used of machinesInUse(sim))
    add(`machine ${used.machine.id}`, (hash) => digestMachine(used, hash))
  add('mail', (hash) => digestMail(sim, hash))
  add('random', (hash) => hash.value(saveStreams(sim)))
  for (const subsystem of subsystemsOf(sim)) {
    const state = subsystem.digest ? subsystem.digest() : (subsystem.save?.() ?? null)
    if (state !== null) add(subsystem.name, (hash) => hash.value(state))
  }
  return parts
}

/** Sixteen hex digits that are equal for equal simulations, whatever their past or JavaScript engine. */
export function checksum(world: World): string {
  const whole = new Hash()
  for (const [name, { low, high }] of hashParts(world, 'checksum')) whole.text(name).word(low).word(high)
  return [whole.high, whole.low].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('')
}
