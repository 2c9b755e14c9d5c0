// The bitecs components that an entity has while it is in a state.
import { addComponent, removeComponent } from 'bitecs'
import { NEXT_ROW } from '../../../components/machine-state.ts'
import type { OpenEvent } from '../../events/channel.ts'
import type { State } from '../compile/chart.ts'
import { reportThrow } from './errors.ts'
import type { Frame } from './frame.ts'
import type { Runtime } from './runtime.ts'
import type { Store } from './store.ts'

const OBSERVER = 'An observer of a component'

export function addTags(frame: Frame, store: Store, state: State, event: OpenEvent): void {
  const { eid } = frame
  for (let i = 0; i < state.additions.length && !frame.abandoned; i++) {
    try {
      addComponent(frame.world, eid, state.additions[i])
    } catch (cause) {
      reportThrow(frame.sim, OBSERVER, [store, state, eid, event], cause)
    }
  }
}

/** Takes away the components of a state that was left, but for those that another active state lists. */
export function removeTags(rt: Runtime, store: Store, eid: number, state: State, event: OpenEvent): void {
  for (const component of state.components) {
    if (isListed(rt, eid, component) || !rt.sim.roster?.has(eid)) continue
    try {
      removeComponent(rt.world, eid, component)
    } catch (cause) {
      reportThrow(rt.sim, OBSERVER, [store, state, eid, event], cause)
    }
  }
}

function isListed(rt: Runtime, eid: number, component: object): boolean {
  for (let row = rt.state.firstRowOf(eid); row !== 0; row = rt.state.cells[row + NEXT_ROW]) {
    const store = rt.storeOfRow(row)
    const states = store.chart.tagged.get(component)
    if (states !== undefined) for (const state of states) if (store.isActive(eid, state)) return true
  }
  return false
}
