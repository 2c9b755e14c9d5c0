// The optional subsystems, such as collision and trees. Each saves itself; components/subsystem.ts says how.
import type { Restoring, Saved } from '../../../components/saved.ts'
import { hasId } from '../../collections/id-bits.ts'
import { chartOf } from '../../machine/compile/machine.ts'
import { subsystemNamed, subsystemsOf } from '../../world/subsystems.ts'
import { listIn, namedIn, textIn } from '../codec/checks.ts'
import type { Loading, Section } from './section.ts'

const WHAT = 'its subsystems'

export const subsystems: Section = {
  name: 'subsystems',

  save: ({ sim }) =>
    subsystemsOf(sim)
      .map((subsystem) => [subsystem.name, subsystem.save?.() ?? null])
      .filter(([, saved]) => saved !== null),

  digest({ sim, add }) {
    for (const subsystem of subsystemsOf(sim)) {
      const state = subsystem.digest ? subsystem.digest() : (subsystem.save?.() ?? null)
      if (state !== null) add(subsystem.name, (hash) => hash.value(state))
    }
  },

  load(value, loading) {
    const { sim } = loading
    const saved = namedIn(value, WHAT)
    const restoring = restoringOf(loading)
    if (restoring.definitions.length > 0) subsystemNamed(sim, 'trees')
    for (const [name, [, state]] of saved)
      if (!subsystemNamed(sim, name)?.load) noteMissing(name, state, loading)
    const steps = subsystemsOf(sim).map((subsystem) =>
      subsystem.load?.((saved.get(subsystem.name)?.[1] ?? null) as Saved, restoring),
    )
    return {
      finish() {
        for (const step of steps) step?.()
      },
    }
  },
}

function restoringOf({ format, entities, listed, known, plan, needs }: Loading): Restoring {
  const definitions = [...listed.trees]
  for (const machine of known.values()) {
    for (const { tree } of chartOf(machine, 'restore').hosting) if (tree) definitions.push(tree)
  }
  return {
    format,
    isAlive: (eid) => (eid | 0) === eid && hasId(entities.alive, eid),
    definitions,
    renamed: plan,
    needs: (problem, keys, value) => needs.add(problem, keys, value),
  }
}

function noteMissing(name: string, state: unknown, { plan, needs }: Loading): void {
  if (name !== 'trees') {
    const setUp = `add${name.charAt(0).toUpperCase()}${name.slice(1)}`
    needs.add(`it has a part "${name}", which this world has not. Call ${setUp} first`)
    return
  }
  // A game that defines no tree has none of the code that reads them, and may have dropped its last.
  for (const item of listIn(state, WHAT)) {
    const id = plan.tree(textIn((item as { id?: unknown } | null)?.id, WHAT))
    if (id !== null)
      needs.add(
        `it has the tree "${id}". List the trees that still exist in { trees }`,
        ['rename', 'trees', id],
        null,
      )
  }
}
