import type { Format } from '../files/format.ts'
import { graphTree } from './graph.ts'
import { buildTree } from './load.ts'

export { graphTree } from './graph.ts'
export { loadTree } from './load.ts'
export { writeTree } from './write.ts'

export const treeFormat: Format = {
  check: (document) => buildTree(document, { standIns: true }).warn(),
  graph: (document) => graphTree(buildTree(document, { standIns: true }).tree),
}
