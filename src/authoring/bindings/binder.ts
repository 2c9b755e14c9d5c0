// What binding a machine file and a tree file both start from.
import type { Problems } from '../../machine/define/problems.ts'
import type { EventShape } from '../expressions/environment.ts'
import { declareStoredEntities } from '../expressions/stored-entities.ts'
import { Usage } from '../expressions/usage.ts'
import type { ReactionSite } from '../reactions/compile.ts'
import { type Bindings, tablesOf } from './bindings.ts'
import { Events } from './events.ts'
import { Hooks } from './hooks.ts'

/** `root` is the top of the file, where any event may come. */
export function createBinder(file: Record<string, unknown>, bindings: Bindings, problems: Problems) {
  declareStoredEntities()
  const tables = tablesOf(bindings)
  const events = new Events(file.events ?? undefined, bindings, problems)
  const { components, functions, constants } = tables
  const root: ReactionSite = {
    env: {
      components,
      functions,
      constants,
      standIns: bindings.standIns === true,
      event: events.shapeOf('*'),
      context: { fields: new Map(), open: false },
      usage: new Usage(),
    },
    problems,
    place: [],
    findEvent: (name, { place }) => events.find(name, place),
  }
  for (const name of events.trusted) root.env.usage.trust('events', name)
  return { tables, events, hooks: new Hooks(tables), root }
}

/** The same place, with what is known of the event there. Null if there is none. */
export const hearing = (site: ReactionSite, event: EventShape | null): ReactionSite => ({
  ...site,
  env: { ...site.env, event },
})
