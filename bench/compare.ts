import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import type { Comparison } from './suite.ts'
import type { Figures } from './trial.ts'

export type Clock = 'wall' | 'cpu'

export function runTrial(
  suite: URL,
  contender: string,
  agents: number,
  ticks: number,
  clock: Clock,
): Figures {
  const script = fileURLToPath(new URL('./trial.js', import.meta.url))
  const flags = ['--expose-gc', '--max-old-space-size=4096']
  const args = [...flags, script, suite.href, contender, String(agents), String(ticks), clock]
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }))
}

export const median = (values: readonly number[]): number => {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2
}

/** Runs the two contenders in turn, each in a process of its own, and takes the median over the pairs. */
export function compare(suite: URL, comparison: Comparison, pairCount: number, clock: Clock) {
  const { title, agents, ticks, unlike, measure = 'time' } = comparison
  const pairs = Array.from({ length: pairCount }, () => {
    const ours = runTrial(suite, comparison.ours, agents, ticks, clock)
    const theirs = runTrial(suite, comparison.theirs, agents, ticks, clock)
    if (!(ours.work > 0 && theirs.work > 0) || (!unlike && ours.work !== theirs.work)) {
      throw new Error(`${title}: the contenders did ${ours.work} and ${theirs.work} units of work.`)
    }
    return { ours, theirs }
  })
  const results = pairs.map(({ ours, theirs }) => {
    if (measure === 'time') return theirs.nsPerTick / ours.nsPerTick
    return measure === 'memory' ? theirs.bytes / ours.bytes : (ours.bytes - theirs.bytes) / agents
  })
  const summary = (side: 'ours' | 'theirs') => ({
    name: comparison[side],
    nsPerAgentTick: median(pairs.map((pair) => pair[side].nsPerTick)) / agents,
    bytesPerAgent: median(pairs.map((pair) => pair[side].bytes)) / agents,
    garbageBytesPerTick: median(pairs.map((pair) => pair[side].garbagePerTick)),
  })
  const result = median(results)
  const range = [Math.min(...results), Math.max(...results)]
  return {
    title,
    agents,
    measure,
    result,
    range,
    ours: summary('ours'),
    theirs: summary('theirs'),
  }
}
