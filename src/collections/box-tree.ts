import { BOX_LAYOUT, BoxOrder } from './box-order.ts'
import { grown } from './columns.ts'

const { BOX, GROUP_BITS, MAX_X, MAX_Y, MIN_X, MIN_Y } = BOX_LAYOUT
const GROUP = 1 << GROUP_BITS
/** Enough for a depth-first walk of 8¹¹ leaves. */
const STACK_SIZE = 12 * GROUP

/**
 * Moving boxes make the tree ever looser. It is sorted again once searches have read this many groups a box,
 * so sorting takes a small share of the time, and a tree that has gone bad is soon replaced.
 */
const READS_A_SORT = 64
/** What a sort costs however few the boxes, in boxes. */
const SORT_OVERHEAD = 64

/** A search for the one best item. Numbers pass in fields, because V8 allocates for a double that crosses a call. */
export interface ClosestSearch {
  /** The measure of the best item so far. Boxes that cannot equal it are skipped. */
  best: number
  bound: number
  /** Sets `bound` to the least measure that anything in the box at `at` can have, or to NaN to skip it. */
  measure(boxes: Float64Array, at: number): void
  visit(id: number): void
}

/**
 * A packed bounding volume hierarchy over boxes that have an id above 0 and layer bits. Each node knows the
 * layers below it, so a search never enters a branch that its mask leaves out. The tree's shape depends on its
 * history, and so does the order of what it finds.
 */
export class BoxTree {
  /** From `search`: ids. */
  found = new Uint32Array(0)
  /** Entries: `capacity` leaves and then each level of nodes, all in groups of eight. */
  private boxes = new Float64Array(0)
  private layers = new Int32Array(0)
  /** A leaf's id, or 0 for none; a node's first child. */
  private links = new Int32Array(0)
  /** By group: the node above it. */
  private parents = new Int32Array(0)
  /** By id: one more than its leaf, or 0. */
  private leaves = new Int32Array(0)
  private capacity = 0
  /** The first entry of the top group. */
  private root = 0
  /** Leaves handed out since the last sort, and how many of them are still in use. */
  private used = 0
  private size = 0
  private needsSort = false
  private needsRefit = false
  private hasChanged = false
  private reads = 0
  private readonly stack = new Int32Array(STACK_SIZE)
  private readonly stackBounds = new Float64Array(STACK_SIZE)
  private readonly ordering = new BoxOrder()
  private spareBoxes = new Float64Array(0)
  private spareIntegers = new Int32Array(0)

  /** Adds an item or changes one, at a cost that lets a search follow each change. */
  set(id: number, layer: number, box: Float64Array): void {
    this.leaves = grown(this.leaves, id + 1)
    if (this.leaves[id] === 0) {
      this.leaves[id] = ++this.used
      this.size++
      if (this.used > this.capacity) this.needsSort = true
      this.reserve(this.used)
    }
    const leaf = this.leaves[id] - 1
    const { boxes, layers, parents } = this
    this.links[leaf] = id
    layers[leaf] = layer
    for (let i = 0; i < BOX; i++) boxes[leaf * BOX + i] = box[i]
    this.hasChanged = true
    if (this.needsSort) return
    for (let entry = leaf; entry < this.root; ) {
      entry = parents[entry >> GROUP_BITS]
      this.fit(entry)
    }
  }

  /** Changes an item's box, for when many change together: the next search fits every node again. */
  move(id: number, box: Float64Array): void {
    const { boxes } = this
    const at = (this.leaves[id] - 1) * BOX
    boxes[at + MIN_X] = box[MIN_X]
    boxes[at + MIN_Y] = box[MIN_Y]
    boxes[at + MAX_X] = box[MAX_X]
    boxes[at + MAX_Y] = box[MAX_Y]
    this.needsRefit = true
    this.hasChanged = true
  }

  read(id: number, box: Float64Array): void {
    for (let i = 0; i < BOX; i++) box[i] = this.boxes[(this.leaves[id] - 1) * BOX + i]
  }

