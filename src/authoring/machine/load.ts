import type { World } from 'bitecs'
import type { EventDefinition } from '../../events/define.ts'
import { chartOf } from '../../machine/compile/machine.ts'
import { defineMachine } from '../../machine/define/define.ts'
import type { Needed } from '../../machine/define/inferred.ts'
import { DefinitionError, type Problem, Problems } from '../../machine/define/problems.ts'
import type { Machine } from '../../machine/types.ts'
import { warningsOf } from '../analysis/warnings.ts'
import { type Bindings, tablesOf } from '../bindings/bindings.ts'
import type { FileSource, LocatedDocument } from '../files/document.ts'
import { openDocument } from '../files/format.ts'
import { FileError, type FileProblem } from '../files/problem.ts'
import { bindMachine, FILE_KEYS } from './bind.ts'
import type { Declared, IfNeedsNothing, Listing, MachineFile, RequiredNames, Undeclared } from './declared.ts'
import { UsedFiles, usages } from './used.ts'

/** What `checkMachine` found. */
export interface MachineReport {
  /** Null if the file has an error. */
  readonly machine: Machine | null
  /** The file as plain data, mistakes and all. Null if it cannot be parsed. */
  readonly config: Record<string, unknown> | null
  /** In the order of the file. Most warnings need a machine, so they appear once there is no error. */
  readonly problems: readonly FileProblem[]
}

/** The text that each loaded machine came from, for writing it back. */
export const sourceTexts = new WeakMap<Machine, string>()

const define = defineMachine as (config: unknown, implementations: unknown) => Machine

/** `defineMachine` does not know the keys that only a file has, so it would not suggest them. */
function withFileKeys(problem: Problem): Problem {
  const { place, unknown } = problem
  if (place.length !== 1 || unknown?.name !== place[0]) return problem
  return { ...problem, unknown: { ...unknown, valid: [...unknown.valid, ...FILE_KEYS] } }
}

function build(document: LocatedDocument, bindings: Bindings, files: UsedFiles) {
  const problems = new Problems()
  const { config, implementations, warnings, usage } = bindMachine(document.value, bindings, files, problems)
  let machine: Machine
  try {
    machine = define(config, implementations)
  } catch (error) {
    if (!(error instanceof DefinitionError)) throw error
    throw new FileError(document.locate([...problems.found, ...error.problems.map(withFileKeys)]))
  }
  document.refuse(problems.found)
  sourceTexts.set(machine, document.text)
  usages.set(machine, usage)
  const warn = () => document.locate([...warnings, ...warningsOf(chartOf(machine, 'check'))], 'warning')
  return { machine, warn, usage }
}

/** Throws a `FileError` with every mistake. If a file that it uses has any, it gives those instead. */
export function buildMachine(document: LocatedDocument, bindings: Bindings) {
  tablesOf(bindings)
  const files: UsedFiles = new UsedFiles(
    bindings,
    (source, path) => build(openDocument(source, 'machine', path), bindings, files).machine,
  )
  return build(document, bindings, files)
}

/**
 * Compiles a machine file, JSON or YAML. Throws a `FileError` that has the line of each mistake. A source that has
 * the type written by `bitstate types` gives a typed machine, and needs each name that the file uses.
 */
export function loadMachine<
  W extends World = World,
  Events extends readonly EventDefinition[] = readonly EventDefinition[],
  D extends Declared = Undeclared,
  Reactions extends string = never,
  Weights extends string = never,
  Components extends string = never,
>(
  source: MachineFile<D>,
  bindings:
    | (Bindings<W, Events, NoInfer<D['context']>> &
        Listing<NoInfer<Bindings<W, Events, D['context']>>, Reactions, Weights, Components> &
        NoInfer<
          RequiredNames<
            Bindings<W, Events, D['context']>,
            D,
            Reactions,
            Weights,
            Components,
            Events[number]['name']
          >
        >)
    | NoInfer<IfNeedsNothing<D, undefined>>,
): Machine<D['paths'], D['context'], Needed<W>>
export function loadMachine<W extends World = World, D extends Declared = Undeclared>(
  source: MachineFile<D> & NoInfer<IfNeedsNothing<D, unknown>>,
): Machine<D['paths'], D['context'], Needed<W>>
export function loadMachine(source: FileSource, bindings: Bindings = {}): Machine {
  return buildMachine(openDocument(source, 'machine', bindings?.file), bindings).machine
}

/** Like `loadMachine`, but returns the file's mistakes instead of throwing them, and looks for warnings too. */
export function checkMachine<
  W extends World = World,
  Events extends readonly EventDefinition[] = readonly EventDefinition[],
>(source: FileSource, bindings: Bindings<W, Events> = {}): MachineReport {
  let config: MachineReport['config'] = null
  try {
    const document = openDocument(source, 'machine', bindings?.file)
    config = document.value
    const { machine, warn } = buildMachine(document, bindings as unknown as Bindings)
    return { machine, config, problems: warn() }
  } catch (error) {
    if (!(error instanceof FileError)) throw error
    return { machine: null, config, problems: error.problems }
  }
}
