// The think workload from a thousand agents to a million, in Node and in Chromium. Draws docs/images/scaling.png.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import { type Browser, chromium } from 'playwright-core'
import type UPlot from 'uplot'
import { build, type Rolldown } from 'vite'
import { median, runTrial } from './compare.ts'
import type { Suite } from './suite.ts'

const SIZES = [1000, 10_000, 100_000, 1_000_000]
const COLOURS = {
  updateAll: '#0b6bcb',
  update: '#5db0f5',
  Yuka: '#d9480f',
  switch: '#8d6e00',
  'bare lists': '#777',
}
const ROUNDS = 3
const THINK = new URL('./workloads/think.js', import.meta.url)
/** About the same work at every size, and never less than two turns of an agent's cycle. */
const ticksFor = (agents: number) => Math.max(160, 3e7 / agents)

async function bundled(): Promise<string> {
  const lib = { entry: fileURLToPath(THINK), formats: ['iife' as const], name: 'think' }
  const built = await build({ configFile: false, logLevel: 'silent', build: { write: false, lib } })
  return (built as Rolldown.RolldownOutput[])[0].output[0].code
}

/** A new context is a new process. */
async function inChromium(browser: Browser, code: string, contender: string, agents: number) {
  const page = await browser.newPage()
  await page.addScriptTag({ content: code })
  const figures = await page.evaluate(
    ({ contender, agents, ticks }) => {
      const trial = (globalThis as unknown as { think: { suite: Suite } }).think.suite.contenders[contender](
        agents,
      )
      for (let i = 0; i < ticks / 2; i++) trial.tick()
      const start = performance.now()
      for (let i = 0; i < ticks; i++) trial.tick()
      return { nsPerTick: ((performance.now() - start) * 1e6) / ticks, work: trial.work() }
    },
    { contender, agents, ticks: ticksFor(agents) },
  )
  await page.close()
  return figures
}

type Run = (contender: string, agents: number) => Promise<{ nsPerTick: number; work: number }>

/** Nanoseconds an agent a tick, by contender and then by size. */
async function measure(run: Run): Promise<Record<string, number[]>> {
  const names = Object.keys(COLOURS)
  const costs = Object.fromEntries(names.map((name): [string, number[]] => [name, []]))
  for (const agents of SIZES) {
    const runs: { name: string; nsPerTick: number; work: number }[] = []
    for (let round = 0; round < ROUNDS; round++)
      for (const name of names) runs.push({ name, ...(await run(name, agents)) })
    if (runs.some(({ work }) => work !== runs[0].work))
      throw new Error(`The work differs at ${agents} agents.`)
    for (const name of names) {
      const ns = median(runs.filter((each) => each.name === name).map(({ nsPerTick }) => nsPerTick / agents))
      costs[name].push(Number(ns.toPrecision(3)))
    }
  }
  return costs
}

async function draw(browser: Browser, results: Record<string, Record<string, number[]>>): Promise<void> {
  const source = (file: string) =>
    readFileSync(createRequire(import.meta.url).resolve(`uplot/dist/${file}`), 'utf8')
  const page = await browser.newPage()
  await page.setContent('<!doctype html>')
  await page.addStyleTag({
    content: `${source('uPlot.min.css')} body { display: flex; width: 1040px; padding: 8px }`,
  })
  await page.addScriptTag({ content: source('uPlot.iife.min.js') })
  await page.evaluate(
    ({ results, sizes, colours }) => {
      const Plot = (globalThis as unknown as { uPlot: typeof UPlot }).uPlot
      const top = 1.1 * Math.max(...Object.values(results).flatMap((costs) => Object.values(costs).flat()))
      for (const [title, costs] of Object.entries(results)) {
        const lines = Object.entries(colours).map(([label, stroke]) => ({ label, stroke, width: 2 }))
        const options: UPlot.Options = {
          title,
          width: 520,
          height: 340,
          legend: { live: false },
          padding: [10, 30, 0, 0],
          scales: { x: { time: false, distr: 2 }, y: { range: [0, top] } },
          axes: [{ label: 'agents' }, { label: 'ns an agent a tick (lower is better)' }],
          series: [{}, ...lines],
        }
        new Plot(options, [sizes, ...Object.values(costs)], document.body)
      }
    },
    { results, sizes: SIZES, colours: COLOURS },
  )
  await page.locator('body').screenshot({ path: 'docs/images/scaling.png' })
}

const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim()
const args = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
]
const inNode = await measure(async (name, agents) => runTrial(THINK, name, agents, ticksFor(agents), 'wall'))
const code = await bundled()
const browser = await chromium.launch({ executablePath, args })
try {
  const results = {
    [`Node ${process.versions.node}`]: inNode,
    [`Chromium ${browser.version().split('.')[0]}`]: await measure((name, agents) =>
      inChromium(browser, code, name, agents),
    ),
  }
  console.log(JSON.stringify({ agents: SIZES, ...results }))
  await draw(browser, results)
} finally {
  await browser.close()
}
