import { type Cause, type Caused, type Entering, FINGERPRINT, type InTree, isWithin } from './cause.ts'

/** The newest entries, in order of their ids. */
export class Ring {
  private slots: Caused[] = []
  private first = 0
  size = 0
  /** Above `size` after a rollback, for as long as the past repeats itself: a later snapshot may bring those entries back. */
  private stored = 0
  /** 0 while nothing is kept. */
  capacity = 0
  /**
   * By entity, oldest first: its latest change in each machine and tree, of those that no longer fit. An agent that
   * has waited long among busy ones can then still say why. They count only while `size` is above 0.
   */
  private readonly dropped = new Map<number, Caused[]>()

  /** Place 0 is the oldest. */
  at(place: number): Caused {
    return this.slots[(this.first + place) % this.capacity]
  }

  get lastId(): number {
    return this.size === 0 ? 0 : this.at(this.size - 1).id
  }

  push(entry: Caused): void {
    const repeats = this.size < this.stored && this.at(this.size)[FINGERPRINT] === entry[FINGERPRINT]
    if (this.size === 0) this.dropped.clear()
    else if (this.size === this.capacity) this.drop(this.at(0))
    this.slots[(this.first + this.size) % this.capacity] = entry
    if (this.size < this.capacity) this.size++
    else this.first = (this.first + 1) % this.capacity
    if (!repeats) this.stored = this.size
  }

  /** Keeps the newest entries that fit. */
  resize(capacity: number): void {
    if (capacity === this.capacity) return
    this.slots = this.list()
    for (const entry of this.slots.splice(0, this.size - capacity)) this.drop(entry)
    if (capacity === 0) this.dropped.clear()
    this.first = 0
    this.size = this.stored = this.slots.length
    this.capacity = capacity
  }

  list(): Caused[] {
    return Array.from({ length: this.size }, (_, place) => this.at(place))
  }

  /** Makes this entry the newest, or leaves none if it is not here. */
  endAt(id: number, fingerprint: number): void {
    this.size = this.stored
    this.size = this.withId(id)?.[FINGERPRINT] === fingerprint ? this.countBelow(id + 1) : 0
  }

  withId(id: number): Caused | null {
    const place = this.countBelow(id)
    return place < this.size && this.at(place).id === id ? this.at(place) : null
  }

  /** The entry that a cause names, if it is still here. */
  resolve(cause: Cause): Caused | null {
    if (cause.find === 'id') return this.withId(cause.id)
    for (let place = this.countBelow(cause.before) - 1; place >= 0; place--) {
      const entry = this.at(place)
      if (cause.find === 'entering' && entry.tick < cause.tick) break
      if (fits(entry, cause)) return entry
    }
    return null
  }

  /** An entity's newest entry that passes, even if it is one of those that no longer fit. */
  latestOf(entity: number, passes: (entry: Caused) => boolean): Caused | null {
    for (let place = this.size - 1; place >= 0; place--) {
      const entry = this.at(place)
      if (entry.entity === entity && passes(entry)) return entry
    }
    return this.size === 0 ? null : (this.dropped.get(entity)?.findLast(passes) ?? null)
  }

  private drop(entry: Caused): void {
    if (entry.kind !== 'node' && (entry.kind !== 'transition' || entry.entered.length === 0)) return
    const isOutdated = (kept: Caused) =>
      kept.generation !== entry.generation || (kept.kind === entry.kind && kept.machine === entry.machine)
    const others = this.dropped.get(entry.entity)?.filter((kept) => !isOutdated(kept)) ?? []
    others.push(entry)
    this.dropped.set(entry.entity, others)
  }

  private countBelow(id: number): number {
    let low = 0
    for (let high = this.size; low < high; ) {
      const middle = (low + high) >>> 1
      if (this.at(middle).id < id) low = middle + 1
      else high = middle
    }
    return low
  }
}

export function fits(entry: Caused, cause: Entering | InTree): boolean {
  if (entry.entity !== cause.entity || entry.generation !== cause.generation) return false
  if (cause.find === 'node') {
    if (entry.kind !== 'node' || entry.machine !== cause.machine) return false
    return cause.node === null || (entry.node === cause.node && entry.to === 'running')
  }
  if (entry.kind !== 'transition' || entry.machine !== cause.machine || entry.tick < cause.tick) return false
  return entry.entered.some((path) => (cause.within ? isWithin(path, cause.path) : path === cause.path))
}
