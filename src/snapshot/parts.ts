import type { Simulation } from '../../components/simulation.ts'
import type { Section } from './section.ts'

/** The sections of the optional parts that the world has, such as collision and trees, in order of their names. */
export const sectionsOf = (sim: Simulation): Section[] =>
  sim.parts
    .map((part) => (part as { section?: Section }).section)
    .filter((section) => section !== undefined)
    .sort((a, b) => (a.name < b.name ? -1 : 1))
