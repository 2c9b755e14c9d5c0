// The trees' part of a snapshot: the progress of each tree that anyone has, in order of their ids.

import type { Restoring, Saved } from '../../components/saved.ts'
import type { Simulation } from '../../components/simulation.ts'
import type { Subsystem } from '../../components/subsystem.ts'
import { BitstateError, isRecord } from '../world/error.ts'
import { subsystemOf } from '../world/simulation.ts'
import { Forest } from './forest.ts'
import { ALONE, FIRST_HOST, Grove, NOBODY } from './grove.ts'
import { checkEvents, plant, retag } from './planting.ts'
import { ABORTED, isTree, programOf } from './program.ts'
import { counterparts, lostNode, type Progress, readProgress, writeProgress } from './progress.ts'
import type { Tree } from './types.ts'

export class TreeSaves implements Subsystem {
  readonly name = 'trees'
  private readonly sim: Simulation

  constructor(sim: Simulation) {
    this.sim = sim
  }

  forget(): void {}

  save(): Saved {
    return save(this.sim)
  }

  load(saved: Saved, restoring: Restoring): () => void {
    return load(this.sim, saved, restoring)
  }
}

function save(sim: Simulation): Saved {
  const all = subsystemOf(sim, Forest).groves.map((grove) => readProgress(grove, sim.tick))
  const used = all.filter(({ eids }) => eids.length > 0)
  return used.length === 0 ? null : used
}

const damaged = (what: string) => new BitstateError(`The save's trees are damaged: ${what}.`)

function load(sim: Simulation, saved: Saved, restoring: Restoring): () => void {
  const forest = subsystemOf(sim, Forest)
  const unmet = new Map<string, Tree>()
  for (const given of restoring.definitions) {
    const tree = 'definition' in given ? given.definition : given
    if (isTree(tree) && !forest.groveNamed(tree.id) && !unmet.has(tree.id)) unmet.set(tree.id, tree)
  }
  for (const tree of unmet.values()) checkEvents(forest, tree)
  if (saved !== null && !Array.isArray(saved)) throw damaged('they are not a list')
  const byId = new Map<string, Progress>()
  for (const item of saved ?? []) {
    const progress = checkShape(item)
    const tree = forest.groveNamed(progress.id)?.tree ?? unmet.get(progress.id)
    if (tree === undefined) {
      throw new BitstateError(
        `The save has tree "${progress.id}", which this world has not registered. List the trees in { trees }.`,
      )
    }
    checkRows(progress, tree, restoring)
    byId.set(progress.id, progress)
  }
  return () => {
    for (const tree of unmet.values()) {
      if (!forest.groveNamed(tree.id)) plant(forest, new Grove(tree, programOf(tree, 'restore')))
    }
    for (const grove of forest.groves) refill(forest, grove, byId.get(grove.program.id))
  }
}

const isTexts = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string')

function checkShape(saved: unknown): Progress {
  const { id, paths, kinds, cellNodes, hosts, eids, owners, marks, cells } = isRecord(saved) ? saved : {}
  const isWhole =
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
    owners.length === eids.length &&
    marks.length === eids.length * paths.length &&
    cells.length === eids.length * cellNodes.length &&
    owners.every((owner) => owner < FIRST_HOST + hosts.length) &&
    marks.every((mark) => mark <= ABORTED) &&
    cells.every((cell) => Number.isInteger(cell) && cell >= 0)
  if (!isWhole) throw damaged('a column is missing or out of range')
  return saved as Progress
}

function checkRows(progress: Progress, tree: Tree, restoring: Restoring): void {
  const { id, eids, paths, kinds } = progress
  const nodes = counterparts(progress, programOf(tree, 'restore'))
  const isComplete = !nodes.includes(undefined)
  eids.forEach((eid, row) => {
    if (!restoring.isAlive(eid) || eid <= eids[row - 1]) throw damaged(`tree "${id}" of entity ${eid}`)
    const lost = isComplete ? -1 : lostNode(progress, nodes, row)
    if (lost < 0) return
    throw new BitstateError(
      `In the save, entity ${eid} is running the ${kinds[lost]} "${paths[lost] || 'at the root'}" of tree "${id}", ` +
        'which no longer exists. Put the node back, or give its old name to the one that replaces it.',
    )
  })
}

function refill(forest: Forest, grove: Grove, progress: Progress | undefined): void {
  const wereAlone: number[] = []
  for (let eid = 0; eid < grove.owners.length; eid++) {
    if (grove.owners[eid] === ALONE) wereAlone.push(eid)
    if (grove.owners[eid] !== NOBODY) grove.delete(eid)
  }
  grove.cells.fill(0)
  if (progress) writeProgress(grove, progress)
  followStates(forest, grove, progress?.hosts ?? [])
  const isAsSaved =
    progress?.paths.length === grove.stride && !counterparts(progress, grove.program).includes(undefined)
  for (const eid of progress?.eids ?? []) {
    // A changed tree stays awake, as a new node may have work to do.
    if (isAsSaved && grove.owners[eid] !== NOBODY) grove.rest(eid, forest.sim.tick)
    if (grove.owners[eid] === ALONE) retag(forest, grove, eid)
  }
  for (const eid of wereAlone) if (grove.owners[eid] !== ALONE) retag(forest, grove, eid)
}

/** A state that has lost this tree since the save no longer runs it, and one that has gained it starts it. */
function followStates({ rt }: Forest, grove: Grove, savedHosts: Progress['hosts']): void {
  const idOf = (definition: object | undefined) => (isTree(definition) ? definition.id : '')
  for (const [machine, path] of savedHosts) {
    if (idOf(rt.storeNamed(machine)?.chart.byPath.get(path)?.tree?.definition) === grove.program.id) continue
    const owner = grove.ownerFor({ machine, path })
    for (let eid = 0; eid < grove.owners.length; eid++) if (grove.owners[eid] === owner) grove.delete(eid)
  }
  for (const store of rt.stores) {
    for (const state of store.chart.hosting) {
      const wasSaved = savedHosts.some(([machine, path]) => machine === store.chart.id && path === state.path)
      if (wasSaved || state.tree === null || idOf(state.tree.definition) !== grove.program.id) continue
      for (const eid of rt.sim.roster?.keys() ?? []) {
        if (!store.isActive(eid, state) || store.isFinished(eid) || grove.ownerOf(eid) !== NOBODY) continue
        grove.add(eid, grove.ownerFor(state.tree.host))
      }
    }
  }
}
