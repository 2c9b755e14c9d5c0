// The part of an entry's sentence that says how the choice was made: guards, weights, scores and chains.
import type { Decliner, Draw, GuardCheck, Ranking, Reading, TraceEntry } from './entry.ts'
import { GONE } from './entry.ts'

/** What to call an entity of that generation. */
export type Namer = (eid: number, generation: number) => string

export const quoted = (name: string): string => `"${name}"`
export const stateText = (path: string): string => (path === '' ? 'the root state' : quoted(path))

/** Six digits, unless those would put it on a whole number, which is where a comparison is likely to turn. */
export function numberText(value: number): string {
  const rounded = Number(value.toPrecision(6))
  return String(Number.isInteger(rounded) ? value : rounded)
}

const valueText = (value: Reading['value']): string =>
  typeof value === 'number' ? numberText(value) : JSON.stringify(value)

/** Such as ` with Health.value = 3 and event.damage = 8`. */
function readText(read: readonly Reading[] = []): string {
  const values = new Set(
    read.map(({ text, value }) => `${/[<>=&|]/.test(text) ? `(${text})` : text} = ${valueText(value)}`),
  )
  return values.size === 0 ? '' : ` with ${[...values].join(' and ')}`
}

/** A target as its source would write it: without the part of the path that the two share. */
function targetText(target: string, entry: TraceEntry): string {
  const near = entry.kind === 'transition' ? entry.from.slice(0, entry.from.lastIndexOf('.') + 1) : ''
  return target === '' ? 'no target' : quoted(target.startsWith(near) ? target.slice(near.length) : target)
}

const refusalsText = (refused: readonly GuardCheck[], targetOf: (path: string) => string): string[] => [
  ...new Set(
    refused.map(
      ({ guard, target, read }) =>
        `${guard === '' ? 'a guard' : `guard ${quoted(guard)}`} refused${target && ` ${targetOf(target)}`}${readText(read)}`,
    ),
  ),
]

function drawText({ weights, roll }: Draw, entry: TraceEntry): string {
  if (roll === null) return 'every weight was 0'
  const listed = weights
    .filter(({ weight, read }) => weight > 0 || read !== undefined)
    .map(
      ({ target, weight, read }) =>
        `${targetText(target, entry)} ${Number(weight.toPrecision(3))}${readText(read)}`,
    )
  return `rolled ${Math.floor(roll * 1000) / 1000} on weights ${listed.join(', ')}`
}

function rankingText({ scores }: Ranking, entry: TraceEntry): string[] {
  const listed = scores.flatMap(({ target, score, read }) =>
    score === null ? [] : `${targetText(target, entry)} ${numberText(score)}${readText(read)}`,
  )
  const tried = scores
    .filter(({ score }) => score === null && entry.kind === 'node')
    .map(({ target }) => quoted(target))
  const after = tried.length === 0 ? '' : ` after trying ${tried.join(' and ')}`
  return listed.length === 0 ? [] : [`scores ${listed.join(', ')}${after}`]
}

function declinerText({ entity, generation, states, refused }: Decliner, name: Namer): string {
  if (generation === GONE) return `${entity === 0 ? 'its first receiver' : `entity ${entity}`} was gone`
  const who = name(entity, generation)
  if (refused.length > 0) return `${who} declined, as ${refusalsText(refused, quoted).join(' and ')}`
  if (states.length === 0) return `${who} ran no machine`
  return `${who} had no transition for it in ${states.map(stateText).join(' and ')}`
}

/** What follows the main clause, such as `, as guard "isDead" passed (guard "hasArrived" refused "fleeing")`. */
export function reasonsText(entry: TraceEntry, name: Namer): string {
  const { passed } = entry
  const resumed = entry.kind === 'transition' ? entry.resumed : []
  const details = [
    ...entry.declined.map((decliner) => declinerText(decliner, name)),
    ...refusalsText(entry.refused, (target) => targetText(target, entry)),
    ...entry.rankings.flatMap((ranking) => rankingText(ranking, entry)),
    ...entry.draws.map((draw) => drawText(draw, entry)),
    ...resumed.map(
      ({ state, key, ticksLeft }) =>
        `"after ${key}" of ${stateText(state)} resumed with ${numberText(ticksLeft)} tick${ticksLeft === 1 ? '' : 's'} left`,
    ),
  ]
  const guard = passed?.guard ? `guard ${quoted(passed.guard)}` : 'its guard'
  const because = passed === null ? '' : `, as ${guard} passed${readText(passed.read)}`
  return details.length === 0 ? because : `${because} (${details.join('; ')})`
}
