import { grown } from './columns.ts'

// A box's four numbers. V8 folds a module's own constants into a loop, but loads an imported one at each use.
const MIN_X = 0
const MIN_Y = 1
const MAX_X = 2
const MAX_Y = 3
const BOX = 4
/** A node of the tree has 2³ children. */
const GROUP_BITS = 3
export const BOX_LAYOUT = { MIN_X, MIN_Y, MAX_X, MAX_Y, BOX, GROUP_BITS }

/** Each size class along an axis is eight times the one before. */
const CLASSES_AN_AXIS = 11
/** 2^15.5, which puts the usual size in the middle of the middle class. */
const USUAL_SIZE = 46341
const LONG = 8
const SAMPLES = 16

/**
 * Orders boxes so that each aligned run of 8, 64, 512… is compact: first by size class, so that a long wall
 * does not stretch the nodes of small things, and then as the leaves of a k-d tree.
 */
export class BoxOrder {
  /** From `arrange`: the boxes' indices. */
  order = new Int32Array(0)
  private boxes: Float64Array = new Float64Array(0)
  /** Twice each centre, in the same order. */
  private xs = new Float64Array(0)
  private ys = new Float64Array(0)
  private classes = new Uint8Array(0)
  private readonly classEnds = new Int32Array(CLASSES_AN_AXIS * CLASSES_AN_AXIS)
  private readonly samples = new Float64Array(SAMPLES)

  arrange(boxes: Float64Array, count: number): void {
    this.boxes = boxes
    this.order = grown(this.order, count)
    this.xs = grown(this.xs, count)
    this.ys = grown(this.ys, count)
    this.classes = grown(this.classes, count)
    if (count === 0) return
    this.groupBySize(count)
    for (let i = 0, start = 0; start < count; start = this.classEnds[i++])
      this.split(start, this.classEnds[i])
  }

  private groupBySize(count: number): void {
    const { boxes, classes, classEnds, samples, order, xs, ys } = this
    for (let i = 0; i < SAMPLES; i++) {
      const at = Math.floor((i * count) / SAMPLES) * BOX
      samples[i] = Math.min(boxes[at + MAX_X] - boxes[at + MIN_X], boxes[at + MAX_Y] - boxes[at + MIN_Y])
    }
    const scale = USUAL_SIZE / samples.sort()[SAMPLES / 2]
    classEnds.fill(0)
    for (let i = 0, at = 0; i < count; i++, at += BOX) {
      const width = (boxes[at + MAX_X] - boxes[at + MIN_X]) * scale
      const depth = (boxes[at + MAX_Y] - boxes[at + MIN_Y]) * scale
      // Each class costs every search a descent, so a box that is not long and thin counts as a square.
      const side = width < LONG * depth && depth < LONG * width ? (width + depth) / 2 : 0
      classes[i] = classOf(side || width) * CLASSES_AN_AXIS + classOf(side || depth)
      classEnds[classes[i]]++
    }
    // A counting sort: each count becomes its class's start, and then its end.
    for (let i = 0, start = 0; i < classEnds.length; i++) {
      start += classEnds[i]
      classEnds[i] = start - classEnds[i]
    }
    for (let i = 0, at = 0; i < count; i++, at += BOX) {
      const place = classEnds[classes[i]]++
      order[place] = i
      xs[place] = boxes[at + MIN_X] + boxes[at + MAX_X]
      ys[place] = boxes[at + MIN_Y] + boxes[at + MAX_Y]
    }
  }

  /** Halves a range at a boundary between the largest nodes that it spans. */
  private split(start: number, end: number): void {
    if (end - start < 2) return
    const levels = ((31 - Math.clz32(start ^ (end - 1))) / GROUP_BITS) | 0
    if (levels === 0) return
    const shift = levels * GROUP_BITS
    const middle = (((start >> shift) + ((end - 1) >> shift) + 1) >> 1) << shift
    this.select(this.isWide(start, end) ? this.xs : this.ys, start, end - 1, middle)
    this.split(start, middle)
    this.split(middle, end)
  }

  /** Whether a sample is spread over more box widths than box depths. Long walls are thus split along their length. */
  private isWide(start: number, end: number): boolean {
    const { boxes, order, xs, ys } = this
    let left = xs[start]
    let right = left
    let low = ys[start]
    let high = low
    let widths = 0
    let depths = 0
    for (let i = start, stride = (((end - start) / SAMPLES) | 0) + 1; i < end; i += stride) {
      if (xs[i] < left) left = xs[i]
      if (xs[i] > right) right = xs[i]
      if (ys[i] < low) low = ys[i]
      if (ys[i] > high) high = ys[i]
      const at = order[i] * BOX
      widths += boxes[at + MAX_X] - boxes[at + MIN_X]
      depths += boxes[at + MAX_Y] - boxes[at + MIN_Y]
    }
    return (right - left) * depths > (high - low) * widths
  }

  /** Hoare's selection: no key before `middle` is greater than any from there on. */
  private select(keys: Float64Array, first: number, last: number, middle: number): void {
    const { order, xs, ys } = this
    for (let left = first, right = last; left < right; ) {
      const pivot = keys[middle]
      let i = left
      let j = right
      while (i <= j) {
        while (keys[i] < pivot) i++
        while (keys[j] > pivot) j--
        if (i > j) break
        const index = order[i]
        const x = xs[i]
        const y = ys[i]
        order[i] = order[j]
        xs[i] = xs[j]
        ys[i++] = ys[j]
        order[j] = index
        xs[j] = x
        ys[j--] = y
      }
      if (j < middle) left = i
      if (middle < i) right = j
    }
  }
}

const classOf = (size: number) => ((32 - Math.clz32(Math.min(size, 0x7fffffff))) / 3) | 0
