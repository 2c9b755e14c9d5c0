import { readdirSync } from 'node:fs'
import { InvalidArgumentError, program } from 'commander'
import { compare } from './compare.ts'
import type { Suite } from './suite.ts'

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 up.')
  return Number(text)
}

program
  .name('npm run bench --')
  .description('Measures bitstate beside its peers. Run it while the machine does nothing else.')
  .argument('[filter]', 'run only the comparisons whose title has this text', '')
  .option('--json', 'print one JSON line for each comparison')
  .option('--pairs <count>', 'pairs of runs for each comparison', count, 3)
  .option('--cpu-time', 'time by CPU use, which is steadier on a busy machine')
  .parse()
const { json, pairs, cpuTime } = program.opts<{ json?: boolean; pairs: number; cpuTime?: boolean }>()
const filter: string = program.processedArgs[0].toLowerCase()

const rounded = (value: number) => (value >= 100 ? Math.round(value) : Number(value.toPrecision(3)))
const rows: Record<string, object> = {}
for (const folder of ['./workloads/', './extra/']) {
  const base = new URL(folder, import.meta.url)
  for (const file of readdirSync(base).filter((name) => name.endsWith('.js'))) {
    const url = new URL(file, base)
    const { suite }: { suite?: Suite } = await import(url.href)
    for (const comparison of suite?.comparisons ?? []) {
      if (!comparison.title.toLowerCase().includes(filter)) continue
      if (!json) console.error(`Measuring ${comparison.title}`)
      const outcome = compare(url, comparison, pairs, cpuTime ? 'cpu' : 'wall')
      const { title, agents, measure, result, range, ours, theirs } = outcome
      if (json) console.log(JSON.stringify(outcome))
      rows[title] = {
        agents,
        result: `${rounded(result)}${measure === 'overhead' ? ' B' : '×'}`,
        range: range.map(rounded).join('–'),
        'ns/agent': rounded(ours.nsPerAgentTick),
        'peer ns': rounded(theirs.nsPerAgentTick),
        'B/agent': rounded(ours.bytesPerAgent),
        'peer B': rounded(theirs.bytesPerAgent),
        'garbage B/tick': rounded(ours.garbageBytesPerTick),
        'peer garbage': rounded(theirs.garbageBytesPerTick),
      }
    }
  }
}
if (Object.keys(rows).length === 0) program.error(`No comparison has "${filter}" in its title.`)
if (!json) console.table(rows)
