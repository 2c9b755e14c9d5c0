const PAGE_BITS = 10
const PAGE_SIZE = 1 << PAGE_BITS

/** A whole number for each id, 0 unless it was set. A stretch of ids that was never set takes no memory. */
export class SparseColumn {
  private readonly pages: (Int32Array | null)[] = []

  get(id: number): number {
    const page = id >>> PAGE_BITS < this.pages.length ? this.pages[id >>> PAGE_BITS] : null
    return page === null ? 0 : page[id & (PAGE_SIZE - 1)]
  }

  set(id: number, value: number): void {
    const { pages } = this
    const at = id >>> PAGE_BITS
    while (pages.length <= at) pages.push(null)
    pages[at] ??= new Int32Array(PAGE_SIZE)
    pages[at][id & (PAGE_SIZE - 1)] = value
  }

  /** The ids whose value is not 0, ascending. */
  ids(): number[] {
    const ids: number[] = []
    this.pages.forEach((page, at) => {
      for (let i = 0; page !== null && i < PAGE_SIZE; i++) if (page[i] !== 0) ids.push(at * PAGE_SIZE + i)
    })
    return ids
  }
}
