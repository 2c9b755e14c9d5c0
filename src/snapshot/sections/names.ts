import { guessRenames } from '../../migration/needs.ts'
import type { Loading } from './section.ts'

/** The saved components or relations by the names that they have now. One that the world lacks is a need. */
export function matchNames<Item>(
  { plan, needs }: Loading,
  noun: string,
  saved: ReadonlyMap<string, Item>,
  tracked: readonly { readonly name: string }[],
): Map<string, Item> {
  const renamed = new Map<string, Item>()
  for (const [old, item] of saved) {
    const name = plan.name('components', old)
    if (name !== null && (name !== old || !renamed.has(name))) renamed.set(name, item)
  }
  const names = tracked.map(({ name }) => name)
  const gone = [...renamed.keys()].filter((name) => !names.includes(name))
  if (gone.length === 0) return renamed
  for (const [name, guess] of guessRenames(
    gone,
    names.filter((name) => !renamed.has(name)),
  )) {
    needs.add(
      `it has the ${noun} "${name}", which this world does not track. If it still exists, call trackComponents first`,
      ['rename', 'components', name],
      guess,
    )
    // So that what its fields need is listed too.
    if (guess !== null) renamed.set(guess, renamed.get(name) as Item)
  }
  return renamed
}
