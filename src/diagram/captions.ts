// The words in a diagram.
import { isRecord } from '../world/error.ts'
import type { Caption, Trigger } from './graph.ts'

const TRIGGER_WORDS = { always: 'always', onDone: 'done', onFailure: 'failure' }

const triggerText = ({ kind, key }: Trigger): string =>
  kind === 'on' ? key : kind === 'after' ? `after ${key}` : TRIGGER_WORDS[kind]

const amountText = (amount: number | string, nameless: string): string => String(amount) || nameless

/** For a drawing, where room is short: `noise [isClose] ×60`, `always score hunger`. */
export function shortCaption({ trigger, guard, weight, score }: Caption): string {
  const words = [triggerText(trigger)]
  if (guard !== undefined) words.push(`[${guard || 'if'}]`)
  if (weight !== undefined) words.push(`×${amountText(weight, 'weight')}`)
  if (score !== undefined) words.push(`score ${amountText(score, 'varies')}`)
  return words.join(' ')
}

/** With units, shares and actions: `after 300 ms [isClose] 60% / bark`. Each name passes through `escaped`. */
export function longCaption(caption: Caption, escaped: (text: string) => string): string {
  const { trigger, ms, guard, weight, share, score, actions = [] } = caption
  const length = ms === undefined ? '' : Number.isNaN(Number(trigger.key)) ? ` (${ms} ms)` : ' ms'
  const words = [escaped(triggerText(trigger) + length)]
  if (guard !== undefined) words.push(`[${escaped(guard || 'guard')}]`)
  if (share !== undefined) words.push(percentText(share))
  else if (weight !== undefined) words.push(`(weight ${escaped(amountText(weight, 'varies'))})`)
  if (score !== undefined) words.push(`(${escaped(`score ${amountText(score, 'varies')}`)})`)
  if (actions.length > 0) words.push(`/ ${actions.map((name) => escaped(name || 'action')).join(', ')}`)
  return words.join(' ')
}

/** Rounding never makes a chance look impossible or certain. */
function percentText(share: number): string {
  const rounded = Number((share * 100).toFixed(1))
  if (rounded === 0 && share > 0) return 'under 0.1%'
  return rounded === 100 && share < 1 ? 'over 99.9%' : `${rounded}%`
}

/** A machine, tree or event, as code or a file names it. */
function nameOf(value: unknown): string {
  const name = isRecord(value) ? (value.id ?? value.name ?? value.expr) : value
  return typeof name === 'string' || typeof name === 'number' ? String(name) : '?'
}

/** The lines under a state's name, such as `defer move, jump`. It takes any value as the state's config. */
export function stateNotes(config: unknown): string[] {
  if (!isRecord(config)) return []
  const context = isRecord(config.context) ? Object.keys(config.context) : []
  const lists = { context, use: config.use, tree: config.tree, defer: config.defer, every: config.every }
  const notes = Object.entries(lists).flatMap(([key, value]) => {
    const names = [value ?? []].flat().map(nameOf)
    return names.length === 0 ? [] : `${key} ${names.join(', ')}`
  })
  return config.resume === true ? [...notes, 'resume'] : notes
}
