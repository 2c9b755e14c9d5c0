import type { World } from 'bitecs'
import type { Simulation } from '../../../components/simulation.ts'
import type { EventDefinition } from '../../events/define.ts'
import { BitstateError, isRecord, shown } from '../../world/error.ts'
import { ADOPT } from '../../world/new-components.ts'
import { Chart, ROOT } from '../compile/chart.ts'
import { compile } from '../compile/compile.ts'
import { CHART, chartOf } from '../compile/machine.ts'
import { register } from '../run/register.ts'
import { runtimeOf } from '../run/runtime.ts'
import type { Implementations, Machine, MachineConfig, RootConfig, StateConfig } from '../types.ts'
import { readBehaviour } from './behaviour.ts'
import type { Checked } from './checked.ts'
import { asTag } from './component.ts'
import { joinContext, readContext } from './context.ts'
import { keepNames } from './definitions.ts'
import { addEvent, readImplementations } from './implementations.ts'
import type { ContextFrom, ContextOf, PathsOf, WorldOf } from './inferred.ts'
import { DefinitionError, Problems } from './problems.ts'
import type { Source } from './states.ts'
import { readStates } from './states.ts'
import { readHistory } from './targets.ts'

/** Checks a whole definition and compiles it. Throws one error that gives the path of each mistake. */
export function defineMachine<
  const C,
  W extends World = World,
  Events extends readonly EventDefinition[] = readonly EventDefinition[],
  const FirstValues extends object = Record<never, never>,
>(
  config: C &
    RootConfig<FirstValues> &
    StateConfig<W, Events[number], NoInfer<ContextFrom<FirstValues>>> &
    NoInfer<Checked<C, Events[number]>>,
  implementations?: Implementations<W, Events, NoInfer<ContextFrom<FirstValues>>>,
): Machine<PathsOf<C>, ContextOf<C, FirstValues>, WorldOf<C, W>>
export function defineMachine(config: unknown, implementations: unknown = {}): Machine {
  if (!isRecord(config) || !isRecord(implementations)) {
    throw new BitstateError(
      `defineMachine takes a config and then its implementations, both objects, but got ${shown(config)} and ` +
        `${shown(implementations)}.`,
    )
  }
  return buildMachine(config, implementations)
}

export function buildMachine(
  config: Record<string, unknown>,
  implementations: Record<string, unknown>,
): Machine {
  const chart = new Chart(typeof config.id === 'string' ? config.id : '')
  const problems = new Problems()
  const names = readImplementations(implementations, chart.events, problems)
  chart.context.push(...readContext(config.context, problems))
  const sources = readStates(chart, config, problems) ?? []
  joinUsed(chart, sources, problems)
  for (const source of sources) {
    if (source.state.kind === 'history') readHistory(chart, source, problems)
    else readBehaviour(chart, names, source, problems)
  }
  if (problems.found.length > 0) {
    throw new DefinitionError(chart.id === '' ? 'The machine' : `Machine "${chart.id}"`, problems.found)
  }
  compile(chart)
  const machine = asTag<Machine>(
    {
      id: chart.id,
      config: config as unknown as MachineConfig,
      paths: chart.states.slice(ROOT + 1).map(({ path }) => path),
      events: [...chart.events.values()],
    },
    (self) => ({
      [CHART]: chart,
      [ADOPT]: (sim: Simulation) => register(runtimeOf(sim), self, 'addComponent'),
    }),
  )
  keepNames(machine, names)
  return machine
}

/** The events and context of the used machines become the chart's. Each already has those of its own uses. */
function joinUsed(chart: Chart, sources: readonly Source[], problems: Problems): void {
  const own = [...chart.context]
  for (const { state, place } of sources) {
    if (state.used === null || state.borrowed) continue
    const used = chartOf(state.used, 'use')
    const at = [...place, 'use']
    for (const id of [used.id, ...used.uses]) chart.uses.add(id)
    for (const event of used.events.values()) addEvent(chart.events, problems, event, at)
    joinContext(chart.context, own, used, at, problems)
  }
}
