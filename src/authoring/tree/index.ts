import type { Bindings } from '../bindings/bindings.ts'
import type { Format } from '../files/format.ts'
import { graphTree } from './graph.ts'
import { buildTree } from './load.ts'

export { graphTree } from './graph.ts'
export { loadTree } from './load.ts'
export { writeTree } from './write.ts'

export const treeFormat: Format<Bindings> = {
  check: (document, bindings) => buildTree(document, bindings).warn(),
  graph: (document, bindings) => graphTree(buildTree(document, bindings).tree),
}
