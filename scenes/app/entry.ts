import type { Kit } from './kit/kit.ts'

/** One line of the registry. */
export interface SceneEntry {
  /** As in `/?scene=NAME`. */
  readonly name: string
  readonly title: string
  /** Two sentences on what the scene shows. */
  readonly blurb: string
  /** `mount` builds the scene off screen while the last one runs on. If it throws, that one stays. */
  load(): Promise<{ mount(kit: Kit): void | Promise<void> }>
}