  delete(id: number): void {
    if (id >= this.leaves.length || this.leaves[id] === 0) return
    this.empty(this.leaves[id] - 1)
    this.leaves[id] = 0
    this.hasChanged = true
    if (2 * --this.size < this.used) this.needsSort = true
    // A tree that nobody searches must not keep a leaf for everything that it ever held.
    if (this.used > 4 * this.size + SORT_OVERHEAD) this.compact()
  }

  clear(): void {
    for (let leaf = 0; leaf < this.used; leaf++) this.leaves[this.links[leaf]] = 0
    this.used = 0
    this.size = 0
    this.needsSort = true
  }

  /** Writes every id, with near ones together, and gives their number. */
  list(into: Uint32Array): number {
    this.prepare()
    let count = 0
    for (let leaf = 0; leaf < this.used; leaf++) if (this.links[leaf] !== 0) into[count++] = this.links[leaf]
    return count
  }

  /** Lists in `found` the items that touch `area` and share a bit with `mask`, and gives their number. */
  search(area: Float64Array, mask: number): number {
    if (this.size === 0) return 0
    this.prepare()
    const { boxes, layers, links, stack, found, capacity } = this
    const minX = area[MIN_X]
    const minY = area[MIN_Y]
    const maxX = area[MAX_X]
    const maxY = area[MAX_Y]
    let count = 0
    let reads = 0
    stack[0] = this.root
    for (let top = 1; top > 0; reads++) {
      const first = stack[--top]
      let touched = 0
      // A bit for each entry, as a branch here could not be predicted.
      for (let i = 0, at = first * BOX; i < GROUP; i++, at += BOX) {
        const acrossX = +(boxes[at | MIN_X] <= maxX) & +(boxes[at | MAX_X] >= minX)
        touched |= (acrossX & +(boxes[at | MIN_Y] <= maxY) & +(boxes[at | MAX_Y] >= minY)) << i
      }
      while (touched !== 0) {
        const i = 31 - Math.clz32(touched)
        touched ^= 1 << i
        if ((layers[first + i] & mask) === 0) continue
        if (first < capacity) found[count++] = links[first + i]
        else stack[top++] = links[first + i]
      }
    }
    this.reads += reads
    return count
  }

  /** Visits each item that shares a bit with `mask` and may be the best, the likeliest first. */
  searchClosest(search: ClosestSearch, mask: number): void {
    if (this.size === 0) return
    this.prepare()
    const { boxes, layers, links, stack, stackBounds, capacity } = this
    for (let first = this.root, top = 0; first >= 0; this.reads++) {
      const base = top
      for (let entry = first; entry < first + GROUP; entry++) {
        if ((layers[entry] & mask) === 0) continue
        search.measure(boxes, entry * BOX)
        const { bound } = search
        if (!(bound <= search.best)) continue
        let place = top++
        for (; place > base && stackBounds[place - 1] < bound; place--) {
          stack[place] = stack[place - 1]
          stackBounds[place] = stackBounds[place - 1]
        }
        stack[place] = entry
        stackBounds[place] = bound
      }
      for (first = -1; first < 0 && top > 0; ) {
        const entry = stack[--top]
        if (stackBounds[top] > search.best) continue
        if (entry < capacity) search.visit(links[entry])
        else first = links[entry]
      }
    }
  }

  private prepare(): void {
    if (this.reads > READS_A_SORT * (this.size + SORT_OVERHEAD)) {
      this.needsSort ||= this.hasChanged
      this.reads = 0
    }
    if (this.needsSort) this.sort()
    if (this.needsRefit) this.refit()
  }

