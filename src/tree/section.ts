// The trees' part of a snapshot: the progress of each tree that anyone has, in order of their ids.
import type { Restoring, Saved } from '../../components/saved.ts'
import type { Simulation } from '../../components/simulation.ts'
import type { Subsystem } from '../../components/subsystem.ts'
import type { Host } from '../machine/compile/activity.ts'
import { BitstateError } from '../world/error.ts'
import { subsystemOf } from '../world/simulation.ts'
import { isTree, programOf } from './program.ts'
import { Counterparts, type Progress, readProgress, writeProgress } from './progress.ts'
import { checkEvents, register, retag, SECTION } from './register.ts'
import { replaceTree } from './reload.ts'
import { TreeRuntime } from './runtime.ts'
import { checkProgress } from './saved-shape.ts'
import { ALONE, FIRST_HOST, NOBODY, type TreeStore } from './store.ts'
import type { Tree } from './types.ts'

/** A saved tree that has passed its checks, with its nodes and hosts as they are now. */
interface Loaded {
  readonly progress: Progress
  readonly counterparts: Counterparts
  readonly hosts: readonly (Host | null)[]
}

/** A tree that the restore knows of, and the state that has it, if any. */
interface Known {
  readonly definition: Tree
  readonly host?: Host
}

export class TreeSection implements Subsystem {
  readonly name = SECTION
  private readonly trees: TreeRuntime

  constructor(sim: Simulation) {
    this.trees = subsystemOf(sim, TreeRuntime)
  }

  forget(): void {}

  save(): Saved {
    const all = this.read()
    return all.length === 0 ? null : (all as Saved)
  }

  digest(): Saved {
    const all = this.read()
    return all.length === 0 ? null : all.map(({ wereHosted, ...rest }) => rest)
  }

  load(saved: Saved, restoring: Restoring): () => void {
    const { trees } = this
    const known = restoring.definitions
      .map((given) => (isTree(given) ? { definition: given } : given) as Known)
      .filter(({ definition }) => isTree(definition))
    const byId = new Map<string, Tree>()
    for (const store of trees.stores) if (!trees.isRetired(store)) byId.set(store.program.id, store.tree)
    const fresh: Tree[] = []
    for (const { definition } of known) {
      if (byId.has(definition.id)) continue
      checkEvents(trees, definition)
      byId.set(definition.id, definition)
      fresh.push(definition)
    }
    for (const { tree } of trees.stores) if (!byId.has(tree.id)) byId.set(tree.id, tree)
    const loaded = new Map<string, Loaded>()
    for (const progress of checkProgress(saved, restoring)) {
      const id = restoring.renamed.tree(progress.id)
      if (id === null) continue
      if (loaded.has(id)) throw new BitstateError(`Two of the save's trees would both be "${id}". Drop one.`)
      const tree = byId.get(id)
      if (tree === undefined) checkUnknown(progress, id, restoring)
      else loaded.set(id, checkKnown(progress, tree, known, restoring))
    }
    return () => {
      for (const tree of fresh) replaceTree(trees, tree)
      refill(trees, loaded)
    }
  }

  private read(): Progress[] {
    const { state, stores } = this.trees
    const entities: number[][] = stores.map(() => [])
    for (const eid of state.entities()) {
      for (let row = state.firstRowOf(eid); row !== 0; row = state.rowAfter(row)) {
        entities[this.trees.storeAt(row).rank].push(eid)
      }
    }
    return stores
      .filter(({ rowCount }) => rowCount > 0)
      .map((store) => {
        const progress = readProgress(store, entities[store.rank])
        // A restore knows the machines that run. Of another, it could not tell whether it has lost the tree.
        if (!this.trees.machinesWith(store).some(({ members }) => members.size > 0))
          progress.wereHosted?.fill(0)
        return progress
      })
      .filter(({ eids }) => eids.length > 0)
  }
}

