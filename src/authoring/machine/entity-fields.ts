// Places where a file keeps an entity as a plain number, which would name the id's next owner once it is gone.
import type { EventDefinition } from '../../events/define.ts'
import type { Problem } from '../../machine/define/problems.ts'
import { entityAdvice } from '../expressions/context.ts'
import type { Environment } from '../expressions/environment.ts'

export function entitiesInContext({ context, usage }: Environment): Problem[] {
  return [...usage.entityFields()].flatMap((text) => {
    const [word, name] = text.split('.')
    if (word !== 'context' || !context.fields.has(name)) return []
    return [{ place: ['context', name], message: entityAdvice(text) }]
  })
}

export function entitiesInEvents({ usage }: Environment, events: readonly EventDefinition[] = []): Problem[] {
  const used = usage.entityFields()
  return events.flatMap(({ name, fields }) =>
    Object.keys(fields)
      .filter((field) => fields[field] === 'number' && used.has(`event.${field}`))
      .map((field) => ({
        place: ['events', name, field],
        message: `event.${field} is used as an entity. Give it the kind "entity", so that it reads 0 once that entity is gone.`,
      })),
  )
}
