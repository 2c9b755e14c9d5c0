import type { Needs } from '../../migration/needs.ts'
import { damaged, listIn, textIn, wordsIn } from '../codec/checks.ts'
import { type Column, isColumn } from '../codec/column-kinds.ts'
import { usedLengthOf, type Writing, writeColumn } from './arrays.ts'
import { isView } from './buffers.ts'
import { loadGiven, migrateSaved, needRoom } from './migrate-fields.ts'
import { type Extra, type FieldLoading, isSameType, type Owner, SavedField } from './saved-field.ts'
import { type Collection, type Field, type Shape, valueAt } from './shape.ts'
import { placeFor, writeExtras, writeField } from './write-fields.ts'

/** Returns the step that writes them, which may run more than once. */
export function loadFields(owner: Owner, saved: unknown, loading: FieldLoading): () => void {
  const { shape, subject } = owner
  const { writing } = loading
  const [signature, arrays, lengths, others] = listIn(saved, subject)
  if (signature === shape.signature && owner.steps.length === 0 && listIn(others, subject).length === 0) {
    const copy = loadWholeColumns(shape, listIn(arrays, subject), writing)
    if (copy !== null) return copy
  }
  const fields = listIn(arrays, subject).map(
    (values, i) => new SavedField(values, wordsIn(lengths, subject)[i], writing, subject),
  )
  const extras = listIn(others, subject).map((item): Extra => {
    const [path, values, length] = listIn(item, subject)
    const keys = listIn(path, subject).map((key) =>
      key === '__proto__' ? damaged(subject) : textIn(key, subject),
    )
    return [keys, new SavedField(values, length, writing, subject)]
  })
  const { declared } = shape.fields('restore')
  const isAsSaved =
    signature === shape.signature &&
    owner.steps.length === 0 &&
    fields.length === declared.length &&
    fields.every((field, i) => isSameType(field.values, declared[i].value))
  const sources = isAsSaved
    ? fields
    : migrateSaved(owner, textIn(signature, subject), fields, extras, loading)
  const given: (() => void)[] = []
  for (let i = 0; i < declared.length; i++) {
    const source = sources[i]
    if (source instanceof SavedField) {
      if (!canReplace(declared[i], source)) checkRoom(owner, declared[i], source, loading.needs)
    } else if (source !== undefined) given.push(loadGiven(owner, declared[i], source, loading))
  }
  return () => {
    for (let i = 0; i < declared.length; i++) {
      const source = sources[i]
      if (!(source instanceof SavedField)) continue
      const { path } = declared[i]
      const target = canReplace(declared[i], source)
        ? placeFor(shape.component, path, source)
        : valueAt(shape.component, path)
      writeField(target as Collection, source, writing)
    }
    for (const step of given) step()
    // Version 1 saved only the declared fields.
    if (writing.format > 1) writeExtras(shape, extras, writing)
  }
}

/** The usual rollback of a small game, in which every field is a typed array that was saved whole; else null. */
function loadWholeColumns(shape: Shape, arrays: readonly unknown[], writing: Writing): (() => void) | null {
  const found = shape.fields('restore')
  const { declared } = found
  if (arrays.length !== declared.length || found.extra.length > 0) return null
  for (let i = 0; i < declared.length; i++) {
    const source = arrays[i] as Column
    const target = declared[i].value as Column
    if (!ArrayBuffer.isView(source) || source.constructor !== target.constructor) return null
    if (source.length !== target.length) return null
  }
  return () => {
    // An observer may have replaced an array or added one.
    const now = shape.fields('restore')
    for (let i = 0; i < declared.length; i++) {
      const source = arrays[i] as Column
      if (now === found) (declared[i].value as Column).set(source)
      else writeColumn(now.declared[i].value as Column, source, source.length, writing)
    }
    if (now !== found && writing.format > 1) writeExtras(shape, [], writing)
  }
}

/** Something else may hold a view's buffer, or the component itself. */
const canReplace = ({ path, value }: Field, { hasGrown }: SavedField): boolean =>
  hasGrown && path.length > 0 && isColumn(value) && !isView(value)

function checkRoom(
  owner: Owner,
  { value, label }: Field,
  { values, length }: SavedField,
  needs: Needs,
): void {
  if (Array.isArray(value) || !((value as Column).length < length)) return
  const lastUser = owner.users().at(-1) ?? -1
  needRoom(
    value as Column,
    label,
    Math.max(usedLengthOf(values as Column, length), Math.min(length, lastUser + 1)),
    needs,
  )
}
