/**
 * Freezes a machine or a tree, with properties that are not enumerable. It is a bitecs component too, and whatever
 * lists a component's fields, as bitecs's serializers do, must take it for a tag.
 */
export function asTag<Properties extends object>(
  properties: Properties,
  hidden: (tag: Properties) => Record<symbol, unknown>,
): Properties {
  const tag = {} as Properties
  const all: Record<string | symbol, unknown> = { ...properties, ...hidden(tag) }
  for (const key of Reflect.ownKeys(all)) Object.defineProperty(tag, key, { value: all[key] })
  return Object.freeze(tag)
}
