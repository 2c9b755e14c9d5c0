// Reads a whole save and checks it against the world. Nothing here changes the simulation.
import type { Simulation } from '../../components/simulation.ts'
import { chartOf } from '../machine/compile/machine.ts'
import type { Migrate } from '../migration/migrate.ts'
import { Needs } from '../migration/needs.ts'
import { Plan } from '../migration/plan.ts'
import { stepsThroughUses } from '../migration/used.ts'
import { refuse } from './codec/checks.ts'
import { readContents } from './contents.ts'
import { Packer } from './host/pack.ts'
import { trackingOf } from './host/tracked.ts'
import { Unpacker } from './host/unpack.ts'
import { isPrimitive } from './host/value-kinds.ts'
import { ownSavesOf } from './own-saves.ts'
import { entitiesIn } from './sections/entities.ts'
import { SECTIONS } from './sections/index.ts'
import { knownMachines } from './sections/known-machines.ts'
import { stepsSinceReloads } from './sections/machines.ts'
import type { Loading, Steps } from './sections/section.ts'
import { workspaceOf } from './sections/workspace.ts'

export function load(
  sim: Simulation,
  bytes: Uint8Array,
  listed: Loading['listed'],
  migrate: readonly Migrate[],
): [Loading, Steps[]] {
  const { format, sections, tick, tickRate, maxId } = readContents(bytes, 'restore', workspaceOf(sim).cache)
  if (tickRate !== sim.tickRate) {
    refuse(
      `the snapshot has a tickRate of ${tickRate}, and this world of ${sim.tickRate}. Give addSimulation the same`,
    )
  }
  const { constants, buffers } = trackingOf(sim)
  const isOwn = ownSavesOf(sim).has(bytes)
  const needs = new Needs()
  const values = new Unpacker(sections.objects, constants, isOwn ? buffers : null, (name) =>
    needs.add(`it has the constant "${name}", which this world has not. Name it with trackConstants first`),
  )
  values.fillsViews = format === 1
  const known = knownMachines(sim, listed.machines)
  const steps = [...stepsSinceReloads(sim, sections.machines), ...migrate]
  if (migrate.length > 0)
    for (const machine of known.values())
      steps.push(...stepsThroughUses(migrate, chartOf(machine, 'restore')))
  const loading: Loading = {
    sim,
    format,
    tick,
    entities: entitiesIn(sections.entities),
    plan: new Plan(steps),
    needs,
    listed,
    writing: { format, isOwn, maxId, lastId: maxId, values },
    copy(value, label, eid) {
      if (isPrimitive(value)) return value
      const packer = new Packer('restore', constants, buffers).at(`migrate's ${label}`, eid)
      const packed = packer.pack(value)
      return new Unpacker(packer.finish(), constants, buffers, refuse).unpack(packed)
    },
    holders: new Map(),
    exceptions: new Map(),
    known,
    newMachines: [],
    machines: new Map(),
  }
  const loaded = SECTIONS.map((section) => section.load(sections[section.name], loading))
  needs.check('restore: the snapshot does not fit this game.', migrate.length > 0)
  return [loading, loaded]
}
