/** One isolated part of a game: a menu, a level, a pause screen. Every member is optional. */
export interface Scene {
  /** Names the scene in errors. */
  readonly name?: string
  /** Runs once, after the scenes that this one replaces are destroyed. Work that can fail goes in the loader. */
  create?(): void
  /** Runs on each update of the manager while this scene is on top. */
  update?(elapsedMs: number): void
  /** Runs after an overlay's `create`, as it covers this scene. */
  freeze?(): void
  /** Runs once that overlay is popped and destroyed. */
  resume?(): void
  /** Runs once if `create` returned, before the scope's clean-ups. */
  destroy?(): void
}

/** Lives from the call of a scene's loader until that scene is destroyed, fails or is abandoned. */
export interface SceneScope {
  /** Runs `cleanUp` when the scope ends, last registered first; at once if it has already ended. */
  defer(cleanUp: () => void): void
}

/** Makes a new scene, now or later. The current scene runs on meanwhile, and stays if this throws or rejects. */
export type SceneLoader = (scope: SceneScope) => Scene | Promise<Scene>

/**
 * A stack of scenes. Requests take effect in order: at once where they can, and after the scene's hook when
 * made inside one. Each promise gives true once its request has taken effect, or false if it was dropped. It
 * rejects with a BitstateError, whose `cause` is the original, if a loader or a hook throws.
 */
export interface SceneManager {
  /** Replaces the whole stack, and drops earlier requests that still wait. `fadeMs` is each way. */
  change(loader: SceneLoader, options?: { fadeMs?: number }): Promise<boolean>
  /** Changes to a new scene from the loader of the bottom one, even if that threw in `create`. Dropped if there is none. */
  restart(options?: { fadeMs?: number }): Promise<boolean>
  /** Puts an overlay on top. Scenes under it get no updates. */
  push(loader: SceneLoader): Promise<boolean>
  /** Destroys the top overlay. Dropped if there is none. */
  pop(): Promise<boolean>
  /** Call once a frame. Updates the top scene unless it is fading out, moves the fade on, and serves requests. */
  update(elapsedMs: number): void
  /** Drops all requests and destroys every scene, top first. */
  clear(): Promise<boolean>
  /** The live scenes, bottom first, as a new array. */
  readonly stack: readonly Scene[]
  /** How much of the picture the host should cover: 0 for none, 1 at the moment of a faded change. */
  readonly fade: number
  /** Whether a loader's promise is awaited. */
  readonly loading: boolean
}
