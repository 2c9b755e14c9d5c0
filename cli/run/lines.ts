import type { World } from 'bitecs'
import { describeEntry, getTick, getTickRate, onTrace, type TraceEntry } from 'bitstate'
import type { Headless } from '../../scenes/common/sim/headless.ts'

export interface RunFlags {
  readonly seed: string
  readonly seconds: number
  readonly json?: boolean
}

type Change = Extract<TraceEntry, { kind: 'transition' | 'node' }>

/** A transition that enters a state, or a tree's node that changes its status. */
const isChange = (entry: TraceEntry): entry is Change =>
  entry.kind === 'node' || (entry.kind === 'transition' && entry.entered.length > 0)

function toJson(change: Change, ms: number): string {
  const { entity, machine, from, to, event } = change
  const node = change.kind === 'node' ? change.node : undefined
  return JSON.stringify({ ms: Math.round(ms), entity, machine, from, to, event, node })
}

/** Plays a scene, and yields the lines of each tick as one text. It plays on only as they are taken. */
export function* playLines(scene: Headless, { seed, seconds, json }: RunFlags): Generator<string> {
  const world = scene.create(seed)
  const tickRate = getTickRate(world)
  const toSentence = (change: Change, ms: number, of: World) =>
    `${(ms / 1000).toFixed(2).padStart(7)} s  ${describeEntry(of, change, scene.nameOf)}`
  const format = json ? toJson : toSentence
  let text = ''
  onTrace(world, (_world, entry) => {
    if (isChange(entry)) text += `${format(entry, (1000 * entry.tick) / tickRate, world)}\n`
  })

  while ((getTick(world) + 1) / tickRate <= seconds && !scene.isOver?.(world)) {
    scene.tick(world)
    if (text !== '') yield text
    text = ''
  }
}
