import { COLUMN_KINDS, type Column, isColumn, kindOf } from '../codec/column-kinds.ts'
import { type Writing, writeColumn, writeList } from './arrays.ts'
import { type Extra, isSameType, type SavedField, typeOf } from './saved-field.ts'
import { type Collection, type Group, type Shape, valueAt } from './shape.ts'
import { isMap, isPlainObject, isPrimitive } from './value-kinds.ts'

export function writeField(target: Collection, { values, length }: SavedField, writing: Writing): void {
  if (Array.isArray(target)) writeList(target, values as unknown[], length, writing)
  else if (ArrayBuffer.isView(target)) writeColumn(target, values as Column, length, writing)
  else {
    const fresh = writing.values.unpack(values, target) as Map<unknown, unknown>
    target.clear()
    for (const [key, value] of fresh.entries()) isMap(target) ? target.set(key, value) : target.add(key)
  }
}

/** Takes away the fields that came after the save, and makes those that it has and the component has not. */
export function writeExtras(shape: Shape, extras: readonly Extra[], writing: Writing): void {
  const { component } = shape
  for (const { path, keys, value } of shape.fields('restore').extra) {
    const starts = (length: number) => (other: readonly string[]) =>
      other.length >= length && path.slice(0, length).every((key, i) => key === other[i])
    const isKept = (length: number) =>
      shape.isDeclared(path.slice(0, length).join('.')) || extras.some(([other]) => starts(length)(other))
    const gone = path.findIndex((_, i) => !isKept(i + 1))
    if (gone >= 0) delete (valueAt(component, path.slice(0, gone)) as Group | undefined)?.[path[gone]]
    const saved = extras.find(([other]) => other.length === path.length && starts(path.length)(other))?.[1]
      .values
    for (const key of keys ?? []) {
      // A declared one that another world's save lacks came with a patch.
      const isPatched = !writing.isOwn && shape.isDeclared([...path, key].join('.'))
      if (!isPatched && !Object.hasOwn(saved ?? {}, key)) delete (value as Group)[key]
    }
  }
  for (const [path, field] of extras) {
    const target = placeFor(component, path, field)
    if (!isPlainObject(field.values)) {
      if (isSameType(target, field.values)) writeField(target as Collection, field, writing)
    } else if (typeOf(target) === 'Object') {
      const fresh = Object.entries(writing.values.unpack(field.values, target) as Group)
      for (const [key, value] of fresh) if (key !== '__proto__') Reflect.set(target, key, value)
    }
  }
}

/** What the component has at that path, which is first replaced if it cannot take the saved values. */
export function placeFor(component: object, path: readonly string[], { values, length }: SavedField): object {
  let group = component as Group
  for (const [i, key] of path.entries()) {
    const now = Object.hasOwn(group, key) ? group[key] : undefined
    const like = i === path.length - 1 ? values : {}
    const fits =
      !isPrimitive(now) && isSameType(now as object, like) && !(isColumn(now) && now.length < length)
    if (!fits) {
      const Kind = isColumn(like) ? COLUMN_KINDS[kindOf(like)] : undefined
      group[key] = Kind
        ? new Kind(length)
        : isPlainObject(like)
          ? {}
          : Reflect.construct(like.constructor, [])
    }
    group = group[key] as Group
  }
  return group
}
