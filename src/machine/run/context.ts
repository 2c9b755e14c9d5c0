// A machine's `context`: reading and writing its columns, and the objects through which hooks and hosts do.
import { ContextColumns } from '../../../components/context-columns.ts'
import type { MachineState } from '../../../components/machine-state.ts'
import type { Simulation } from '../../../components/simulation.ts'
import { BitstateError, shown } from '../../world/error.ts'
import { generationOf, isAlive } from '../../world/simulation.ts'
import type { Chart, ContextField } from '../compile/chart.ts'

/** A field with its offset among a place's numbers, or among its values if it is text or JSON. */
export interface PlacedField extends ContextField {
  readonly offset: number
}

const EXPECTED = {
  number: 'a number',
  boolean: 'true or false',
  string: 'text',
  entity: 'a live entity or 0',
}
const MAX_JSON_DEPTH = 64

/** The context of one machine in one world. */
export class Context {
  readonly fields: readonly PlacedField[]
  readonly names: readonly string[]
  readonly columns: ContextColumns
  private readonly sim: Simulation
  private readonly state: MachineState
  private readonly chart: Chart
  private readonly slot: number
  private readonly newView: (context: Context) => View
  /** For hosts, by place; and for hooks, by the depth of their frame. Made on first use. */
  private readonly hostViews: (View | undefined)[] = []
  private readonly hookViews: (View | undefined)[] = []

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
    this.newView = View.maker(this.fields)
  }

  /** Gives a new row a place with the initial values. */
  add(row: number): void {
    const place = this.columns.take()
    this.state.cells[row + this.chart.contextCell] = place
    for (const field of this.fields) this.write(place, field, field.initial)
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

  /** Throws if that entity does not run the machine. */
  placeOf(eid: number, generation: number): number {
    const row = this.state.rowOf(eid, this.slot)
    return row !== 0 && isAlive(this.sim, eid, generation) ? this.placeOfRow(row) : this.refuseGone()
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
    if (known !== undefined && View.isOf(known, eid, generation)) return known
    hostViews[place] = View.turn(this.newView(this), eid, generation)
    return hostViews[place] as View
  }

  /** It is turned to the next entity after the hook. */
  hookView(eid: number, depth: number): object {
    this.hookViews[depth] ??= this.newView(this)
    return View.turn(this.hookViews[depth] as View, eid, generationOf(this.sim, eid))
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

/** Machines with equal fields share a class, so that a hook which serves several sees one shape. */
const makers = new Map<string, (context: Context) => View>()

/** An object with an accessor for each field, and no other property. */
class View {
  readonly #context: Context
  #eid = 0
  #generation = 0

  constructor(context: Context) {
    this.#context = context
  }

  static isOf(view: View, eid: number, generation: number): boolean {
    return view.#eid === eid && view.#generation === generation
  }

  static turn(view: View, eid: number, generation: number): View {
    view.#eid = eid
    view.#generation = generation
    return view
  }

  static maker(fields: readonly PlacedField[]): (context: Context) => View {
    const key = JSON.stringify(fields.map(({ name, kind }) => [name, kind]))
    let maker = makers.get(key)
    if (maker === undefined) {
      const accessors = Object.fromEntries(fields.map((field) => [field.name, View.#accessorOf(field)]))
      const Kind = class Context extends View {}
      maker = (context) => Object.preventExtensions(Object.defineProperties(new Kind(context), accessors))
      makers.set(key, maker)
    }
    return maker
  }

  static #accessorOf(field: PlacedField): PropertyDescriptor {
    const { offset } = field
    function get(this: View): unknown {
      return this.#context.read(this.#context.placeOf(this.#eid, this.#generation), field)
    }
    function set(this: View, value: unknown): void {
      this.#context.write(this.#context.placeOf(this.#eid, this.#generation), field, value)
    }
    // A number has accessors of its own, short enough to inline, or V8 would box each fraction on the way.
    function getNumber(this: View): number {
      const { numbers, numberWidth } = this.#context.columns
      return numbers[this.#context.placeOf(this.#eid, this.#generation) * numberWidth + offset]
    }
    function setNumber(this: View, value: unknown): void {
      const { numbers, numberWidth } = this.#context.columns
      if (typeof value !== 'number') set.call(this, value)
      else numbers[this.#context.placeOf(this.#eid, this.#generation) * numberWidth + offset] = value
    }
    return field.kind === 'number'
      ? { enumerable: true, get: getNumber, set: setNumber }
      : { enumerable: true, get, set }
  }
}
