import { extname } from 'node:path'
import type { BatchFlags } from './flags.ts'
import type { Fixture, Report } from './play.ts'

/** Matches handed out ahead of the one awaited, for each worker. It keeps them busy and bounds memory. */
const LOOKAHEAD = 3
const WIPE_LINE = '\r\x1b[K'
const SAVE_CURSOR = '\x1b7'

async function* playInPool(count: number, fixture: (i: number) => Fixture, workers: number) {
  const { Piscina } = await import('piscina')
  const filename = new URL(`./play${extname(import.meta.url)}`, import.meta.url).href
  const pool = new Piscina<Fixture, Report>({ filename, minThreads: workers, maxThreads: workers })
  const running: Promise<Report>[] = []
  try {
    for (let started = 0; started < count || running.length > 0; ) {
      while (started < count && running.length < LOOKAHEAD * workers) {
        const report = pool.run(fixture(started++))
        // A failure is thrown when its turn comes, after the results before it.
        report.catch(() => {})
        running.push(report)
      }
      yield await running[0]
      running.shift()
    }
  } finally {
    await pool.destroy()
  }
}

async function startBar(total: number) {
  const { SingleBar } = (await import('cli-progress')).default
  const format = '{bar} {value}/{total} matches, {eta_formatted} left'
  const bar = new SingleBar({ format, clearOnComplete: true, linewrap: true, etaBuffer: 50 })
  bar.start(total, 0)
  return bar
}

/**
 * Plays the flags' run of seeds and yields each report, in seed order, as soon as it and all before it are done. The
 * caller may print: the progress bar is wiped first. Even one worker has its own thread, so Ctrl-C is heard at once.
 */
export async function* playBatch(
  { seed, matches, workers }: BatchFlags,
  fixtureFor: (seed: number) => Fixture,
): AsyncGenerator<Report> {
  const bar = process.stderr.isTTY && matches > 1 ? await startBar(matches) : undefined
  let done = 0
  try {
    for await (const report of playInPool(matches, (i) => fixtureFor(seed + i), Math.min(workers, matches))) {
      if (bar) process.stderr.write(WIPE_LINE)
      yield report
      bar?.update(++done)
      bar?.render()
    }
  } finally {
    // The bar returns to the cursor that it saved when it began, which is above the printed rows by now.
    if (bar) process.stderr.write(SAVE_CURSOR)
    bar?.stop()
  }
}
