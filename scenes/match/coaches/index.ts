// The entry `bitstate/match/coaches`. Each coach is written on `bitstate/match` alone, as a user's would be.
import type { Coach } from 'bitstate/match'
import patient from './patient/index.ts'

/** The built-in coaches, by name. */
export const COACHES: Readonly<Record<string, Coach>> & { readonly patient: Coach } = { patient }
