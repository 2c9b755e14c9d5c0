// How a compiled expression, which serves any number of worlds, finds one world's tracked components.
import type { World } from 'bitecs'
import type { Simulation } from '../../../components/simulation.ts'
import { trackedOf } from '../../snapshot/host/tracked.ts'
import { contextOf } from '../../world/bitecs.ts'
import { BitstateError, shown } from '../../world/error.ts'
import { simulationOf } from '../../world/simulation.ts'

type Values = { [eid: number]: unknown; readonly length: number }

/** A slice of a file's text is slow as a key until the JavaScript engine has made it one. */
export const asKey = (name: string): string => Object.keys({ [name]: 0 })[0]

/** A component, or one field of it, in one world. */
interface Found {
  readonly component: object
  /** bitecs's record of who has the component: `masks[eid] & bit`. */
  readonly masks: readonly number[]
  readonly bit: number
  /** The object that holds the field's array. The array is not kept, as the host may replace it to grow it. */
  readonly holder: Record<string, Values>
}

const FOUND = Symbol('columns')
type Caching = Simulation & { [FOUND]?: (Found | undefined)[] }
/** A world keeps what it has found by this number for each name. It never decides an order. */
const slots = new Map<string, number>()

/** A component by name, or a field such as `Health.value`. */
export class Column {
  readonly name: string
  readonly path: readonly string[]
  private readonly key: string
  private readonly slot: number

  constructor(path: readonly string[]) {
    this.path = path
    this.name = path.join('.')
    this.key = asKey(path[path.length - 1])
    this.slot = slots.get(this.name) ?? slots.size
    slots.set(this.name, this.slot)
  }

  component(world: World): object {
    return this.in(world).component
  }

  has(world: World, eid: number): boolean {
    const found = this.in(world)
    return (found.masks[eid] & found.bit) !== 0
  }

  /** What lies in the array for an entity without the component is a leftover, so it is never read. */
  readOwn(world: World, eid: number): number {
    const found = this.in(world)
    if ((found.masks[eid] & found.bit) === 0) this.lacking(eid)
    return (found.holder[this.key][eid] ?? 0) as number
  }

  /** Another entity may be gone at any time, so one without the component reads 0. */
  readOther(world: World, eid: number): number {
    return this.has(world, eid) ? this.readOwn(world, eid) : 0
  }

  write(world: World, eid: number, value: unknown): void {
    if (!this.has(world, eid)) this.lacking(eid)
    const values = this.in(world).holder[this.key]
    const plain = Array.isArray(values)
    if (typeof value === 'boolean')
      values[eid] = plain && typeof values[eid] !== 'number' ? value : Number(value)
    else if (typeof value === 'number' ? !Number.isNaN(value) : plain && typeof value === 'string') {
      values[eid] = value
    } else throw new BitstateError(`${this.name} cannot hold ${shown(value)}.`)
    if (eid >= values.length) {
      throw new BitstateError(
        `${this.name} has room for ids below ${values.length}, not ${eid}. Make it larger.`,
      )
    }
  }

  private in(world: World): Found {
    return (simulationOf(world) as Caching)[FOUND]?.[this.slot] ?? this.find(world)
  }

  private find(world: World): Found {
    const sim: Caching = simulationOf(world)
    const [name, ...fields] = this.path
    const component = trackedOf(sim).get(name)
    if (component === undefined) {
      throw new BitstateError(`This world does not track ${name}. Call trackComponents(world, { ${name} }).`)
    }
    let holder: object = { [name]: component }
    for (const [i, field] of fields.entries()) {
      holder = (holder as Record<string, object>)[this.path[i]]
      if (!Object.hasOwn(holder, field)) throw new BitstateError(`This world has no field ${this.name}.`)
    }
    const { componentMap, entityMasks } = contextOf(world)
    const known = componentMap.get(component)
    const masks = known ? entityMasks[known.generationId] : []
    const found = { component, masks, bit: known?.bitflag ?? 0, holder: holder as Found['holder'] }
    sim[FOUND] ??= []
    // Until bitecs has registered the component, nobody has it and its bit is not chosen.
    if (known) sim[FOUND][this.slot] = found
    return found
  }

  private lacking(eid: number): never {
    const [name] = this.path
    throw new BitstateError(`Entity ${eid} has no ${name}. Add the component, or ask has(${name}) first.`)
  }
}
