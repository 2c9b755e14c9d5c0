// Brings the contents of a version 1 snapshot into the shape of version 2.
import { listIn, wordsIn } from './codec/checks.ts'
import { isColumn } from './codec/column-kinds.ts'

const WHAT = 'its contents'

export function upgradeVersion1(contents: unknown): Record<string, unknown> {
  const [tickRate, tick, ids, prefabs, components, relations, machines, mail, random, subsystems] = listIn(
    contents,
    WHAT,
  )
  const [generations, free] = listIn(ids, WHAT)
  const maxId = wordsIn(generations, WHAT).length - 1
  return {
    tickRate,
    tick,
    version: 0,
    entities: [generations, free, new Int32Array(0)],
    prefabs,
    components: listIn(components, WHAT).map((item) => upgradeComponent(listIn(item, WHAT), maxId)),
    relations: [relations, new Int32Array(0)],
    machines,
    mail,
    random,
    subsystems,
    objects: [],
  }
}

/** An array was saved up to the first id never issued, and its last value stood for all that followed. */
function upgradeComponent([name, signature, members, saved]: readonly unknown[], maxId: number): unknown {
  const arrays = listIn(saved, WHAT).map((array) => {
    if (isColumn(array)) return array.subarray(0, maxId + 1)
    const list = listIn(array, WHAT)
    return list.at(-1) === undefined
      ? list.slice(0, list.findLastIndex((value) => value !== undefined) + 1)
      : list
  })
  const lengths = Int32Array.from(arrays, (array) =>
    isColumn(array) && array.length > 0 ? maxId + 1 : array.length,
  )
  return [name, members, [signature, arrays, lengths, []]]
}
