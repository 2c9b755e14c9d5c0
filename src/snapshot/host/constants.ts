import { isPlainObject } from './value-kinds.ts'

/** The objects that a save names instead of copying. */
export class Constants {
  readonly names = new Map<object, string>()
  readonly byName = new Map<string, object>()
  /** Those that the host listed itself. A component or a field that is one of them is not saved. */
  readonly listed = new Set<unknown>()

  /** The first name of an object is the one that saves use. */
  name(name: string, constant: object): void {
    if (!this.names.has(constant)) this.names.set(constant, name)
    this.byName.set(name, constant)
  }

  /** Names the objects inside it too, by their paths, since an entity often holds one row of a table. */
  list(name: string, constant: object): void {
    this.listed.add(constant)
    const queue: [string, object][] = [[name, constant]]
    const seen = new Set<object>()
    for (const [path, object] of queue) {
      this.name(path, object)
      if (seen.size === seen.add(object).size) continue
      if (ArrayBuffer.isView(object)) this.name(`${path}.buffer`, object.buffer)
      for (const [key, inner] of entriesOf(object)) {
        if (Object(inner) === inner && Object(key) !== key)
          queue.push([`${path}.${String(key)}`, inner as object])
      }
    }
  }
}

function entriesOf(object: object): Iterable<[unknown, unknown]> {
  if (object instanceof Map) return object
  return Array.isArray(object) || isPlainObject(object) ? Object.entries(object) : []
}
