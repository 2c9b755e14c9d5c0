import type { Kit } from './kit/kit.ts'

/** What a scene's about.ts exports as `about`. The menu loads every one, so it should import nothing. */
export interface About {
  readonly title: string
  /** Two sentences on what the scene shows. */
  readonly blurb: string
  /** Lower comes first in the menu. */
  readonly order: number
}

export interface SceneEntry extends About {
  /** The folder's name, as in `/?scene=NAME`. */
  readonly name: string
  /** `mount` builds the scene off screen while the last one runs on. If it throws, that one stays. */
  load(): Promise<{ mount(kit: Kit): void | Promise<void> }>
}
