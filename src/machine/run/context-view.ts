// The objects through which hooks and hosts read and write a context.
import type { ContextColumns } from '../../../components/context-columns.ts'
import type { ContextField } from '../compile/chart.ts'

/** A field with its offset among a place's numbers, or among its values if it is text or JSON. */
export interface PlacedField extends ContextField {
  readonly offset: number
}

/** What a view needs of its context. */
export interface Viewed {
  readonly columns: ContextColumns
  /** Throws if that entity does not run the machine. */
  locate(eid: number, generation: number): number
  read(place: number, field: PlacedField): unknown
  write(place: number, field: PlacedField, value: unknown): void
}

/** Machines with equal fields share a class, so that a hook which serves several sees one shape. */
const makers = new Map<string, (context: Viewed) => ContextView>()

/** An object with an accessor for each field, and no other property. Its methods are static to keep clear of those. */
export class ContextView {
  readonly #context: Viewed
  readonly #columns: ContextColumns
  #eid = 0
  #generation = 0
  /** Where the entity's fields were last seen. A restore may have moved them. */
  #place = 0

  constructor(context: Viewed) {
    this.#context = context
    this.#columns = context.columns
  }

  static maker(fields: readonly PlacedField[]): (context: Viewed) => ContextView {
    const key = JSON.stringify(fields.map(({ name, kind }) => [name, kind]))
    let maker = makers.get(key)
    if (maker === undefined) {
      const accessors = Object.fromEntries(
        fields.map((field) => [field.name, ContextView.#accessorOf(field)]),
      )
      const Kind = class Context extends ContextView {}
      maker = (context) => Object.preventExtensions(Object.defineProperties(new Kind(context), accessors))
      makers.set(key, maker)
    }
    return maker
  }

  /** Makes it the view of whoever has that place. */
  static turn(view: ContextView, place: number): ContextView {
    const { owners } = view.#columns
    view.#place = place
    view.#eid = owners[2 * place]
    view.#generation = owners[2 * place + 1]
    return view
  }

  /** Makes it the view of no entity, so that using it throws. */
  static orphan(view: ContextView): ContextView {
    view.#eid = -1
    return view
  }

  static isAt(view: ContextView, place: number): boolean {
    const { owners } = view.#columns
    return owners[2 * place] === view.#eid && owners[2 * place + 1] === view.#generation
  }

  static #placeOf(view: ContextView): number {
    if (!ContextView.isAt(view, view.#place)) view.#place = view.#context.locate(view.#eid, view.#generation)
    return view.#place
  }

  static #accessorOf(field: PlacedField): PropertyDescriptor {
    const { offset } = field
    const placeOf = ContextView.#placeOf
    function get(this: ContextView): unknown {
      return this.#context.read(placeOf(this), field)
    }
    function set(this: ContextView, value: unknown): void {
      this.#context.write(placeOf(this), field, value)
    }
    // A number has accessors of its own, short enough to inline, or V8 would box each fraction on the way.
    function getNumber(this: ContextView): number {
      const { numbers, numberWidth } = this.#columns
      return numbers[placeOf(this) * numberWidth + offset]
    }
    function setNumber(this: ContextView, value: unknown): void {
      const { numbers, numberWidth } = this.#columns
      if (typeof value !== 'number') set.call(this, value)
      else numbers[placeOf(this) * numberWidth + offset] = value
    }
    return field.kind === 'number'
      ? { enumerable: true, get: getNumber, set: setNumber }
      : { enumerable: true, get, set }
  }
}
