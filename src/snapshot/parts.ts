import type { Simulation } from '../../components/simulation.ts'
import type { Section } from './section.ts'

/** The sections of the optional parts that the world has, such as collision and trees, in order of their names. */
export function sectionsOf(sim: Simulation): Section[] {
  const sections: Section[] = []
  for (const part of sim.subsystems) {
    const { section } = part as { section?: Section }
    if (section !== undefined) sections.push(section)
  }
  return sections.sort((a, b) => (a.name < b.name ? -1 : 1))
}
