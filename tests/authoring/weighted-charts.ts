import alea from 'seedrandom/lib/alea.js'
import { generate } from '../oracle/generate.ts'

/** The oracle's random charts with weights and `$previous` put in, and the host's guards and timers taken out. */
export function weightedChart(seed: number) {
  const { config, script } = generate(seed)
  const next = alea(`weights ${seed}`, { state: true })
  function visit(state, parent) {
    delete state.after
    if (next() < 0.6) delete state.always
    for (const list of [...Object.values(state.on ?? {}), state.always, state.onDone].filter(Array.isArray)) {
      const weighted = next() < 0.8
      for (const transition of list) {
        if (transition.guard?.type !== 'stateIn') delete transition.guard
        if (weighted) transition.weight = Math.floor(next() * 8) / 2
        if (parent && parent.type !== 'parallel' && next() < 0.15) transition.target = '$previous'
      }
    }
    for (const child of Object.values(state.states ?? {})) visit(child, state)
  }
  visit(config, null)
  return { config, events: script.flatMap(({ event }) => event ?? []) }
}
