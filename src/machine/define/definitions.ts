import type { Machine } from '../types.ts'
import type { Names } from './implementations.ts'

const NAMES = new WeakMap<Machine, Names>()

/** Keeps what a machine's names were resolved with, for `use` and `provide` to read its config again. */
export const keepNames = (machine: Machine, names: Names): void => void NAMES.set(machine, names)

export const namesOf = (machine: Machine): Names => NAMES.get(machine) as Names
