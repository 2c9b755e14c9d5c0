import type { TraceEntry } from './entry.ts'

const bits = new Float64Array(1)
const halves = new Int32Array(bits.buffer)

function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1)
  return mixed ^ (mixed >>> 15)
}

function mixValue(start: number, value: number | boolean | string): number {
  if (typeof value !== 'string') {
    bits[0] = Number(value)
    return mix(mix(start, halves[0]), halves[1])
  }
  let hash = start
  for (let i = 0; i < value.length; i++) hash = mix(hash, value.charCodeAt(i))
  return mix(hash, value.length)
}

/**
 * A hash of an entry and of all before it. Ticks that are played again after a rollback give the same ones, so
 * the trace can tell a replay of its past from a new course.
 */
export function fingerprintOf(before: number, entry: TraceEntry): number {
  const { id, tick, entity, generation, kind, event, message } = entry
  let hash = mixValue(mix(mix(mix(mix(mix(before, id), tick), entity), generation), kind.length), event)
  if ('to' in entry) hash = mixValue(hash, entry.to)
  if (message === null) return hash
  hash = mix(mix(hash, message.sender), message.sentTick ?? -1)
  for (const field in message.data) hash = mixValue(hash, message.data[field])
  return hash
}
