import { grown } from '../collections/columns.ts'

/** Numbers with an integer tag each. It sorts by heapsort, because the built-in sort allocates on each call. */
export class KeyedList {
  count = 0
  keys = new Float64Array(0)
  tags = new Uint32Array(0)

  /** Gives the new entry's index. The caller writes its key there: V8 allocates for a double that crosses a call. */
  add(tag: number): number {
    if (this.count === this.keys.length) {
      this.keys = grown(this.keys, this.count + 1)
      this.tags = grown(this.tags, this.keys.length)
    }
    this.tags[this.count] = tag
    return this.count++
  }

  /** Ascending by key, then by tag. */
  sort(): void {
    for (let root = (this.count >> 1) - 1; root >= 0; root--) this.sink(root, this.count)
    for (let end = this.count - 1; end > 0; end--) {
      this.swap(0, end)
      this.sink(0, end)
    }
  }

  private sink(root: number, count: number): void {
    for (let parent = root, child = 2 * root + 1; child < count; parent = child, child = 2 * child + 1) {
      if (child + 1 < count && this.isBefore(child, child + 1)) child++
      if (!this.isBefore(parent, child)) return
      this.swap(parent, child)
    }
  }

  private isBefore(a: number, b: number): boolean {
    const { keys, tags } = this
    return keys[a] < keys[b] || (keys[a] === keys[b] && tags[a] < tags[b])
  }

  private swap(a: number, b: number): void {
    const { keys, tags } = this
    const key = keys[a]
    const tag = tags[a]
    keys[a] = keys[b]
    tags[a] = tags[b]
    keys[b] = key
    tags[b] = tag
  }
}
