import { isRecord } from '../world/error.ts'
import { countIn, damaged, listIn, wordsIn } from './codec/checks.ts'
import type { DecodeCache } from './codec/decoder.ts'
import { readFile, SNAPSHOT } from './codec/file.ts'
import { upgradeVersion1 } from './version-1.ts'

/** What a snapshot's bytes say of it. */
export interface SnapshotInfo {
  /** The game's own version, as given to `snapshot`; 0 if none was. */
  readonly version: number
  readonly tick: number
  /** Ticks a second. */
  readonly tickRate: number
  /** The highest entity id that it has. An array of one value an entity needs room for one more than this. */
  readonly maxId: number
}

export interface Contents extends SnapshotInfo {
  /** The version of the format that it was written in. */
  readonly format: number
  /** By name, in the shape of the present format. */
  readonly sections: Readonly<Record<string, unknown>>
}

export function readContents(bytes: Uint8Array, call: string, cache?: DecodeCache): Contents {
  const { version: format, contents } = readFile(SNAPSHOT, bytes, call, cache)
  const sections = format === 1 ? upgradeVersion1(contents) : contents
  if (!isRecord(sections)) damaged('its contents')
  const { tickRate, tick, version, entities } = sections
  if (typeof tickRate !== 'number') damaged('its clock')
  return {
    format,
    sections,
    version: countIn(version, 'its version'),
    tick: countIn(tick, 'its clock'),
    tickRate,
    maxId: wordsIn(listIn(entities, 'its entities')[0], 'its entities').length - 1,
  }
}

/** What a snapshot says of itself. It needs no world, so its `version` can say which migrations to apply. */
export function readSnapshot(bytes: Uint8Array): SnapshotInfo {
  const { version, tick, tickRate, maxId } = readContents(bytes, 'readSnapshot')
  return { version, tick, tickRate, maxId }
}