  private sort(): void {
    this.compact()
    const { size } = this
    this.ordering.arrange(this.boxes, size)
    // The spare leaves take new items until the next sort.
    this.capacity = (size + (size >> 4) + GROUP) & -GROUP
    this.reserve(this.capacity + (this.capacity >> 2) + STACK_SIZE)
    this.found = grown(this.found, this.capacity)
    this.spareBoxes = grown(this.spareBoxes, size * BOX)
    this.spareIntegers = grown(this.spareIntegers, 2 * size)
    const { boxes, layers, links, leaves, spareBoxes, spareIntegers } = this
    const { order } = this.ordering
    for (let leaf = 0; leaf < size; leaf++) {
      for (let i = 0; i < BOX; i++) spareBoxes[leaf * BOX + i] = boxes[order[leaf] * BOX + i]
      spareIntegers[2 * leaf] = links[order[leaf]]
      spareIntegers[2 * leaf + 1] = layers[order[leaf]]
    }
    for (let leaf = 0; leaf < size; leaf++) {
      for (let i = 0; i < BOX; i++) boxes[leaf * BOX + i] = spareBoxes[leaf * BOX + i]
      links[leaf] = spareIntegers[2 * leaf]
      layers[leaf] = spareIntegers[2 * leaf + 1]
      leaves[links[leaf]] = leaf + 1
    }
    for (let leaf = size; leaf < this.capacity; leaf++) this.empty(leaf)
    this.linkLevels()
    this.needsSort = false
    this.needsRefit = true
    this.hasChanged = false
    this.reads = 0
  }

  /** Closes the gaps that deleted items left. The nodes are then wrong until the next sort. */
  private compact(): void {
    const { boxes, layers, links, leaves } = this
    for (let leaf = 0, kept = 0; kept < this.size; leaf++) {
      if (links[leaf] === 0) continue
      for (let i = 0; i < BOX; i++) boxes[kept * BOX + i] = boxes[leaf * BOX + i]
      layers[kept] = layers[leaf]
      links[kept] = links[leaf]
      leaves[links[leaf]] = ++kept
    }
    this.used = this.size
  }

  private linkLevels(): void {
    let first = 0
    for (let end = this.capacity; end - first > GROUP; ) {
      let node = end
      for (; first < end; first += GROUP, node++) {
        this.links[node] = first
        this.parents[first >> GROUP_BITS] = node
      }
      while (node % GROUP !== 0) this.empty(node++)
      end = node
    }
    this.root = first
  }

  private refit(): void {
    for (let group = 0; group < this.root >> GROUP_BITS; group++) this.fit(this.parents[group])
    this.needsRefit = false
  }

  private fit(node: number): void {
    const { boxes, layers } = this
    const first = this.links[node]
    let minX = Infinity
    let minY = Infinity
    let maxX = -Infinity
    let maxY = -Infinity
    let layer = 0
    for (let entry = first, at = first * BOX; entry < first + GROUP; entry++, at += BOX) {
      if (boxes[at + MIN_X] < minX) minX = boxes[at + MIN_X]
      if (boxes[at + MIN_Y] < minY) minY = boxes[at + MIN_Y]
      if (boxes[at + MAX_X] > maxX) maxX = boxes[at + MAX_X]
      if (boxes[at + MAX_Y] > maxY) maxY = boxes[at + MAX_Y]
      layer |= layers[entry]
    }
    boxes[node * BOX + MIN_X] = minX
    boxes[node * BOX + MIN_Y] = minY
    boxes[node * BOX + MAX_X] = maxX
    boxes[node * BOX + MAX_Y] = maxY
    layers[node] = layer
  }

  private empty(entry: number): void {
    const { boxes } = this
    boxes[entry * BOX + MIN_X] = boxes[entry * BOX + MIN_Y] = Infinity
    boxes[entry * BOX + MAX_X] = boxes[entry * BOX + MAX_Y] = -Infinity
    this.layers[entry] = 0
    this.links[entry] = 0
  }

  private reserve(entries: number): void {
    this.boxes = grown(this.boxes, entries * BOX)
    this.layers = grown(this.layers, entries)
    this.links = grown(this.links, entries)
    this.parents = grown(this.parents, entries >> GROUP_BITS)
  }
}
