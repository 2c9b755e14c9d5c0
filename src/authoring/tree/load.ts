import type { World } from 'bitecs'
import { DefinitionError, Problems } from '../../machine/define/problems.ts'
import { defineTree } from '../../tree/define.ts'
import type { Tree, TreeImplementations } from '../../tree/types.ts'
import type { Bindings } from '../bindings/bindings.ts'
import type { FileSource, LocatedDocument } from '../files/document.ts'
import { openDocument } from '../files/format.ts'
import { FileError } from '../files/problem.ts'
import { bindTree } from './bind.ts'
import { warningsOf } from './warnings.ts'

/** The file that each loaded tree came from, for writing it back. */
export const documents = new WeakMap<Tree, LocatedDocument>()

const define = defineTree as (config: unknown, implementations: unknown) => Tree

/** Throws a `FileError` with every mistake. */
export function buildTree(document: LocatedDocument, bindings: Bindings) {
  const problems = new Problems()
  const { config, implementations, doubts } = bindTree(document.value, bindings, problems)
  let tree: Tree
  try {
    tree = define(config, implementations)
  } catch (error) {
    if (!(error instanceof DefinitionError)) throw error
    throw new FileError(document.locate([...problems.found, ...error.problems]))
  }
  document.refuse(problems.found)
  documents.set(tree, document)
  return { tree, warn: () => document.locate([...doubts, ...warningsOf(tree.config)], 'warning') }
}

/** Compiles a tree file, JSON or YAML. Throws a `FileError` that has the line of each mistake. */
export function loadTree<W extends World = World>(
  source: FileSource,
  bindings: Omit<Bindings<W>, 'actions'> & Pick<TreeImplementations<W>, 'actions'> = {},
): Tree {
  return buildTree(openDocument(source, 'tree', bindings?.file), bindings as Bindings).tree
}
