// Runs one contender in this process and prints its figures: trial.js SUITE_URL CONTENDER AGENTS TICKS CLOCK
import { GCProfiler } from 'node:v8'
import type { Suite } from './suite.ts'

export interface Figures {
  readonly nsPerTick: number
  /** Heap and array buffers that the contender holds. */
  readonly bytes: number
  readonly garbagePerTick: number
  readonly work: number
}

function heldBytes(): number {
  // The second collection frees the buffers whose owners the first one found dead.
  gc?.()
  gc?.()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}

const [url, contender, agents, ticksText, clock] = process.argv.slice(2)
const ticks = Number(ticksText)
const nowMs = clock === 'cpu' ? () => process.cpuUsage().user / 1000 : () => performance.now()
const { suite }: { suite: Suite } = await import(url)

const empty = heldBytes()
const trial = suite.contenders[contender](Number(agents))
const run = (count: number) => {
  for (let i = 0; i < count; i++) trial.tick()
}
run(Math.ceil(ticks / 4))
const bytes = heldBytes() - empty
run(Math.ceil(ticks / 4))

const profiler = new GCProfiler()
profiler.start()
const heapBefore = process.memoryUsage().heapUsed
const start = nowMs()
run(ticks)
const elapsedMs = nowMs() - start
let garbage = process.memoryUsage().heapUsed - heapBefore
for (const { beforeGC, afterGC } of profiler.stop().statistics) {
  garbage += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize
}

const figures: Figures = {
  nsPerTick: (elapsedMs * 1e6) / ticks,
  bytes,
  garbagePerTick: Math.max(garbage, 0) / ticks,
  work: trial.work(),
}
console.log(JSON.stringify(figures))
