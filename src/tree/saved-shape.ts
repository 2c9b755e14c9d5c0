import type { Restoring, Saved } from '../../components/saved.ts'
import { BitstateError, isRecord } from '../world/error.ts'
import { ABORTED } from './program.ts'
import type { Progress } from './progress.ts'
import { FIRST_HOST } from './store.ts'

const damaged = (what: string) => new BitstateError(`The save's trees are damaged: ${what}.`)

const isTexts = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string')

/** Throws unless the trees' part of a snapshot is whole, and names only live entities. */
export function checkProgress(saved: Saved, restoring: Restoring): Progress[] {
  if (saved !== null && !Array.isArray(saved)) throw damaged('they are not a list')
  return ((saved ?? []) as unknown[]).map((item) => {
    if (!isWhole(item)) throw damaged('a column is missing or out of range')
    item.eids.forEach((eid, row) => {
      if (!restoring.isAlive(eid) || eid <= item.eids[row - 1])
        throw damaged(`tree "${item.id}" of entity ${eid}`)
    })
    return item
  })
}

function isWhole(saved: unknown): saved is Progress {
  const { id, paths, kinds, cellNodes, hosts, eids, owners, marks, cells, wereHosted } = isRecord(saved)
    ? saved
    : {}
  return (
    typeof id === 'string' &&
    isTexts(paths) &&
    isTexts(kinds) &&
    Array.isArray(cellNodes) &&
    cellNodes.every((index) => Number.isInteger(index)) &&
    Array.isArray(hosts) &&
    hosts.every((host) => isTexts(host) && host.length === 2) &&
    eids instanceof Uint32Array &&
    owners instanceof Uint16Array &&
    marks instanceof Uint8Array &&
    cells instanceof Float64Array &&
    (wereHosted === undefined || wereHosted instanceof Uint8Array) &&
    owners.length === eids.length &&
    marks.length === eids.length * paths.length &&
    cells.length === eids.length * cellNodes.length &&
    owners.every((owner) => owner < FIRST_HOST + hosts.length) &&
    marks.every((mark) => mark <= ABORTED) &&
    cells.every((cell) => Number.isFinite(cell) && cell >= 0)
  )
}
