import { existsSync } from 'node:fs'
import { BitstateError } from 'bitstate'
import type { Coach } from 'bitstate/match'
import { importModule } from '../import-module.ts'

const loaded = new Map<string, Promise<Coach>>()

async function findCoach(name: string): Promise<Coach> {
  const { COACHES } = await import('bitstate/match/coaches')
  if (Object.hasOwn(COACHES, name)) return COACHES[name]
  if (!existsSync(name)) {
    throw new BitstateError(
      `'${name}' is neither a file nor a built-in coach (${Object.keys(COACHES).join(', ')})`,
    )
  }
  const coach = (await importModule(name)).default as Partial<Coach> | undefined
  if (typeof coach?.name === 'string' && typeof coach.think === 'function') return coach as Coach
  throw new BitstateError(
    `${name}: its default export must be a coach, such as { name: 'mine', think: (view) => [] }`,
  )
}

/** A built-in coach, or the default export of a module. Each thread loads it once. */
export async function loadCoach(name: string | undefined): Promise<Coach | undefined> {
  if (name === undefined) return undefined
  if (!loaded.has(name)) loaded.set(name, findCoach(name))
  return loaded.get(name)
}
