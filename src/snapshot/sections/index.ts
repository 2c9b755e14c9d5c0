import { clocks } from './clocks.ts'
import { components } from './components.ts'
import { deferred } from './deferred.ts'
import { entities, prefabs } from './entities.ts'
import { implied } from './implied.ts'
import { machines } from './machines.ts'
import { mail } from './mail.ts'
import { random } from './random-streams.ts'
import { relations } from './relations.ts'
import type { Section } from './section.ts'
import { subsystems } from './subsystems.ts'

/** In the order in which they are hashed, checked and put back. Checksums depend on it. */
export const SECTIONS: readonly Section[] = [
  entities,
  prefabs,
  components,
  relations,
  // Before the machines, which write the host's state columns.
  implied,
  machines,
  mail,
  deferred,
  clocks,
  random,
  subsystems,
]
