import { ContextColumns } from '../../../components/context-columns.ts'
import type { MachineState } from '../../../components/machine-state.ts'
import type { Simulation } from '../../../components/simulation.ts'
import { grown } from '../../collections/columns.ts'
import { BitstateError, shown } from '../../world/error.ts'
import { generationOf, isAlive } from '../../world/simulation.ts'
import type { Chart, ContextField } from '../compile/chart.ts'
import {
  ContextView,
  Cursor,
  hintOf,
  type NewView,
  type Owner,
  type PlacedField,
  type Viewed,
} from './context-view.ts'

const EXPECTED = {
  number: 'a number',
  boolean: 'true or false',
  string: 'text',
  entity: 'a live entity or 0',
}
const MAX_JSON_DEPTH = 64

/** The context of one machine in one world. */
export class Context implements Viewed {
  readonly fields: readonly PlacedField[]
  readonly names: readonly string[]
  readonly columns: ContextColumns
  readonly state: MachineState
  readonly slot: number
  private readonly sim: Simulation
  private readonly chart: Chart
  private readonly makeView: NewView
  /** Those that `getContext` has given out, by place. */
  private readonly hostViews: (ContextView | undefined)[] = []

  constructor(sim: Simulation, state: MachineState, chart: Chart, slot: number) {
    this.sim = sim
    this.state = state
    this.chart = chart
    this.slot = slot
    let numbers = 0
    let values = 0
    this.fields = chart.context.map((field) => {
      if (field.kind === 'string' || field.kind === 'json') return { ...field, offset: values++ }
      const offset = numbers
      numbers += field.kind === 'entity' ? 2 : 1
      return { ...field, offset }
    })
    this.names = this.fields.map(({ name }) => name)
    this.columns = new ContextColumns(numbers, values)
    this.makeView = ContextView.maker(this.fields, numbers)
  }

  /** Gives a new row a place with the initial values. */
  add(eid: number, row: number): void {
    const place = this.columns.take()
    this.state.contextHints = grown(this.state.contextHints, eid + 1)
    this.state.contextHints[eid] = hintOf(this.slot, place)
    this.state.cells[row + this.chart.contextCell] = place
    for (const field of this.fields) this.write(place, field, field.initial)
  }

  remove(eid: number, row: number): void {
    const place = this.placeOfRow(row)
    if (this.state.contextHints[eid] === hintOf(this.slot, place)) this.state.contextHints[eid] = 0
    this.columns.release(place)
  }

  /** Overwrites some fields of a new row with checked values. An entity among them may have gone since. */
  assign(row: number, values: Readonly<Record<string, unknown>>): void {
    for (const field of this.fields) {
      const value = Object.hasOwn(values, field.name) ? values[field.name] : undefined
      const isGone = field.kind === 'entity' && generationOf(this.sim, value as number) === 0
      if (value !== undefined && !isGone) this.write(this.placeOfRow(row), field, value)
    }
  }

  placeOfRow(row: number): number {
    return this.state.cells[row + this.chart.contextCell]
  }

  locate({ eid, generation }: Owner): number {
    const row = this.state.rowOf(eid, this.slot)
    const isThere = row !== 0 && (generation === undefined || isAlive(this.sim, eid, generation))
    return isThere ? this.placeOfRow(row) : this.refuseGone()
  }

  /** A JSON value is the entity's own, not a copy. */
  read(place: number, { kind, offset }: PlacedField): unknown {
    const { numbers, numberWidth, values, valueWidth } = this.columns
    if (kind === 'string' || kind === 'json') return values[place * valueWidth + offset]
    const at = place * numberWidth + offset
    if (kind === 'entity')
      return isAlive(this.sim, numbers[at] | 0, numbers[at + 1] | 0) ? numbers[at] | 0 : 0
    return kind === 'boolean' ? numbers[at] === 1 : numbers[at]
  }

  write(place: number, field: PlacedField, given: unknown): void {
    const { kind, offset } = field
    const { numbers, numberWidth, values, valueWidth } = this.columns
    const value = this.checked(field, given)
    const at = place * numberWidth + offset
    if (kind === 'string' || kind === 'json') values[place * valueWidth + offset] = value
    else numbers[at] = Number(value)
    if (kind === 'entity') numbers[at + 1] = generationOf(this.sim, value as number)
  }

  /** The value if it suits the field, and a copy if that holds JSON. */
  checked({ name, kind }: ContextField, value: unknown): unknown {
    if (kind === 'json') return this.copyJson(value, name, 0)
    const fits =
      kind === 'entity' ? value === 0 || generationOf(this.sim, value as number) !== 0 : typeof value === kind
    return fits ? value : this.refuse(name, EXPECTED[kind], value)
  }

  /** It stays the same entity's for as long as that runs the machine, and throws after. */
  hostView(eid: number, row: number): object {
    const { hostViews } = this
    const place = this.placeOfRow(row)
    const generation = generationOf(this.sim, eid)
    while (hostViews.length <= place) hostViews.push(undefined)
    const known = hostViews[place]
    const owner = known && ContextView.ownerOf(known)
    if (known !== undefined && owner?.eid === eid && owner.generation === generation) return known
    hostViews[place] = this.newView({ eid, generation })
    return hostViews[place]
  }

  newView(owner: Owner): ContextView {
    return this.makeView(new Cursor(this, owner))
  }

  private copyJson(value: unknown, name: string, depth: number): unknown {
    if (
      value === null ||
      typeof value === 'string' ||
      typeof value === 'number' ||
      typeof value === 'boolean'
    )
      return value
    if (depth === MAX_JSON_DEPTH)
      this.refuse(name, `nested no deeper than ${MAX_JSON_DEPTH}, with no cycle`, value)
    if (Array.isArray(value)) return Array.from(value, (item) => this.copyJson(item, name, depth + 1))
    const prototype = typeof value === 'object' ? Object.getPrototypeOf(value) : undefined
    if (prototype !== Object.prototype && prototype !== null)
      this.refuse(name, 'made of plain JSON values', value)
    const entries = Object.entries(value as object)
    return Object.fromEntries(entries.map(([key, item]) => [key, this.copyJson(item, name, depth + 1)]))
  }

  private refuse(name: string, expected: string, value: unknown): never {
    throw new BitstateError(
      `Machine "${this.chart.id}": context.${name} must be ${expected}, but got ${shown(value)}.`,
    )
  }

  private refuseGone(): never {
    throw new BitstateError(
      `This context of machine "${this.chart.id}" is gone, as its entity has lost the machine, or the machine was ` +
        'reloaded. Read it before despawn or removeMachine, or call getContext again.',
    )
  }
}
