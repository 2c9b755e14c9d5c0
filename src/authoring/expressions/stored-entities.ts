// bitecs gives a freed id to the next entity. So the engine keeps track of each entity that a file stores in a
// component's field, and sets the field to 0 when that entity is removed.
import type { World } from 'bitecs'
import type { Restoring, Saved } from '../../../components/saved.ts'
import type { Simulation } from '../../../components/simulation.ts'
import type { Subsystem } from '../../../components/subsystem.ts'
import { countIn, damaged, listIn, textIn } from '../../snapshot/codec/checks.ts'
import { trackedOf } from '../../snapshot/host/tracked.ts'
import { replayingOf } from '../../world/replaying.ts'
import { generationOf, simulationOf, subsystemOf } from '../../world/simulation.ts'
import { declareSubsystem } from '../../world/subsystems.ts'
import type { Column } from './column.ts'

const NAME = 'stored entities'

/** Who has stored whom in one field. The host may since have written over it. */
class Links {
  /** The component's name, and then the keys that lead to the array. */
  readonly path: readonly string[]
  readonly targets = new Map<number, number>()
  readonly holders = new Map<number, Set<number>>()

  constructor(path: readonly string[]) {
    this.path = path
  }

  add(holder: number, target: number): void {
    this.targets.set(holder, target)
    this.holders.set(target, (this.holders.get(target) ?? new Set()).add(holder))
  }

  remove(holder: number): void {
    const target = this.targets.get(holder)
    if (target === undefined) return
    this.targets.delete(holder)
    const holders = this.holders.get(target)
    if (holders?.delete(holder) && holders.size === 0) this.holders.delete(target)
  }
}

class StoredEntities implements Subsystem {
  readonly name = NAME
  private readonly sim: Simulation
  private fields = new Map<string, Links>()

  constructor(sim: Simulation) {
    this.sim = sim
  }

  note({ name, path }: Column, holder: number, value: unknown): void {
    const links = this.fields.get(name) ?? new Links(path)
    this.fields.set(name, links)
    if (links.targets.get(holder) === value) return
    links.remove(holder)
    if (generationOf(this.sim, value as number) !== 0) links.add(holder, value as number)
  }

  forget(eid: number): void {
    for (const links of this.fields.values()) {
      const holders = links.holders.get(eid)
      if (holders !== undefined) {
        const values = this.arrayAt(links.path)
        for (const holder of holders) {
          if (values?.[holder] === eid) values[holder] = 0
          links.remove(holder)
        }
      }
      links.remove(eid)
    }
  }

  save(): Saved {
    const fields = [...this.fields]
      .filter(([, { targets }]) => targets.size > 0)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, { path, targets }]) => {
        const holders = Uint32Array.from(targets.keys()).sort()
        return [path[0], path.slice(1).join('.'), holders, holders.map((holder) => targets.get(holder) ?? 0)]
      })
    return fields.length === 0 ? null : fields
  }

  load(saved: Saved, { isAlive, renamed }: Restoring): () => void {
    const fields = new Map<string, Links>()
    for (const field of listIn(saved ?? [], NAME)) {
      const [component, key, holders, targets] = listIn(field, NAME)
      if (!(holders instanceof Uint32Array && targets instanceof Uint32Array)) return damaged(NAME)
      const now = renamed.field(textIn(component, NAME), textIn(key, NAME))
      if (now === null) continue
      const links = new Links([now[0], ...(now[1] === '' ? [] : now[1].split('.'))])
      for (const [i, holder] of holders.entries()) {
        if (!isAlive(holder) || !isAlive(countIn(targets[i], NAME)) || links.targets.has(holder))
          damaged(NAME)
        links.add(holder, targets[i])
      }
      fields.set(links.path.join('.'), links)
    }
    return () => {
      this.fields = fields
    }
  }

  /** Looked up each time, as the host may replace an array to grow it. */
  private arrayAt([name, ...keys]: readonly string[]): number[] | undefined {
    let value: unknown = trackedOf(this.sim).get(name)
    for (const key of keys) value = (value as Record<string, unknown> | undefined)?.[key]
    return value as number[] | undefined
  }
}

/** Lets a restore into a fresh world take a save that has some. */
export const declareStoredEntities = (): void => declareSubsystem(NAME, StoredEntities)

/** `value`, an entity or 0, has just been written to the holder's field. */
export function noteWrite(world: World, column: Column, holder: number, value: unknown): void {
  const sim = simulationOf(world)
  // When recordings of version 1 were made, the field kept its id.
  if (!replayingOf(sim).playsVersion1) subsystemOf(sim, StoredEntities).note(column, holder, value)
}
