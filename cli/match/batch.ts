import { extname } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import type { BatchFlags } from './flags.ts'
import play, { type Fixture, type Report } from './play.ts'

/** Matches handed out ahead of the one awaited, for each worker. It keeps them busy and bounds memory. */
const LOOKAHEAD = 3
const WIPE_LINE = '\r\x1b[K'
const SAVE_CURSOR = '\x1b7'

async function* playHere(count: number, fixture: (i: number) => Fixture): AsyncGenerator<Report> {
  for (let i = 0; i < count; i++) {
    yield play(fixture(i))
    // Lets a closed pipe be noticed between matches.
    await setImmediate()
  }
}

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
 * Plays the flags' run of seeds and hands each report to `take`, in seed order, as soon as it and all before it
 * are done. `take` may print: the progress bar is wiped first.
 */
export async function playBatch(
  { seed, matches, workers }: BatchFlags,
  fixtureFor: (seed: number) => Fixture,
  take: (report: Report, seed: number) => void,
): Promise<void> {
  const fixture = (i: number) => fixtureFor(seed + i)
  const threads = Math.min(workers, matches)
  const bar = process.stderr.isTTY && matches > 1 ? await startBar(matches) : undefined
  let done = 0
  try {
    for await (const report of threads === 1
      ? playHere(matches, fixture)
      : playInPool(matches, fixture, threads)) {
      if (bar) process.stderr.write(WIPE_LINE)
      take(report, seed + done++)
      bar?.update(done)
      bar?.render()
    }
  } finally {
    // The bar returns to the cursor that it saved when it began, which is above the printed rows by now.
    if (bar) process.stderr.write(SAVE_CURSOR)
    bar?.stop()
  }
}
