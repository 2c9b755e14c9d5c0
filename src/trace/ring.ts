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

  /** Place 0 is the oldest. */
  at(place: number): Caused {
    return this.slots[(this.first + place) % this.capacity]
  }

  get lastId(): number {
    return this.size === 0 ? 0 : this.at(this.size - 1).id
  }

  push(entry: Caused): void {
    const repeats = this.size < this.stored && this.at(this.size)[FINGERPRINT] === entry[FINGERPRINT]
    this.slots[(this.first + this.size) % this.capacity] = entry
    if (this.size < this.capacity) this.size++
    else this.first = (this.first + 1) % this.capacity
    if (!repeats) this.stored = this.size
  }

  /** Keeps the newest entries that fit. */
  resize(capacity: number): void {
    if (capacity === this.capacity) return
    this.slots = this.list().slice(Math.max(this.size - capacity, 0))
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
      if (entry.entity === cause.entity && entry.generation === cause.generation && fits(entry, cause))
        return entry
    }
    return null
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

function fits(entry: Caused, cause: Entering | InTree): boolean {
  if (cause.find === 'node') {
    if (entry.kind !== 'node' || entry.machine !== cause.machine) return false
    return cause.node === null || (entry.node === cause.node && entry.to === 'running')
  }
  if (entry.kind !== 'transition' || entry.machine !== cause.machine) return false
  return entry.entered.some((path) => (cause.within ? isWithin(path, cause.path) : path === cause.path))
}
