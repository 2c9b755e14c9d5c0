// The objects through which hooks and hosts read and write a context.
import type { ContextColumns } from '../../../components/context-columns.ts'
import type { MachineState } from '../../../components/machine-state.ts'
import type { ContextField } from '../compile/chart.ts'

/** A field with its offset among a place's numbers, or among its values if it is text or JSON. */
export interface PlacedField extends ContextField {
  readonly offset: number
}

/** Whose context a view shows: a frame, which goes from entity to entity, or one entity with its generation. */
export interface Owner {
  readonly eid: number
  readonly generation?: number
}

/** What a view needs of its context. */
export interface Viewed {
  readonly slot: number
  readonly state: MachineState
  readonly columns: ContextColumns
  /** Throws if that entity does not run the machine. */
  locate(owner: Owner): number
  read(place: number, field: PlacedField): unknown
  write(place: number, field: PlacedField, value: unknown): void
}

const SLOT_BITS = 10
const SLOT_MASK = (1 << SLOT_BITS) - 1

/** A slot and a place in one word, so that those of many entities stay in the cache; 0 if they do not fit. */
export const hintOf = (slot: number, place: number): number =>
  slot > SLOT_MASK || place >>> (32 - SLOT_BITS) !== 0 ? 0 : (place << SLOT_BITS) | slot

/** The way to a view's fields. It has one shape, whatever those are. */
export class Cursor {
  readonly owner: Owner
  readonly context: Viewed
  readonly columns: ContextColumns
  private readonly state: MachineState
  /** The slot whose hints it goes by. Only a frame's can, as its id becomes 0 when the entity goes. */
  private readonly slot: number

  constructor(context: Viewed, owner: Owner) {
    this.owner = owner
    this.context = context
    this.columns = context.columns
    this.state = context.state
    this.slot = owner.generation === undefined ? context.slot : -1
  }

  find(): number {
    const hint = this.state.contextHints[this.owner.eid]
    return (hint & SLOT_MASK) === this.slot ? hint >>> SLOT_BITS : this.context.locate(this.owner)
  }
}

export type NewView = (cursor: Cursor) => ContextView

/** Machines with equal fields share a class, so that a hook which serves several sees one shape. */
const makers = new Map<string, NewView>()

/** An object with an accessor for each field, and no other property. Its methods are static to keep clear of those. */
export class ContextView {
  readonly #cursor: Cursor

  constructor(cursor: Cursor) {
    this.#cursor = cursor
  }

  static maker(fields: readonly PlacedField[], numberWidth: number): NewView {
    const key = JSON.stringify(fields.map(({ name, kind }) => [name, kind]))
    let maker = makers.get(key)
    if (maker === undefined) {
      const accessors = Object.fromEntries(
        fields.map((field) => [field.name, ContextView.#accessorOf(field, numberWidth)]),
      )
      const Kind = class Context extends ContextView {}
      maker = (cursor) => Object.preventExtensions(Object.defineProperties(new Kind(cursor), accessors))
      makers.set(key, maker)
    }
    return maker
  }

  static ownerOf(view: ContextView): Owner {
    return view.#cursor.owner
  }

  static #accessorOf(field: PlacedField, numberWidth: number): PropertyDescriptor {
    const { offset } = field
    function get(this: ContextView): unknown {
      const cursor = this.#cursor
      return cursor.context.read(cursor.find(), field)
    }
    function set(this: ContextView, value: unknown): void {
      const cursor = this.#cursor
      cursor.context.write(cursor.find(), field, value)
    }
    // A number has accessors of its own, short enough to inline, or V8 would box each fraction on the way.
    function getNumber(this: ContextView): number {
      const cursor = this.#cursor
      return cursor.columns.numbers[(cursor.find() * numberWidth + offset) | 0]
    }
    function setNumber(this: ContextView, value: unknown): void {
      const cursor = this.#cursor
      if (typeof value !== 'number') set.call(this, value)
      else cursor.columns.numbers[(cursor.find() * numberWidth + offset) | 0] = value
    }
    return field.kind === 'number'
      ? { enumerable: true, get: getNumber, set: setNumber }
      : { enumerable: true, get, set }
  }
}
