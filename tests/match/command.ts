// Whole matches run in a process of their own, where they are several times faster than under the test runner.
import { execFile, spawn } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'

export const MAIN = ['--import', 'tsx', 'cli/main.ts']
export const folder = mkdtempSync(join(tmpdir(), 'bitstate-match-'))
export const path = (name: string) => join(folder, name)
afterAll(() => rmSync(folder, { recursive: true }))

/** By `type_id`, as SPADL numbers them. */
export const ACTION_TYPES =
  `pass cross throw_in freekick_crossed freekick_short corner_crossed corner_short take_on foul
  tackle interception shot shot_penalty shot_freekick keeper_save keeper_claim keeper_punch keeper_pick_up clearance
  bad_touch non_action dribble goalkick`.split(/\s+/)

export function write(name: string, text: string): string {
  writeFileSync(path(name), text)
  return path(name)
}

export const start = (...args: string[]) => spawn(process.execPath, [...MAIN, ...args])

export function run(
  file: string,
  args: string[],
): Promise<{ code: unknown; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    execFile(file, args, (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }))
  })
}

export const bitstate = (...args: string[]) => run(process.execPath, [...MAIN, ...args])
