import type { World } from 'bitecs'
import type { Implementations, Machine } from 'bitstate'

/** Gets a new world before it has any agent. A view starts the trace here, so that it holds each agent's start. */
export type BeforeSpawn = (world: World) => void

/** A scene without its view. Each `sim/index.ts` exports one as `headless`, for `bitstate run` and the editor. */
export interface Headless<W extends World = World> {
  /** The world at tick 0, as the browser opens it with this seed. */
  create(seed: string): W
  tick(world: W): void
  /** What a sentence calls the entity, such as "Taker" or "Deer 12". */
  nameOf(world: W, eid: number): string
  readonly machines: readonly Machine[]
  /** By machine id: what the names in its config refer to, with any spare ones that a designer may use. */
  readonly implementations?: { readonly [id: string]: Implementations<W> }
  /** For a scene that ends. */
  isOver?(world: W): boolean
}
