// The other machine files that a state can `use`.
import { keysOf, own, textOf } from '../../authoring/edit/outline.ts'
import type { Bindings } from '../../authoring/index.ts'

export const isPath = (use: string): boolean => /^\.\.?\//.test(use)

/** The path that leads from one file to another. */
function pathFrom(file: string, other: string): string {
  const [folders, steps] = [file.split('/').slice(0, -1), other.split('/')]
  while (folders.length > 0 && folders[0] === steps[0]) {
    folders.shift()
    steps.shift()
  }
  return (folders.map(() => '../').join('') || (steps[0] === '..' ? '' : './')) + steps.join('/')
}

/** As `use` would name them. */
export const otherFiles = ({ file = '', files }: Bindings): string[] =>
  keysOf(files)
    .filter((other) => other !== file)
    .map((other) => pathFrom(file, other))

/** Empty if `use` names none of the files. */
export function usedText({ file = '', files }: Bindings, use: unknown): string {
  const name = keysOf(files).find((other) => pathFrom(file, other) === use)
  return name === undefined ? '' : textOf(own(files, name))
}