/** A tree that ran only in states is in none now, or the restore would know it. So its progress can go. */
function checkUnknown({ id: savedId, owners, wereHosted }: Progress, id: string, restoring: Restoring): void {
  if (!owners.includes(ALONE) && !(wereHosted?.includes(0) ?? owners.includes(NOBODY))) return
  restoring.needs(
    `The save has tree "${id}", which this world has not registered. List the trees in { trees }.`,
    ['rename', 'trees', savedId],
    null,
  )
}

function checkKnown(progress: Progress, tree: Tree, known: readonly Known[], restoring: Restoring): Loaded {
  const { id, eids, owners, paths, kinds } = progress
  const { renamed } = restoring
  const hosts = progress.hosts.map(([savedMachine, savedPath]) => {
    const machine = renamed.machine(savedMachine)
    const path = renamed.state(savedMachine, savedPath)
    const isHost = ({ definition, host }: Known) =>
      definition.id === tree.id && host?.machine === machine && host.path === path
    return known.find(isHost)?.host ?? null
  })
  const counterparts = new Counterparts(progress, programOf(tree, 'restore'), (path) =>
    renamed.node(id, path),
  )
  const reported = new Set<number>()
  eids.forEach((eid, row) => {
    if (owners[row] >= FIRST_HOST && hosts[owners[row] - FIRST_HOST] === null) return
    const lost = counterparts.lostNodes(row)
    const innermost = lost.at(-1)
    if (innermost === undefined || reported.has(innermost)) return
    if (lost.some((node) => renamed.node(id, paths[node]) === null)) return
    reported.add(innermost)
    restoring.needs(
      `In the save, entity ${eid} is running the ${kinds[innermost]} "${paths[innermost] || 'at the root'}" of tree ` +
        `"${id}", which no longer exists there. Give its new path, or null to start the tree again.`,
      ['rename', 'nodes', id, paths[innermost]],
      null,
    )
  })
  return { progress, counterparts, hosts }
}

function refill(trees: TreeRuntime, loaded: ReadonlyMap<string, Loaded>): void {
  const { state } = trees
  const wereAlone: [TreeStore, number][] = []
  for (const eid of state.entities()) {
    for (let row = state.firstRowOf(eid); row !== 0; row = state.rowAfter(row)) {
      if (state.ownerOf(row) === ALONE) wereAlone.push([trees.storeAt(row), eid])
    }
    trees.forget(eid)
  }
  for (const store of trees.stores) {
    const saved = loaded.get(store.program.id)
    if (saved) writeProgress(store, saved.progress, saved.counterparts, saved.hosts)
  }
  followStates(trees)
  trees.registered()
  for (const store of trees.stores) {
    for (const eid of loaded.get(store.program.id)?.progress.eids ?? []) {
      if (store.ownerOf(eid) === ALONE) retag(store, eid)
    }
  }
  for (const [store, eid] of wereAlone) if (store.ownerOf(eid) !== ALONE) retag(store, eid)
}

/** A state runs its tree for exactly the entities that are in it, whatever has changed since the save. */
function followStates(trees: TreeRuntime): void {
  const missing: [store: TreeStore, eid: number, owner: number][] = []
  for (const machine of trees.rt.stores) {
    if (machine.chart.hosting.length === 0) continue
    const members = machine.members.toArray()
    for (const state of machine.chart.hosting) {
      if (state.tree === null || !isTree(state.tree.definition)) continue
      const store = register(trees, state.tree.definition, 'restore')
      const owner = store.ownerFor(state.tree.host)
      for (let i = 0; i < members.length; i++) {
        const eid = members[i]
        const isIn = machine.isActive(eid, state) && !machine.isFinished(eid)
        if (isIn === (store.ownerOf(eid) === owner)) continue
        if (isIn) missing.push([store, eid, owner])
        else store.end(eid)
      }
    }
  }
  // These come last, as another state may have had to give the tree up first.
  for (const [store, eid, owner] of missing) if (store.ownerOf(eid) === NOBODY) store.start(eid, owner)
}
